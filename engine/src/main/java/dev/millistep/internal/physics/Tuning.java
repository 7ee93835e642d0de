package dev.millistep.internal.physics;

import static dev.millistep.internal.math.Scales.LENGTH_UNIT;
import static dev.millistep.internal.math.Scales.ONE;
import static dev.millistep.internal.math.Scales.length;
import static dev.millistep.internal.math.Scales.position;
import static dev.millistep.internal.math.Scales.velocity;

import dev.millistep.internal.math.Scales;

/**
 * The tuned numbers of the step, each with its reason. A change to any of them is a new physics revision.
 *
 * <p>Those of joints are in {@code JointTuning}. Ranges, and sizes that change no result, stay with their code.
 *
 * <p>A tick here is one of the default length. A contact's <em>thickness</em> is the inner radius of its thinner dynamic collider. An angle of 2^32 is one radian.
 */
public final class Tuning {
    // Touching

    /** Solids that end a step this near begin to touch (contract 5.3). */
    public static final long TOUCH_GAP = length(2);

    /** Solids that end a step farther apart than this stop touching (contract 5.3). */
    public static final long PART_GAP = length(5);

    /** Pairs this near have a manifold. Just over the parting gap, so that every touching pair has a normal. */
    public static final long NEAR_GAP = length(6);

    /** Knowing a gap to be over this spares a slow pair from being measured for some ticks. */
    public static final long WIDE_GAP = 8 * NEAR_GAP;

    /** A sensor sees what is deeper in it than this. Only rounding is less, so flush shapes do not see each other. */
    public static final long SENSED_DEPTH = LENGTH_UNIT / 50;

    /** A normal whose y reads 707 or more is ground (contract 5.2). */
    public static final long GROUND_NORMAL_Y = ONE * 7065 / 10_000;

    /** An island sleeps after every point of it has been slower than this for a second over the divisor (contract 9.3). */
    public static final long SLEEP_SPEED = velocity(20);

    public static final int SLEEP_DIVISOR = 2;

    // Fat bounds

    /** Two margins make the gap at which pairs have a manifold, with a unit to spare for rounding. */
    public static final long BOUNDS_MARGIN = NEAR_GAP / 2 + LENGTH_UNIT;

    /** Room on every side is the inner radius over this. More makes pairs that cost more than the refits they save. */
    public static final int SPARE_DIVISOR = 24;

    public static final long MIN_SPARE = length(4);
    public static final long MAX_SPARE = length(50);

    /** Room ahead, in ticks of the same velocity and at most. */
    public static final int LEAD_TICKS = 2;

    public static final long MAX_LEAD = length(600);

    /** For a collider with few pairs, longer bounds make few more, and save most visits to the grid. */
    public static final int OPEN_LEAD_TICKS = 16;

    public static final long MAX_OPEN_LEAD = length(2500);
    public static final int MOST_PAIRS_IN_THE_OPEN = 2;

    /** Without a cap from the builder: enough for two bodies of 256 colliders, and for every body in a deep heap. */
    public static final int BASE_PAIRS = 1 << 16;

    public static final int PAIRS_PER_BODY = 32;

    /** More for a world with geometry, since a crate on a fine mesh has hundreds of pairs, and a dropped one lets it fall. */
    public static final int TRIANGLE_PAIRS = 1 << 20;

    /** Overlapping bounds cost time even where layers keep them from pairing, so they are capped too. */
    public static final int CANDIDATES_PER_PAIR = 64;

    // Manifolds

    /** Points serve until the bodies have turned against each other by a radian over this, about 5 degrees. */
    public static final int TURN_DIVISOR = 12;

    /** Within a tick, a plane is true to a curved surface for a slide of its inner radius over this. */
    public static final int CURVED_SLIDE_DIVISOR = 4;

    /** On a face, the points are good for a slide of so many inner radii. */
    public static final int FLAT_SLIDE_FACTOR = 4;

