package dev.millistep.internal.revision1.solver;

import static dev.millistep.internal.math.Fixed.mul;
import static dev.millistep.internal.math.Fixed.shiftHalfUp;
import static dev.millistep.internal.math.Scales.ROW_CHANGE_LIMIT;
import static dev.millistep.internal.math.Scales.SHARE_BITS;
import static dev.millistep.internal.math.Scales.UNIT_BITS;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Roots;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;

/**
 * A contact's friction: two rows across the normal at the middle of its points, limited together by a circle, and a
 * twist about the normal. The two share one mass, so sliding is resisted exactly against its direction.
 */
final class Friction {
    /** {@link #grip} and {@link #twistGrip} are fractions of 2^16. */
    static final int GRIP_BITS = 16;

    /** Loads beyond this give no more grip. */
    private static final long MAX_LOAD = 1L << 38;

    final Row u = new Row();
    final Row v = new Row();
    final Row twist = new Row();

    /** Whether b moves, so that its spin counts. */
    boolean againstMover;

    int ux;
    int uy;
    int uz;
    int vx;
    int vy;
    int vz;
    int linearShare;
    int twistShare;

    /** The linear share, divided between the two centres. */
    int shareA;

    int shareB;

    /** The most impulse for each unit of load: the coefficient of friction over the row's linear share. */
    long grip;

    /** 0 for a contact of one point. */
    long twistGrip;

    /**
     * A turning surface moves differently under a load that it has carried on. This is by how much along each row, and
     * what each substep adds to that. Without it a load spirals off a turntable.
     */
    int carryU;

    int carryV;
    int carryStepU;
    int carryStepV;

    void setDirections(long newUx, long newUy, long newUz, long newVx, long newVy, long newVz) {
        ux = (int) newUx;
        uy = (int) newUy;
        uz = (int) newUz;
        vx = (int) newVx;
        vy = (int) newVy;
        vz = (int) newVz;
    }

    long alongU(Vec3 velocity) {
        return Shares.along(velocity.x, velocity.y, velocity.z, ux, uy, uz);
    }

    long alongV(Vec3 velocity) {
        return Shares.along(velocity.x, velocity.y, velocity.z, vx, vy, vz);
    }

    void advance() {
        carryU += carryStepU;
        carryV += carryStepV;
    }

    /** Returns a number with as many bits as the largest change. */
    long solve(ContactRows contact, long load, long twistLoad) {
        long changed = twistGrip == 0 ? 0 : solveTwist(contact, limit(twistLoad, twistGrip));
        if ((load | u.impulse | v.impulse) == 0) {
            return changed;
        }
        Mover a = contact.a;
        Mover b = contact.b;
        long x = a.vx;
        long y = a.vy;
        long z = a.vz;
        long spinU = u.spinOfA(a);
        long spinV = v.spinOfA(a);
        if (againstMover) {
            x -= b.vx;
            y -= b.vy;
            z -= b.vz;
            spinU -= u.spinOfB(b);
            spinV -= v.spinOfB(b);
        }
        long slipU = Shares.along(x, y, z, ux, uy, uz) + Row.speedFrom(spinU) - carryU;
        long slipV = Shares.along(x, y, z, vx, vy, vz) + Row.speedFrom(spinV) - carryV;
        long wantedU = u.impulse - slipU;
        long wantedV = v.impulse - slipV;
        long limit = limit(load, grip);
        if ((Fixed.magnitudeBits(wantedU) | Fixed.magnitudeBits(wantedV) | limit) >= ROW_CHANGE_LIMIT / 2) {
            return changed | solveWide(contact, wantedU, wantedV, limit);
        }
        long square = mul(wantedU, wantedU) + mul(wantedV, wantedV);
        if (square > mul(limit, limit)) {
            long part = Roots.overRoot(limit, square);
            wantedU = Fixed.mulUnit(wantedU, part);
            wantedV = Fixed.mulUnit(wantedV, part);
        }
        return changed | change(contact, wantedU - u.impulse, wantedV - v.impulse);
    }

