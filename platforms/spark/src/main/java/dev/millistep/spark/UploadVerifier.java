package dev.millistep.spark;

import dev.millistep.lockstep.internal.recording.Demands;
import dev.millistep.replay.Limits;
import dev.millistep.replay.Status;
import dev.millistep.replay.Trust;
import dev.millistep.replay.internal.format.Limit;
import dev.millistep.replay.internal.format.ReplayException;
import dev.millistep.replay.internal.format.ReplayFiles;
import dev.millistep.replay.internal.reading.Games;
import dev.millistep.replay.internal.reading.Summary;
import dev.millistep.replay.internal.verification.Outcome;
import dev.millistep.replay.internal.verification.Verification;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.Row;

/**
 * Verifies files for all the tasks of one executor. As in {@code millistep verify}, each gets a share of the heap at first, and
 * the rare one that needs more is verified again alone. So a verdict does not depend on what runs beside it.
 */
final class UploadVerifier {
    /** It holds some 20,000 bodies. */
    private static final long LEAST_SHARE = 80 << 20;

    /** A world's caches and the collector need the rest. */
    private static final int HEAP_PER_MEMORY_LIMIT = 3;

    private final Games games;
    private final Configuration hadoop;
    private final Limits limits;
    private final Trust trust;
    private final Demands demands;
    private final long share;
    private final int shares;
    private final Semaphore free;

    UploadVerifier(JobOptions options, Games games, Configuration hadoop) {
        this.games = games;
        this.hadoop = hadoop;
        limits = options.limits.limits();
        trust = options.allowSnapshot ? Trust.any() : Trust.none();
        demands = new Demands(null, options.allowCalls || options.rules.isEmpty(), options.allowUnfinished);
        Runtime machine = Runtime.getRuntime();
        long usable = machine.maxMemory() / HEAP_PER_MEMORY_LIMIT;
        share = Math.min(limits.maxMemory(), Math.max(LEAST_SHARE, usable / machine.availableProcessors()));
        shares = (int) Math.max(1, usable / Math.max(share, LEAST_SHARE));
        free = new Semaphore(shares, true);
    }

    /** Returns a row whatever the file holds. It throws only if Spark kills the task. */
    Row verify(StoredFile upload) throws InterruptedException {
        try {
            Outcome outcome = verify(upload, share, 1);
            if (outcome.limit() == Limit.MEMORY && share < limits.maxMemory()) {
                outcome = verify(upload, limits.maxMemory(), shares);
            }
            if (Thread.interrupted()) throw new InterruptedException();
            return VerdictTable.row(upload, demands.judge(outcome));
        } catch (CancellationException killed) {
            throw killed;
        } catch (RuntimeException | Error bug) {
            return VerdictTable.error(upload, bug);
        }
    }

    private Outcome verify(StoredFile upload, long memory, int permits) throws InterruptedException {
        Limits given = limits.withMaxMemory(memory);
        free.acquire(permits);
        try {
            // Reading is far quicker than simulating, so a file that is too long is refused first.
            try (InputStream in = upload.open(hadoop)) {
                ReplayException failure = Summary.of(in, upload.size(), given).failure();
                if (failure != null && failure.status() == Status.OVER_LIMIT) throw failure;
            }
            try (InputStream in = upload.open(hadoop)) {
                return Verification.verify(in, given, games, trust);
            }
        } catch (IOException failure) {
            return refusal(ReplayFiles.unreadable(failure));
        } catch (ReplayException failure) {
            return refusal(failure);
        } finally {
            free.release(permits);
        }
    }

    private static Outcome refusal(ReplayException failure) {
        String cause = String.valueOf(failure.getMessage());
        return new Outcome(failure.status(), cause, -1, Optional.empty(), 0, List.of(), 0, null, null, failure.limit());
    }
}
