package dev.millistep.internal.linkage;

import static dev.millistep.internal.body.Velocities.SPIN;
import static dev.millistep.internal.math.Scales.LENGTH_SHIFT;
import static dev.millistep.internal.math.Scales.SPIN_ARM_SHIFT;
import static dev.millistep.internal.math.Scales.SPIN_BITS;
import static dev.millistep.internal.math.Scales.SUBSTEPS;
import static dev.millistep.internal.math.Scales.lengthToPosition;
import static dev.millistep.internal.math.Scales.positionToLength;
import static dev.millistep.internal.solver.ContactRows.ROW_BITS;
import static dev.millistep.internal.solver.ContactRows.ROW_ONE;

import dev.millistep.internal.body.Inertia;
import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Roots;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.math.Wide;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.solver.ContactRows;
import dev.millistep.internal.state.Joints;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A ball, hinge or fixed joint that is iterated like a contact, as a soft constraint with a warm start. Its held motions are
 * solved as one block, together with its limits and motor, or its {@link MildSwivel}.
 *
 * <p>Its rows are those of {@link ContactRows}, along the world's axes. One that turns has a lever of the thinner end's least radius
 * of gyration, so all its rates and impulses are velocities. Rows are taken three at a time, padded with zeros, since HotSpot
 * spends longer on setting up a loop this short than on running it.
 */
final class MildJoint {
    static final int BYTES = 760;

    /** The held motions, and then a hinge's free one or a swivel's three. */
    static final int MOST_ROWS = 6;

    /** These keep products within 64 bits: an arm as a length and in radii of gyration, a rate, and an impulse. */
    private static final long MAX_ARM = 1L << 23;

    private static final int MAX_LEVERAGE = 15;
    static final long MAX_RATE = 1L << 30;
    private static final long MAX_IMPULSE = 1L << 32;

    /** Added to the diagonal, so that a row that turns nothing has an inverse too. */
    private static final long LEAST_RESPONSE = ROW_ONE >> 8;

    private static final int LEVER = 6;

    /** Where the free motion's coefficients are, after the inverse. */
    private static final int ON_FREE = MOST_ROWS * MOST_ROWS;

    private static final int FROM_FREE = ON_FREE + MOST_ROWS;

    /** Places among the impulses, after those of the held motions. */
    private static final int LOW = MOST_ROWS;

    private static final int HIGH = LOW + 1;
    private static final int MOTOR = HIGH + 1;

    /** Where the rest of {@link #values} starts, after the impulses. */
    private static final int ERRORS = MOTOR + 1;

    private static final int CURVES = ERRORS + MOST_ROWS;
    private static final int SUMS = CURVES + 3;

    /** One thread's room for working. */
    static final class Scratch {
        final Gauge gauge = new Gauge();
        final long[] rates = new long[MOST_ROWS];
        final long[] changes = new long[MOST_ROWS];
        final long[] matrix = new long[MOST_ROWS * MOST_ROWS];
        final Vec3 curveA = new Vec3();
        final Vec3 curveB = new Vec3();
        final Vec3 turned = new Vec3();
    }

    ActiveJoint joint;

    /** The places of the next mild joints of its two ends. */
    int nextOfA;

    int nextOfB;

    /** An impact has it in its queue. */
    boolean queued;

    private final int[] levers = new int[MOST_ROWS * LEVER];

    /** The block's inverse. Then, with a free motion: what each held impulse does to it, and what the block gives back for its own. */
    private final int[] inverse = new int[(MOST_ROWS + 2) * MOST_ROWS];

    /** The free motion's mass while the block holds. */
    private int freeMass;

    private final long[] values = new long[SUMS + MOST_ROWS];
    private int atA;
    private int atB;
    private int shareB;
    private int shifts;
    private int held;
    private int rows;
    private boolean limited;
    private boolean travels;

    /** Null unless it has one. */
    private @Nullable MildSwivel swivel;

    /** The lever of a row that turns, as a length. */
    private int radius;

    /** How far its ends had turned when it was aimed. */
    private long aimedAt;

    /** The free motion's room on each side when it was aimed, and the motor's speed and greatest impulse. */
    private long aboveLow;

    private long belowHigh;
    private long motorSpeed;
    private long motorImpulse;

    MildJoint(ActiveJoint first) {
        joint = first;
    }