    /** The same for impulses too large to square. */
    private long solveWide(ContactRows contact, long wantedU, long wantedV, long limit) {
        long part = Math.abs(wantedU) + Math.abs(wantedV) > limit ? partWithin(wantedU, wantedV, limit) : Scales.ONE;
        return change(
                contact,
                Fixed.mulShift(wantedU, part, UNIT_BITS) - u.impulse,
                Fixed.mulShift(wantedV, part, UNIT_BITS) - v.impulse);
    }

    /** The fraction of an impulse that lies inside a circle. */
    private static long partWithin(long u, long v, long limit) {
        int excess = Math.max(0, Fixed.bitLength(Math.abs(u) | Math.abs(v)) - UNIT_BITS);
        long square = mul(u >> excess, u >> excess) + mul(v >> excess, v >> excess);
        long radius = limit >> excess;
        return square <= mul(radius, radius) ? Scales.ONE : Roots.overRoot(radius, square);
    }

    private long change(ContactRows contact, long wantedU, long wantedV) {
        long size = Math.abs(wantedU) | Math.abs(wantedV);
        int excess = size > ROW_CHANGE_LIMIT ? Fixed.bitLength(size / ROW_CHANGE_LIMIT) : 0;
        long changeU = wantedU >> excess;
        long changeV = wantedV >> excess;
        u.impulse += changeU;
        v.impulse += changeV;
        applyToA(contact, changeU, changeV);
        if (contact.shareB != 0) {
            applyToB(contact, changeU, changeV);
        }
        return size;
    }

    private long solveTwist(ContactRows contact, long limit) {
        if ((limit | twist.impulse) == 0) {
            return 0;
        }
        long speed = Row.speedFrom(twist.spinOfA(contact.a) - (againstMover ? twist.spinOfB(contact.b) : 0));
        long wanted = Fixed.max(-limit, Fixed.min(limit, twist.impulse - speed));
        long change = Row.withinOnePass(wanted - twist.impulse);
        twist.impulse += change;
        twist.turnA(contact.a, change);
        if (contact.shareB != 0) {
            twist.turnB(contact.b, change);
        }
        return Math.abs(change);
    }

    private static long limit(long load, long grip) {
        return Math.multiplyHigh(Fixed.min(load, MAX_LOAD) << 24, mul(grip, 1L << (Long.SIZE - 24 - GRIP_BITS)));
    }

    void warmStart(ContactRows contact, boolean toA, boolean toB) {
        if (toA) {
            applyToA(contact, u.warmImpulse(), v.warmImpulse());
        }
        if (toB) {
            applyToB(contact, u.warmImpulse(), v.warmImpulse());
        }
        if (twistGrip != 0 && toA) {
            twist.turnA(contact.a, twist.warmImpulse());
        }
        if (twistGrip != 0 && toB) {
            twist.turnB(contact.b, twist.warmImpulse());
        }
    }

    private void applyToA(ContactRows contact, long changeU, long changeV) {
        push(contact.a, shareA, changeU, changeV);
        u.turnA(contact.a, changeU, v, changeV);
    }

    private void applyToB(ContactRows contact, long changeU, long changeV) {
        push(contact.b, -shareB, changeU, changeV);
        u.turnB(contact.b, changeU, v, changeV);
    }

    private void push(Mover mover, long share, long changeU, long changeV) {
        long alongU = Shares.of(changeU, share);
        long alongV = Shares.of(changeV, share);
        mover.vx += shiftHalfUp(mul(alongU, ux) + mul(alongV, vx), SHARE_BITS);
        mover.vy += shiftHalfUp(mul(alongU, uy) + mul(alongV, vy), SHARE_BITS);
        mover.vz += shiftHalfUp(mul(alongU, uz) + mul(alongV, vz), SHARE_BITS);
    }

    void forget() {
        u.impulse = 0;
        v.impulse = 0;
        twist.impulse = 0;
    }

    boolean isTooStrongToKeep() {
        long twisting = twistGrip == 0 ? 0 : twist.impulse;
        return (Math.abs(u.impulse) | Math.abs(v.impulse) | Math.abs(twisting)) > Tuning.MAX_WARM_IMPULSE;
    }
}
