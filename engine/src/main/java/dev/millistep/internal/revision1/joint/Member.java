package dev.millistep.internal.revision1.joint;

import static dev.millistep.internal.math.Fixed.clamp;
import static dev.millistep.internal.math.Fixed.mul;

import dev.millistep.internal.joint.Stance;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Mat3;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.math.Wide;
import dev.millistep.internal.sparse.Cholesky;
import dev.millistep.internal.sparse.Node;
import dev.millistep.internal.state.Bodies;

/**
 * A body as one island of joints sees it. The island's equations measure its motion in units of equal energy: velocity
 * times the root of its mass, and spin about each principal axis times the root of that inertia. Every body's mass matrix
 * is then the identity, whatever its size.
 */
final class Member {
    static final int BYTES = 2000;

    /** The bits of fraction in {@link #inverseRootMass}. */
    private static final int INVERSE_BITS = 45;

    /** An inverse radius is 2^this over the radius as a position. */
    private static final int RADIUS_BITS = 78;

    /** No legal body's radius of gyration is smaller. */
    private static final long MIN_GYRATION = 1 << 11;

    /** The bits of fraction in the root of a row's weight over a body's mass. */
    private static final int FACTOR_BITS = 38;

    /** A row's entries stay under 2^16 over the root of the body's joints, so 16 rows a joint fit {@link Cholesky}. */
    private static final int ENTRY_LIMIT_BITS = 16;

    /** Far past any speed, and small enough for a vector's length to be taken. */
    private static final long CHANGE_LIMIT = 1L << 59;

    final Node node = new Node();
    final Stance now = new Stance();
    final Stance ahead = new Stance();

    /** The mover's, or what the solution in hand would make them. */
    final Vec3 velocity = new Vec3();

    final Vec3 spin = new Vec3();

    JointBody mover;

    /** Its island's place among this step's. */
    int island;

    int jointCount;

    /** How many times over the cap the solution in hand would have spun it, if that is by more than a quarter. */
    long overspin;

    private final Quat inertiaAxes = new Quat();
    private final Vec3 inverseRadii = new Vec3();

    /** The principal axes as they point now, each over its radius of gyration. */
    private final Mat3 turnAxes = new Mat3();

    private final Quat principal = new Quat();
    private long inverseRootMass;
    private long rootWeightLimit;
    private int shifts;
    private int turns;

    Member(JointBody first) {
        mover = first;
    }

    void open(JointBody newMover, Bodies bodies, boolean planar) {
        mover = newMover;
        jointCount = 0;
        overspin = 0;
        shifts = planar ? 2 : 3;
        turns = !isDynamic() || bodies.is(mover.row, Bodies.LOCKED) ? 0 : planar ? 1 : 3;
        if (turns > 0) {
            bodies.getRotation(mover.row, Bodies.INERTIA_AXES, inertiaAxes);
            Vec3 radii = bodies.getInts(mover.row, Bodies.GYRATION, inverseRadii);
            inverseRadii.set(inverseRadius(radii.x), inverseRadius(radii.y), inverseRadius(radii.z));
        }
        takePose();
    }

    private static long inverseRadius(long length) {
        return Wide.quotient(1, Math.max(length, MIN_GYRATION), RADIUS_BITS - Scales.LENGTH_SHIFT);
    }

    /** Call on a dynamic member once its joints have been counted. */
    void weigh() {
        long rootMass = Wide.root(mover.mass);
        inverseRootMass = Wide.quotient(1, rootMass, INVERSE_BITS + Wide.ROOT_BITS);
        rootWeightLimit = Wide.quotient(rootMass, Wide.root(jointCount), ENTRY_LIMIT_BITS + Wide.ROOT_BITS);
    }

    boolean isDynamic() {
        return mover.isDynamic();
    }

    /** Catches up with the mover, and returns whether it had moved. */
    boolean follow() {
        takeVelocity();
        boolean moved = !now.isAt(mover.position, mover.rotation);
        if (moved) {
            takePose();
        }
        return moved;
    }

    private void takePose() {
        now.set(mover.position, mover.rotation);
        if (turns == 1) {
            turnAxes.x.set(0, 0, inverseRadii.z);
        } else if (turns == 3) {
            if (inertiaAxes.isIdentity()) {
                turnAxes.set(now.axes);
            } else {
                turnAxes.set(principal.setProduct(now.rotation, inertiaAxes));
            }
            turnAxes.x.scale(inverseRadii.x, Scales.UNIT_BITS);
            turnAxes.y.scale(inverseRadii.y, Scales.UNIT_BITS);
            turnAxes.z.scale(inverseRadii.z, Scales.UNIT_BITS);
        }
    }

    void takeVelocity() {
        mover.velocity(velocity);
        mover.spin(spin);
    }