    static boolean fits(ActiveJoint joint) {
        int type = joint.fitting.type;
        return (type == Joints.BALL || type == Joints.HINGE || type == Joints.FIXED)
                && !joint.canBreak()
                && !(joint.fitting.swivels && joint.fitting.planar)
                && !joint.travel.hasSpring
                && joint.travel.limitCount() != 1
                && fits(joint.a.body, joint.fitting.anchorA)
                && fits(joint.b.body, joint.fitting.anchorB);
    }

    private static boolean fits(RigidBody body, Vec3 anchor) {
        long arm = anchor.lengthBound() >> LENGTH_SHIFT;
        return !body.moves || (arm < MAX_ARM && arm < (long) MAX_LEVERAGE * body.inertia.leastRadius());
    }

    /** Takes a joint that {@link #fits}, and returns whether it is near enough and lightly enough loaded to stay mild. */
    boolean open(ActiveJoint newJoint, Joints table, Scratch scratch) {
        joint = newJoint;
        RigidBody a = joint.a.body;
        RigidBody b = joint.b.body;
        atA = a.at;
        atB = b.at;
        shareB = (int)
                (!b.isDynamic()
                        ? 0
                        : !a.isDynamic() ? ROW_ONE : ((long) a.mass << ROW_BITS) / ((long) a.mass + b.mass));
        shifts = joint.fitting.heldShifts;
        held = joint.fitting.heldMotions;
        travels = joint.fitting.travels();
        swivel = !joint.fitting.swivels ? null : swivel != null ? swivel : new MildSwivel();
        rows = swivel != null ? MOST_ROWS : held + (travels ? 1 : 0);
        limited = joint.travel.limitCount() > 0;
        radius = Math.min(leastRadius(a), leastRadius(b));
        queued = false;
        Arrays.fill(values, 0);
        Arrays.fill(inverse, 0);
        Arrays.fill(levers, 0);
        long load = swivel != null ? swivel.open(this, table) : 0;
        for (int i = 0; i < held + joint.travel.rowCount(); i++) {
            long impulse = fromTable(table.getLong(joint.row, Joints.IMPULSES + 2 * i), i >= shifts);
            values[placeOf(i)] = impulse;
            load = Math.max(load, Math.abs(impulse));
        }
        motorImpulse = joint.travel.hasMotor ? fromTable(joint.travel.motorImpulse, true) : 0;
        aim(scratch);
        long error = limited ? -Math.min(aboveLow, belowHigh) : swivel != null ? swivel.error() : 0;
        for (int i = 0; i < held; i++) {
            error = Math.max(error, Math.abs(values[ERRORS + i]));
        }
        RigidBody thinner = !b.isDynamic() || (a.isDynamic() && a.thickness < b.thickness) ? a : b;
        return load <= JointTuning.MILD_KNOCK * Linkage.mildLoad(thinner)
                && error
                        <= Math.min(
                                JointTuning.MILD_GAP,
                                lengthToPosition(thinner.thickness) / JointTuning.MILD_GAP_DIVISOR);
    }

    private static int leastRadius(RigidBody body) {
        return body.moves ? body.inertia.leastRadius() : Integer.MAX_VALUE;
    }

    /** Where the impulse of one of the table's rows is. */
    private int placeOf(int row) {
        return row < held ? row : limited ? LOW + row - held : MOTOR;
    }

    /** The reduced mass, as a fraction of {@link ContactRows#ROW_ONE}. */
    private long mass() {
        return shareB < ROW_ONE / 2 ? joint.a.body.mass * (ROW_ONE - shareB) : (long) joint.b.body.mass * shareB;
    }

    long fromTable(long impulse, boolean turns) {
        if (impulse == 0) {
            return 0;
        }
        long speed = Wide.quotient(impulse, mass(), ROW_BITS);
        return Fixed.clamp(turns ? Wide.quotient(speed, radius, SPIN_ARM_SHIFT) : speed, MAX_IMPULSE);
    }

    long toTable(long impulse, boolean turns) {
        long whole = Wide.product(impulse, mass(), ROW_BITS);
        return Fixed.clamp(turns ? Wide.product(whole, radius, SPIN_ARM_SHIFT) : whole, Joints.MAX_IMPULSE);
    }

    /** From an angle in the scale of a spin to the end of the lever. */
    long atLever(long angle) {
        return Fixed.clamp(Wide.term(angle, radius, SPIN_ARM_SHIFT), MAX_RATE);
    }

