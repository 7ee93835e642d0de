package dev.millistep.lockstep;

import dev.millistep.lockstep.internal.wire.Envelope;
import dev.millistep.server.MatchReport;
import dev.millistep.server.MatchServer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** A match in memory with commands, a late joiner and a spectator, all of whose datagrams pass through an edit. */
public final class GarbledMatch {
    private GarbledMatch() {}

    /**
     * Plays it, and fails if a session or the server throws.
     *
     * @param inTheClear whether an edit reaches the packets, as a peer's own would, and not only their ciphertext
     * @param edit changes a datagram's content, after its envelope
     */
    public static void play(
            boolean served, boolean refereed, boolean inTheClear, Path evidence, UnaryOperator<ByteBuffer> edit)
            throws IOException {
        Party party =
                new Party(new SimulatedNetwork(1).delay(30), Brawl.match(2, 190).withSlots(3));
        party.clear = inTheClear;
        party.rules = Brawl.Bodiless::new;
        party.trusting = false;
        party.options = builder -> builder.timeout(1000).evidence(evidence).joinData(new byte[] {1, 2});
        party.wiring = inner -> new Tap(inner, inTheClear, (to, datagram) -> {
            ByteBuffer edited = ByteBuffer.allocate(2 * Transport.MAX_DATAGRAM).put(datagram.slice(0, Envelope.LENGTH));
            edited.put(edit.apply(datagram.slice(Envelope.LENGTH, datagram.limit() - Envelope.LENGTH)));
            return Tap.withChecksum(edited.flip().limit(Math.min(edited.limit(), Transport.MAX_DATAGRAM)));
        });
        List<MatchReport> reports = new ArrayList<>();
        if (served) {
            MatchServer.Builder builder = MatchServer.builder()
                    .timeoutMillis(1000)
                    .startWaitMillis(500)
                    .onEnd(reports::add);
            if (refereed) builder.rules(party.rules);
            party.eachFrame = builder.over(party.wiring.apply(party.network.endpoint("server")))::advance;
            party.introduce = (session, slot) -> session.server("server");
        }
        party.start().run(10);
        party.get(0).session.command(new byte[] {3});
        party.get(1).session.command(new byte[1500]);
        party.run(150);
        if (served) {
            party.add(2);
            party.add("fan", -1, party.match);
        } else {
            party.join(2);
            party.watch("fan");
        }
        party.run(60).guests.forEach(guest -> guest.session.close());
        party.run(2);
        for (MatchReport report : reports) {
            if (report.message().contains("the server failed")) throw new AssertionError(report.message());
        }
    }
}