    /** From tick to tick, points are recycled until the pair has drifted by its inner radius over this, or by the limit. */
    public static final int DRIFT_DIVISOR = 24;

    public static final long MAX_DRIFT = length(20);

    /** Stale rows take a part of a rod's roll for a swing, which grows. Past this spin, they last for a wobble of its thickness halved so often. */
    public static final long FAST_ROLL = 1L << 30;

    public static final int ROLLING_WOBBLE_BITS = 11;

    /** A ball's normal turns as it moves, and this keeps that below what a read can show. */
    public static final int BALL_DRIFT_DIVISOR = 1024;

    /** Over a static face, sliding changes nothing. After this much, a rounded normal has put the gap an eighth of a unit out. */
    public static final long MAX_FACE_SLIDE = length(4000);

    /** A pair with a gap gets a contact only if it slides less than this in a tick. Faster ones may be near misses. */
    public static final long SLOW_SLIDE = 4 * NEAR_GAP;

    /** In a plane, a normal with less than this much in the plane cannot push the two apart. */
    public static final long ACROSS_PLANE = ONE / 8;

    public static final long EXACTLY_ACROSS_PLANE = ONE >> 20;

    /** The cosine of the angle within which two normals have as good as the same tangents, about 2.5 degrees. */
    public static final long SAME_TANGENTS = ONE - (ONE >> 10);

    // Seams

    /** Faces this near are flush. Whole-number positions leave turned boxes up to 2 out. */
    public static final long FLUSH_GAP = length(2);

    /** Pieces that meet within the thickness over this of a contact point, or within the limit, are neighbours there. */
    public static final int EDGE_REACH_DIVISOR = 8;

    /** As deep as a load sinks a contact, which is how far below the top of a flush piece a body can meet its side. */
    public static final long MAX_EDGE_REACH = length(16);

    /** The cosine within which a neighbour's normal can stand in for a covered one, about 30 degrees. */
    public static final long STAND_IN_NORMAL = ONE / 8 * 7;

    /** Beside a flush neighbour, a lean of under a degree comes from the tilt of what rests there, not from an edge. */
    public static final long SLIGHT_LEAN = ONE >> 6;

    /** A lost contact passes its load to one within the thickness over this, if the cosine of their normals is over the limit. */
    public static final int HAND_OVER_DIVISOR = 4;

    public static final long SAME_PLANE = ONE - (ONE >> 12);

    // The soft step

    /** {@link #SOFTNESS} and {@link #PUSH_OUT} are out of 2^14. */
    public static final int RATE_BITS = 14;

    /**
     * An overlapping contact gives up this part of its impulse in each substep. That damps the slow swaying of a stack
     * and shares a load evenly among points. Stacks are stable while it is over half of {@link #PUSH_OUT}.
     */
    public static final int SOFTNESS = 2250;

    /** An overlapping contact pushes out this part of its depth in each substep. Its ratio to the softness is the stiffness. */
    public static final int PUSH_OUT = 2800;

    /** The contract's limit on how fast overlapping bodies part (9.4). */
    public static final long MAX_PUSH_OUT = velocity(3000);

    /** A contact turns rigid where its load would sink it by its thickness over this. */
    public static final int SOFT_DEPTH_DIVISOR = 4;

    /** An overlap that no load explains is left alone up to the thickness over this, so that resting bodies keep still. */
    public static final int SLOP_DIVISOR = 256;

    public static final long MAX_SLOP = position(1);

    /** Each substep moves bodies apart by the rest of such an overlap over this, which is half of it in a tick. */
    public static final int SEPARATION_DIVISOR = 16;

    /** The scalar kernel goes over a contact's points again, up to so many times, after a knock of this size. */
    public static final long KNOCK_CHANGE = velocity(100);

    public static final int KNOCK_PASSES = 8;

    /** A colour with fewer contacts than this is quicker in the scalar kernel than in lanes. */
    public static final int MIN_LANES = 40;

