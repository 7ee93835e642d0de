package dev.millistep.internal.revision1.joint;

import dev.millistep.internal.math.Scales;

/** The numbers that decide how joints feel. A row's weight is the impulse that it gives for each unit of velocity. */
final class JointTuning {
    /**
     * The root of a rigid row's weight over the mass of its whole island. An island that hangs by one joint under gravity
     * 40,000 then stretches it by a twentieth of a unit. Any stiffer, and two hinges that disagree by a rounding would
     * make a door spring back.
     */
    static final long ROOT_ISLAND_WEIGHT = 8;

    /** The same over the two bodies' reduced mass, for joints solved in turn, which would jitter if they were stiffer. */
    static final long ROOT_LONE_WEIGHT = 3;

    /** A motor has no position to return to, so only its weight stops it creeping: a hundredth of a unit a second. */
    static final int MOTOR_ROOT_WEIGHT_BITS = 4;

    /** Each substep takes back a quarter of an error. */
    static final int CORRECTION_BITS = 2;

    /** A joint that a teleport has pulled apart closes at 30,000 a second, which contacts can still resist. */
    static final long MAX_CORRECTION = Scales.velocity(30_000);

    /** Two turns a second, so that the rows still describe the motion that they cause. */
    static final long MAX_TURN_CORRECTION = Scales.spin(7200);

    /** A miss of the curved path that is not worth solving again for, as a position. */
    static final long PATH_TOLERANCE = Scales.POSITION_UNIT / 64;

    /** A miss that will not shrink and is this large comes from an arm that flips to and fro across a taut line. */
    static final long WILD_MISS = Scales.position(4);

    /** How often a pass may guess which rows grip. Nearly all need one round, and a limit being hit needs two. */
    static final int MAX_ROUNDS = 8;

    /** In these last rounds rows may only let go, which cannot cycle, and brings forces within their bounds. */
    static final int RELEASING_ROUNDS = 3;

    /** How often a pass may solve again to follow the curved path. Each attempt leaves a small part of the miss. */
    static final int CURVE_ATTEMPTS = 2;

    /** How often a pass may brake the bodies that it would spin past the cap, and how the root of that weight grows. */
    static final int BRAKE_ATTEMPTS = 3;

    static final int BRAKE_GROWTH_BITS = 4;

    /**
     * The block products that factoring an island may take for each joint. Any tree takes 1, a ring 3, and a net of 13
     * by 13 bodies still fits. A denser island's joints are solved in turn.
     */
    static final int PRODUCTS_PER_JOINT = 24;

    /** What a motor must gain in a tick not to count as stalled: above rounding, and 1% of the slowest motor's gain. */
    static final long MOTOR_PROGRESS = 256;

    private JointTuning() {}
}
