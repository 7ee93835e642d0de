package dev.millistep.lockstep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.auth0.jwt.JWT;
import com.auth0.jwt.algorithms.Algorithm;
import dev.millistep.lockstep.Ending.Reason;
import dev.millistep.lockstep.Party.Guest;
import dev.millistep.replay.internal.format.Format;
import dev.millistep.server.MatchServer;
import dev.millistep.server.Tickets;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whom a server admits, and what it sends to those whom it does not. */
class ServerDoorTest {
    private static final Instant SOON = Instant.now().plusSeconds(3600);

    @TempDir
    Path folder;

    private final Party party =
            new Party(new SimulatedNetwork(1).delay(20), Brawl.match(1, 60).withSlots(2));

    private String endingWith(String ticket) {
        party.introduce = (builder, slot) -> {
            if (ticket.isEmpty()) builder.server(Venue.ADDRESS);
            if (!ticket.isEmpty()) builder.server(Venue.ADDRESS, ticket);
        };
        Guest guest = party.add("guest" + party.guests.size(), 0, party.match);
        party.finish();
        return guest.ending().toString();
    }

    @Test
    void aTicketAdmitsOnlyWhatItNames() {
        Venue venue = Venue.of(party, true);
        Match match = party.match;
        Tickets tickets = Venue.TICKETS;
        Map<String, String> refusals = Map.of(
                "",
                "it needs a ticket",
                Tickets.of(new byte[32], "brawl", "1").player(match, 0, SOON),
                "not signed with its secret",
                Tickets.of(Venue.SECRET, "brawl", "2").player(match, 0, SOON),
                "for the rules brawl 2",
                tickets.player(match, 0, Instant.now().minusSeconds(2)),
                "the ticket expired at",
                tickets.player(match, 1, SOON),
                "for slot 1",
                tickets.spectator(match, SOON),
                "for a spectator",
                tickets.player(Match.of("other", 7, 1), 0, SOON),
                "for another match",
                tickets.player(Match.of("brawl", 8, 1), 0, SOON),
                "for the seed 8",
                tickets.player(match.withSettings(new byte[1]), 0, SOON),
                "for other settings",
                tickets.player(match, 0, new byte[] {1}, SOON),
                "for other join data");
        refusals.forEach((ticket, reason) ->
                assertThat(endingWith(ticket)).startsWith("REFUSED").contains(reason));
        assertThat(venue.server.stats().matches()).isZero();
        assertThat(endingWith(" " + tickets.player(match, 0, new byte[0], SOON) + "\r\n"))
                .startsWith("FINISHED");
    }

    @Test
    void aLobbyInAnyLanguageCanSignTheDocumentedClaims() {
        Venue.of(party, false);
        Map<String, Object> claims = new HashMap<>(Map.of("aud", "millistep", "exp", SOON.getEpochSecond()));
        claims.putAll(Map.of("rules", "brawl", "version", "1", "match", "brawl", "players", 1, "slots", 2, "slot", 0));
        claims.put("settings", HexFormat.of().formatHex(Format.sha256().digest(party.match.settings())));
        Supplier<String> signed = () -> JWT.create().withPayload(claims).sign(Algorithm.HMAC256(Venue.SECRET));
        claims.put("seed", 7);
        assertThat(endingWith(signed.get())).endsWith("its claim seed must be a string");
        claims.put("seed", "7");
        assertThat(endingWith(signed.get())).startsWith("FINISHED");
    }