    /**
     * A body on a still face whose velocity has changed by no more than this in a tick is in balance: rolling, gliding or at
     * rest. The slightest slope or pull that the contract can state changes it by more.
     */
    public static final long UNIFORM_TOLERANCE = velocity(1) / 64;

    /** Such a body is solved once in so many ticks, which keeps what is left of its rounding from adding up. */
    public static final int COASTING_TICKS = 16;

    /** A carry of less than this in each substep adds up to less than a read shows. */
    public static final long SLIGHT_CARRY = velocity(1) / 32;

    /** A drag that is too much by this in each substep leaves a body with no more speed than the least that a read shows. */
    public static final long SLIGHT_DRAG = velocity(1) / 8;

    // Stiff islands

    /** The load that judges an island takes up the latest one by this many halvings in each substep, so that a knock does not count. */
    public static final int MEAN_LOAD_BITS = 6;

    /** An island is stiffened if a load sinks a contact by its thickness over this, or by the limit. */
    public static final int SINK_DIVISOR = 64;

    public static final long MAX_SINK = position(16);

    /**
     * A column buckles when the square of the bodies that it carries, times its sink over its thickness, nears 8 (Euler).
     * One contact is held to less, which leaves the column's swaying well damped.
     */
    public static final int COLUMN_STRAIN = 2;

    /** The same measure from a whole island's mean load. Walls stand at 8.6 and buckle at 12. */
    public static final int WALL_STRAIN = 10;

    /** The most loaded contact of whole brickwork bears so many quarters of the mean of its course. */
    public static final int BOND_QUARTERS = 5;

    /** An island with more contacts than this for each one between faces is a heap, and not brickwork. */
    public static final int CONTACTS_PER_FACE = 4;

    /** An island that is stiffened against buckling is made so many times as stiff as it must be. */
    public static final int BUCKLING_SAFETY = 2;

    /** An island softens only if so many times its strains would let it, and more while its loads are still building up. */
    public static final int SOFTENING_MARGIN = 2;

    public static final int RISING_MARGIN = 16;

    /** For each of those three measures, the most contact solves in a substep that an island may be given to meet it. */
    public static final int SINK_BUDGET = 1024;

    public static final int COLUMN_BUDGET = 4096;
    public static final int WALL_BUDGET = 65_536;

    /** A strained island of more bodies than this is a heap, which is too dear to solve exactly. */
    public static final int MOST_HARD_BODIES = 128;

    /** A smaller one is solved exactly past this strain, which is the most that two parts of a substep can meet. */
    public static final int HARD_STRAIN = 4;

    /** That is cheap if its contacts close at most one loop for so many bodies, and so many more. */
    public static final int BODIES_PER_LOOP = 4;

    public static final int SPARE_LOOPS = 4;

    /** A body that is held from behind is solved exactly if one so many times as heavy hits or rams it. */
    public static final int HARD_MASS_RATIO = 8;

    /** A contact is restless if it moves by its thickness over this in a substep. A hard stack may have one, and one more in so many. */
    public static final int RESTLESS_DIVISOR = 128;

    public static final int CONTACTS_PER_RESTLESS = 8;

    /**
     * An island of so many bodies is tumbling, and is not stiffened, if most of the contacts between them are not between faces and move
     * by their body's reach over the divisor in a substep.
     */
    public static final int TUMBLING_BODIES = 5;

    public static final int TUMBLING_DIVISOR = 128;

    /** Only contacts between faces resist tilting by their springs, so only they can buckle. */
    public static final int FACE_POINTS = 3;

    // Turning

    /** A body's rotation and inertia are brought up to date once it has turned by about this angle. */
    public static final long COMMIT_ANGLE = 1L << 28;

    /** A wheel on a hinge may spin this fast, a third of a turn in a substep, so that the hinge can still count its turns. */
    public static final long MAX_WHEEL_SPIN = 4 * Scales.MAX_SPIN;

