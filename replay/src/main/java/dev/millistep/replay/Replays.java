package dev.millistep.replay;

import dev.millistep.replay.internal.reading.Games;
import dev.millistep.replay.internal.verification.Verification;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * Verifies replays of calls by simulating them again.
 *
 * <pre>{@code
 * Verdict verdict = Replays.verify(Path.of("match.msr"));
 * }</pre>
 *
 * <p>The bytes need not be trusted. Whatever is wrong with them or with reading them is in the {@link Verdict}, and
 * nothing is printed. A replay that relies on a snapshot verifies only with {@link Trust} in that snapshot.
 */
public final class Replays {
    private Replays() {}

    /**
     * Verifies a file on the calling thread, within {@link Limits#defaults()}.
     *
     * @throws CancellationException if the thread is interrupted, which it then stays
     */
    public static Verdict verify(Path file) {
        return verify(file, Limits.defaults());
    }

    /**
     * Verifies a file on the calling thread. One that is too large or too long is refused before any of it is simulated.
     *
     * @throws CancellationException if the thread is interrupted, which it then stays
     */
    public static Verdict verify(Path file, Limits limits) {
        return verify(file, limits, Trust.none());
    }

    /**
     * Verifies a file on the calling thread, taking some snapshots on trust.
     *
     * @throws CancellationException if the thread is interrupted, which it then stays
     */
    public static Verdict verify(Path file, Limits limits, Trust trust) {
        return Verification.verify(file, limits, Games.NONE, trust);
    }

    /**
     * Verifies a stream on the calling thread, and leaves it open.
     *
     * @throws CancellationException if the thread is interrupted, which it then stays
     */
    public static Verdict verify(InputStream in, Limits limits) {
        return verify(in, limits, Trust.none());
    }

    /**
     * Verifies a stream on the calling thread, taking some snapshots on trust, and leaves it open.
     *
     * @throws CancellationException if the thread is interrupted, which it then stays
     */
    public static Verdict verify(InputStream in, Limits limits, Trust trust) {
        return Verification.verify(in, limits, Games.NONE, trust);
    }

    /**
     * Verifies a stream on the executor, and leaves it open. The stretches between keyframes are simulated at once, in up
     * to one task for each processor. No task waits for another, so an executor with any number of threads will do, and
     * that number bounds the memory used: see {@link Limits#maxMemory()}.
     *
     * @return the verdict to come; cancelling it stops every task within one tick, even if the stream has stalled. The
     *     stream is read on a daemon thread, which is interrupted then
     * @throws java.util.concurrent.RejectedExecutionException if the executor refuses the first task
     */
    public static CompletableFuture<Verdict> verifyAsync(InputStream in, Limits limits, Executor executor) {
        return verifyAsync(in, limits, Trust.none(), executor);
    }

    /** The same as {@link #verifyAsync(InputStream, Limits, Executor)}, taking some snapshots on trust. */
    public static CompletableFuture<Verdict> verifyAsync(
            InputStream in, Limits limits, Trust trust, Executor executor) {
        return Verification.map(Verification.start(in, limits, Games.NONE, trust, executor), outcome -> outcome);
    }
}
