package dev.millistep.internal.math;

/** The mixing behind the state's hash and the random generator: SplitMix64, by Steele, Lea and Flood. */
public final class Hashing {
    /** 2^64 over the golden ratio, made odd. */
    public static final long GOLDEN = 0x9E3779B97F4A7C15L;

    private Hashing() {}

    /** Spreads every bit over all the others. No two values give the same result. */
    public static long mix(long value) {
        long z = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
        z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
        return z ^ (z >>> 31);
    }

    public static long next(long hash, long value) {
        return mix(hash + GOLDEN + value);
    }

    public static long of(String text) {
        long hash = next(0, text.length());
        for (int i = 0; i < text.length(); i++) {
            hash = next(hash, text.charAt(i));
        }
        return hash;
    }

    public static long of(int[] values) {
        long hash = next(0, values.length);
        for (int value : values) {
            hash = next(hash, value);
        }
        return hash;
    }
}
