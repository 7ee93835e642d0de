package dev.millistep.selftest;

import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.Session;
import dev.millistep.lockstep.SimulatedNetwork;
import dev.millistep.server.MatchReport;
import dev.millistep.server.MatchServer;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Three play {@link Outing} through a refereeing server over a bad link. One comes late, and one's cable is pulled. */
final class ServedMatch {
    private static final Match MATCH = Match.of("golden", 2026, 2).withSlots(3);
    private static final int FRAME_MILLIS = 33;
    private static final int MAX_FRAMES = 1000;

    private final SimulatedNetwork network =
            new SimulatedNetwork(1).delay(40).jitter(20).loss(10);
    private final List<Session<String>> players = new ArrayList<>();
    private final int revision;

    ServedMatch(int revision) {
        this.revision = revision;
    }

    /** Writes the replay that the server stored. */
    void record(OutputStream out) throws IOException {
        Path store = Files.createTempDirectory("served");
        try {
            Files.copy(play(store).replay().orElseThrow(), out);
        } finally {
            try (Stream<Path> files = Files.list(store)) {
                for (Path file : files.toList()) Files.delete(file);
            }
            Files.delete(store);
        }
    }

    private MatchReport play(Path store) throws IOException {
        List<MatchReport> reports = new ArrayList<>();
        try (MatchServer server = MatchServer.builder()
                .rules(() -> new Outing(revision))
                .timeoutMillis(1000)
                .store(store)
                .onEnd(reports::add)
                .over(network.endpoint("server"))) {
            join(-5);
            join(0);
            for (int frame = 0; reports.isEmpty(); frame++) {
                if (frame == MAX_FRAMES) throw new IllegalStateException("the match does not end");
                if (frame == 20) join(4);
                if (frame == 30) players.get(0).command(new byte[] {40});
                if (frame == 35) network.cut("player1", "server");
                long millis = network.advance(FRAME_MILLIS);
                server.advance(millis);
                for (int slot = 0; slot < players.size(); slot++) {
                    players.get(slot).advance(millis, (70 * frame + 1200 * slot) % 3600 - 1800, frame % 25 / 23);
                }
            }
        } finally {
            players.forEach(Session::close);
        }
        return reports.get(0);
    }

    private void join(int start) throws IOException {
        int slot = players.size();
        players.add(Session.builder(new Outing(revision), MATCH, network.endpoint("player" + slot))
                .server("server")
                .joinData(new byte[] {(byte) start})
                .play(slot));
    }
}
