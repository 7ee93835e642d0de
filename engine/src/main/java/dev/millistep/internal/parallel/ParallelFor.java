package dev.millistep.internal.parallel;

import dev.millistep.internal.portable.SpinHint;
import dev.millistep.internal.resources.Host;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Shares loops between the stepping thread and helpers from the caller's executor. A step has hundreds of short loops,
 * so helpers spin between them rather than sleep. The stepping thread takes whatever they do not, so a busy executor
 * only costs speed.
 */
public final class ParallelFor {
    /** A loop whose items do not depend on each other. */
    @FunctionalInterface
    public interface Job {
        void run(int from, int to, int worker);
    }

    public static final int MAX_WORKERS = 64;

    private static final int CHUNKS_PER_WORKER = 8;
    private static final int SPINS_BEFORE_YIELD = 2000;
    private static final long FRONT = 1L << 16;
    private static final long ROUND = 1L << 32;
    private static final int MASK = 0xFFFF;

    private final Host host;
    private final Runnable[] helpers = new Runnable[MAX_WORKERS];
    private final AtomicIntegerArray busy = new AtomicIntegerArray(MAX_WORKERS);

    /** The round, then the first chunk not taken, then the end of those. Taking from both ends keeps caches warm. */
    private final AtomicLong chunks = new AtomicLong();

    private final AtomicInteger unfinished = new AtomicInteger();
    private volatile @Nullable Thread owner;
    private volatile @Nullable Throwable failure;
    private Job job = (from, to, worker) -> {};
    private int count;
    private int chunkSize;

    public ParallelFor(Host host) {
        this.host = host;
        for (int i = 1; i < MAX_WORKERS; i++) {
            int worker = i;
            helpers[i] = () -> help(worker);
        }
    }

    /** Runs a loop, sharing it if it has at least two lots of {@code grain} items. */
    public void run(Job loop, int items, int grain) {
        if (host.workers == 1 || items < 2 * grain) {
            loop.run(0, items, 0);
            return;
        }
        if (owner == null) {
            summon();
        }
        int wanted = Math.min(items / grain, host.workers * CHUNKS_PER_WORKER);
        job = loop;
        count = items;
        chunkSize = (items + wanted - 1) / wanted;
        int total = (items + chunkSize - 1) / chunkSize;
        unfinished.set(total);
        chunks.set((chunks.get() & -ROUND) + ROUND + total);
        work(0);
        for (int spins = 0; unfinished.get() > 0; spins++) {
            pause(spins);
        }
        rethrow();
    }

    /** Lets the helpers go, at the end of a step. */
    public void dismiss() {
        owner = null;
    }

    private void summon() {
        owner = Thread.currentThread();
        for (int worker = 1; worker < host.workers; worker++) {
            if (busy.compareAndSet(worker, 0, 1)) {
                try {
                    host.executor.execute(helpers[worker]);
                } catch (RejectedExecutionException shutDownOrFull) {
                    busy.set(worker, 0);
                }
            }
        }
    }

    private void help(int worker) {
        do {
            // An executor may run its task on the caller's thread, which must not wait for itself.
            if (Thread.currentThread().equals(owner)) {
                busy.set(worker, 0);
                return;
            }
            for (int spins = 0; owner != null; spins = work(worker) ? 0 : spins + 1) {
                pause(spins);
            }
            busy.set(worker, 0);
        } while (owner != null && busy.compareAndSet(worker, 0, 1));
    }

    private boolean work(int worker) {
        int done = 0;
        for (int chunk = take(worker); chunk >= 0; chunk = take(worker)) {
            try {
                job.run(chunk * chunkSize, Math.min(count, (chunk + 1) * chunkSize), worker);
            } catch (RuntimeException | Error e) {
                failure = e;
            }
            done++;
        }
        if (done > 0) {
            unfinished.addAndGet(-done);
        }
        return done > 0;
    }

    private int take(int worker) {
        boolean fromFront = worker % 2 == 0;
        while (true) {
            long seen = chunks.get();
            int front = (int) (seen >> 16) & MASK;
            int end = (int) seen & MASK;
            if (front == end) {
                return -1;
            }
            if (chunks.compareAndSet(seen, fromFront ? seen + FRONT : seen - 1)) {
                return fromFront ? front : end - 1;
            }
        }
    }

    @SuppressWarnings("ThreadPriorityCheck") // With more threads than cores, the one being waited for needs this core.
    private static void pause(int spins) {
        if (spins >= 0 && spins < SPINS_BEFORE_YIELD) {
            SpinHint.give();
        } else {
            Thread.yield();
        }
    }

    private void rethrow() {
        Throwable thrown = failure;
        if (thrown != null) {
            failure = null;
            if (thrown instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) thrown;
        }
    }
}
