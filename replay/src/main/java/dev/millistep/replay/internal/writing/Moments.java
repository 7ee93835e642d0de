package dev.millistep.replay.internal.writing;

import dev.millistep.replay.internal.format.Format;

/** The moments in the held-back records that a restore can return to, oldest first. */
final class Moments {
    static final int NONE = -1;

    /** Each level of nested rollbacks needs a moment of its own, so this also bounds their depth. */
    static final int CAPACITY = Format.MAX_DEPTH;

    private final int[] offsets = new int[CAPACITY];
    private final long[] ticks = new long[CAPACITY];
    private final long[] hashes = new long[CAPACITY];
    private int count;

    int count() {
        return count;
    }

    /** How many bytes of records lead up to a moment. */
    int offset(int moment) {
        return offsets[moment];
    }

    long tick(int moment) {
        return ticks[moment];
    }

    void add(int offset, long tick, long hash) {
        offsets[count] = offset;
        ticks[count] = tick;
        hashes[count++] = hash;
    }

    /** Returns the newest moment with this state, or {@link #NONE}. */
    int find(long tick, long hash) {
        int moment = count - 1;
        while (moment >= 0 && (hashes[moment] != hash || ticks[moment] != tick)) moment--;
        return moment;
    }

    /** Makes a moment the newest, now reached at another offset. */
    void returnTo(int moment, int offset) {
        count = moment + 1;
        offsets[moment] = offset;
    }

    /** Makes a moment the oldest, at offset 0. */
    void dropBefore(int moment) {
        int dropped = offsets[moment];
        count -= moment;
        for (int i = 0; i < count; i++) {
            offsets[i] = offsets[moment + i] - dropped;
            ticks[i] = ticks[moment + i];
            hashes[i] = hashes[moment + i];
        }
    }

    void clear() {
        count = 0;
    }
}
