package dev.millistep.replay;

/**
 * How much a replay may ask of its verifier. One that asks for more gets {@link Status#OVER_LIMIT}, on every machine
 * alike under the same limits. Instances are immutable. Each limit is at least 1, and a {@code with} method throws {@link
 * IllegalArgumentException} for less.
 */
public final class Limits {
    private static final long MIB = 1 << 20;

    /** Holds 65,536 bodies that lie on a floor and a rollback of them, twice over. */
    private static final long MOST_MEMORY = 1024 * MIB;

    /** What a heap of 256 MB allows. */
    private static final long LEAST_MEMORY = 80 * MIB;

    private static final Limits DEFAULTS = new Limits(
            1024 * MIB,
            4096 * MIB,
            2_000_000,
            65_536,
            250_000_000_000L,
            200_000_000,
            Math.max(LEAST_MEMORY, Math.min(MOST_MEMORY, Runtime.getRuntime().maxMemory() / 3)));

    private static final long NO_LIMIT = Long.MAX_VALUE;

    private final long maxSize;
    private final long maxUnpacked;
    private final long maxTicks;
    private final long maxEntities;
    private final long maxWork;
    private final long maxTickWork;
    private final long maxMemory;

    private Limits(long size, long unpacked, long ticks, long entities, long work, long tickWork, long memory) {
        maxSize = positive("maxSize", size);
        maxUnpacked = positive("maxUnpacked", unpacked);
        maxTicks = positive("maxTicks", ticks);
        maxEntities = positive("maxEntities", entities);
        maxWork = positive("maxWork", work);
        maxTickWork = positive("maxTickWork", tickWork);
        maxMemory = positive("maxMemory", memory);
    }

    private static long positive(String name, long value) {
        if (value < 1) throw new IllegalArgumentException(name + " is " + value + ", and must be at least 1");
        return value;
    }

    /**
     * Returns limits for strangers' files. They allow about an hour of 2,000 bodies in a crowd, and 65,536 bodies in a shorter
     * replay. They are safe for one thread in any heap from 256 MB up, since {@link #maxMemory()} follows the heap.
     */
    public static Limits defaults() {
        return DEFAULTS;
    }

    /** Returns no limits at all, for files that you made yourself. */
    public static Limits none() {
        return new Limits(NO_LIMIT, NO_LIMIT, NO_LIMIT, NO_LIMIT, NO_LIMIT, NO_LIMIT, NO_LIMIT);
    }

    /** Returns the most bytes in a file; by default 1 GiB. */
    public long maxSize() {
        return maxSize;
    }

    /** Returns the most bytes that a file may unpack to; by default 4 GiB. */
    public long maxUnpacked() {
        return maxUnpacked;
    }

    /**
     * Returns the most ticks; by default 2,000,000, which is over 18 hours at 30 a second. Ticks that were rolled back count, and each
     * rollback and snapshot counts as one more.
     */
    public long maxTicks() {
        return maxTicks;
    }

    /** Returns the most entities alive at once, with a body or without; by default 65,536. */
    public long maxEntities() {
        return maxEntities;
    }

    /** Returns the most work in a whole file; by default 250,000,000,000. Work is a count that the engine keeps. */
    public long maxWork() {
        return maxWork;
    }

    /** Returns the most work in one tick with its calls; by default 200,000,000. It is checked inside a step too. */
    public long maxTickWork() {
        return maxTickWork;
    }

    /**
     * Returns the most bytes of state in a world and the snapshots kept for its rollbacks; by default a third of the
     * JVM's heap, from 80 MiB up to 1 GiB. A snapshot
     * in the file may load to half of this, and a chunk may unpack to an eighth or 3 MiB. For each thread that verifies,
     * allow three times as much heap, and at least 24 MiB.
     */
    public long maxMemory() {
        return maxMemory;
    }

    /** Returns these limits with another {@link #maxSize()}. */
    public Limits withMaxSize(long bytes) {
        return new Limits(bytes, maxUnpacked, maxTicks, maxEntities, maxWork, maxTickWork, maxMemory);
    }

    /** Returns these limits with another {@link #maxUnpacked()}. */
    public Limits withMaxUnpacked(long bytes) {
        return new Limits(maxSize, bytes, maxTicks, maxEntities, maxWork, maxTickWork, maxMemory);
    }

    /** Returns these limits with another {@link #maxTicks()}. */
    public Limits withMaxTicks(long ticks) {
        return new Limits(maxSize, maxUnpacked, ticks, maxEntities, maxWork, maxTickWork, maxMemory);
    }

    /** Returns these limits with another {@link #maxEntities()}. */
    public Limits withMaxEntities(long entities) {
        return new Limits(maxSize, maxUnpacked, maxTicks, entities, maxWork, maxTickWork, maxMemory);
    }

    /** Returns these limits with another {@link #maxWork()}. */
    public Limits withMaxWork(long work) {
        return new Limits(maxSize, maxUnpacked, maxTicks, maxEntities, work, maxTickWork, maxMemory);
    }

    /** Returns these limits with another {@link #maxTickWork()}. */
    public Limits withMaxTickWork(long work) {
        return new Limits(maxSize, maxUnpacked, maxTicks, maxEntities, maxWork, work, maxMemory);
    }

    /** Returns these limits with another {@link #maxMemory()}. */
    public Limits withMaxMemory(long bytes) {
        return new Limits(maxSize, maxUnpacked, maxTicks, maxEntities, maxWork, maxTickWork, bytes);
    }
}