    /** Makes the rows those of the ends' poses. The warm start must not have its impulses meanwhile. */
    void aim(Scratch scratch) {
        Gauge gauge = scratch.gauge;
        gauge.measure(joint.fitting, joint.a.body, joint.b.body);
        aimedAt = joint.a.turned + joint.b.turned;
        if (travels) {
            joint.travel.value = gauge.travel(Freedom.TURN, joint.travel.value);
            aboveLow = atLever(joint.travel.aboveLow());
            belowHigh = atLever(joint.travel.belowHigh());
            motorSpeed = atLever(joint.travel.motorTarget());
        }
        Arrays.fill(values, ERRORS + held, ERRORS + rows, 0);
        aimEnd(joint.a, gauge.armA, 1, gauge, scratch.curveA);
        aimEnd(joint.b, gauge.armB, -1, gauge, scratch.curveB);
        for (int i = 0; i < shifts; i++) {
            values[ERRORS + i] = gauge.gap.get(i);
            values[CURVES + i] = scratch.curveA.get(i) - scratch.curveB.get(i);
        }
        for (int i = shifts; i < held; i++) {
            values[ERRORS + i] = atLever(gauge.error(i));
        }
        invert(scratch.matrix);
        if (swivel != null) {
            swivel.aim(this, scratch.matrix, gauge);
        }
    }

    /** Also writes by how much the anchor's arc leaves its tangent in a substep. Allowing for that keeps a swing's energy. */
    private void aimEnd(JointEnd end, Vec3 arm, int sign, Gauge gauge, Vec3 curve) {
        int at = sign > 0 ? 0 : LEVER / 2;
        Inertia inertia = end.body.inertia;
        curve.clear();
        if (!end.body.moves) {
            return;
        }
        long x = sign * positionToLength(arm.x);
        long y = sign * positionToLength(arm.y);
        long z = sign * positionToLength(arm.z);
        inertia.lever(0, z, -y, levers, at);
        inertia.lever(-z, 0, x, levers, LEVER + at);
        if (shifts > 2) {
            inertia.lever(y, -x, 0, levers, 2 * LEVER + at);
        }
        for (int i = shifts; i < rows; i++) {
            curve.setAlong(
                    i < held ? gauge.turnAxis(i) : travels ? gauge.frame.z : gauge.worldAxes.axis(i - held),
                    (long) sign * radius);
            inertia.lever(curve.x, curve.y, curve.z, levers, i * LEVER + at);
        }
        curve.clear();
        if (end.whirling) {
            curve.set(sign * x, sign * y, sign * z).setCross(end.spin, curve, SPIN_BITS);
            curve.setCross(end.spin, curve, SPIN_ARM_SHIFT + 1);
        }
    }

    /** Sweeps the held rows out of the matrix of responses, which leaves their inverse and the free row's Schur complement. */
    private void invert(long[] matrix) {
        int n = rows;
        Arrays.fill(matrix, 0);
        for (int i = 0; i < n; i++) {
            for (int j = 0; j <= i; j++) {
                long response = through(i * LEVER, j * LEVER) + (i != j ? 0 : i < shifts ? ROW_ONE : LEAST_RESPONSE);
                matrix[i * MOST_ROWS + j] = response;
                matrix[j * MOST_ROWS + i] = response;
            }
        }
        if (swivel != null) {
            swivel.couple(matrix);
        }
        for (int j = 0; j < held && travels; j++) {
            inverse[ON_FREE + j] = (int) matrix[held * MOST_ROWS + j];
        }
        for (int k = 0; k < held; k++) {
            sweep(matrix, k, n);
        }
        for (int i = 0; i < held; i++) {
            for (int j = 0; j < held; j++) {
                inverse[i * MOST_ROWS + j] = Fixed.saturate(-matrix[i * MOST_ROWS + j]);
            }
            inverse[FROM_FREE + i] = travels ? Fixed.saturate(-matrix[i * MOST_ROWS + held]) : 0;
        }
        if (travels) {
            freeMass = (int) massOf(matrix[held * MOST_ROWS + held]);
        }
    }

    static long massOf(long response) {
        return ROW_ONE * ROW_ONE / Math.max(LEAST_RESPONSE, response);
    }

    private static void sweep(long[] matrix, int k, int n) {
        int pivot = k * MOST_ROWS;
        long mass = massOf(matrix[pivot + k]);
        for (int row = 0; row < n * MOST_ROWS; row += MOST_ROWS) {
            long factor = row == pivot ? 0 : ContactRows.times(matrix[row + k], mass);
            if (factor != 0) {
                subtractThree(matrix, row, pivot, factor);
            }
            if (factor != 0 && n > 3) {
                subtractThree(matrix, row + 3, pivot + 3, factor);
            }
            matrix[row + k] = factor;
        }
        for (int j = 0; j < n; j++) {
            matrix[pivot + j] = j == k ? -mass : matrix[j * MOST_ROWS + k];
        }
    }