    /** A wobble this small in a substep is not worth a finer measure. */
    public static final long SLIGHT_WOBBLE = LENGTH_UNIT / 4;

    /** A turn of less than {@link #COMMIT_ANGLE} halved this often leaves the inertia as good as unchanged. */
    public static final int SLIGHT_TURN_BITS = 4;

    public static final int NEGLIGIBLE_TURN_BITS = 10;

    // Continuous collision and impacts

    /** A sweep stops when it is this near, which is below what any read can show. */
    public static final long HIT_GAP = LENGTH_UNIT / 4;

    /** A point this near takes part in an impact. It is a position. */
    public static final long CLOSED_GAP = position(1) / 2;

    /** Turning bodies close in on a hit slowly. After this many advances, a sweep makes its contact where it is. */
    public static final int SWEEP_ADVANCES = 24;

    /** Closing by more than the thickness over this in a substep is an impact, since one pass would leave it wrong enough to see. */
    public static final int IMPACT_DIVISOR = 8;

    /** For large bodies, 12,000 a second is an impact, which keeps all that is calm well inside the lanes' range. */
    public static final long MAX_CALM_SPEED = position(50);

    /** A pair is gentle if its bodies move against each other by no more than its thickness over this in a substep. */
    public static final int GENTLE_DIVISOR = 2;

    /** A pair is in a crowd if its islands have so many bodies, or its bodies so many neighbours. Among fewer, each hit can be seen. */
    public static final int CROWD = 12;

    /** Gentle hits may bend a body's path by its thickness over this before its other pairs are checked again. */
    public static final int UNCHECKED_DIVISOR = 4;

    /** An impact is solved until its changes are this many halvings smaller than the least impact. */
    public static final int SETTLED_BITS = 3;

    /** A bounce is solved to within this, because nothing corrects it afterwards. */
    public static final long BOUNCE_TOLERANCE = velocity(1) / 4;

    /** In a crowd, it is solved to within the speed that it loses over this. */
    public static final int CROWD_BOUNCE_DIVISOR = 32;

    /** With nothing to pull two bodies together, any hit that a read could show bounces. */
    public static final long MIN_BOUNCE_SPEED = velocity(1);

    /** Contact solves for one impact, at most: enough for a hit at 100 to 1 in mass against a wall. */
    public static final int IMPACT_SOLVES = 2048;

    /** A bounce in a crowd gets so many over the part of its speed that it loses. The substeps carry the rest through a heap. */
    public static final int CROWD_BOUNCE_SOLVES = 48;

    /** Solving a hard island counts as so many of those. */
    public static final int SOLVES_PER_ISLAND = 32;

    /** An impact is passed on to at most this many contacts of a body, which bounds the cost of a body that has thousands. */
    public static final int MAX_NEIGHBOURS = 64;

    /** No move takes a contact deeper than its thickness over this, from where it could be pushed out on the wrong side. */
    public static final int MAX_DEPTH_DIVISOR = 2;

    /** A pair's points are found again at most this often in a substep because its bodies turn. */
    public static final int RENEWALS_PER_SUBSTEP = 32;

    /** After this many impacts of one pair in a substep, its bodies stand still for the rest of it. */
    public static final int IMPACTS_PER_PAIR = 48;

    /** Holding a move back counts as so many impacts, since it means that the solver has failed. */
    public static final int IMPACTS_PER_HOLD = 8;

    /** An impact among a few bodies that runs out of solves counts as so many: one of them is being crushed. */
    public static final int IMPACTS_PER_FAILURE = IMPACTS_PER_PAIR;

    /** The work that impacts may take in a substep, and how much more for each awake body. Past it, what hits stands still. */
    public static final long IMPACT_WORK = 400_000;

    public static final long IMPACT_WORK_PER_BODY = 2000;

    private Tuning() {}
}
