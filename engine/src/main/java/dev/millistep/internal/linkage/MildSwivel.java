package dev.millistep.internal.linkage;

import static dev.millistep.internal.math.Scales.UNIT_BITS;
import static dev.millistep.internal.solver.ContactRows.ROW_BITS;

import dev.millistep.internal.joint.Loads;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.solver.ContactRows;
import dev.millistep.internal.state.Joints;

/**
 * The cone, twist and friction of a {@link MildJoint}'s ball. Its three rows, about the world's axes, follow the joint's held ones.
 * They are iterated as the bodies answer them while the anchors stay together.
 */
final class MildSwivel {

    private static final int FIRST = 3;
    private static final int WIDTH = MildJoint.MOST_ROWS;

    /** A limit on turning about a direction. */
    private static final class Stop {
        /** The way that it pushes. */
        final Vec3 axis = new Vec3();

        boolean present;

        /** Its room when it was aimed. */
        long gap;

        long mass;
        long impulse;
    }

    private final Travel swing = new Travel();
    private final Travel twist = new Travel();

    /** In the order of the table's rows. */
    private final Stop[] stops = {new Stop(), new Stop(), new Stop()};

    /** By row: what the held impulses do to it, what the free ones do, and what the held rows give back for it. */
    private final int[] onFree = new int[9];

    private final int[] response = new int[9];
    private final int[] fromFree = new int[9];

    private final Vec3 friction = new Vec3();
    private final Vec3 rate = new Vec3();
    private final Vec3 change = new Vec3();
    private final Vec3 step = new Vec3();
    private long frictionLimit;
    private long frictionMass;
    private boolean rubs;

    /** Returns the largest impulse that it starts with. */
    long open(MildJoint owner, Joints table) {
        int row = owner.joint.row;
        rubs = table.getLong(row, Joints.STRENGTH) != 0;
        frictionLimit = owner.fromTable(Loads.ofTorque(table.getLong(row, Joints.STRENGTH)), true);
        swing.reset(Freedom.SWING).limitTo(table.get(row, Joints.CONE));
        twist.reset(Freedom.TWIST).loadLimits(table, row);
        stops[0].present = table.get(row, Joints.CONE) != 0;
        stops[1].present = twist.limitCount() > 0;
        stops[2].present = stops[1].present;
        int at = FIRST;
        friction.clear();
        if (rubs) {
            friction.set(stored(owner, table, at++), stored(owner, table, at++), stored(owner, table, at++));
        }
        long cone = stops[0].present ? stored(owner, table, at++) : 0;
        long turn = stops[1].present
                ? stored(owner, table, at) + (twist.limitCount() > 1 ? stored(owner, table, at + 1) : 0)
                : 0;
        stops[0].impulse = Math.max(0, -cone);
        stops[1].impulse = Math.max(0, turn);
        stops[2].impulse = Math.max(0, -turn);
        return Math.max(Math.abs(cone), Math.abs(turn));
    }

    private static long stored(MildJoint owner, Joints table, int at) {
        return at < Joints.MAX_ROWS
                ? owner.fromTable(table.getLong(owner.joint.row, Joints.IMPULSES + 2 * at), true)
                : 0;
    }

    /** The two limits on the twist share the first of their rows. */
    void store(MildJoint owner, Joints table) {
        int at = FIRST;
        for (int i = 0; i < 3 && rubs; i++) {
            store(owner, table, at++, friction.get(i));
        }
        if (stops[0].present) store(owner, table, at++, -stops[0].impulse);
        if (stops[1].present) store(owner, table, at++, stops[1].impulse - stops[2].impulse);
        if (at < Joints.MAX_ROWS) store(owner, table, at, 0);
    }

    private static void store(MildJoint owner, Joints table, int at, long impulse) {
        table.setLong(owner.joint.row, Joints.IMPULSES + 2 * at, owner.toTable(impulse, true));
    }

    /** Takes the matrix of responses before its held rows are swept out. */
    void couple(long[] matrix) {
        for (int i = 0; i < onFree.length; i++) {
            onFree[i] = (int) matrix[(FIRST + i / 3) * WIDTH + i % 3];
        }
    }

    /** Takes it afterwards, and the gauge that has measured the joint. */
    void aim(MildJoint owner, long[] matrix, Gauge gauge) {
        long greatest = 0;
        for (int i = 0; i < 3; i++) {
            long sum = 0;
            for (int k = 0; k < 3; k++) {
                response[3 * i + k] = Fixed.saturate(matrix[(FIRST + i) * WIDTH + FIRST + k]);
                fromFree[3 * i + k] = Fixed.saturate(-matrix[i * WIDTH + FIRST + k]);
                sum += Math.abs(response[3 * i + k]);
            }
            greatest = Math.max(greatest, sum);
        }
        frictionMass = MildJoint.massOf(greatest);
        if (stops[0].present) {
            swing.measure(gauge);
            aim(stops[0], swing.axis.negate(), owner.atLever(swing.belowHigh()));
        }
        if (stops[1].present) {
            twist.measure(gauge);
            aim(stops[1], twist.axis, owner.atLever(twist.aboveLow()));
            aim(stops[2], twist.axis.negate(), owner.atLever(twist.belowHigh()));
        }
    }

