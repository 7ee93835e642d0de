package dev.millistep.internal.math;

import static dev.millistep.internal.math.Fixed.bitLength;
import static dev.millistep.internal.math.Fixed.mul;
import static dev.millistep.internal.math.Fixed.mulShift;
import static dev.millistep.internal.math.Fixed.shift;

/** Arithmetic through 128-bit products. One group of joints may hold masses, arms and speeds of any sizes at once. */
public final class Wide {
    /** The bits of fraction in a {@link #root}. */
    public static final int ROOT_BITS = 24;

    private static final long SATURATED = 1L << 61;
    private static final int GUARD_BITS = 8;

    /** A shorter vector can be turned with 64-bit products. */
    private static final long NARROW = 1L << 32;

    private Wide() {}

    public static int bits(long value) {
        return bitLength(Math.abs(value));
    }

    /** a * b / 2^down, for a shift of any size and sign. It saturates, between 2^61 and 2^62. */
    public static long product(long a, long b, int down) {
        int size = bits(a) + bits(b) - down;
        if (a == 0 || b == 0 || size < 0) {
            return 0;
        }
        if (size > 62) {
            return (a ^ b) < 0 ? -SATURATED : SATURATED;
        }
        if (down <= 0) {
            return (a * b) << -down;
        }
        return down < 64 ? mulShift(a, b, down) : shift(mulShift(a, b, 63), down - 63);
    }

    /** a * b / 2^down, rounded down, for a shift from 1 to 63. It may wrap, as a term of a sum that does not. */
    public static long term(long a, long b, int down) {
        return (Math.multiplyHigh(a, b) << -down) | ((a * b) >>> down);
    }

    /** value * 2^up / divisor, to 30 bits, for a value below 2^62 and a divisor above 0. It saturates. */
    public static long quotient(long value, long divisor, int up) {
        int valueUp = 62 - bits(value);
        int divisorUp = 31 - bitLength(divisor);
        long digits = Fixed.div(value << valueUp, Fixed.scaleByPowerOfTwo(divisor, divisorUp));
        return product(digits, 1, valueUp - divisorUp - up);
    }

    /** The square root of a value below 2^62, with {@link #ROOT_BITS} of fraction. */
    public static long root(long value) {
        int up = (62 - bitLength(value)) >> 1;
        return Fixed.scaleByPowerOfTwo(Roots.sqrt(value << (2 * up)), ROOT_BITS - up);
    }

    /** The component along a direction of a vector of up to 2^52. */
    public static long along(Vec3 v, Vec3 unit) {
        return along(v.x, v.y, v.z, unit.x, unit.y, unit.z);
    }

    public static long along(long x, long y, long z, long unitX, long unitY, long unitZ) {
        return shift(timesUnit(x, unitX) + timesUnit(y, unitY) + timesUnit(z, unitZ), GUARD_BITS);
    }

    /** Removes the component along a direction from such a vector, and returns that component. */
    public static long flatten(Vec3 v, Vec3 unit) {
        long along = along(v, unit);
        v.set(
                v.x - mulShift(along, unit.x, Scales.UNIT_BITS),
                v.y - mulShift(along, unit.y, Scales.UNIT_BITS),
                v.z - mulShift(along, unit.z, Scales.UNIT_BITS));
        return along;
    }

    public static Vec3 cross(Vec3 v, Vec3 unit, Vec3 out) {
        return out.set(
                shift(timesUnit(v.y, unit.z) - timesUnit(v.z, unit.y), GUARD_BITS),
                shift(timesUnit(v.z, unit.x) - timesUnit(v.x, unit.z), GUARD_BITS),
                shift(timesUnit(v.x, unit.y) - timesUnit(v.y, unit.x), GUARD_BITS));
    }

    public static Vec3 toWorld(Mat3 axes, Vec3 local, Vec3 out) {
        if (local.lengthBound() < NARROW) {
            return axes.toWorld(local, out);
        }
        return out.set(
                along(local.x, local.y, local.z, axes.x.x, axes.y.x, axes.z.x),
                along(local.x, local.y, local.z, axes.x.y, axes.y.y, axes.z.y),
                along(local.x, local.y, local.z, axes.x.z, axes.y.z, axes.z.z));
    }

    public static Vec3 toLocal(Mat3 axes, Vec3 world, Vec3 out) {
        return out.set(along(world, axes.x), along(world, axes.y), along(world, axes.z));
    }

    /** The velocity that a spin gives along a row, whose lever is a position of up to 2^46. */
    public static long speedAtLever(Vec3 spin, Vec3 lever) {
        return shift(timesSpin(lever.x, spin.x) + timesSpin(lever.y, spin.y) + timesSpin(lever.z, spin.z), GUARD_BITS);
    }

    private static long timesUnit(long value, long unit) {
        return Math.multiplyHigh(mul(value, 1L << 10), mul(unit, 1L << 32));
    }

    private static long timesSpin(long lever, long spin) {
        return Math.multiplyHigh(mul(lever, 1L << 16), mul(spin, 1L << 24));
    }
}
