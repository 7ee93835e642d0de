package dev.millistep.internal.joint;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Scales;

/** Converts between the contract's forces and torques and a row's impulses. */
public final class Loads {
    /** The impulse of a force of 1 in one substep. */
    private static final long PER_FORCE = 1000 * Scales.ACCELERATION_UNIT;

    /** The same for a torque of 1, times the lever of a row that turns. */
    private static final long PER_TORQUE = PER_FORCE * Scales.position(1000);

    private Loads() {}

    public static long ofForce(long force) {
        return Fixed.mul(force, PER_FORCE);
    }

    public static long ofTorque(long torque) {
        return Fixed.mulShift(torque, PER_TORQUE, Scales.SPIN_BITS);
    }

    /** The mean force that gives this sum of impulses in a tick of the default length. */
    public static long readForce(long sum) {
        return Fixed.div(sum, PER_FORCE * Scales.SUBSTEPS);
    }

    public static long readTorque(long sum) {
        return Fixed.mulDiv(sum, 1L << Scales.SPIN_BITS, PER_TORQUE * Scales.SUBSTEPS);
    }
}
