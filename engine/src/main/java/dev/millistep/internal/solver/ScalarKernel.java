package dev.millistep.internal.solver;

import static dev.millistep.internal.body.Velocities.SPIN;
import static dev.millistep.internal.math.Scales.UNIT_BITS;
import static dev.millistep.internal.solver.ContactConstraint.FRICTION;
import static dev.millistep.internal.solver.ContactConstraint.GAPS;
import static dev.millistep.internal.solver.ContactConstraint.TWIST;
import static dev.millistep.internal.solver.ContactRows.FRICTION_MASS;
import static dev.millistep.internal.solver.ContactRows.GRIP;
import static dev.millistep.internal.solver.ContactRows.LEVER_1;
import static dev.millistep.internal.solver.ContactRows.LEVER_2;
import static dev.millistep.internal.solver.ContactRows.MASS;
import static dev.millistep.internal.solver.ContactRows.NORMAL;
import static dev.millistep.internal.solver.ContactRows.ROW_BITS;
import static dev.millistep.internal.solver.ContactRows.ROW_ONE;
import static dev.millistep.internal.solver.ContactRows.TANGENT_1;
import static dev.millistep.internal.solver.ContactRows.TANGENT_2;
import static dev.millistep.internal.solver.ContactRows.TWIST_GRIP;
import static dev.millistep.internal.solver.ContactRows.TWIST_LEVER;
import static dev.millistep.internal.solver.ContactRows.TWIST_MASS;
import static dev.millistep.internal.solver.ContactRows.point;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Roots;
import dev.millistep.internal.physics.Tuning;

/**
 * The passes over one contact, in 64 bits. It serves contacts that do not fit lanes or came in the middle of a step, and
 * colours too small to be worth them. {@link LaneKernel} does the same for many calm contacts at once.
 *
 * <p>The two passes are those of Erin Catto's soft step, as in Box2D and Box3D.
 */
public final class ScalarKernel {
    /** No row piles up an impulse that stands for more speed than this, however it is crushed. */
    private static final int MOST_SPEED_BITS = 33;

    private ScalarKernel() {}

    static long mostImpulse(long mass) {
        return mass << (MOST_SPEED_BITS - ROW_BITS);
    }

    /** The pass before the move. A gap may just close, and an overlap is a damped spring. */
    static void push(ContactConstraint c, long[] motion) {
        if (c.held) {
            return;
        }
        c.struck = false;
        solvePoints(c, motion, c.pushOutLimit, c.softness);
        c.pushed |= c.load() != 0;
    }

    /** The pass after the move: follows it in the gaps, takes back the speed that pushing out gave, and applies friction. */
    static void relax(ContactConstraint c, long[] motion, long[] moves) {
        long[] values = c.values;
        long moved = along(c, moves, NORMAL);
        for (int i = 0; i < c.pointCount; i++) {
            values[GAPS + i] += moved + (c.turns ? levered(c, moves, point(i)) : 0);
        }
        c.carry1 += c.carryStep1;
        c.carry2 += c.carryStep2;
        if (c.rolling != null) {
            c.rolling.solve(c, motion);
        }
        if (c.held) {
            return;
        }
        solvePoints(c, motion, 0, 0);
        long load = c.load();
        c.pushed |= load != 0;
        if (c.grips && (load | values[FRICTION] | values[FRICTION + 1] | values[TWIST]) != 0) {
            solveFriction(c, motion, values, load);
        }
    }

    private static void solvePoints(ContactConstraint c, long[] motion, long pushOutLimit, long softness) {
        long[] values = c.values;
        long centres = along(c, motion, NORMAL);
        long total = 0;
        long changed = 0;
        for (int i = 0; i < c.pointCount; i++) {
            long gap = values[GAPS + i];
            long kept = values[i] - (gap > 0 ? 0 : (values[i] * softness) >> Tuning.RATE_BITS);
            long change = solvePoint(c, motion, i, centres + total, bias(gap, pushOutLimit), kept);
            total += change;
            changed |= Math.abs(change);
        }
        // A knock leaves several points at odds, and a body that they set rocking would rebound.
        if (c.pointCount > 1 && changed > Tuning.KNOCK_CHANGE + c.load() / 8) {
            for (int pass = 1; pass < Tuning.KNOCK_PASSES && changed > Tuning.KNOCK_CHANGE / 16; pass++) {
                changed = 0;
                for (int i = 0; i < c.pointCount; i++) {
                    long change = solvePoint(c, motion, i, centres + total, bias(values[GAPS + i], 0), values[i]);
                    total += change;
                    changed |= Math.abs(change);
                }
            }
        }
        if (total != 0) {
            shove(c, motion, NORMAL, total);
        }
    }