    private static void subtractThree(long[] matrix, int to, int from, long factor) {
        matrix[to + 2] -= ContactRows.times(factor, matrix[from + 2]);
        matrix[to + 1] -= ContactRows.times(factor, matrix[from + 1]);
        matrix[to] -= ContactRows.times(factor, matrix[from]);
    }

    /** What an impulse on one lever does to the speed on another. */
    private long through(int u, int v) {
        int[] r = levers;
        long ofB = Fixed.dot(r[u + 5], r[u + 4], r[u + 3], r[v + 5], r[v + 4], r[v + 3]) >> ROW_BITS;
        long ofA = Fixed.dot(r[u], r[u + 1], r[u + 2], r[v], r[v + 1], r[v + 2]) >> ROW_BITS;
        return ofA + ContactRows.times(ofB - ofA, shareB);
    }

    /** Writes each row's rate, given the bodies' velocities or their moves. A sum is right even if its terms wrap. */
    private void measure(long[] motion, long[] rates) {
        measureThree(motion, rates, 0);
        if (rows > 3) {
            measureThree(motion, rates, 3);
        }
        rates[0] += motion[atA] - motion[atB];
        rates[1] += motion[atA + 1] - motion[atB + 1];
        if (shifts > 2) {
            rates[2] += motion[atA + 2] - motion[atB + 2];
        }
    }

    private void measureThree(long[] motion, long[] rates, int first) {
        int a = atA + SPIN;
        int b = atB + SPIN;
        long third = levered(motion, a, b, (first + 2) * LEVER);
        long second = levered(motion, a, b, (first + 1) * LEVER);
        long firstRate = levered(motion, a, b, first * LEVER);
        rates[first + 2] = third;
        rates[first + 1] = second;
        rates[first] = firstRate;
    }

    private long levered(long[] motion, int a, int b, int at) {
        int[] r = levers;
        return ContactRows.round(motion[b + 2] * r[at + 5]
                + motion[a + 2] * r[at + 2]
                + motion[a] * r[at]
                + motion[a + 1] * r[at + 1]
                + motion[b] * r[at + 3]
                + motion[b + 1] * r[at + 4]);
    }

    /** The sum of six numbers times every so many of some coefficients. With three rows or fewer, the rest are left out. */
    private long combine(long[] numbers, int[] coefficients, int at, int step) {
        long sum = Fixed.dot(
                numbers[2],
                numbers[1],
                numbers[0],
                coefficients[at + 2 * step],
                coefficients[at + step],
                coefficients[at]);
        return rows <= 3
                ? sum
                : sum
                        + Fixed.dot(
                                numbers[5],
                                numbers[4],
                                numbers[3],
                                coefficients[at + 5 * step],
                                coefficients[at + 4 * step],
                                coefficients[at + 3 * step]);
    }

    private void apply(long[] motion, long[] changes) {
        long ofX = ContactRows.times(changes[0], shareB);
        long ofY = ContactRows.times(changes[1], shareB);
        long z = shifts > 2 ? changes[2] : 0;
        long ofZ = ContactRows.times(z, shareB);
        if (shareB != ROW_ONE) {
            turn(motion, atA + SPIN, changes, 0, ROW_ONE - shareB);
            motion[atA] += changes[0] - ofX;
            motion[atA + 1] += changes[1] - ofY;
            motion[atA + 2] += z - ofZ;
        }
        if (shareB != 0) {
            turn(motion, atB + SPIN, changes, LEVER / 2, shareB);
            motion[atB] -= ofX;
            motion[atB + 1] -= ofY;
            motion[atB + 2] -= ofZ;
        }
    }

    private void turn(long[] motion, int at, long[] changes, int from, long share) {
        long z = ContactRows.round(combine(changes, levers, from + 2, LEVER));
        long y = ContactRows.round(combine(changes, levers, from + 1, LEVER));
        long x = ContactRows.round(combine(changes, levers, from, LEVER));
        motion[at + 2] += ContactRows.times(z, share);
        motion[at] += ContactRows.times(x, share);
        motion[at + 1] += ContactRows.times(y, share);
    }

