package dev.millistep.internal.solver;

import dev.millistep.internal.physics.Tuning;

/**
 * Loops over columns of ints that HotSpot turns into vector instructions, on JDK 17 with no flags. Each covers the first
 * {@code n} lanes.
 *
 * <p>A loop has one index, no branch and at most one {@link #times}. With two, JDK 17 stops unrolling it and leaves it scalar
 * without a word, which the benchmark of kernels would show.
 */
public final class Lanes {
    /** Coefficients are fractions of 2 to this power, and their magnitude is below the limit. */
    public static final int BITS = 14;

    public static final int COEFFICIENT_LIMIT = 8;

    /** A contact goes into lanes only if its speeds, its gaps and twice its impulses start below these. */
    static final long MAX_SPEED = 1L << 29;

    static final long MAX_GAP = 1L << 29;
    static final int MAX_IMPULSE = 1 << 27;

    private static final int LOW = (1 << BITS) - 1;
    private static final int HALF = 1 << (BITS - 1);
    private static final boolean CHECKED = Lanes.class.desiredAssertionStatus();

    private Lanes() {}

    /** A value times a coefficient, rounded. Two 32-bit products give the bits of one 64-bit product, which AVX2 lacks. */
    public static int times(int value, int coefficient) {
        if (CHECKED) {
            return Math.addExact(
                    Math.multiplyExact(value >> BITS, coefficient),
                    (Math.multiplyExact(value & LOW, coefficient) + HALF) >> BITS);
        }
        return (value >> BITS) * coefficient + (((value & LOW) * coefficient + HALF) >> BITS);
    }

    private static int plus(int a, int b) {
        return CHECKED ? Math.addExact(a, b) : a + b;
    }

    private static int positivePart(int x) {
        return x & ~(x >> 31);
    }

    public static void add(int[] to, int[] x, int n) {
        for (int i = 0; i < n; i++) to[i] = plus(to[i], x[i]);
    }

    public static void or(int[] to, int[] x, int n) {
        for (int i = 0; i < n; i++) to[i] |= x[i];
    }

    public static void product(int[] to, int[] x, int[] c, int n) {
        for (int i = 0; i < n; i++) to[i] = times(x[i], c[i]);
    }

    public static void addProduct(int[] to, int[] x, int[] c, int n) {
        for (int i = 0; i < n; i++) to[i] = plus(to[i], times(x[i], c[i]));
    }

    public static void plusProduct(int[] to, int[] base, int[] x, int[] c, int n) {
        for (int i = 0; i < n; i++) to[i] = plus(base[i], times(x[i], c[i]));
    }

    public static void minusProduct(int[] to, int[] base, int[] x, int[] c, int n) {
        for (int i = 0; i < n; i++) to[i] = plus(base[i], -times(x[i], c[i]));
    }

    /** Adds the gap if it is open, since that much may close. */
    public static void addOpenGap(int[] speed, int[] gap, int n) {
        for (int i = 0; i < n; i++) speed[i] = plus(speed[i], positivePart(gap[i]));
    }

    /** The same, or takes away the speed at which an overlap pushes out, up to a limit. */
    public static void addBias(int[] speed, int[] gap, int[] limit, int n) {
        for (int i = 0; i < n; i++) {
            speed[i] += positivePart(times(gap[i] & (gap[i] >> 31), Tuning.PUSH_OUT) + limit[i])
                    - limit[i]
                    + positivePart(gap[i]);
        }
    }

    /** What is left of an impulse once an overlapping point has given up its soft part. */
    public static void soften(int[] kept, int[] impulse, int[] gap, int[] softness, int n) {
        for (int i = 0; i < n; i++) kept[i] = impulse[i] - (times(impulse[i], softness[i]) & ((gap[i] - 1) >> 31));
    }

    /** Holds impulses to {@link #MAX_IMPULSE}. */
    public static void cap(int[] impulse, int n) {
        for (int i = 0; i < n; i++) impulse[i] = MAX_IMPULSE - positivePart(MAX_IMPULSE - impulse[i]);
    }

    /** The change of impulse that stops a speed, or as much of it as leaves the impulse pushing. */
    public static void pushingChange(int[] change, int[] kept, int[] speed, int[] mass, int[] old, int n) {
        for (int i = 0; i < n; i++) change[i] = positivePart(kept[i] - times(speed[i], mass[i])) - old[i];
    }

    /** The change of impulse that reaches a wish, or as near to it as a limit on both sides allows. */
    public static void limitedChange(int[] change, int[] wish, int[] limit, int[] old, int n) {
        for (int i = 0; i < n; i++) {
            change[i] = positivePart(wish[i] - positivePart(wish[i] - limit[i]) + limit[i]) - limit[i] - old[i];
        }
    }
}