    /** How fast a gap may close, or less than 0 for an overlap, which must open. */
    private static long bias(long gap, long pushOutLimit) {
        return gap > 0 ? gap : Fixed.max(Fixed.mul(gap, Tuning.PUSH_OUT) >> Tuning.RATE_BITS, -pushOutLimit);
    }

    /**
     * Turns the bodies, and returns the change of impulse, which has yet to be given to their centres. A point that closes
     * fast is left for the impact solver, but for as much as lets a load build up.
     */
    private static long solvePoint(ContactConstraint c, long[] motion, int i, long centres, long bias, long kept) {
        int at = point(i);
        long impulse = c.values[i];
        long closing = -centres - (c.turns ? levered(c, motion, at) : 0);
        long lacking = closing - bias;
        if (lacking <= 0 && impulse == 0) {
            return 0;
        }
        if (lacking > 0 && closing > c.fastSpeed(i)) {
            c.struck = true;
            if (bias > 0 || closing > c.bounceSpeed(impulse)) {
                return 0;
            }
            lacking = Math.min(lacking, c.impactSpeed + impulse);
        }
        long mass = c.rows[at + MASS];
        long next = Fixed.min(Fixed.max(0, kept + ContactRows.times(lacking, mass)), mostImpulse(mass));
        c.values[i] = next;
        if (c.turns) {
            turn(c, motion, at, next - impulse);
        }
        return next - impulse;
    }

    /**
     * Solves one point rigidly, so that its gap opens at least so fast. It takes and updates a set of impulses that is laid
     * out like a contact's own, and returns by how much it changed the point's speed.
     */
    public static long solveRigidly(ContactConstraint c, long[] motion, long[] impulses, int i, long leastSpeed) {
        long lacking = leastSpeed - pointSpeed(c, motion, i);
        long change = Math.max(-impulses[i], ContactRows.times(lacking, c.rows[point(i) + MASS]));
        if (change == 0) {
            return 0;
        }
        long made =
                change == -impulses[i] ? Math.min(-lacking, ContactRows.times(-change, c.response)) : Math.abs(lacking);
        impulses[i] += change;
        shove(c, motion, NORMAL, change);
        if (c.turns) {
            turn(c, motion, point(i), change);
        }
        return made;
    }

    /**
     * Two rows across the normal, limited together by a circle, and a twist about the normal. It takes and updates a set of
     * impulses that is laid out like a contact's own, and returns a number with as many bits as the largest change.
     */
    public static long solveFriction(ContactConstraint c, long[] motion, long[] impulses, long load) {
        int[] rows = c.rows;
        long mass = rows[FRICTION_MASS];
        long limit = Fixed.min(ContactRows.times(Fixed.min(load, 1L << 38), rows[GRIP]), mostImpulse(mass));
        long slip1 = along(c, motion, TANGENT_1) + levered(c, motion, LEVER_1) - c.carry1;
        long slip2 = along(c, motion, TANGENT_2) + levered(c, motion, LEVER_2) - c.carry2;
        long wish1 = impulses[FRICTION] - ContactRows.times(slip1, mass);
        long wish2 = impulses[FRICTION + 1] - ContactRows.times(slip2, mass);
        if (Math.abs(wish1) + Math.abs(wish2) > limit) {
            long part = partWithin(wish1, wish2, limit);
            wish1 = ContactRows.times(wish1, part);
            wish2 = ContactRows.times(wish2, part);
        }
        long change1 = wish1 - impulses[FRICTION];
        long change2 = wish2 - impulses[FRICTION + 1];
        impulses[FRICTION] = wish1;
        impulses[FRICTION + 1] = wish2;
        rub(c, motion, change1, change2);
        long changed = Math.abs(change1) | Math.abs(change2);
        if (c.pointCount > 1) {
            long wish = impulses[TWIST] - ContactRows.times(levered(c, motion, TWIST_LEVER), rows[TWIST_MASS]);
            long change = Fixed.clamp(
                            wish, Fixed.min(ContactRows.times(limit, rows[TWIST_GRIP]), mostImpulse(rows[TWIST_MASS])))
                    - impulses[TWIST];
            impulses[TWIST] += change;
            turn(c, motion, TWIST_LEVER, change);
            changed |= Math.abs(change);
        }
        return changed;
    }

    /** The part of an impulse that lies inside a circle, as a fraction of {@link ContactRows#ROW_ONE}. */
    static long partWithin(long x, long y, long radius) {
        int excess = Math.max(0, Fixed.bitLength(Math.abs(x) | Math.abs(y) | radius) - UNIT_BITS);
        long square = Fixed.dot(x >> excess, y >> excess, 0, x >> excess, y >> excess, 0);
        long limit = radius >> excess;
        return square <= limit * limit ? ROW_ONE : Roots.overRoot(limit, square) >> (UNIT_BITS - ROW_BITS);
    }

