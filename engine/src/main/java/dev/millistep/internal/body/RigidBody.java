package dev.millistep.internal.body;

import static dev.millistep.internal.math.Scales.MAX_SPIN;
import static dev.millistep.internal.math.Scales.ONE;
import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Mat3;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.math.Wide;
import dev.millistep.internal.state.Bodies;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A body that takes part in a step. Its velocity is in {@link Velocities}. One shared instance, the <em>still body</em>,
 * stands for everything that is static or asleep.
 *
 * <p>Its path is kept as where it will be at the end of the present substep and the rate at which it is getting there. A
 * <em>time</em> is a fraction of that substep, from 0 to {@link #WHOLE}. Its <em>wobble</em> is the most that turning can
 * have moved its surface: a ball has none, and nor has a rod that only rolls.
 */
public final class RigidBody {
    public static final int TIME_BITS = 20;
    public static final int WHOLE = 1 << TIME_BITS;
    public static final int BYTES = 760;

    // The JVM lays out longs, then ints, in the order of their declarations. What a pair reads of its bodies is
    // declared last
    // among the longs and first among the ints, so that it shares a few cache lines.

    /** What gravity, forces and damping add to its velocity over the whole tick. */
    public long tickKickX;

    public long tickKickY;
    public long tickKickZ;

    /** The least sizes of a scaled spin that might pass the cap, and of a turn that calls for a new {@link #rotation}. */
    long capSpin;

    long commitTurn;

    /** As {@link Inertia#spinAtMost} takes it. */
    long spinFactor;

    /** The cap on its spin about the axis on which it rolls. */
    long rollCap;

    /** The sum of its scaled spins since {@link #rotation} was last brought up to date. */
    public long turnX;

    public long turnY;
    public long turnZ;
    public long turnRateX;
    public long turnRateY;
    public long turnRateZ;

    /** The angles that count towards its wobble, summed over the tick, and that wobble as a length. */
    public long angleRate;

    public long angle;
    public long wobbleRate;
    public long wobble;

    /** Its travel from the start of the tick, as a position, and the rate of that. */
    public long rateX;

    public long rateY;
    public long rateZ;
    public long travelX;
    public long travelY;
    public long travelZ;

    /** The sum of the magnitudes of its kick, over a tick of the default length. */
    public long kickSize;

    /** About the length of what gravity and forces add to its velocity in a substep. */
    public long weight;

    /** Its course, as a length: how far it would travel in the tick if it kept the velocity that it came with. */
    public int courseX;

    public int courseY;
    public int courseZ;

    /** While it is off its course by less than this length, wobble included, neither its bounds nor its pairs need a look. */
    public int slack;

    /** Its place among the awake bodies, and that of its numbers in {@link Velocities}. */
    public int index = NONE;

    public int at;

    /** In contract units, or 0 when nothing can push it. */
    public int mass;

    /** Its mass, whether it is locked and whether it moves, in one number: all that contact rows take from it and that can change. */
    public int build;

    /** Its contacts are solved 2 to this power times in a substep. */
    public int stiffness;

    public int contactCount;

    /** One bit for each colour in which it has a contact. */
    public int colours;

    /** The head of its list of solid pairs. */
    public int firstPair = NONE;

    /** The length that turns an angle into a wobble. A body whose turning changes nothing has 0. */
    public int wobbleArm;

    /** No point of it is farther than this length from its position. */
    public int reach;

    /** The least inner radius of its colliders. */
    public int thickness;

    /** The last round in which its pairs were checked against its path. */
    public int checkedIn;

    /** The pair with the most upward normal that counts as ground, and that normal's y. */
    public int groundPair;

    public int groundHeight;

    /** How far each substep moves it out of overlaps that no load explains, and the most that one of them asks for. */
    public int separationX;

    public int separationY;
    public int separationZ;
    public int mostSeparation;

    /** Rows of the tables of bodies and colliders. */
    public int row = NONE;

    public int firstCollider;

    /** It is dynamic and switched on, or kinematic and moving. */
    public boolean moves;

    /** It is new, has jumped or meets other things than before. */
    public boolean fresh;

    /** It is a ball about its own centre. */
    public boolean round;

    /** A push along a normal can turn it: it moves, and is neither round nor locked. */
    public boolean levered;

    /** It has several colliders. */
    public boolean compound;

    /** It has a pair with a sensor, or with something that moves or may wake. */
    public boolean accompanied;

    /** It is a capsule or cylinder about its own centre, which turning about its axis does not change. */
    boolean axial;

    /** It is axial, and is turned as a symmetric top: it {@link Inertia#isSlender}, or rolls past the usual cap. */
    boolean top;

    /** It is a top that rolls fast. */
    public boolean rolling;

    /** As {@link Inertia#isUneven}. */
    boolean uneven;

    /** It has a joint, and the second if it is dynamic too. */
    boolean anchoring;

    public boolean jointed;

    /** It is solved exactly in this step, and it was in a hard island in the last. */
    public boolean hard;

    public boolean wasHard;

    /** Its island has joints, and bears a stack or a load that would otherwise have stiffened it. */
    public boolean strained;

    /** A hard island's contact has pushed it in this substep. */
    public boolean borne;

    /** Every part of the tick adds exactly the same to its velocity, and nothing to its spin. */
    boolean steady;

    /** Which of its {@link #extras} count: a drag, a change of spin, a fine spin, and principal axes that are not its own. */
    boolean damped;

    boolean torqued;
    boolean hasFineSpin;
    private boolean skewed;

    /** As {@link Bodies#UNIFORM}: for the last step at first, and for this one once it is stored. */
    public boolean uniform;

    /** Its one contact is in balance, so it keeps its velocity without being solved until something disturbs it. */
    public boolean coasting;

    // Its pose.

    /** Where the tick began. */
    public final Vec3 start = new Vec3();

    public final Quat rotation = new Quat();

    /** Of {@link #rotation}. A round body's are kept only for its joints. */
    public final Mat3 axes = new Mat3();

    public final Inertia inertia = new Inertia();

    /** What few bodies need: one that is not a plain primitive, or has a torque or damping. */
    final Extras extras = new Extras();

    /** The half substeps of this tick for which the gyroscopic term has been applied. */
    int gyroscopeTime;

    // Solving.

    /** Its place among the bodies of its stiffness, if that is not 0. */
    public int tierSlot;

    /** Its place among the ends of joints, and that of its hard island. Either may be NONE. */
    public int jointEnd = NONE;

    public int hardIsland = NONE;

    /** Its place among the bodies of the impact that is being solved, or NONE. */
    public int impactSlot = NONE;

    /** An impact has changed its path in this substep. */
    public boolean deflected;

    /** It stands still for the rest of this substep. */
    public boolean stopped;

    // Collision.

    public int firstSensingPair = NONE;

    /** Its pairs are waiting to be checked against a new path. */
    public boolean queued;

    /** About how much its path has changed since they were, as a length. */
    public int unchecked;

    /** The most that any turn can change its bounds by. */
    public int maxWobble;

    /** The travel, as lengths, that its colliders' bounds have room for, and its wobble when that was measured. */
    public int roomLowX;

    public int roomLowY;
    public int roomLowZ;
    public int roomHighX;
    public int roomHighY;
    public int roomHighZ;
    public long wobbleAtFit;

    /** The cap on pairs kept it from some of its own. */
    public boolean incomplete;

    // The end of the step.

    /** The events know what it was touching when the step began. */
    public boolean touchesListed;

    public boolean calm;
    public boolean asleep;

    /** The parts of a body that a substep seldom reads, kept out of its way. */
    static final class Extras {
        /** Of its tick's kick, the part from gravity and forces; the rest is drag. */
        final Vec3 push = new Vec3();

        /** The part of its velocity that damping takes in one substep, as a fraction of ONE. */
        long dragRate;

        /** What torques and damping add to its scaled spin over the tick. */
        final Vec3 spinKick = new Vec3();

        /** The part of its spin that is too fine for a scaled spin. */
        final Vec3 fineSpin = new Vec3();

        /** An axial body's axis, on its own axes. */
        final Vec3 ownAxis = new Vec3();

        /** Turns its principal axes into its own. Unless that is no turn, {@link #principalAxes} follows it. */
        final Quat inertiaAxes = new Quat();

        @Nullable
        Mat3 principalAxes;
    }

    /** Forgets the last step. */
    void reset() {
        travelX = 0;
        travelY = 0;
        travelZ = 0;
        turnX = 0;
        turnY = 0;
        turnZ = 0;
        angle = 0;
        wobble = 0;

        gyroscopeTime = 0;
        contactCount = 0;
        coasting = false;
        accompanied = false;
        colours = 0;
        stopSeparating();
        hard = false;
        strained = false;
        borne = false;
        jointEnd = NONE;
        hardIsland = NONE;
        impactSlot = NONE;
        deflected = false;
        stopped = false;
        firstPair = NONE;
        firstSensingPair = NONE;
        queued = false;
        checkedIn = 0;
        unchecked = 0;
        slack = 0;
        incomplete = false;
        touchesListed = false;
        groundPair = NONE;
        groundHeight = 0;
        calm = false;
        asleep = false;
    }

    /** Reads one number from each cache line that a substep uses. */
    public long touch() {
        return tickKickX + capSpin + turnRateZ + travelZ + separationX + (steady ? 1 : 0);
    }

    public boolean isDynamic() {
        return mass != 0;
    }

    public boolean isStill() {
        return index == NONE;
    }

    /** What a rate covers from a time to the end of the substep. */
    public static long rest(long rate, int time) {
        return time == WHOLE ? 0 : Fixed.mul(rate, WHOLE - time) >> TIME_BITS;
    }

    public Vec3 positionAt(int time, Vec3 out) {
        return out.set(
                start.x + travelX - rest(rateX, time),
                start.y + travelY - rest(rateY, time),
                start.z + travelZ - rest(rateZ, time));
    }

    /** Writes the scaled turn that it has made at a time since {@link #rotation}. */
    public Vec3 turnAt(int time, Vec3 out) {
        return out.set(turnX - rest(turnRateX, time), turnY - rest(turnRateY, time), turnZ - rest(turnRateZ, time));
    }

    public long wobbleAt(int time) {
        return wobble - rest(wobbleRate, time);
    }

    public long angleAt(int time) {
        return angle - rest(angleRate, time);
    }

    /** Writes what gravity and forces add to its velocity in a tick. */
    public Vec3 push(Vec3 out) {
        return damped ? out.set(extras.push) : out.set(tickKickX, tickKickY, tickKickZ);
    }

    void setInertiaAxes(Quat turn) {
        skewed = !turn.isIdentity();
        if (skewed) {
            extras.inertiaAxes.set(turn);
        }
    }

    /** Changes a rotation of the body into that of its principal axes. */
    public Quat toPrincipal(Quat turn) {
        return skewed ? turn.setProduct(turn, extras.inertiaAxes) : turn;
    }

    /** Its principal axes as they point at {@link #rotation}, if its inertia is uneven. */
    public Mat3 principalAxes() {
        return skewed && inertia.isUneven() ? Objects.requireNonNull(extras.principalAxes) : axes;
    }

    /** Call when {@link #rotation} has changed. */
    void followRotation(Quat scratch) {
        if (!round || anchoring) {
            axes.set(rotation);
        }
        if (inertia.isUneven()) {
            if (skewed) {
                Mat3 own = extras.principalAxes == null ? new Mat3() : extras.principalAxes;
                extras.principalAxes = own.set(scratch.setProduct(rotation, extras.inertiaAxes));
            }
            inertia.orient(principalAxes());
        }
    }

    /** No scaled spin of this size stands for more spin than the result. */
    public long spinAtMost(long scaledSize) {
        return Inertia.spinAtMost(scaledSize, spinFactor);
    }

    public void stopSeparating() {
        separationX = 0;
        separationY = 0;
        separationZ = 0;
        mostSeparation = 0;
    }

    /** Whether a scaled spin of this size may be past the contract's cap. */
    public boolean mayPassSpinCap(long scaledSize) {
        return scaledSize > capSpin;
    }

    /** Takes a plain spin, which it changes, and returns its size on a scale where the cap is {@link Scales#MAX_SPIN}. */
    public long againstCap(Vec3 spin, Vec3 scratch) {
        if (rollCap == MAX_SPIN) {
            return spin.length();
        }
        long roll = round ? spin.length() : Math.abs(Wide.flatten(spin, axis(scratch)));
        return Math.max(Fixed.mulDiv(roll, MAX_SPIN, rollCap), round ? 0 : spin.length());
    }

    /** An axial body's axis, as it points at {@link #rotation}. The result may be the scratch, and must not be changed. */
    Vec3 axis(Vec3 scratch) {
        return extras.ownAxis.y == ONE ? axes.y : axes.toWorld(extras.ownAxis, scratch);
    }
}
