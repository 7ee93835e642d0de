package dev.millistep.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.auth0.jwt.algorithms.Algorithm;
import dev.millistep.lockstep.Brawl;
import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.Session;
import dev.millistep.lockstep.SimulatedNetwork;
import dev.millistep.server.MatchServer;
import dev.millistep.server.Tickets;
import java.io.IOException;
import java.time.Instant;
import java.util.Base64;
import java.util.List;

/**
 * Whatever a lobby signs, its player is seated or refused, and nothing is thrown. An input is a ticket's header, a line break and
 * its claims. The server and the session meet on a network in memory.
 */
public final class TicketFuzzer {
    private static final byte[] SECRET = new byte[32];
    private static final Match MATCH = Brawl.match(1, 100);

    private TicketFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        SimulatedNetwork network = new SimulatedNetwork(1);
        Session.Builder<String> builder = Session.builder(new Brawl(), MATCH, network.endpoint("player"));
        try {
            builder.server("server", signed(new String(input, ISO_8859_1)));
        } catch (IllegalArgumentException notATicket) {
            return;
        }
        try (MatchServer server = MatchServer.builder().secret(SECRET).over(network.endpoint("server"));
                Session<String> session = builder.play(0)) {
            for (int frame = 0;
                    frame < 10
                            && server.stats().sessions() == 0
                            && session.ending().isEmpty();
                    frame++) {
                long now = network.advance(33);
                session.advance(now, 0, 0, 0);
                server.advance(now);
            }
            if (server.stats().sessions() + server.stats().refusals() == 0) throw new AssertionError("no answer");
        }
    }

    private static String signed(String text) {
        int cut = Math.max(0, text.indexOf('\n'));
        String claims = encode(text.substring(0, cut).getBytes(ISO_8859_1)) + "."
                + encode(text.substring(cut).getBytes(ISO_8859_1));
        return claims + "." + encode(Algorithm.HMAC256(SECRET).sign(claims.getBytes(ISO_8859_1)));
    }

    private static String encode(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }

    static List<byte[]> seeds() {
        String[] parts = Tickets.of(SECRET, "brawl", "1")
                .player(MATCH, 0, new byte[0], Instant.now().plusSeconds(80_000))
                .split("\\.", -1);
        String text = decode(parts[0]) + "\n" + decode(parts[1]);
        String dated = text.replace("\"exp\"", "\"iss\":\"lobby\",\"nbf\":1000000000,\"iat\":1e9,\"exp\"");
        return List.of(text.getBytes(ISO_8859_1), dated.getBytes(ISO_8859_1));
    }

    private static String decode(String part) {
        return new String(Base64.getUrlDecoder().decode(part), ISO_8859_1);
    }
}