    /** Adds its impulses to an array of velocities, or with a sign of -1 takes them away. */
    void addImpulses(long[] velocities, int sign, Scratch scratch) {
        for (int i = 0; i < MOST_ROWS; i++) {
            scratch.changes[i] = sign * values[i];
        }
        if (travels) {
            scratch.changes[held] = sign * freeImpulse();
        } else if (swivel != null) {
            swivel.addImpulse(scratch.changes, held, sign);
        }
        apply(velocities, scratch.changes);
    }

    private long freeImpulse() {
        return values[LOW] + values[HIGH] + values[MOTOR];
    }

    /** The pass before the move. */
    void push(long[] motion, Scratch scratch) {
        long[] rates = scratch.rates;
        measure(motion, rates);
        for (int i = 0; i < held; i++) {
            rates[i] += correction(values[ERRORS + i]) + (i < shifts ? values[CURVES + i] : 0);
        }
        solve(motion, JointTuning.MILD_SOFTNESS, scratch);
    }

    static long correction(long error) {
        return (Fixed.clamp(error, MAX_RATE) * JointTuning.MILD_CORRECTION) >> Tuning.RATE_BITS;
    }

    /** Whether its ends have turned too far for its rows. */
    boolean needsAiming() {
        return joint.a.whirling
                || joint.b.whirling
                || joint.a.turned + joint.b.turned - aimedAt > JointTuning.AIM_ANGLE;
    }

    /** After a move that left its rows good enough: follows it in the errors. */
    void follow(long[] moves, Scratch scratch) {
        measure(moves, scratch.rates);
        for (int i = 0; i < rows; i++) {
            values[ERRORS + i] += scratch.rates[i];
        }
        for (int i = 0; i < shifts; i++) {
            values[CURVES + i] = 0;
        }
    }

    /** The pass after the move. */
    void relax(long[] motion, Scratch scratch) {
        measure(motion, scratch.rates);
        solve(motion, 0, scratch);
        for (int i = 0; i < held; i++) {
            values[SUMS + i] += values[i];
        }
        if (travels) {
            values[SUMS + held] += freeImpulse();
        } else if (swivel != null) {
            swivel.addImpulse(values, SUMS + held, 1);
        }
    }

    /** Takes the rates from the scratch. Only the pass before the move has a softness, and corrects errors. */
    private void solve(long[] motion, int softness, Scratch scratch) {
        long[] changes = scratch.changes;
        findChanges(scratch.rates, changes);
        for (int i = 0; i < held && softness != 0; i++) {
            changes[i] -= (values[i] * softness) >> Tuning.RATE_BITS;
        }
        if (travels) {
            long rate = freeRate(scratch);
            long change = motorImpulse == 0 ? 0 : setImpulse(MOTOR, motorSpeed - rate, 0, -motorImpulse, motorImpulse);
            if (limited) {
                rate += (change << ROW_BITS) / freeMass;
                change += limit(LOW, aboveLow + values[ERRORS + held], rate, softness);
                change += limit(HIGH, belowHigh - values[ERRORS + held], rate, softness);
            }
            addFreeChange(change, changes);
        } else if (swivel != null) {
            swivel.solve(scratch, turned(scratch), softness);
        }
        for (int i = 0; i < held; i++) {
            long next = Fixed.clamp(values[i] + changes[i], MAX_IMPULSE);
            changes[i] = next - values[i];
            values[i] = next;
        }
        apply(motion, changes);
    }

    private Vec3 turned(Scratch scratch) {
        return scratch.turned.set(
                Fixed.clamp(values[ERRORS + held], MAX_RATE),
                Fixed.clamp(values[ERRORS + held + 1], MAX_RATE),
                Fixed.clamp(values[ERRORS + held + 2], MAX_RATE));
    }

    /** The changes of impulse that would stop the held motions. The inverse has zeros for all other rows. */
    private void findChanges(long[] rates, long[] changes) {
        limitThree(rates, 0);
        if (rows > 3) {
            limitThree(rates, 3);
            stopThree(rates, changes, 3);
        }
        stopThree(rates, changes, 0);
    }

    private static void limitThree(long[] rates, int first) {
        if ((Math.abs(rates[first + 2]) | Math.abs(rates[first + 1]) | Math.abs(rates[first])) > MAX_RATE) {
            for (int i = first; i < first + 3; i++) {
                rates[i] = Fixed.clamp(rates[i], MAX_RATE);
            }
        }
    }

