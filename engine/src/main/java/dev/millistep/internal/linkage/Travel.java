package dev.millistep.internal.linkage;

import dev.millistep.internal.joint.Loads;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Trig;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.math.Wide;
import dev.millistep.internal.state.Joints;

/** A joint's free motion, with those that it has of these rows: a lower limit, an upper limit, a motor, a brake and a spring. */
final class Travel {
    static final int BYTES = 200;

    /** Turns a fine angle into radians in the scale of a spin, with 58 bits of fraction. */
    private static final long RADIANS = Trig.timesPi(Fixed.mulDiv(1L << 58, 1L << Scales.SPIN_BITS, Trig.HALF_TURN));

    private static final long FINE_ANGLES = Fixed.mulDiv(1L << 58, 1L << 58, RADIANS);

    /** Farther from a limit than anything goes in a substep, and farther than a spring need tell apart. */
    private static final long FAR = 1L << 44;

    Freedom freedom = Freedom.SHIFT;

    /** A position or a fine angle, and the direction that it goes along or turns about, when it was last measured. */
    long value;

    final Vec3 axis = new Vec3();

    /** It serves for the limits, if they are elastic, and otherwise pulls towards the target. */
    final Spring spring = new Spring();

    boolean hasMotor;
    boolean hasSpring;

    /** The most that each may give in a substep. */
    long motorImpulse;

    long brakeImpulse;
    private long springImpulse;

    /** A ball joint shares this between three brakes. */
    private long mostBrakeImpulse;

    private boolean turns;
    private boolean elastic;
    private boolean hasLow;
    private boolean hasHigh;
    private boolean hasBrake;
    private long low;
    private long high;
    private long target;
    private long motorSpeed;
    private long atStart;

    /** Makes it a motion that nothing acts on. */
    Travel reset(Freedom newFreedom) {
        freedom = newFreedom;
        turns = freedom.turns;
        value = 0;
        elastic = false;
        hasLow = false;
        hasHigh = false;
        hasMotor = false;
        hasBrake = false;
        hasSpring = false;
        return this;
    }

    /** Makes it the motion that the table follows. A spring has yet to be tuned. */
    void load(Joints joints, int joint) {
        int type = joints.type(joint);
        reset(Joints.turns(type) ? Freedom.TURN : Freedom.SHIFT);
        if (type == Joints.BALL || type == Joints.FIXED) {
            return;
        }
        value = joints.getLong(joint, Joints.TRAVEL);
        atStart = value;
        hasMotor = joints.is(joint, Joints.HAS_MOTOR);
        int speed = joints.get(joint, Joints.MOTOR_SPEED);
        motorSpeed = speed == 0 ? 0 : turns ? Scales.spin(speed) : Scales.velocity(speed);
        motorImpulse = impulse(joints.getLong(joint, Joints.MOTOR_FORCE));
        if (type == Joints.WHEEL) {
            brake(impulse(joints.getLong(joint, Joints.STRENGTH)));
            return;
        }
        loadLimits(joints, joint);
        elastic = type == Joints.DISTANCE && joints.get(joint, Joints.FREQUENCY) > 0;
        if (joints.hasServo(joint)) {
            pullTo(fine(joints.get(joint, Joints.TARGET)), impulse(joints.getLong(joint, Joints.STRENGTH)));
        }
    }

    private long impulse(long force) {
        return turns ? Loads.ofTorque(force) : Loads.ofForce(force);
    }

    private long fine(int given) {
        return turns ? Trig.angle(given) : Scales.position(given);
    }

    void loadLimits(Joints joints, int joint) {
        boolean isDistance = joints.type(joint) == Joints.DISTANCE;
        low = limit(joints, joint, Joints.HAS_LOW, 0);
        high = limit(joints, joint, Joints.HAS_HIGH, 1);
        // Equal limits take one row that pushes both ways, and a rope needs no lower one.
        hasHigh = isDistance || joints.is(joint, Joints.HAS_LOW);
        hasLow = hasHigh && low < high && (!isDistance || low > 0);
    }

    /** For a motion that is never below 0. */
    void limitTo(int most) {
        low = 0;
        high = fine(most);
        hasHigh = true;
    }

    void brake(long most) {
        hasBrake = most > 0;
        brakeImpulse = most;
        mostBrakeImpulse = most;
    }

    /** A servo stops at a limit, rather than fight it. */
    void pullTo(long newTarget, long most) {
        hasSpring = true;
        target = hasHigh ? Fixed.clamp(newTarget, low, high) : newTarget;
        springImpulse = most;
    }

    boolean drives() {
        return needsTuning() || (hasMotor && motorSpeed != 0);
    }

    boolean needsTuning() {
        return elastic || hasSpring;
    }

    /** A twist does not count whole turns, so it is taken from between its limits. */
    void measure(Gauge gauge) {
        value = gauge.travel(freedom, freedom == Freedom.TWIST ? (low + high) / 2 : value);
        gauge.axis(freedom, axis);
    }

