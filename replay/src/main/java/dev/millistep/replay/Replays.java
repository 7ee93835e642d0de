package dev.millistep.replay;

import dev.millistep.replay.internal.playback.ReplayIndex;
import dev.millistep.replay.internal.playback.ReplaySource;
import dev.millistep.replay.internal.playback.SeekableReplay;
import dev.millistep.replay.internal.reading.Games;
import dev.millistep.replay.internal.verification.Verification;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * Verifies replays of calls by simulating them again, and opens them to be played.
 *
 * <pre>{@code
 * Verdict verdict = Replays.verify(Path.of("match.msr"));
 * }</pre>
 *
 * <p>The bytes need not be trusted. Whatever is wrong with them or with reading them is in the {@link Verdict} or a
 * {@link PlaybackException}, and nothing is printed. A replay that relies on a snapshot verifies only with {@link Trust} in that snapshot.
 */
public final class Replays {
    private Replays() {}

    /**
     * Reads what a replay of either kind says of itself, within {@link Limits#defaults()}. It checks the checksums,
     * simulates nothing and needs no rules.
     *
     * @throws PlaybackException if the file cannot be read, is not a replay that this build knows, or passes a limit
     */
    public static ReplayInfo info(Path file) {
        ReplaySource source = ReplaySource.of(file);
        try {
            return ReplayIndex.read(source, Limits.defaults(), null);
        } finally {
            source.close();
        }
    }

    /**
     * Opens a replay of calls at its first tick, within {@link Limits#defaults()}. One that is cut short or damaged opens
     * as far as it is good: see {@link ReplayInfo#fault()}. A match replay needs {@code MatchReplay.open}.
     *
     * @throws PlaybackException as {@link #info} does, and for a match replay
     */
    public static Replay open(Path file) {
        return open(file, Limits.defaults());
    }

    /** The same as {@link #open(Path)}, within other limits. {@link Limits#maxWork()} bounds each seek. */
    public static Replay open(Path file, Limits limits) {
        return SeekableReplay.open(ReplaySource.of(file), limits, Games.NONE);
    }

    /** The same as {@link #open(Path, Limits)}, from a copy of these bytes. */
    public static Replay open(byte[] replay, Limits limits) {
        return SeekableReplay.open(ReplaySource.of(replay), limits, Games.NONE);
    }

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
