package dev.millistep.internal.revision1.solver;

import static dev.millistep.internal.math.Fixed.difference;
import static dev.millistep.internal.math.Fixed.dot;
import static dev.millistep.internal.math.Fixed.mul;
import static dev.millistep.internal.math.Fixed.narrow;
import static dev.millistep.internal.math.Fixed.shiftHalfUp;
import static dev.millistep.internal.math.Scales.RESPONSE_BITS;
import static dev.millistep.internal.math.Scales.SHARE_BITS;
import static dev.millistep.internal.math.Scales.SPIN_ARM_SHIFT;
import static dev.millistep.internal.revision1.solver.Inertia.SPIN_FRACTION_BITS;

import dev.millistep.internal.math.Vec3;

/** What a push in one direction does to one body's spin, while a row is being built. */
final class Lever {
    /** The arm crossed with the direction. */
    long x;

    long y;
    long z;

    /** From {@link Inertia#respond}. */
    long spinX;

    long spinY;
    long spinZ;
    int sizeBits;

    /** The direction is in shares. */
    void aim(Vec3 arm, long alongX, long alongY, long alongZ) {
        x = shiftHalfUp(difference(arm.y, alongZ, arm.z, alongY), SHARE_BITS);
        y = shiftHalfUp(difference(arm.z, alongX, arm.x, alongZ), SHARE_BITS);
        z = shiftHalfUp(difference(arm.x, alongY, arm.y, alongX), SHARE_BITS);
    }

    /** Makes it that of a twist about a direction. */
    void setAlong(long length, long alongX, long alongY, long alongZ) {
        x = Shares.of(length, alongX);
        y = Shares.of(length, alongY);
        z = Shares.of(length, alongZ);
    }

    /** The speed that this push gives along a row through the spin, as a share of what it gives the body's centre. */
    long effectOn(Lever row) {
        return dot(spinX, spinY, spinZ, row.x, row.y, row.z) >> (sizeBits + SPIN_FRACTION_BITS - SHARE_BITS);
    }

    /** One component of the spin as a {@link Row} keeps it, given the share of a change that moves the centre. */
    int response(long spin, long share) {
        int down = sizeBits + SPIN_FRACTION_BITS + SHARE_BITS - SPIN_ARM_SHIFT - RESPONSE_BITS;
        return narrow(shiftHalfUp(mul(spin, share), down));
    }
}
