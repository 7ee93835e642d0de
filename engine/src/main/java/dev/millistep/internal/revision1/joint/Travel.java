package dev.millistep.internal.revision1.joint;

import static dev.millistep.internal.math.Fixed.clamp;
import static dev.millistep.internal.math.Fixed.mulShift;
import static dev.millistep.internal.math.Scales.UNIT_BITS;

import dev.millistep.internal.joint.Loads;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Trig;
import dev.millistep.internal.math.Wide;
import dev.millistep.internal.state.Joints;

/** A joint's one free motion, with the rows that act on it: a lower limit, an upper limit and a motor, if it has them. */
final class Travel {
    /** Turns a fine angle into radians in the scale of a spin, with 58 bits of fraction. */
    private static final long RADIANS = Trig.timesPi(Fixed.mulDiv(1L << 58, 1L << Scales.SPIN_BITS, Trig.HALF_TURN));

    /** Farther from a limit than anything goes in a substep, and farther than a spring need tell apart. */
    private static final long FAR = 1L << 44;

    /** A position, or a hinge's fine angle. */
    long value;

    /** The root of a spring's weight, or 0 when the limits are rigid. */
    private long springRootWeight;

    /** The share of that weight that comes from stiffness rather than damping. */
    private long springShare;

    private boolean turns;
    private boolean hasLow;
    private boolean hasHigh;
    private boolean hasMotor;
    private long low;
    private long high;
    private long motorSpeed;
    private long motorImpulse;
    private long atStart;

    void load(Joints joints, int joint, long reducedRootMass) {
        int type = joints.type(joint);
        turns = type == Joints.HINGE;
        value = joints.getLong(joint, Joints.TRAVEL);
        atStart = value;
        low = limit(joints, joint, Joints.HAS_LOW, 0);
        high = limit(joints, joint, Joints.HAS_HIGH, 1);
        boolean limited = type == Joints.DISTANCE || joints.is(joint, Joints.HAS_LOW);
        // Equal limits take one row that pushes both ways, and a rope needs no lower one.
        hasHigh = limited;
        hasLow = limited && low < high && (type != Joints.DISTANCE || low > 0);
        hasMotor = joints.is(joint, Joints.HAS_MOTOR);
        int speed = joints.get(joint, Joints.MOTOR_SPEED);
        long force = joints.getLong(joint, Joints.MOTOR_FORCE);
        motorSpeed = turns ? Scales.spin(speed) : Scales.velocity(speed);
        motorImpulse = turns ? Loads.ofTorque(force) : Loads.ofForce(force);
        springRootWeight = 0;
        if (joints.get(joint, Joints.FREQUENCY) > 0) {
            loadSpring(joints.get(joint, Joints.FREQUENCY), joints.get(joint, Joints.DAMPING_RATIO), reducedRootMass);
        }
    }

    private long limit(Joints joints, int joint, int flag, int index) {
        if (!joints.is(joint, flag)) {
            return joints.getLong(joint, Joints.START_DISTANCE);
        }
        int given = joints.get(joint, Joints.LIMITS + index);
        return turns ? Trig.angle(given) : Scales.position(given);
    }

    /**
     * The spring acts on a mean of its last, present and next stretch, as in Newmark's method, which is stable and loses
     * no energy. With p radians of its cycle in a substep, that is a weight of mass * p * (p + 8 * damping ratio) / 4.
     */
    private void loadSpring(int frequency, int dampingRatio, long reducedRootMass) {
        long phase = Trig.timesPi(2L * frequency * Scales.ONE) / (1000L * Scales.SUBSTEPS_PER_SECOND);
        long damped = phase + 8 * Scales.ONE * dampingRatio / 1000;
        springShare = Fixed.mulDiv(phase, Scales.ONE, damped);
        long root = Wide.product(Wide.root(phase), Wide.root(damped), 2 * Wide.ROOT_BITS);
        springRootWeight = Math.max(1, Wide.product(reducedRootMass, root, UNIT_BITS + 1));
    }

    int rowCount() {
        return limitCount() + (hasMotor ? 1 : 0);
    }

    private int limitCount() {
        return (hasLow ? 1 : 0) + (hasHigh ? 1 : 0);
    }

    /** Whether a row must know how the path curves. A hinge's angle has no curve, and springs and motors do not mind. */
    boolean followsCurve(int index) {
        return index < limitCount() && !turns && springRootWeight == 0;
    }

    long rootWeight(int index, long rigid) {
        if (index == limitCount()) {
            return Wide.product(rigid, 1, -JointTuning.MOTOR_ROOT_WEIGHT_BITS);
        }
        return springRootWeight > 0 ? springRootWeight : rigid;
    }

    /** Sets a row's bias and bounds for the pass before the move, or for the one after it. */
    void prepare(int index, Row row, Member a, Member b, boolean beforeMove) {
        if (index == limitCount()) {
            prepareMotor(row);
            return;
        }
        boolean isLow = hasLow && index == 0;
        long past = beyond(isLow ? low : high);
        boolean inside = low < high && (isLow ? past > 0 : past < 0);
        row.low = isLow ? 0 : -Row.UNBOUNDED;
        row.high = isLow || low >= high ? Row.UNBOUNDED : 0;
        if (springRootWeight > 0) {
            prepareSpring(row, past, inside, row.rate(a, b), beforeMove);
        } else if (inside) {
            // It may close the gap in this substep, and no more.
            row.bias = past + (beforeMove ? row.curve : 0);
        } else {
            long most = turns ? JointTuning.MAX_TURN_CORRECTION : JointTuning.MAX_CORRECTION;
            row.bias = beforeMove ? clamp(Fixed.shift(past, JointTuning.CORRECTION_BITS), most) + row.curve : 0;
        }
    }

    private void prepareSpring(Row row, long stretch, boolean slack, long rate, boolean beforeMove) {
        if (beforeMove) {
            row.bias = mulShift(4 * stretch - rate, springShare, UNIT_BITS);
            if (slack) row.pin(0);
        } else {
            // Its push is real, so the pass after the move takes none of it back.
            row.bias = -rate;
            if (!row.grips) row.pin(row.impulse);
        }
    }

    /** A motor slows to stop at a limit, rather than fight it. */
    private void prepareMotor(Row row) {
        long speed = motorSpeed;
        if (hasHigh) {
            speed = clamp(speed, Math.min(0, -beyond(low)), Math.max(0, -beyond(high)));
        }
        row.bias = -speed;
        row.low = -motorImpulse;
        row.high = motorImpulse;
    }

    /** How far above a limit it is, in the scale of a row's rate. */
    private long beyond(long limit) {
        long past = clamp(value - limit, FAR);
        return turns ? mulShift(past, RADIANS, 58) : past;
    }

    /** Whether a motor has moved it the way that it was told to in this step. */
    boolean isDriven() {
        return hasMotor && motorImpulse > 0 && Long.signum(motorSpeed) * (value - atStart) > JointTuning.MOTOR_PROGRESS;
    }
}