    private void stopThree(long[] rates, long[] changes, int first) {
        long third = combine(rates, inverse, (first + 2) * MOST_ROWS, 1);
        long second = combine(rates, inverse, (first + 1) * MOST_ROWS, 1);
        long firstSum = combine(rates, inverse, first * MOST_ROWS, 1);
        changes[first + 2] = Fixed.clamp(-ContactRows.round(third), MAX_IMPULSE);
        changes[first + 1] = Fixed.clamp(-ContactRows.round(second), MAX_IMPULSE);
        changes[first] = Fixed.clamp(-ContactRows.round(firstSum), MAX_IMPULSE);
    }

    /** The rate that those changes would leave the free motion. */
    private long freeRate(Scratch scratch) {
        long sum = combine(scratch.changes, inverse, ON_FREE, 1);
        return Fixed.clamp(scratch.rates[held] + ContactRows.round(sum), MAX_RATE);
    }

    private void addFreeChange(long change, long[] changes) {
        changes[held] = Fixed.clamp(change, MAX_IMPULSE);
        for (int i = 0; i < held && change != 0; i++) {
            changes[i] += ContactRows.times(changes[held], inverse[FROM_FREE + i]);
        }
    }

    /** A limit is like a contact's point: its gap may just close, and past it there is a spring. */
    private long limit(int place, long gap, long rate, int softness) {
        long bias = gap > 0 ? gap : softness == 0 ? 0 : correction(gap);
        long soft = gap > 0 ? 0 : (values[place] * softness) >> Tuning.RATE_BITS;
        return place == LOW
                ? setImpulse(LOW, -bias - rate, soft, 0, MAX_IMPULSE)
                : setImpulse(HIGH, bias - rate, soft, -MAX_IMPULSE, 0);
    }

    private long setImpulse(int place, long lacking, long soft, long low, long high) {
        long old = values[place];
        long more = ContactRows.times(Fixed.clamp(lacking, MAX_RATE), freeMass);
        values[place] = Fixed.clamp(old - soft + more, low, high);
        return values[place] - old;
    }

    /** Whether its anchors are parting so fast that it must have been jolted by a command. */
    boolean isJolted(long[] motion, Scratch scratch) {
        measure(motion, scratch.rates);
        return (Math.abs(scratch.rates[0]) | Math.abs(scratch.rates[1]) | Math.abs(scratch.rates[shifts - 1]))
                > JointTuning.JOLT;
    }

    /** Solves it rigidly for an impact, apart from its own impulses. Returns a number with as many bits as the largest change. */
    long strike(long[] motion, Scratch scratch) {
        long[] changes = scratch.changes;
        measure(motion, scratch.rates);
        findChanges(scratch.rates, changes);
        if (travels) {
            long rate = freeRate(scratch);
            long least = -Math.max(0, aboveLow + values[ERRORS + held]);
            long most = Math.max(0, belowHigh - values[ERRORS + held]);
            long lacking = limited ? Fixed.clamp(rate, least, most) - rate : 0;
            addFreeChange(ContactRows.times(lacking, freeMass), changes);
        } else if (swivel != null) {
            swivel.strike(scratch, turned(scratch));
        }
        long changed = 0;
        for (int i = 0; i < rows; i++) {
            changes[i] = Fixed.clamp(changes[i], MAX_IMPULSE);
            values[SUMS + i] = Fixed.clamp(values[SUMS + i] + changes[i], SUBSTEPS * MAX_IMPULSE);
            changed |= Math.abs(changes[i]);
        }
        apply(motion, changes);
        return changed;
    }

    /** Makes the last strike's changes to another array of velocities. */
    void repeatStrike(long[] velocities, Scratch scratch) {
        apply(velocities, scratch.changes);
    }

    /** Writes the impulses for the next step, and gives the joint this step's loads. */
    void store(Joints table) {
        for (int i = 0; i < held + joint.travel.rowCount(); i++) {
            table.setLong(joint.row, Joints.IMPULSES + 2 * i, toTable(values[placeOf(i)], i >= shifts));
        }
        if (travels) {
            joint.travel.turnBy((Fixed.clamp(values[ERRORS + held], MAX_IMPULSE) << SPIN_ARM_SHIFT) / radius);
        } else if (swivel != null) {
            swivel.store(this, table);
        }
        joint.addLoads(toTable(sum(0, shifts), false), toTable(sum(shifts, rows), true));
    }

    private long sum(int from, int to) {
        return from == to
                ? 0
                : Roots.length(
                        values[SUMS + from],
                        from + 1 < to ? values[SUMS + from + 1] : 0,
                        from + 2 < to ? values[SUMS + from + 2] : 0);
    }
}
