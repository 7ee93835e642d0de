package dev.millistep.internal.revision1.solver;

import static dev.millistep.internal.math.Fixed.dot;
import static dev.millistep.internal.math.Fixed.mul;
import static dev.millistep.internal.math.Fixed.narrow;
import static dev.millistep.internal.math.Fixed.shiftHalfUp;
import static dev.millistep.internal.math.Scales.RESPONSE_BITS;
import static dev.millistep.internal.math.Scales.ROW_CHANGE_LIMIT;
import static dev.millistep.internal.math.Scales.SPIN_ARM_SHIFT;

import dev.millistep.internal.math.Fixed;

/**
 * The turning half of one direction in which a contact pushes. It is free of mass: its impulse is the change of speed
 * that it has made along itself, and it knows what spin each body gains for a unit of that.
 */
class Row {
    /** Each body's arm crossed with the direction. */
    private int leverAx;

    private int leverAy;
    private int leverAz;
    private int leverBx;
    private int leverBy;
    private int leverBz;

    private int responseAx;
    private int responseAy;
    private int responseAz;
    private int responseBx;
    private int responseBy;
    private int responseBz;

    long impulse;

    /** A contact that fights a joint, or is crushed, piles up impulse without end. */
    final long warmImpulse() {
        long limit = Tuning.MAX_WARM_IMPULSE;
        return Fixed.magnitudeBits(impulse) < limit ? impulse : Fixed.withSignOf(impulse, limit);
    }

    /** As much of a change as one pass may make. */
    static long withinOnePass(long change) {
        return Fixed.magnitudeBits(change) < ROW_CHANGE_LIMIT ? change : Fixed.withSignOf(change, ROW_CHANGE_LIMIT);
    }

    /** Takes a lever, and the share of a change that moves that body's centre. */
    final void setA(Lever lever, long share) {
        leverAx = narrow(lever.x);
        leverAy = narrow(lever.y);
        leverAz = narrow(lever.z);
        responseAx = lever.response(lever.spinX, share);
        responseAy = lever.response(lever.spinY, share);
        responseAz = lever.response(lever.spinZ, share);
    }

    final void setB(Lever lever, long share) {
        leverBx = narrow(lever.x);
        leverBy = narrow(lever.y);
        leverBz = narrow(lever.z);
        responseBx = lever.response(lever.spinX, share);
        responseBy = lever.response(lever.spinY, share);
        responseBz = lever.response(lever.spinZ, share);
    }

    /** Each body's spin times its lever. The difference of the two goes to {@link #speedFrom}. */
    final long spinOfA(Motion a) {
        return leveredA(a.wx, a.wy, a.wz);
    }

    final long spinOfB(Motion b) {
        return leveredB(b.wx, b.wy, b.wz);
    }

    static long speedFrom(long leveredSpin) {
        return shiftHalfUp(leveredSpin, SPIN_ARM_SHIFT);
    }

    /** The same for its turn in this step. */
    final long turnOfA(Motion a) {
        return leveredA(a.turnX, a.turnY, a.turnZ);
    }

    final long turnOfB(Motion b) {
        return leveredB(b.turnX, b.turnY, b.turnZ);
    }

    final long leveredA(long x, long y, long z) {
        return dot(x, y, z, leverAx, leverAy, leverAz);
    }

    final long leveredB(long x, long y, long z) {
        return dot(x, y, z, leverBx, leverBy, leverBz);
    }

    final void turnA(Motion a, long change) {
        a.wx += spin(change, responseAx);
        a.wy += spin(change, responseAy);
        a.wz += spin(change, responseAz);
    }

    final void turnB(Motion b, long change) {
        b.wx -= spin(change, responseBx);
        b.wy -= spin(change, responseBy);
        b.wz -= spin(change, responseBz);
    }

    /** Two rows' changes at once. */
    final void turnA(Motion a, long change, Row other, long otherChange) {
        a.wx += spin(change, responseAx, otherChange, other.responseAx);
        a.wy += spin(change, responseAy, otherChange, other.responseAy);
        a.wz += spin(change, responseAz, otherChange, other.responseAz);
    }

    final void turnB(Motion b, long change, Row other, long otherChange) {
        b.wx -= spin(change, responseBx, otherChange, other.responseBx);
        b.wy -= spin(change, responseBy, otherChange, other.responseBy);
        b.wz -= spin(change, responseBz, otherChange, other.responseBz);
    }

    private static long spin(long change, int response) {
        return shiftHalfUp(mul(change, response), RESPONSE_BITS);
    }

    private static long spin(long change, int response, long otherChange, int otherResponse) {
        return shiftHalfUp(mul(change, response) + mul(otherChange, otherResponse), RESPONSE_BITS);
    }
}
