package dev.millistep.internal.revision1.step;

import static dev.millistep.internal.math.Scales.LENGTH_SHIFT;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.revision1.solver.Mover;
import dev.millistep.internal.revision1.solver.Tuning;
import dev.millistep.internal.state.Table;

/** A body that takes part in a step. One shared instance with no reach stands for everything that is still. */
final class Body extends Mover {
    /** The planned move, as a length. */
    int stepX;

    int stepY;
    int stepZ;

    /** The most that turning has moved its surface in this step, and will in the planned move. Both are lengths. */
    long wobble;

    long nextWobble;

    /** Its course: the move that it would make in each substep if it kept the velocity that it came with. */
    int courseX;

    int courseY;
    int courseZ;

    /** While it is off its course by less than this, wobble included, neither its bounds nor its links need a look. */
    long slack;

    /** The last round of sweeping in which its move passed its slack. */
    int restlessIn;

    /** An index among the step's links, and a row of the table of colliders. */
    int firstLink = Table.NONE;

    int firstCollider;

    /** The link with the most upward normal that counts as ground, and that normal's y. */
    int groundLink;

    long groundHeight;

    /** It is dynamic and switched on, or kinematic and moving. */
    boolean moves;

    boolean fresh;
    boolean boundsChanged;
    boolean tumbles;
    boolean calm;

    /** Every substep adds the same velocity, and whether any adds spin. */
    boolean steadyKick;

    boolean spinIsKicked;
    boolean asleep;

    /** The cap on pairs kept it from some of its own. */
    boolean incomplete;

    /** {@link Hits} knows what it was touching when the step began. */
    boolean touchesListed;

    /** It is a capsule or cylinder about its own centre, which turning about {@link #axis} does not change. */
    boolean axial;

    /** The length that turns a spin into a wobble, and the most that any turn can change its bounds by. */
    long wobbleArm;

    long maxWobble;

    /** On its own axes. */
    final Vec3 axis = new Vec3();

    /** Where the step began, as a length. */
    final Vec3 start = new Vec3();

    /** What the whole tick adds to its velocity and spin, and how much of the first is from gravity and forces. */
    final Vec3 tickKick = new Vec3();

    final Vec3 tickSpinKick = new Vec3();
    final Vec3 tickPush = new Vec3();

    /** The part of its velocity that damping takes in one substep, as a fraction of ONE. */
    long dragRate;

    /** The travel that its colliders' bounds have room for, and its wobble when that was measured. */
    final Vec3 roomLow = new Vec3();

    final Vec3 roomHigh = new Vec3();
    long wobbleAtFit;

    final Quat inertiaAxes = new Quat();
    final Gyroscope gyroscope = new Gyroscope();

    void reset(int newRow, int newIndex) {
        row = newRow;
        index = newIndex;
        firstLink = Table.NONE;
        restlessIn = 0;
        groundLink = Table.NONE;
        groundHeight = Tuning.GROUND_NORMAL_Y - 1;
        wobble = 0;
        nextWobble = 0;
        wobbleAtFit = 0;
        slack = 0;
        calm = false;
        asleep = false;
        incomplete = false;
        touchesListed = false;
        boundsChanged = false;
    }

    /** Call once the velocity and spin are loaded. */
    void begin() {
        resetSolverState();
        steadyKick = dragRate == 0 && (tickKick.x | tickKick.y | tickKick.z) % Scales.SUBSTEPS == 0;
        if (steadyKick) {
            kick.set(tickKick).scaleByPowerOfTwo(-Scales.SUBSTEP_BITS);
        }
        spinIsKicked = !tickSpinKick.isZero();
        measureMove();
        courseX = stepX;
        courseY = stepY;
        courseZ = stepZ;
    }

    void measureMove() {
        stepX = (int) (moveX >> LENGTH_SHIFT);
        stepY = (int) (moveY >> LENGTH_SHIFT);
        stepZ = (int) (moveZ >> LENGTH_SHIFT);
    }

    /** The part of its spin that changes its shape's pose. */
    long nextTurn() {
        return nextWobble == 0 ? 0 : (nextWobble << (Scales.SPIN_BITS - 2)) / wobbleArm * 4;
    }

    boolean isStill() {
        return reach == 0;
    }

    /** The velocity of the body at a point of the world, given as a length. */
    Vec3 velocityAt(Vec3 point, Vec3 out) {
        if (isStill()) {
            return out.clear();
        }
        out.set(point.x - start.x - travelX, point.y - start.y - travelY, point.z - start.z - travelZ);
        out.limitLength(Integer.MAX_VALUE);
        return out.set(
                        vx + Fixed.shift(Fixed.difference(wy, out.z, wz, out.y), Scales.SPIN_ARM_SHIFT),
                        vy + Fixed.shift(Fixed.difference(wz, out.x, wx, out.z), Scales.SPIN_ARM_SHIFT),
                        vz + Fixed.shift(Fixed.difference(wx, out.y, wy, out.x), Scales.SPIN_ARM_SHIFT))
                .limitLength(2 * Scales.MAX_SPEED);
    }

    /** Sets its slack to what its bounds allow, for its links to lower. */
    void startSlack() {
        slack = Fixed.min(
                spare(roomLow.x, roomHigh.x, courseX),
                Fixed.min(spare(roomLow.y, roomHigh.y, courseY), spare(roomLow.z, roomHigh.z, courseZ)));
    }

    private static long spare(long low, long high, long course) {
        long end = course * Scales.SUBSTEPS;
        return Fixed.min(Fixed.min(0, end) - low, high - Fixed.max(0, end));
    }

    /** Whether the planned move keeps every collider inside its bounds. */
    boolean hasRoom() {
        long swell = Fixed.min(maxWobble, wobble + nextWobble - wobbleAtFit);
        long x = (long) travelX + stepX;
        long y = (long) travelY + stepY;
        long z = (long) travelZ + stepZ;
        return x - swell >= roomLow.x
                && y - swell >= roomLow.y
                && z - swell >= roomLow.z
                && x + swell <= roomHigh.x
                && y + swell <= roomHigh.y
                && z + swell <= roomHigh.z;
    }

    /** Once it has, it does for the rest of the step, since its links may have been given nearer planes. */
    boolean exceedsSlack(int substep) {
        long x = (long) travelX + stepX - (long) courseX * (substep + 1);
        long y = (long) travelY + stepY - (long) courseY * (substep + 1);
        long z = (long) travelZ + stepZ - (long) courseZ * (substep + 1);
        if (slack > 0 && Math.abs(x) + Math.abs(y) + Math.abs(z) + wobble + nextWobble < slack) {
            return false;
        }
        slack = 0;
        return true;
    }
}
