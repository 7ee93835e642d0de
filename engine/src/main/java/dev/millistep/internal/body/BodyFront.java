package dev.millistep.internal.body;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.state.Bodies;

/**
 * What a pair reads of a {@link RigidBody}, and the flags that each substep reads. The JVM lays out a superclass's fields first, so
 * these share three cache lines, where they would otherwise be spread over seven.
 */
public abstract class BodyFront {
    /** As {@link Inertia#spinAtMost} takes it. */
    long spinFactor;

    /** The sum of the magnitudes of its kick, over a tick of the default length. */
    public long kickSize;

    /** About the length of what gravity and forces add to its velocity in a substep. */
    public long weight;

    /** The angles that count towards its wobble, summed over the tick. Then that wobble as a length, and its rate. */
    public long angle;

    public long wobble;
    public long wobbleRate;

    /** Its travel from the start of the tick, as a position, and the rate of that. */
    public long rateX;

    public long rateY;
    public long rateZ;
    public long travelX;
    public long travelY;
    public long travelZ;

    /** Its place among the awake bodies, and that of its numbers in {@link Velocities}. */
    public int index = NONE;

    public int at;

    /** Its course, as a length: how far it would travel in the tick if it kept the velocity that it came with. */
    public int courseX;

    public int courseY;
    public int courseZ;

    /** While it is off its course by less than this length, wobble included, neither its bounds nor its pairs need a look. */
    public int slack;

    /** In contract units, or 0 when nothing can push it. */
    public int mass;

    /** Its mass, whether it is locked and whether it moves, in one number: all that contact rows take from it and that can change. */
    public int build;

    /** Its contacts are solved 2 to this power times in a substep. */
    public int stiffness;

    public int contactCount;

    /** How many of its pairs are between two dynamic bodies of one collider each. */
    public int neighbours;

    /** One bit for each colour in which it has a contact. */
    public int colours;

    /** The head of its list of solid pairs. */
    public int firstPair = NONE;

    /** The length that turns an angle into a wobble. A body whose turning changes nothing has 0. */
    public int wobbleArm;

    /** The least inner radius of its colliders. */
    public int thickness;

    /** The last round in which its pairs were checked against its path. */
    public int checkedIn;

    /** The pair with the most upward normal that counts as ground, and that normal's y. */
    public int groundPair;

    public int groundHeight;

    /** Its place among the ends of joints, and that of its hard island. Either may be NONE. */
    public int jointEnd = NONE;

    public int hardIsland = NONE;

    /** It is dynamic and switched on, or kinematic and moving. */
    public boolean moves;

    /** It is a ball about its own centre. */
    public boolean round;

    /** A push along a normal can turn it: it moves, and is neither round nor locked. */
    public boolean levered;

    /** It has several colliders. */
    public boolean compound;

    /** It is a top that rolls fast. */
    public boolean rolling;

    /** It has a joint, and the second if it is dynamic too. */
    boolean anchoring;

    public boolean jointed;

    /** It is solved exactly in this step, and it was in a hard island in the last. */
    public boolean hard;

    public boolean wasHard;

    /** A hard island's contact has pushed it in this substep. */
    public boolean borne;

    /** Every part of the tick adds exactly the same to its velocity, and nothing to its spin. */
    boolean steady;

    /** As {@link Bodies#UNIFORM}: for the last step at first, and for this one once it is stored. */
    public boolean uniform;

    /** Its one contact is in balance, so it keeps its velocity without being solved until something disturbs it. */
    public boolean coasting;

    /** An impact has changed its path in this substep. */
    public boolean deflected;

    /** It stands still for the rest of this substep. */
    public boolean stopped;

    /** It is a capsule or cylinder about its own centre, which turning about its axis does not change. */
    boolean axial;

    /** As {@link Inertia#isUneven}. */
    boolean uneven;

    BodyFront() {}

    /** Reads one number from each of those cache lines. */
    public final long touchFront() {
        return index + rateY + courseX + (uneven ? 1 : 0);
    }
}
