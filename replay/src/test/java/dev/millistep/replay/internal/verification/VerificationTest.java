package dev.millistep.replay.internal.verification;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millistep.replay.Forger;
import dev.millistep.replay.Limits;
import dev.millistep.replay.Recorder;
import dev.millistep.replay.Replays;
import dev.millistep.replay.Status;
import dev.millistep.replay.Trust;
import dev.millistep.replay.Verdict;
import dev.millistep.replay.Yard;
import dev.millistep.replay.internal.reading.Games;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class VerificationTest {
    private static final byte[] REPLAY = Yard.replay(300);

    private static Outcome verify(byte[] replay, Limits limits, Executor executor, int tasks) {
        return Verification.start(new ByteArrayInputStream(replay), limits, Games.NONE, Trust.none(), executor, tasks)
                .join();
    }

    private static List<Object> facts(Verdict verdict) {
        return List.of(
                verdict.status(), verdict.message(), verdict.tick(), verdict.work(), verdict.unprovenSnapshots());
    }

    @Test
    void theVerdictIsTheSameOnAnyExecutor() {
        byte[] twoFaults = Forger.of(REPLAY)
                .edit(entry -> entry.hash += entry.tick == 139 || entry.tick == 140 ? 1 : 0)
                .toBytes();
        long work = Yard.verify(REPLAY).work();
        ExecutorService many = Executors.newFixedThreadPool(5);
        ExecutorService one = Executors.newSingleThreadExecutor();
        try {
            for (byte[] replay : List.of(REPLAY, twoFaults, Arrays.copyOf(REPLAY, REPLAY.length / 2))) {
                for (long maxWork : new long[] {work, work - 1, work / 2, work / 3}) {
                    Limits limits = Limits.defaults().withMaxWork(maxWork);
                    // A task that runs inside the one that started it plays the stretches out of order.
                    for (Executor executor : List.<Executor>of(many, one, Runnable::run)) {
                        assertThat(facts(verify(replay, limits, executor, 5)))
                                .isEqualTo(facts(Yard.verify(replay, limits)));
                    }
                }
            }
        } finally {
            many.shutdownNow();
            one.shutdownNow();
        }
    }

    @Test
    void oneFileIsSharedAmongTasksAndNoMoreThanAllowed() {
        AtomicInteger running = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        Executor counting = task -> {
            most.accumulateAndGet(running.incrementAndGet(), Math::max);
            task.run();
            running.decrementAndGet();
        };
        assertThat(verify(REPLAY, Limits.defaults(), counting, 3).verified()).isTrue();
        assertThat(most).hasValue(3);
    }

    @Test
    void moreStretchesThanMayWaitForTheFirstAreAllVerified() {
        byte[] replay =
                Yard.record(Yard.empty(), Recorder.builder().keyframeInterval(1).rollbackWindow(0), world -> {
                    for (int i = 0; i < 1500; i++) world.step();
                });
        assertThat(Forger.of(replay).parts('K')).hasSizeGreaterThan(1100);
        assertThat(verify(replay, Limits.defaults(), Runnable::run, 2)).hasToString("verified, ticks 0 to 1500");
    }

    @Test
    void anExecutorThatRefusesFurtherTasksOnlySlowsIt() {
        AtomicBoolean used = new AtomicBoolean();
        Executor once = task -> {
            if (used.getAndSet(true)) throw new RejectedExecutionException();
            task.run();
        };
        assertThat(verify(REPLAY, Limits.defaults(), once, 4).verified()).isTrue();
    }

    @Test
    void cancellingStopsTheWork() {
        AtomicReference<CompletableFuture<Verdict>> verdict = new AtomicReference<>();
        byte[] replay = Yard.replay(2000);
        ByteArrayInputStream in = new ByteArrayInputStream(replay) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
                if (pos > replay.length / 4) verdict.get().cancel(false);
                return super.read(into, offset, length);
            }
        };
        Deque<Runnable> tasks = new ArrayDeque<>();
        verdict.set(Replays.verifyAsync(in, Limits.defaults(), tasks::add));
        while (!tasks.isEmpty()) tasks.remove().run();
        assertThat(verdict.get()).isCancelled();
        assertThat(in.available()).isGreaterThan(replay.length / 2);
    }

    @Test
    void cancellingFreesTheThreadOfAnUploadThatHeedsNeitherInterruptsNorClosing() throws Exception {
        Semaphore stalled = new Semaphore(0);
        Semaphore more = new Semaphore(0);
        InputStream stalling = new InputStream() {
            @Override
            public int read() {
                stalled.release();
                more.acquireUninterruptibly();
                return -1;
            }
        };
        ExecutorService pool = Executors.newSingleThreadExecutor();
        try {
            InputStream upload = new SequenceInputStream(new ByteArrayInputStream(REPLAY, 0, 500), stalling);
            CompletableFuture<Verdict> running = Replays.verifyAsync(upload, Limits.defaults(), pool);
            stalled.acquire();
            running.cancel(false);
            assertThat(Replays.verifyAsync(new ByteArrayInputStream(REPLAY), Limits.defaults(), pool)
                            .get()
                            .verified())
                    .isTrue();
        } finally {
            more.release(100);
            pool.shutdownNow();
        }
    }

    @Test
    void aStreamThatFailsWithAnUncheckedExceptionIsUnreadable() {
        for (RuntimeException failure :
                List.of(new UncheckedIOException(new IOException("reset")), new IllegalStateException("reset"))) {
            InputStream broken = new InputStream() {
                @Override
                public int read() {
                    throw failure;
                }
            };
            for (Verdict verdict : List.of(
                    Replays.verify(broken, Limits.defaults()),
                    Replays.verifyAsync(broken, Limits.defaults(), Runnable::run)
                            .join())) {
                assertThat(verdict.status()).isEqualTo(Status.UNREADABLE);
                assertThat(verdict.message()).endsWith("reset");
            }
        }
    }

    @Test
    void anInterruptCancelsABlockingVerification() {
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> Yard.verify(REPLAY)).isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void aStreamThatFailsIsAVerdictAndIsLeftOpen() {
        AtomicBoolean closed = new AtomicBoolean();
        InputStream broken = new InputStream() {
            @Override
            public int read() throws IOException {
                throw new IOException("Connection reset");
            }

            @Override
            public void close() {
                closed.set(true);
            }
        };
        InputStream in = new SequenceInputStream(new ByteArrayInputStream(REPLAY, 0, REPLAY.length / 2), broken);
        Verdict verdict =
                Replays.verifyAsync(in, Limits.defaults(), Runnable::run).join();
        assertThat(verdict.status()).isEqualTo(Status.UNREADABLE);
        assertThat(verdict.message()).contains("Connection reset", "good up to tick");
        assertThat(closed).isFalse();
    }

    @Test
    void aMissingFileIsAVerdict(@TempDir Path folder) {
        assertThat(Replays.verify(folder.resolve("none.msr"))).hasToString("unreadable: no such file");
        assertThat(Replays.verify(folder).status()).isEqualTo(Status.UNREADABLE);
    }
}