    @Test
    void aTicketThatIsMalformedOrLastsOverADayIsRefusedAtOnce() {
        Session.Builder<String> builder = Session.builder(new Brawl(), party.match, party.network.endpoint("a"));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.server("s", "hunter2"))
                .withMessageContaining("JSON Web Token");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Venue.TICKETS.player(party.match, 0, SOON.plus(Duration.ofDays(1))))
                .withMessageContaining("within a day");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Tickets.of(new byte[31], "a", "1"))
                .withMessageContaining("32 to");
    }

    @Test
    void aPlayedMatchCannotBePlayedAgainNotEvenAfterARestart() {
        Venue first = new Venue(party, builder -> builder.rules(Brawl::new).store(folder));
        party.trusting = false;
        String ticket = Venue.ticket(party.match, 0);
        assertThat(endingWith(ticket)).startsWith("FINISHED");
        first.report();
        assertThat(endingWith(ticket)).startsWith("REFUSED").contains("has been played");
        new Venue(party, builder -> builder.rules(Brawl::new).store(folder));
        assertThat(endingWith(ticket)).startsWith("REFUSED").contains("has been played");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../../etc/x", "Brawl", "-rf", "\u00fc\n"})
    void anIdOfAnyTextNamesFilesInTheFolder(String id) {
        Party odd = new Party(Match.of(id, 1, 1).withSettings(party.match.settings()));
        Venue venue = new Venue(odd, builder -> builder.rules(Brawl::new).store(folder));
        odd.start().finish();
        Path replay = venue.report().replay().orElseThrow();
        assertThat(replay).hasParentRaw(folder);
        assertThat(replay.getFileName().toString()).matches("\\w+\\+[0-9a-f]{16}\\.msr");
    }

    @Test
    void aFullServerAndOneWithOtherRulesSaySo() {
        Venue venue = new Venue(party, builder -> builder.rules(Brawl::new).maxMatches(1));
        party.trusting = false;
        party.start().run(20);
        assertThat(venue.server.healthy()).isFalse();
        Match other = Match.of("other", 1, 1);
        party.introduce = (builder, slot) -> builder.server(Venue.ADDRESS, Venue.ticket(other, 0));
        party.add("second", 0, other);
        party.rules = Brawl.Second::new;
        party.introduce = (builder, slot) -> builder.server(
                Venue.ADDRESS, Tickets.of(Venue.SECRET, "brawl", "2").player(other, 0, SOON));
        party.add("third", 0, other);
        party.finish();
        assertThat(party.get(1).ending().message()).isEqualTo("the server is full");
        assertThat(party.get(2).ending().message()).isEqualTo("the server does not have the rules brawl 2");
    }

    @Test
    void aStrangerGetsFewerBytesThanItSentWhateverItRepeatsOrGarbles() {
        Venue venue = Venue.of(party, false);
        List<byte[]> seen = new ArrayList<>();
        party.wiring = inner -> new Tap(inner, false, (to, datagram) -> {
            seen.add(Arrays.copyOf(datagram.array(), datagram.limit()));
            return datagram;
        });
        party.start().run(30);
        Transport<String> stranger = party.network.endpoint("stranger");
        Random random = new Random(1);
        ByteBuffer answer = ByteBuffer.allocate(Transport.MAX_DATAGRAM);
        int answered = 0;
        for (int i = 0; i < 600; i++) {
            byte[] original = seen.get(i % 8);
            byte[] bytes = Arrays.copyOf(original, i % 3 == 0 ? 13 + random.nextInt(original.length) : original.length);
            if (i % 5 == 0) bytes[12 + random.nextInt(bytes.length - 12)] ^= 1;
            stranger.send(Venue.ADDRESS, Tap.withChecksum(ByteBuffer.wrap(bytes)));
            venue.server.advance(party.network.advance(20));
            party.network.advance(20);
            int received = 0;
            while (stranger.receive(answer.clear()) != null) received += answer.position();
            assertThat(received).isLessThan(bytes.length);
            answered += Integer.signum(received);
        }
        assertThat(answered).isGreaterThan(50);
    }

    @Test
    void aTicketsSignatureIsNeverSent() {
        Venue.of(party, false);
        String ticket = Venue.ticket(party.match, 0);
        String signature = ticket.substring(ticket.lastIndexOf('.') + 1);
        StringBuilder sent = new StringBuilder();
        party.wiring = inner -> new Tap(inner, false, (to, datagram) -> {
            sent.append(HexFormat.of().formatHex(datagram.array(), 0, datagram.limit()));
            return datagram;
        });
        party.start().finish().assertEnded(Reason.FINISHED, 0);
        assertThat(sent)
                .contains(HexFormat.of().formatHex(ticket.substring(0, 60).getBytes(UTF_8)))
                .doesNotContain(
                        HexFormat.of().formatHex(signature.getBytes(UTF_8)),
                        HexFormat.of().formatHex(Base64.getUrlDecoder().decode(signature)));
    }

    /** A sealed transport is in the clear here, so garbled packets get as far as those of a changed game would. */
    @Test
    void aPlayerThatSendsNonsenseSpoilsNothingForTheOthers() throws IOException {
        for (int seed = 0; seed < Integer.getInteger("garbled", 8); seed++) {
            Random random = new Random(seed);
            Party three = new Party(new SimulatedNetwork(seed).delay(30), Brawl.match(3, 260)).inTheClear();
            three.rules = Brawl.Bodiless::new;
            three.options = builder -> builder.evidence(folder);
            MatchServer.Builder options = MatchServer.builder();
            if (seed % 2 == 0) options.rules(three.rules);
            MatchServer server = options.over(new Tap(three.network.endpoint("s"), true, (to, datagram) -> datagram));
            three.eachFrame = server::advance;
            three.introduce = (builder, slot) -> builder.server("s");
            three.add(0);
            three.add(1);
            int oneIn = 1 << random.nextInt(4);
            three.wiring = inner -> new Tap(inner, true, (to, datagram) -> {
                if (three.frames < 30 || random.nextInt(oneIn) != 0) return datagram;
                int at = Tap.PACKET_AT + random.nextInt(datagram.limit() - Tap.PACKET_AT);
                return Tap.withChecksum(
                        datagram.put(at, (byte) (random.nextBoolean() ? random.nextInt(24) : random.nextInt())));
            });
            three.start().finish().assertAgreed(0, 1);
            assertThat(server.stats().matchesAborted()).isZero();
        }
    }
}
