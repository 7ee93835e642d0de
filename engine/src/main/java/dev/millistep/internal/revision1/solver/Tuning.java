package dev.millistep.internal.revision1.solver;

import static dev.millistep.internal.math.Scales.LENGTH_UNIT;
import static dev.millistep.internal.math.Scales.ONE;
import static dev.millistep.internal.math.Scales.length;
import static dev.millistep.internal.math.Scales.position;
import static dev.millistep.internal.math.Scales.velocity;

/** Every tuned number of the step, each with its reason. A change to any of them is a new physics revision. */
public final class Tuning {
    /** Solids that end a step this near begin to touch. */
    public static final long TOUCH_GAP = length(2);

    /** Solids that end a step farther apart than this stop touching. */
    public static final long PART_GAP = length(5);

    /** Pairs this near have contact points. Just over the parting gap, so that every touching pair has a normal. */
    public static final long NEAR_GAP = length(6);

    /** A sweep stops when it is this near, which is below what any read can show. */
    public static final long HIT_GAP = LENGTH_UNIT / 4;

    /** A sensor sees what is deeper in it than this. Only rounding is less, so flush shapes do not see each other. */
    public static final long SENSED_DEPTH = LENGTH_UNIT / 50;

    /** Turning bodies close in on a hit slowly. After this many advances, a sweep makes its contact where it is. */
    public static final int SWEEP_ADVANCES = 24;

    /** The most times that a contact is measured along a curved move, to see that it gets no deeper than its rows say. */
    public static final int CURVE_LOOKS = 16;

    /** How often one substep may sweep, solve and hold before it stops the bodies that are still in doubt. */
    public static final int SWEEP_ROUNDS = 6;

    /** The parts of {@link #SOFTNESS} and {@link #PUSH_OUT} are out of 2^16. */
    static final int RATE_BITS = 16;

    /**
     * An overlapping contact gives up this part of its impulse in each substep. That damps the slow swaying of a stack
     * and shares a load evenly among points. With two passes a substep, stacks are stable while it is over half of
     * {@link #PUSH_OUT}. With two thirds of both, a wide wall quivers and never sleeps.
     */
    static final int SOFTNESS = 6000;

    /** An overlapping contact pushes out this part of its depth in each substep. Its ratio to the softness is the stiffness. */
    static final int PUSH_OUT = 7500;

    /** A load that would sink a contact by about its inner radius over this makes its island a stack: see {@link Stacks}. */
    static final int PRESSED_DEPTH_DIVISOR = 64;

    /** So does one that would sink it by about this much, however large it is. */
    static final long PRESSED_DEPTH = length(16);

    /** A load must last a step to count, unless it is so many times larger. Passes for every knock cost 5% of a match. */
    static final int KNOCK_FACTOR = 4;

    /** The contacts that each stack may relax again in a substep. */
    static final int STACK_BUDGET = 768;

    /**
     * The courses cubed, times gravity, over the inner radius as a length, from which a wall needs more passes. Without
     * them walls and flat pyramids were seen to stand at 37 and to buckle at 48.
     */
    static final int BUCKLING = 40;

    /** A wall gets so many more passes for each {@link #BUCKLING}, which makes it stiffer in proportion. */
    static final int WALL_PASSES = 4;

    /** The contacts that it may relax again in a substep: enough for 24 bricks by 18. */
    static final int WALL_BUDGET = 16_384;

    /** Enough for a tower of 20 cubes of 1000, or ten of 100. */
    static final int MAX_STACK_PASSES = 32;

    /**
     * Each pass would keep a stack stable with {@link #SOFTNESS} more push-out. Each after the third uses a part of that,
     * which leaves a large stack's quicker swaying damped too.
     */
    static final int PUSH_OUT_PER_PASS = 1900;

    /** Pushing out any faster would overshoot. */
    static final int MAX_PUSH_OUT_RATE = 40000;

    /** With more passes than this, friction acts before the move too, which keeps a light body under a heavy one. */
    static final int FEW_PASSES = 4;

    /** A stack has converged when no pass changes a speed by more than this. */
    static final long STACK_TOLERANCE = velocity(1) / 12;

    /** The contract's limit on how fast overlapping bodies part. */
    static final long MAX_PUSH_OUT = velocity(3000);

    /** A contact turns rigid at the depth of its thinner collider's inner radius over this, so small things stack too. */
    static final int SOFT_DEPTH_DIVISOR = 4;

    /**
     * A pass that changes a contact's speed by more than its inner radius over this, for each substep, has left its
     * neighbours wrong by enough to see. They are solved again at once.
     */
    static final int VIOLENT_DIVISOR = 8;

    /** Large bodies are violent from 12,000 a second, which keeps all that is calm well inside the bit budget. */
    static final long MAX_CALM_CHANGE = position(50);

    /** Solving again goes on until changes are this many times smaller than a violent one. */
    static final int SETTLED_BITS = 4;

    /** A bounce is solved to within 1 a second, because nothing corrects it afterwards. */
    static final long BOUNCE_TOLERANCE = velocity(1);

    /** Contacts solved again in each substep, at most: enough for a hit at 100 to 1 in mass against a wall. */
    static final int SETTLE_BUDGET = 2048;

    /** And one more for each so many contacts in the world. */
    static final int CONTACTS_PER_SETTLE = 4;

    /** A change is passed on to at most this many contacts of a body, which bounds the cost of a body that has thousands. */
    static final int MAX_NEIGHBOURS = 64;

    /** How many bodies in a row one hit may pass down within a substep. The rest follow in the next. */
    static final int BOUNCE_WAVES = 32;

    /** After an impact a point keeps twice its old impulse and this, so a load can build but a hit is not repeated. */
    static final long IMPACT_ALLOWANCE = position(2);

    /** No more impulse than this is carried into the next substep. */
    static final long MAX_WARM_IMPULSE = 1L << 32;

    /** A bounce returns no more impulse than this: 100 to 1 in mass at the top speed. */
    static final long MAX_BOUNCE_IMPULSE = 1L << 39;

    /** An island sleeps after every point of it has been slower than this for {@link #SLEEP_TICKS}. */
    public static final long SLEEP_SPEED = velocity(20);

    public static final int SLEEP_TICKS = 15;

    /** A normal whose y reads 707 or more is ground. */
    public static final long GROUND_NORMAL_Y = ONE * 7065 / 10_000;

    private Tuning() {}
}