    /** Adds its impulses to an array of velocities, or with a sign of -1 takes them away. */
    static void addImpulses(ContactConstraint c, long[] velocities, int sign) {
        long[] values = c.values;
        shove(c, velocities, NORMAL, sign * c.load());
        for (int i = 0; i < c.pointCount && c.turns; i++) {
            turn(c, velocities, point(i), sign * values[i]);
        }
        rub(c, velocities, sign * values[FRICTION], sign * values[FRICTION + 1]);
        if (c.pointCount > 1) {
            turn(c, velocities, TWIST_LEVER, sign * values[TWIST]);
        }
    }

    /** Takes the bodies' velocities, or their moves. */
    static long pointSpeed(ContactConstraint c, long[] motion, int i) {
        return along(c, motion, NORMAL) + (c.turns ? levered(c, motion, point(i)) : 0);
    }

    private static long along(ContactConstraint c, long[] motion, int direction) {
        int[] rows = c.rows;
        int a = c.atA;
        int b = c.atB;
        long z = motion[a + 2] - motion[b + 2];
        return ContactRows.round(Fixed.dot(
                z,
                motion[a] - motion[b],
                motion[a + 1] - motion[b + 1],
                rows[direction + 2],
                rows[direction],
                rows[direction + 1]));
    }

    private static long levered(ContactConstraint c, long[] motion, int lever) {
        int a = c.atA + SPIN;
        long sum = levered(motion[a], motion[a + 1], motion[a + 2], c.rows, lever);
        if (c.againstMover) {
            int b = c.atB + SPIN;
            sum += levered(motion[b], motion[b + 1], motion[b + 2], c.rows, lever + 3);
        }
        return ContactRows.round(sum);
    }

    /** For a large, slender body the terms can wrap, but their sum is the speed of a point of it, and so is right. */
    static long levered(long x, long y, long z, int[] rows, int at) {
        return z * rows[at + 2] + x * rows[at] + y * rows[at + 1];
    }

    private static void shove(ContactConstraint c, long[] motion, int direction, long impulse) {
        long ofB = ContactRows.times(impulse, c.shareB);
        add(motion, c.atA, c.rows, direction, impulse - ofB);
        if (c.shareB != 0) {
            add(motion, c.atB, c.rows, direction, -ofB);
        }
    }

    private static void turn(ContactConstraint c, long[] motion, int lever, long impulse) {
        long ofB = ContactRows.times(impulse, c.shareB);
        add(motion, c.atA + SPIN, c.rows, lever, impulse - ofB);
        if (c.shareB != 0) {
            add(motion, c.atB + SPIN, c.rows, lever + 3, ofB);
        }
    }

    private static void rub(ContactConstraint c, long[] motion, long impulse1, long impulse2) {
        int[] rows = c.rows;
        long ofB1 = ContactRows.times(impulse1, c.shareB);
        long ofB2 = ContactRows.times(impulse2, c.shareB);
        add(motion, c.atA, rows, TANGENT_1, impulse1 - ofB1, TANGENT_2, impulse2 - ofB2);
        add(motion, c.atA + SPIN, rows, LEVER_1, impulse1 - ofB1, LEVER_2, impulse2 - ofB2);
        if (c.shareB != 0) {
            add(motion, c.atB, rows, TANGENT_1, -ofB1, TANGENT_2, -ofB2);
            add(motion, c.atB + SPIN, rows, LEVER_1 + 3, ofB1, LEVER_2 + 3, ofB2);
        }
    }

    private static void add(long[] motion, int at, int[] rows, int from, long amount) {
        motion[at + 2] += ContactRows.times(amount, rows[from + 2]);
        motion[at] += ContactRows.times(amount, rows[from]);
        motion[at + 1] += ContactRows.times(amount, rows[from + 1]);
    }

    private static void add(long[] motion, int at, int[] rows, int from, long amount, int other, long otherAmount) {
        motion[at + 2] +=
                ContactRows.round(Fixed.mul(amount, rows[from + 2]) + Fixed.mul(otherAmount, rows[other + 2]));
        motion[at] += ContactRows.round(Fixed.mul(amount, rows[from]) + Fixed.mul(otherAmount, rows[other]));
        motion[at + 1] +=
                ContactRows.round(Fixed.mul(amount, rows[from + 1]) + Fixed.mul(otherAmount, rows[other + 1]));
    }
}
