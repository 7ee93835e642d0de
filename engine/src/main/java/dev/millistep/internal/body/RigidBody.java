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
public final class RigidBody extends BodyFront {
    public static final int TIME_BITS = 20;
    public static final int WHOLE = 1 << TIME_BITS;
    public static final int BYTES = 760;

    /** The least sizes of a scaled spin that might pass the cap, and of a turn that calls for a new {@link #rotation}. */
    long capSpin;

    long commitTurn;

    /** The cap on its spin about the axis on which it rolls. */
    long rollCap;

    /** The sum of its scaled spins since {@link #rotation} was last brought up to date. */
    public long turnX;

    public long turnY;
    public long turnZ;
    public long turnRateX;
    public long turnRateY;
    public long turnRateZ;

    /** The rate of {@link #angle}. */
    public long angleRate;

    /** How far each substep moves it out of overlaps that no load explains, and the most that one of them asks for. */
    public int separationX;

    public int separationY;
    public int separationZ;
    public int mostSeparation;

    /** No point of it is farther than this length from its position. */
    public int reach;

    /** Rows of the tables of bodies and colliders. */
    public int row = NONE;

    public int firstCollider;

    /** It is new, has jumped or meets other things than before. */
    public boolean fresh;

    /** It is axial, and is turned as a symmetric top: it {@link Inertia#isSlender}, or rolls past the usual cap. */
    boolean top;

    /** Its island has joints, and bears a stack or a load that would otherwise have stiffened it. */
    public boolean strained;

    /** Which of its {@link #extras} count: a drag, a change of spin, a fine spin, and principal axes that are not its own. */
    boolean damped;

    boolean torqued;
    boolean hasFineSpin;
    private boolean skewed;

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

    /** Its place among the bodies of the impact that is being solved, or NONE. */
    public int impactSlot = NONE;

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

    /** What gravity, forces and damping add to its velocity over the whole tick. */
    public long tickKickX;

    public long tickKickY;
    public long tickKickZ;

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
        neighbours = 0;
        coasting = false;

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
        return touchFront() + capSpin + turnRateZ + separationZ;
    }

    public boolean isDynamic() {
        return mass != 0;
    }

    /** Whether it moves, and nothing can push it. */
    public boolean isDriven() {
        return moves && !isDynamic();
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
