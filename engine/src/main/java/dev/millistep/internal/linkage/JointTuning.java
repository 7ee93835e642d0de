package dev.millistep.internal.linkage;

import dev.millistep.internal.math.Scales;

/** The numbers that decide how joints and hard islands feel. A row's weight is the impulse that it gives for each unit of velocity. */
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

    /**
     * Friction in a joint gives, before it slips, by 2 to twice these powers: a thousandth of a radian, or a position of a quarter of a unit. If it
     * were rigid, it and the floor's would take many rounds to agree on which holds a ragdoll.
     */
    static final int TURN_GIVE_ROOT_BITS = 11;

    static final int SHIFT_GIVE_ROOT_BITS = 9;

    /** Each substep takes back a quarter of an error. */
    static final int CORRECTION_BITS = 2;

    /** A joint that a teleport has pulled apart closes at 30,000 a second, which contacts can still resist. */
    static final long MAX_CORRECTION = Scales.velocity(30_000);

    /** Two turns a second, so that the rows still describe the motion that they cause. */
    static final long MAX_TURN_CORRECTION = Scales.spin(7200);

    /** A contact lifts its bodies out of an overlap no faster than this. More is undone without velocity, so that it adds no energy. */
    static final long MAX_LIFT = Scales.velocity(100);

    /** In a substep an island with no drive may gain its speed halved so often, and this much more, before the {@link Governor} acts. */
    static final int SPEED_GAIN_BITS = 8;

    static final long SLIGHT_GAIN = Scales.velocity(20);

    /** A miss of the curved path that is not worth solving again for, as a position. */
    static final long PATH_TOLERANCE = Scales.POSITION_UNIT / 64;

    /** A miss that will not shrink and is this large comes from an arm that flips to and fro across a taut line. */
    static final long WILD_MISS = Scales.position(4);

    /** How often a pass may guess which rows grip. Nearly all need one round, and a limit or a contact being hit needs two. */
    static final int MAX_ROUNDS = 40;

    /** Friction's limits follow the loads in each of the first rounds, and up to the second number whenever the rest is right. */
    static final int BOLD_ROUNDS = 3;

    static final int FRICTION_ROUNDS = 18;

    /** In these last rounds rows may only let go, which cannot cycle, and brings forces within their bounds. */
    static final int RELEASING_ROUNDS = 8;

    /** The work that the rounds between may take in a step, and how much more for each body. Past it, passes skip to the last. */
    static final long SEARCH_WORK = 3_000_000;

    static final long SEARCH_WORK_PER_BODY = 50_000;

    /** How often a pass may solve again to follow the curved path. Each attempt leaves a small part of the miss. */
    static final int CURVE_ATTEMPTS = 2;

    /** How often a pass may brake the bodies that it would spin past the cap, and how the root of that weight grows. */
    static final int BRAKE_ATTEMPTS = 3;

    static final int BRAKE_GROWTH_BITS = 4;

    /** The block products that factoring may take for each joint: any tree takes 1, and a ring 3. */
    static final int PRODUCTS_PER_JOINT = 24;

    /** A net may take more, up to this many in all, which covers 28 by 28 bodies. A larger one's joints are solved in turn. */
    static final int MOST_NET_PRODUCTS = 1 << 17;

    /** The bodies that contacts may bring into a hard island, and the block products that it may take for each body. */
    static final int MOST_GUESTS = 128;

    static final int PRODUCTS_PER_BODY = 6;

    /** A stack with no joint takes in only so many that were not judged hard, so that it cannot draw in a heap that falls on it. */
    static final int MOST_SOFT_GUESTS = 4;

    /** A row that has changed by fewer halvings than this is as it was, so an island at rest keeps its factor. */
    static final int SAME_ROW_BITS = 16;

    /** A contact's row keeps its state while it is off by its load halved so often, or by this velocity of its two bodies. */
    static final int TOLERANCE_BITS = 7;

    static final long LEAST_TOLERANCE = Scales.velocity(1) / 64;

    /** Friction is solved again once its limit has changed by itself halved so often. */
    static final int FOLLOWING_BITS = 5;

    /** Slipping at this speed turns friction by about as much as its load in one pass. It is 2 to this power, about 1000 a second. */
    static final int SLIP_BITS = 22;

    /** Among fewer joints than this each is in plain view, and solving them exactly costs little. */
    static final int LEAST_MILD_JOINTS = 6;

    /** Iterating is too slow for a linkage that weighs more than so many times its lightest body. */
    static final int MILD_MASS_RATIO = 32;

    /** It may weigh this many times that, if no joint has one end more than so many times as heavy as the other. */
    static final int GRADED_MASS_RATIO = 100;

    static final int GRADED_STEP = 12;

    /** And for a load that is an impulse of more than this in each substep, or of its body's thickness over the divisor. */
    static final long MILD_LOAD = Scales.position(12);

    static final int MILD_LOAD_DIVISOR = 6;

    /** A joint's load is not smoothed, so it may be so many times that. */
    static final int MILD_KNOCK = 4;

    /** And for a joint that has been parted by more than this, or by its thinner body's thickness over the divisor. */
    static final long MILD_GAP = Scales.position(20);

    static final int MILD_GAP_DIVISOR = 4;

    /** A mild joint gives up this part of its impulse in each substep, and takes back this part of its error, out of 2^14. */
    static final int MILD_SOFTNESS = 1200;

    static final int MILD_CORRECTION = 4096;

    /** Anchors that part this fast as a step begins have been jolted, which is passed on in up to so many sweeps. */
    static final long JOLT = Scales.velocity(1000);

    static final int JOLT_SWEEPS = 32;

    /** Its rows are aimed again once its bodies have turned by up to this angle, which is about two degrees. */
    static final long AIM_ANGLE = 1L << 27;

    /** What a motor must gain in a tick not to count as stalled: above rounding, and 1% of the slowest motor's gain. */
    static final long MOTOR_PROGRESS = 256;

    private JointTuning() {}
}
