package dev.millistep;

import dev.millistep.internal.contract.Check;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Roots;
import dev.millistep.internal.math.Trig;

/**
 * Integer maths for game code, with the same results on every machine. Angles are tenths of a degree, and any {@code int}
 * is one. Results round to nearest, halves away from zero, so mirrored arguments give exactly mirrored results.
 */
public final class GameMath {
    private GameMath() {}

    /** Returns the sine of an angle in tenths of a degree, from -1000 to 1000. */
    public static int sin(int angle) {
        return sin(angle, 1000);
    }

    /** Returns the cosine of an angle in tenths of a degree, from -1000 to 1000. */
    public static int cos(int angle) {
        return cos(angle, 1000);
    }

    /**
     * Returns {@code length} times the sine of an angle in tenths of a degree, which keeps the digits that {@code length *
     * sin(angle) / 1000} would lose. A result of 2³¹ reads as {@link Integer#MAX_VALUE}.
     */
    public static int sin(int angle, int length) {
        return hold(Trig.timesSin(length, Trig.angle(angle)));
    }

    /** Returns {@code length} times the cosine of an angle, in the way of {@link #sin(int, int)}. */
    public static int cos(int angle, int length) {
        return hold(Trig.timesSin(length, Trig.QUARTER_TURN - Trig.angle(angle)));
    }

    private static int hold(long value) {
        return (int) Math.min(value, Integer.MAX_VALUE);
    }

    /**
     * Returns the angle of the vector (x, y) from +x towards +y in tenths of a degree, above -1800 and up to 1800. It is 0 for
     * (0, 0). The yaw that faces along (dx, dz) is {@code atan2(-dz, dx)}.
     */
    public static int atan2(int y, int x) {
        return Trig.readAngle(Trig.atan2(y, x));
    }

    /**
     * Returns the square root of a plain number, so the root of a squared length is a length.
     *
     * @throws ContractException if the value is negative
     */
    public static long sqrt(long value) {
        if (value < 0) {
            throw ContractException.newCheck()
                    .call("sqrt", null)
                    .refuse("value", "value is " + value + ", and may not be negative.");
        }
        return nearestRoot(value);
    }

    /** Returns the length of a vector in a plane, in its own units. One past {@link Integer#MAX_VALUE} reads as that. */
    public static int length(int x, int y) {
        return length(x, y, 0);
    }

    /** Returns the length of a vector, in its own units. One past {@link Integer#MAX_VALUE} reads as that. */
    public static int length(int x, int y, int z) {
        return Fixed.saturate(nearestRoot(Check.squaredLength(x, y, z)));
    }

    private static long nearestRoot(long value) {
        long root = Roots.sqrt(value);
        return value - root * root > root ? root + 1 : root;
    }
}
