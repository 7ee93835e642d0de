package dev.millistep.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.millistep.World;
import dev.millistep.lockstep.Brawl;
import dev.millistep.lockstep.Ending.Reason;
import dev.millistep.lockstep.Inputs;
import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.MatchVerifier;
import dev.millistep.lockstep.Session;
import dev.millistep.lockstep.UdpTransport;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A server with its own threads, on loopback. These tests wait for what must happen, and time nothing. */
@Timeout(120)
class ServerOverUdpTest {
    private static final InetSocketAddress LOOPBACK = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    @TempDir
    Path folder;

    private final List<UdpTransport> sockets = new ArrayList<>();
    private final BlockingQueue<MatchReport> reports = new LinkedBlockingQueue<>();
    private final CountDownLatch release = new CountDownLatch(1);

    /** On the server, matches whose ids say so hang in spite of interrupts, or fail in their setup. */
    private final class Treacherous extends Brawl {
        @Override
        public void setup(World world, Match match) {
            if (match.id().equals("throws")) throw new IllegalStateException("planted");
            super.setup(world, match);
        }

        @Override
        public void tick(World world, Inputs inputs) {
            while (inputs.match().id().startsWith("hangs") && world.tick() == 5 && release.getCount() > 0) {
                Thread.interrupted();
                LockSupport.parkNanos(10_000_000);
            }
            super.tick(world, inputs);
        }
    }

    @AfterEach
    void close() throws IOException {
        release.countDown();
        for (UdpTransport socket : sockets) socket.close();
    }

    private Session<InetSocketAddress> play(MatchServer server, String id, int ticks) throws IOException {
        sockets.add(UdpTransport.bind(LOOPBACK));
        Match match = Match.of(id, 1, 1).withSettings(Brawl.match(1, ticks).settings());
        return Session.builder(new Brawl(), match, sockets.get(sockets.size() - 1))
                .server(server.address())
                .play(0);
    }

    private static void run(List<Session<InetSocketAddress>> sessions, BooleanSupplier until)
            throws InterruptedException {
        while (!until.getAsBoolean()) {
            for (Session<?> session : sessions) session.advance(System.nanoTime() / 1_000_000, 10, 0, 0);
            Thread.sleep(33);
        }
    }

    @Test
    void rulesThatHangOrThrowEndOnlyTheirOwnMatches() throws Exception {
        MatchServer.Builder builder =
                MatchServer.builder().rules(Treacherous::new).store(folder).onEnd(reports::add);
        try (MatchServer server = builder.timeoutMillis(2000).listen(LOOPBACK)) {
            List<Session<InetSocketAddress>> sessions = new ArrayList<>();
            for (String id : List.of("sound", "throws", "hangs1", "hangs2", "hangs3")) {
                sessions.add(play(server, id, 90));
            }
            run(
                    sessions,
                    () -> sessions.stream().allMatch(session -> session.ending().isPresent()));
            assertThat(sessions.get(0).ending().orElseThrow().reason()).isEqualTo(Reason.FINISHED);
            assertThat(sessions.get(1).ending().orElseThrow().toString())
                    .startsWith("ABORTED")
                    .contains("planted");
            assertThat(sessions.subList(2, 5))
                    .map(session -> session.ending().orElseThrow().message())
                    .containsOnly("the server's rules did not finish tick 5 in 2000 ms");
            for (int i = 0; i < sessions.size(); i++) reports.take();
            MatchVerifier verifier = MatchVerifier.of(Brawl::new).allowingUnfinished();
            assertThat(verifier.verify(folder.resolve("sound.msr")).digest())
                    .contains(sessions.get(0).digest());
            assertThat(verifier.verify(folder.resolve("hangs1.msr")).replay().tick())
                    .isEqualTo(5);
            run(List.of(), () -> server.stats().runawayThreads() == 3);
            release.countDown();
            run(List.of(), () -> server.stats().runawayThreads() == 0);
            assertThat(server.healthy()).isTrue();
        }
    }

    @Test
    void aRunningMatchHasNoFileThatCouldPassForFinished() throws Exception {
        MatchServer server = MatchServer.builder()
                .rules(Brawl::new)
                .store(folder)
                .onEnd(reports::add)
                .listen(LOOPBACK);
        Session<InetSocketAddress> session = play(server, "long", 5000);
        run(List.of(session), () -> session.confirmedTick() > 5);
        assertThat(folder.toFile().list()).containsExactly("long.msr.part");
        server.close();
        server.close();
        assertThat(reports).singleElement().matches(report -> report.reason() == Reason.ABORTED);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("long.msr", "long.json");
        assertThat(server.healthy()).isFalse();
    }

    @Test
    void aListenerMayCloseTheServerAndThePlayersStillLearnTheResult() throws Exception {
        AtomicReference<MatchServer> server = new AtomicReference<>();
        server.set(MatchServer.builder()
                .rules(Brawl::new)
                .onEnd(report -> {
                    server.get().close();
                    reports.add(report);
                })
                .listen(LOOPBACK));
        Session<InetSocketAddress> session = play(server.get(), "only", 10);
        run(List.of(session), () -> session.ending().isPresent());
        assertThat(reports.take().result())
                .isPresent()
                .isEqualTo(session.ending().orElseThrow().result());
    }

    @Test
    void withNoSecretItRefusesToListenBeyondLoopback() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> MatchServer.builder().listen(new InetSocketAddress(0)))
                .withMessageContaining("loopback only");
    }

    /** The code of docs/server.md. */
    @Test
    void aLobbyAdmitsAPlayerToAServer() throws Exception {
        byte[] secret = new byte[32];
        new SecureRandom().nextBytes(secret);
        InetSocketAddress address = LOOPBACK;
        Match match = Brawl.match(1, 10);
        int slot = 0;
        UdpTransport udp = UdpTransport.bind(LOOPBACK);
        sockets.add(udp);

        MatchServer server = MatchServer.builder()
                .secret(secret)
                .rules(Brawl::new)
                .store(folder)
                .onEnd(reports::add)
                .listen(address);

        Tickets tickets = Tickets.of(secret, "brawl", "1");
        String ticket = tickets.player(match, slot, Instant.now().plus(Duration.ofMinutes(30)));

        InetSocketAddress serverAddress = server.address();
        Session<InetSocketAddress> session = Session.builder(new Brawl(), match, udp)
                .server(serverAddress, ticket)
                .play(slot);

        run(List.of(session), () -> session.ending().isPresent());
        server.close();
        assertThat(reports.take().result())
                .isPresent()
                .isEqualTo(session.ending().orElseThrow().result());
    }
}
