package dev.millistep.internal.geometry;

import static dev.millistep.internal.math.Fixed.mulDiv;
import static dev.millistep.internal.math.Scales.UNIT_BITS;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Mat3;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;

/**
 * The spin that a command's impulse or torque adds to a body. The quantities on the way span far more than 64 bits, so
 * they are kept as a vector and a power of two. A result too large for {@link #MAX_BITS} keeps its direction.
 */
public final class SpinResponse {
    /** No component of a result is above this power of two. */
    public static final int MAX_BITS = 55;

    /** From length times impulse, over mass times length squared, to radians in a substep. */
    private static final long TO_RADIANS = 1000 * Scales.LENGTH_UNIT / Scales.SUBSTEPS_PER_SECOND;

    private int mass = 1;
    private final Vec3 gyration = new Vec3();
    private final Mat3 axes = new Mat3();
    private final Quat turn = new Quat();
    private final Vec3 scratch = new Vec3();

    /** Takes the body's columns of the same names. */
    public SpinResponse setBody(int newMass, Quat rotation, Quat inertiaAxes, Vec3 newGyration) {
        mass = newMass;
        gyration.set(newGyration);
        axes.set(turn.setProduct(rotation, inertiaAxes));
        return this;
    }

    /** For an impulse in contract units, at an arm from the centre of mass that is a length of any size. */
    public Vec3 fromImpulse(Vec3 arm, int x, int y, int z, Vec3 out) {
        int down = Math.max(0, Fixed.bitLength(Math.abs(arm.x) | Math.abs(arm.y) | Math.abs(arm.z)) - UNIT_BITS);
        out.set(arm).scaleByPowerOfTwo(-down);
        return fromMomentum(out.setWideCross(out, scratch.set(x, y, z)), down);
    }

    /** For a torque in contract units that lasts a whole tick. */
    public Vec3 fromTorque(int x, int y, int z, int tickRate, Vec3 out) {
        long overTick = 1000 * Scales.LENGTH_UNIT / tickRate;
        return fromMomentum(out.set(x * overTick, y * overTick, z * overTick), 0);
    }

    private Vec3 fromMomentum(Vec3 v, int startingPower) {
        if (v.isZero()) {
            return v;
        }
        int power = startingPower + Scales.SPIN_BITS - v.fill();
        long least = Math.min(gyration.x, Math.min(gyration.y, gyration.z));
        if (gyration.x != gyration.y || gyration.y != gyration.z) {
            axes.toLocal(v, v).scaleByPowerOfTwo(UNIT_BITS);
            v.set(relative(v.x, least, gyration.x), relative(v.y, least, gyration.y), relative(v.z, least, gyration.z));
            power -= UNIT_BITS + v.fill();
            axes.toWorld(v, v);
        }
        v.set(v.x * TO_RADIANS, v.y * TO_RADIANS, v.z * TO_RADIANS);
        power += divide(v, mass) + divide(v, least) + divide(v, least);
        power -= v.fill();
        return v.scaleByPowerOfTwo((int) Fixed.clamp(power, -UNIT_BITS - 2, MAX_BITS - UNIT_BITS));
    }

    private static long relative(long value, long least, long radius) {
        return mulDiv(mulDiv(value, least, radius), least, radius);
    }

    /** Divides without losing digits, and returns the power of two that the result stands to be multiplied by. */
    private static int divide(Vec3 v, long divisor) {
        int up = v.fill() + 31;
        v.set(Fixed.div(v.x << 31, divisor), Fixed.div(v.y << 31, divisor), Fixed.div(v.z << 31, divisor));
        return -up;
    }
}