    void giveVelocity() {
        mover.setVelocity(velocity);
        mover.setSpin(spin);
    }

    void lookAhead() {
        ahead.advance(now, velocity, spin);
    }

    /**
     * Writes this body's part of a row, as fractions of {@link Scales#ONE}: the direction, and then the lever over each
     * radius of gyration. Returns the largest, which is 0 if the row cannot move it.
     */
    long describe(int sign, Vec3 direction, Vec3 lever, long[] out) {
        if (!isDynamic()) {
            return 0;
        }
        boolean planar = shifts == 2;
        boolean turned = turns > 0 && !lever.isZero();
        long first = turned ? overRadius(lever, turnAxes.x) : 0;
        out[0] = sign * direction.x;
        out[1] = sign * direction.y;
        out[2] = planar ? first : sign * direction.z;
        out[3] = planar ? 0 : first;
        out[4] = planar || !turned ? 0 : overRadius(lever, turnAxes.y);
        out[5] = planar || !turned ? 0 : overRadius(lever, turnAxes.z);
        return Math.max(largest(out[0], out[1], out[2]), largest(out[3], out[4], out[5]));
    }

    private static long largest(long x, long y, long z) {
        return Math.max(Math.abs(x), Math.max(Math.abs(y), Math.abs(z)));
    }

    private static long overRadius(Vec3 lever, Vec3 turnAxis) {
        long up = 1L << (Long.SIZE + Scales.UNIT_BITS - RADIUS_BITS);
        return Math.multiplyHigh(mul(lever.x, up), turnAxis.x)
                + Math.multiplyHigh(mul(lever.y, up), turnAxis.y)
                + Math.multiplyHigh(mul(lever.z, up), turnAxis.z);
    }

    /** Lowers the root of a row's weight, if its largest fraction would otherwise give too large an entry. */
    long limit(long rootWeight, long largest) {
        if (largest == 0
                || Wide.bits(rootWeight) + Wide.bits(largest) - Scales.UNIT_BITS < Wide.bits(rootWeightLimit)) {
            return rootWeight;
        }
        return Math.min(rootWeight, Wide.quotient(rootWeightLimit, largest, Scales.UNIT_BITS));
    }

    /** Turns what {@link #describe} wrote into entries of the equations. */
    void toEntries(long[] fractions, long rootWeight) {
        long factor = Wide.product(rootWeight, inverseRootMass, Wide.ROOT_BITS + INVERSE_BITS - FACTOR_BITS);
        for (int i = 0; i < Node.SIZE; i++) {
            if (fractions[i] != 0) {
                fractions[i] = Fixed.mulShift(fractions[i], factor, Scales.UNIT_BITS + FACTOR_BITS - Node.ENTRY_BITS);
            }
        }
    }

    /** The largest ratio of a lever that an arm can give to the radius that resists it, as a fraction. */
    long leverage(Vec3 unit, long armLength, Vec3 scratch) {
        long largest = 0;
        for (int i = 0; i < turns; i++) {
            // Dropping bits brings the axis within the range of a cross product.
            int down = 8;
            scratch.set(turnAxes.axis(i)).scaleByPowerOfTwo(-down);
            long across = Wide.cross(scratch, unit, scratch).length();
            largest = Math.max(largest, Wide.product(across, armLength, RADIUS_BITS - down - Scales.UNIT_BITS));
        }
        return largest;
    }

    /** Sets the velocity and spin to the mover's plus the node's solution, which is scaled by 2^exponent. */
    void takeSolution(int exponent) {
        long[] change = node.values;
        int down = INVERSE_BITS + exponent;
        velocity.set(
                mover.vx + unscaled(change[0], down),
                mover.vy + unscaled(change[1], down),
                mover.vz + (shifts == 3 ? unscaled(change[2], down) : 0));
        velocity.limitLength(Scales.MAX_SPEED);
        spin.clear();
        for (int i = 0; i < turns; i++) {
            Vec3 axis = turnAxes.axis(i);
            spin.x += Math.multiplyHigh(axis.x, change[shifts + i]);
            spin.y += Math.multiplyHigh(axis.y, change[shifts + i]);
            spin.z += Math.multiplyHigh(axis.z, change[shifts + i]);
        }
        down += RADIUS_BITS - Long.SIZE - Scales.SPIN_BITS;
        spin.set(
                mover.wx + unscaled(spin.x, down),
                mover.wy + unscaled(spin.y, down),
                mover.wz + unscaled(spin.z, down));
        long tolerated = Scales.MAX_SPIN + Scales.MAX_SPIN / 4;
        overspin = spin.lengthBound() > tolerated ? spin.length() / tolerated : 0;
        spin.limitLength(Scales.MAX_SPIN);
    }

    private long unscaled(long change, int down) {
        return clamp(Wide.product(change, inverseRootMass, down), CHANGE_LIMIT);
    }
}
