package dev.millistep.lockstep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.server.MatchReport;
import dev.millistep.server.MatchServer;
import dev.millistep.server.Tickets;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** A {@link Party} whose guests all go through a server, which runs in each of their frames. */
final class Venue {
    static final byte[] SECRET = "thirty-two bytes of test secret!".getBytes(UTF_8);
    static final Tickets TICKETS = Tickets.of(SECRET, "brawl", "1");
    static final String ADDRESS = "server";

    final Party party;
    final MatchServer server;
    final List<MatchReport> reports = new ArrayList<>();

    Venue(Party party, UnaryOperator<MatchServer.Builder> options) {
        this.party = party;
        try {
            server = options.apply(MatchServer.builder().secret(SECRET).onEnd(reports::add))
                    .over(party.network.endpoint(ADDRESS));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        party.eachFrame = server::advance;
        party.introduce = (builder, slot) -> builder.server(ADDRESS, ticket(party.match, slot));
    }

    /** Returns a venue whose server has the party's rules, or only relays. */
    static Venue of(Party party, boolean refereed) {
        return new Venue(party, builder -> refereed ? builder.rules(party.rules) : builder);
    }

    /** Returns the same text at each call, as a player who keeps its ticket has. */
    static String ticket(Match match, int slot) {
        return slot < 0 ? TICKETS.spectator(match, EXPIRY) : TICKETS.player(match, slot, EXPIRY);
    }

    private static final Instant EXPIRY = Instant.now().plusSeconds(80_000);

    void unplug(String name) {
        party.network.cut(name, ADDRESS);
        party.network.cut(ADDRESS, name);
    }

    /** Runs until the server has let go of the match, and returns its report. */
    MatchReport report() {
        party.until(() -> server.stats().matches() == 0);
        assertThat(reports).hasSize(1);
        assertThat(List.of(server.stats().sessions(), server.stats().memoryBytes()))
                .containsOnly(0L);
        return reports.get(0);
    }

    List<String> departures() {
        return report().departures().stream()
                .map(gone -> gone.slot() + " " + gone.reason())
                .toList();
    }
}
