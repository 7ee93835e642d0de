package dev.millistep.replay.internal.verification;

import dev.millistep.World;
import dev.millistep.replay.Limits;
import dev.millistep.replay.Status;
import dev.millistep.replay.Trust;
import dev.millistep.replay.internal.format.Chunk;
import dev.millistep.replay.internal.format.Records;
import dev.millistep.replay.internal.format.ReplayException;
import dev.millistep.replay.internal.format.ReplayFiles;
import dev.millistep.replay.internal.playback.RecordPlayer;
import dev.millistep.replay.internal.reading.Games;
import dev.millistep.replay.internal.reading.ReplayReader;
import dev.millistep.replay.internal.reading.Summary;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Verifies one replay, a stretch between keyframes to a task.
 *
 * <p>One task at a time has the file. It reads its stretch, hands the file on, and plays what it read. A task that finds
 * the file taken ends, and the one that has it starts another. So none ever waits, and any executor will do.
 */
public final class Verification {
    /** How many finished stretches may wait for a slow one before it. */
    private static final int MAX_WAITING = 1024;

    private interface Source {
        /** Opens the replay for a verification, which wants no more of it once its result is done. */
        InputStream open(CompletableFuture<?> result);
    }

    private final Source source;
    private final Limits limits;
    private final Games games;
    private final Trust trust;
    private final Supplier<World> worlds;
    private final Executor executor;
    private final int maxTasks;
    private final LongConsumer progress;
    private final CompletableFuture<Outcome> result = new CompletableFuture<>();

    // For the task that has the file.
    private @Nullable ReplayReader reader;
    private @Nullable Chunk nextStart;

    // Guarded by this.
    private final StretchTotals totals;
    private boolean fileTaken;
    private int tasks;
    private long stretches;

    /** Later stretches cannot change the verdict. */
    private volatile long firstFailed = Long.MAX_VALUE;

    private Verification(
            Source source,
            Limits limits,
            Games games,
            Trust trust,
            Supplier<World> worlds,
            Executor executor,
            int maxTasks,
            LongConsumer progress) {
        this.source = source;
        this.limits = Objects.requireNonNull(limits, "limits");
        this.games = games;
        this.trust = Objects.requireNonNull(trust, "trust");
        this.worlds = worlds;
        this.executor = executor;
        this.maxTasks = maxTasks;
        this.progress = progress;
        totals = new StretchTotals(limits);
    }

    /** Verifies a file on the calling thread. */
    public static Outcome verify(Path file, Limits limits, Games games, Trust trust) {
        return await(start(file, limits, games, trust, Runnable::run, 1, bytes -> {}));
    }

    /** Verifies a stream on the calling thread, and leaves it open. */
    public static Outcome verify(InputStream in, Limits limits, Games games, Trust trust) {
        return verify(in, limits, games, trust, World.builder()::build);
    }

    /** Verifies a stream on the calling thread, restoring its snapshots into worlds that have workers or listeners. */
    public static Outcome verify(InputStream in, Limits limits, Games games, Supplier<World> worlds) {
        return verify(in, limits, games, Trust.none(), worlds);
    }

    private static Outcome verify(InputStream in, Limits limits, Games games, Trust trust, Supplier<World> worlds) {
        Objects.requireNonNull(in, "in");
        return await(
                new Verification(result -> in, limits, games, trust, worlds, Runnable::run, 1, bytes -> {}).begin());
    }

    /** Verifies a stream in up to one task for each processor, and leaves it open. Cancelling the result stops them. */
    public static CompletableFuture<Outcome> start(
            InputStream in, Limits limits, Games games, Trust trust, Executor executor) {
        return start(in, limits, games, trust, executor, Runtime.getRuntime().availableProcessors());
    }

    static CompletableFuture<Outcome> start(
            InputStream in, Limits limits, Games games, Trust trust, Executor executor, int maxTasks) {
        Objects.requireNonNull(in, "in");
        Source source = result -> CancellableInput.of(in, result);
        return new Verification(source, limits, games, trust, World.builder()::build, executor, maxTasks, bytes -> {})
                .begin();
    }

    /** Verifies a file. {@code progress} hears, on any thread, how many more of its bytes are done. */
    public static CompletableFuture<Outcome> start(
            Path file,
            Limits limits,
            Games games,
            Trust trust,
            Executor executor,
            int maxTasks,
            LongConsumer progress) {
        Objects.requireNonNull(file, "file");
        CompletableFuture<InputStream> opened = new CompletableFuture<>();
        Source source = unused -> {
            refuseIfTooLong(file, limits);
            InputStream in = ReplayFiles.open(file);
            opened.complete(in);
            return in;
        };
        CompletableFuture<Outcome> result = new Verification(
                        source, limits, games, trust, World.builder()::build, executor, maxTasks, progress)
                .begin();
        // A cancelled task may open the file after the result is done.
        whenDone(result, () -> whenDone(opened, () -> ReplayFiles.close(opened.join())));
        return result;
    }

    /** Reading is far quicker than simulating, so a file that can be read twice is measured first. */
    private static void refuseIfTooLong(Path file, Limits limits) {
        if (!Files.isRegularFile(file)) return;
        ReplayException failure = Summary.of(file, limits).failure();
        if (failure != null && failure.status() == Status.OVER_LIMIT) throw failure;
    }