    private void aim(Stop stop, Vec3 axis, long gap) {
        stop.axis.set(axis);
        stop.gap = gap;
        stop.mass =
                MildJoint.massOf(step.set(times(response, 0, axis), times(response, 1, axis), times(response, 2, axis))
                                .along(axis)
                        >> (UNIT_BITS - ROW_BITS));
    }

    private static long times(int[] matrix, int row, Vec3 v) {
        return ContactRows.round(Fixed.dot(v.x, v.y, v.z, matrix[3 * row], matrix[3 * row + 1], matrix[3 * row + 2]));
    }

    /** By how much it is past a limit. */
    long error() {
        long error = 0;
        for (Stop stop : stops) {
            error = stop.present ? Math.max(error, -stop.gap) : error;
        }
        return error;
    }

    /** Adds its whole impulse, times a sign, to three numbers. */
    void addImpulse(long[] to, int at, int sign) {
        step.set(friction);
        for (Stop stop : stops) {
            if (stop.impulse != 0) step.addAlong(stop.axis, stop.impulse);
        }
        to[at] += sign * step.x;
        to[at + 1] += sign * step.y;
        to[at + 2] += sign * step.z;
    }

    /** Adds its changes of impulse to those of the held rows. It takes how far the joint has turned since it was aimed. */
    void solve(MildJoint.Scratch scratch, Vec3 turned, int softness) {
        begin(scratch);
        if (rubs) {
            step.set(rate)
                    .scale(-frictionMass, ROW_BITS)
                    .add(friction)
                    .limitLength(frictionLimit)
                    .subtract(friction);
            friction.add(step);
            take(step);
        }
        for (Stop stop : stops) {
            if (stop.present) solve(stop, stop.gap + turned.along(stop.axis), softness);
        }
        end(scratch.changes);
    }

    /** A limit is like a contact's point: its gap may just close, and past it there is a spring. */
    private void solve(Stop stop, long gap, int softness) {
        long lacking = -(gap > 0 ? gap : softness == 0 ? 0 : MildJoint.correction(gap)) - rate.along(stop.axis);
        if (lacking <= 0 && stop.impulse == 0) {
            return;
        }
        long kept = stop.impulse - (gap > 0 ? 0 : (stop.impulse * softness) >> Tuning.RATE_BITS);
        long next = Fixed.clamp(kept + impulseFor(stop, lacking), 0, MildJoint.MAX_RATE);
        take(step.setAlong(stop.axis, next - stop.impulse));
        stop.impulse = next;
    }

    private static long impulseFor(Stop stop, long lacking) {
        return Fixed.clamp(ContactRows.times(Fixed.clamp(lacking, MildJoint.MAX_RATE), stop.mass), MildJoint.MAX_RATE);
    }

    /** The same for an impact: its limits are rigid, and its own impulses stay as they are. */
    void strike(MildJoint.Scratch scratch, Vec3 turned) {
        begin(scratch);
        for (Stop stop : stops) {
            long lacking = stop.present ? -Math.max(0, stop.gap + turned.along(stop.axis)) - rate.along(stop.axis) : 0;
            if (lacking > 0) take(step.setAlong(stop.axis, impulseFor(stop, lacking)));
        }
        end(scratch.changes);
    }

    private void begin(MildJoint.Scratch scratch) {
        long[] rates = scratch.rates;
        step.set(scratch.changes[0], scratch.changes[1], scratch.changes[2]);
        rate.set(rates[FIRST], rates[FIRST + 1], rates[FIRST + 2]);
        follow(onFree, step);
        change.clear();
    }

    private void take(Vec3 impulse) {
        change.add(impulse);
        follow(response, impulse);
    }

    private void follow(int[] matrix, Vec3 impulse) {
        rate.set(
                Fixed.clamp(rate.x + times(matrix, 0, impulse), MildJoint.MAX_RATE),
                Fixed.clamp(rate.y + times(matrix, 1, impulse), MildJoint.MAX_RATE),
                Fixed.clamp(rate.z + times(matrix, 2, impulse), MildJoint.MAX_RATE));
    }

    private void end(long[] changes) {
        for (int i = 0; i < 3; i++) {
            changes[i] += times(fromFree, i, change);
            changes[FIRST + i] = change.get(i);
        }
    }
}
