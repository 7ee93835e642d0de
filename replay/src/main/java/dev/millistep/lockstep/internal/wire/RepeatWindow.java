package dev.millistep.lockstep.internal.wire;

import java.util.BitSet;

/** Lets each sequence number through once, in any order within a sliding window, as IPsec and DTLS do. */
final class RepeatWindow {
    /** Half a second of a snapshot's pieces, which is the fastest that a link ever sends. */
    static final int SIZE = 1024;

    private final BitSet seen = new BitSet(SIZE);
    private long highest = -1;

    /** Returns whether a number is new and not too old to tell, and remembers it. */
    boolean admit(long sequence) {
        if (sequence < 0 || sequence <= highest - SIZE) return false;
        for (long skipped = Math.max(highest, sequence - SIZE); skipped < sequence; skipped++) {
            seen.clear(place(skipped + 1));
        }
        highest = Math.max(highest, sequence);
        if (seen.get(place(sequence))) return false;
        seen.set(place(sequence));
        return true;
    }

    private static int place(long sequence) {
        return (int) (sequence % SIZE);
    }
}