    /** Like {@code thenApply}, except that cancelling the new future cancels the verification. */
    public static <T> CompletableFuture<T> map(CompletableFuture<Outcome> running, Function<Outcome, T> convert) {
        CompletableFuture<T> converted = running.thenApply(convert);
        whenDone(converted, () -> running.cancel(false));
        return converted;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It would only repeat what the first future says.
    static void whenDone(CompletableFuture<?> future, Runnable cleanUp) {
        future.whenComplete((value, failure) -> cleanUp.run());
    }

    /** Waits for a result, and throws a bug as it was thrown. */
    public static <T> T await(CompletableFuture<T> running) {
        try {
            return running.join();
        } catch (CompletionException wrapped) {
            throw wrapped.getCause() instanceof RuntimeException cause ? cause : wrapped;
        }
    }

    private CompletableFuture<Outcome> begin() {
        tasks = 1;
        executor.execute(this::work);
        return result;
    }

    private void work() {
        try {
            for (long index = takeFile(); index >= 0; index = takeFile()) {
                Outcome outcome = count(index, play(index));
                if (outcome != null) result.complete(outcome);
            }
        } catch (RuntimeException | Error failure) {
            result.completeExceptionally(failure);
        }
    }

    /** Returns the index of the stretch that is now this task's, or -1 if the task is to end. */
    private synchronized long takeFile() {
        if (fileTaken || result.isDone() || firstFailed < stretches || totals.waiting() >= MAX_WAITING) {
            tasks--;
            return -1;
        }
        fileTaken = true;
        return stretches++;
    }

    private void handFileOn(Chunk start) {
        nextStart = start;
        synchronized (this) {
            fileTaken = false;
            if (tasks >= maxTasks) return;
            tasks++;
        }
        try {
            executor.execute(this::work);
        } catch (RejectedExecutionException busy) {
            // This task goes on to the next stretch itself.
            synchronized (this) {
                tasks--;
            }
        }
    }

    private synchronized @Nullable Outcome count(long index, StretchTotals.Stretch stretch) {
        if (stretch.failure() != null) firstFailed = Math.min(firstFailed, index);
        return result.isDone() ? null : totals.add(index, stretch);
    }

    private synchronized long workLeft() {
        return totals.workLeft();
    }

    private void stopIfUnwanted(long index) {
        if (Thread.currentThread().isInterrupted()) result.cancel(false);
        if (result.isDone() || firstFailed < index) throw new CancellationException();
    }

    private StretchTotals.Stretch play(long index) {
        RecordPlayer player = new RecordPlayer(worlds.get(), limits, workLeft(), () -> stopIfUnwanted(index));
        long firstTick = 0;
        StretchTotals.Start proof = StretchTotals.Start.REACHED;
        try {
            stopIfUnwanted(index);
            ReplayReader file = reader == null ? open() : reader;
            Chunk start = index == 0 ? file.next() : nextStart;
            // Only a match that starts from its rules' setup has no snapshot at its head.
            boolean fromSetup = index == 0 && (start == null || start.type != Chunk.SNAPSHOT);
            StretchReader stretch = new StretchReader(file, fromSetup ? start : null);
            if (fromSetup) start = null;
            boolean allRead = readAhead(stretch);

            player.start(start, file.game);
            if (start != null) {
                firstTick = start.tick;
                if (start.type == Chunk.SNAPSHOT && (file.game != null || !player.isFresh())) {
                    proof = trust.covers(start.content) ? StretchTotals.Start.TRUSTED : StretchTotals.Start.CLAIMED;
                }
                progress.accept(start.sizeInFile);
            }
            playWhatIsRead(stretch, player);
            while (!allRead) {
                stopIfUnwanted(index);
                allRead = readAhead(stretch);
                playWhatIsRead(stretch, player);
            }
            Chunk end = stretch.end();
            if (end != null && end.type == Chunk.KEYFRAME) player.mustReach(end);
            long shapeWork = stretch.shapeWork() + (index == 0 && start != null ? start.shapeWork : 0);
            return report(
                    player, shapeWork, firstTick, proof, stretch.failure(), end == null ? player.release() : null);
        } catch (RuntimeException | AssertionError | OutOfMemoryError failure) {
            return report(player, 0, firstTick, proof, failure, null);
        }
    }

    private ReplayReader open() {
        ReplayReader opened = new ReplayReader(source.open(result), limits, games);
        reader = opened;
        synchronized (this) {
            totals.opened(opened);
        }
        return opened;
    }

    private boolean readAhead(StretchReader stretch) {
        boolean allRead = stretch.readAhead();
        Chunk end = stretch.end();
        if (end != null) handFileOn(end);
        return allRead;
    }

    private void playWhatIsRead(StretchReader stretch, RecordPlayer player) {
        for (Chunk records = stretch.poll(); records != null; records = stretch.poll()) {
            player.useShapes(records.shapes);
            player.play(new Records(records.content));
            progress.accept(records.sizeInFile);
        }
    }

    private static StretchTotals.Stretch report(
            RecordPlayer player,
            long shapeWork,
            long firstTick,
            StretchTotals.Start proof,
            @Nullable Throwable failure,
            @Nullable World world) {
        return new StretchTotals.Stretch(
                firstTick, proof, player.goodTick(), player.tickInHand(), player.work() + shapeWork, failure, world);
    }
}