    private long limit(Joints joints, int joint, int flag, int index) {
        if (!joints.is(joint, flag)) {
            return joints.getLong(joint, Joints.START_DISTANCE);
        }
        return fine(joints.get(joint, Joints.LIMITS + index));
    }

    int rowCount() {
        return limitCount() + (hasMotor ? 1 : 0) + (hasBrake ? 1 : 0) + (hasSpring ? 1 : 0);
    }

    int limitCount() {
        return (hasLow ? 1 : 0) + (hasHigh ? 1 : 0);
    }

    /** Whether a row must know how the path curves. A hinge's angle has no curve, and springs and motors do not mind. */
    boolean followsCurve(int index) {
        return index < limitCount() && !turns && !elastic;
    }

    private boolean isSpring(int index) {
        return hasSpring ? index == rowCount() - 1 : elastic;
    }

    long rootWeight(int index, long rigid) {
        if (isSpring(index)) {
            return spring.rootWeight;
        }
        if (rubs(index)) {
            long most = isMotor(index) ? motorImpulse : mostBrakeImpulse;
            return Fixed.clamp(
                    Wide.product(
                            Wide.root(most),
                            1,
                            turns ? JointTuning.TURN_GIVE_ROOT_BITS : JointTuning.SHIFT_GIVE_ROOT_BITS),
                    1,
                    rigid);
        }
        return index < limitCount() ? rigid : Wide.product(rigid, 1, -JointTuning.MOTOR_ROOT_WEIGHT_BITS);
    }

    private boolean isMotor(int index) {
        return hasMotor && index == limitCount();
    }

    /** Whether a row is friction: a brake, or a motor at speed 0. Such a row gives a little, and starts from its last impulse. */
    boolean rubs(int index) {
        return index >= limitCount() && !isSpring(index) && (!isMotor(index) || motorSpeed == 0);
    }

    /** Sets a row's bias and bounds for a pass. */
    void prepare(int index, Row row, Member a, Member b, Pass pass) {
        if (index < limitCount()) {
            prepareLimit(index, row, a, b, pass);
        } else if (isSpring(index)) {
            row.low = -springImpulse;
            row.high = springImpulse;
            spring.prepare(row, beyond(target), row.rate(a, b), pass);
        } else if (pass == Pass.SEPARATE) {
            row.pin(0);
        } else {
            boolean isMotor = isMotor(index);
            long most = isMotor ? motorImpulse : brakeImpulse;
            row.bias = isMotor ? -motorTarget() : 0;
            row.low = -most - row.before;
            row.high = most - row.before;
        }
    }

    private void prepareLimit(int index, Row row, Member a, Member b, Pass pass) {
        boolean beforeMove = pass == Pass.PUSH;
        boolean isLow = hasLow && index == 0;
        long past = beyond(isLow ? low : high);
        boolean inside = low < high && (isLow ? past > 0 : past < 0);
        row.low = isLow ? 0 : -Row.UNBOUNDED;
        row.high = isLow || low >= high ? Row.UNBOUNDED : 0;
        if (elastic) {
            spring.prepare(row, past, row.rate(a, b), pass);
            if (inside && beforeMove) row.pin(0);
        } else if (inside) {
            // It may close the gap in this substep, and no more.
            row.bias = past + (beforeMove ? row.curve : 0);
        } else {
            long most = turns ? JointTuning.MAX_TURN_CORRECTION : JointTuning.MAX_CORRECTION;
            row.bias = beforeMove ? Fixed.clamp(Fixed.shift(past, JointTuning.CORRECTION_BITS), most) + row.curve : 0;
        }
    }

    /** A motor slows to stop at a limit, rather than fight it. */
    long motorTarget() {
        return hasHigh ? Fixed.clamp(motorSpeed, Math.min(0, -aboveLow()), Math.max(0, belowHigh())) : motorSpeed;
    }

    long aboveLow() {
        return beyond(low);
    }

    long belowHigh() {
        return -beyond(high);
    }

    /** How far above a limit it is, in the scale of a row's rate. */
    private long beyond(long limit) {
        long past = Fixed.clamp(value - limit, FAR);
        return turns ? Fixed.mulShift(past, RADIANS, 58) : past;
    }

    /** Moves a hinge on by an angle in the scale of a spin. */
    void turnBy(long angle) {
        value = Fixed.clamp(value + Fixed.mulShift(angle, FINE_ANGLES, 58), Joints.MAX_TRAVEL);
    }

    /** Whether a motor or a servo has moved it the way that it was told to in this step. */
    boolean isDriven() {
        boolean seeks = hasSpring && springImpulse > 0 && Math.abs(target - value) > fine(1) / 4;
        return (hasMotor && motorImpulse > 0 && goes(motorSpeed)) || (seeks && goes(target - value));
    }

    private boolean goes(long way) {
        return Long.signum(way) * (value - atStart) > JointTuning.MOTOR_PROGRESS;
    }
}
