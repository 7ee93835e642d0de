package dev.millistep.internal.revision1.solver;

import static dev.millistep.internal.math.Fixed.dot;
import static dev.millistep.internal.math.Fixed.mul;
import static dev.millistep.internal.math.Fixed.shiftHalfUp;
import static dev.millistep.internal.math.Scales.SHARE_BITS;

import dev.millistep.internal.math.Fixed;

/** Products of velocities with fractions and directions of {@link dev.millistep.internal.math.Scales#WHOLE_SHARE}. */
final class Shares {
    private Shares() {}

    static long of(long velocity, long share) {
        return shiftHalfUp(mul(velocity, share), SHARE_BITS);
    }

    /** For a summed impulse of up to 2^47, rounded down. */
    static long ofWide(long impulse, long share) {
        return Math.multiplyHigh(mul(impulse, 1L << 16), share << (Long.SIZE - 16 - SHARE_BITS));
    }

    /** The part of a velocity that lies along a direction. */
    static long along(long vx, long vy, long vz, long x, long y, long z) {
        return shiftHalfUp(dot(vx, vy, vz, x, y, z), SHARE_BITS);
    }

    static void push(Motion mover, long velocity, long x, long y, long z) {
        mover.vx += of(velocity, x);
        mover.vy += of(velocity, y);
        mover.vz += of(velocity, z);
    }

    static int fromUnit(long unit) {
        return (int) Fixed.shift(unit, 2);
    }
}
