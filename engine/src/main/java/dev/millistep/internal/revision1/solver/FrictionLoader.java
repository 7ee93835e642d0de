package dev.millistep.internal.revision1.solver;

import static dev.millistep.internal.math.Fixed.mul;
import static dev.millistep.internal.math.Fixed.narrow;
import static dev.millistep.internal.math.Fixed.saturate;
import static dev.millistep.internal.math.Scales.SHARE_BITS;
import static dev.millistep.internal.math.Scales.SPIN_BITS;
import static dev.millistep.internal.math.Scales.WHOLE_SHARE;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.Revision1Pairs;
import dev.millistep.internal.state.State;

/** Builds a contact's {@link Friction} once its points are loaded, and stores what it comes to. */
final class FrictionLoader {
    /** Points this much higher than the lowest have no say in where friction acts, unless they carry a load. */
    private static final long FRICTION_HEIGHT = Tuning.NEAR_GAP;

    private static final long MAX_CARRY_STEP = 1L << 27;

    private final Revision1Pairs pairs;
    private final Colliders colliders;
    private final Globals globals;
    private final Arms arms;
    private final RowBuilder first = new RowBuilder();
    private final RowBuilder second = new RowBuilder();
    private final Vec3 middle = new Vec3();
    private final Vec3 slide = new Vec3();
    private final Vec3 scratch = new Vec3();

    FrictionLoader(State state, Arms arms) {
        pairs = state.revision1Pairs;
        colliders = state.colliders;
        globals = state.globals;
        this.arms = arms;
    }

    void load(Contact c, int colliderA, int colliderB) {
        Friction f = c.friction;
        long coefficient = coefficient(colliderA, colliderB);
        c.carried = false;
        f.twistGrip = 0;
        if (coefficient == 0) {
            f.grip = 0;
            f.forget();
            return;
        }
        boolean planar = globals.is(Globals.PLANAR);
        boolean single = c.first == null || c.first.next == null;
        f.againstMover = c.b.reach != 0;
        chooseDirections(c, planar);
        loadSliding(c, single ? arms.ofA[0] : findMiddle(c), coefficient);
        loadCarry(c);
        if (!planar && !single) {
            loadTwist(c, coefficient);
        }
    }

    /** In two-thousandths, so that an average is exact. */
    private long coefficient(int colliderA, int colliderB) {
        long ofA = colliders.get(colliderA, Colliders.FRICTION);
        long ofB = colliders.get(colliderB, Colliders.FRICTION);
        boolean lower =
                colliders.is(colliderA, Colliders.LOWER_FRICTION) || colliders.is(colliderB, Colliders.LOWER_FRICTION);
        return lower ? 2 * Math.min(ofA, ofB) : ofA + ofB;
    }

    /** In space, the basis of Duff and others, "Building an Orthonormal Basis, Revisited", which needs no root. */
    private static void chooseDirections(Contact c, boolean planar) {
        Friction f = c.friction;
        if (planar) {
            f.setDirections(-c.ny, c.nx, 0, 0, 0, 0);
            return;
        }
        long inverse = (WHOLE_SHARE * WHOLE_SHARE) / (WHOLE_SHARE + Math.abs(c.ny));
        long x = Shares.of(c.nx, inverse);
        long across = -Shares.of(x, c.nz);
        f.setDirections(
                WHOLE_SHARE - Shares.of(x, c.nx),
                -Fixed.withSignOf(c.ny, c.nx),
                across,
                across,
                -Fixed.withSignOf(c.ny, c.nz),
                WHOLE_SHARE - Shares.of(Shares.of(c.nz, inverse), c.nz));
    }

    private void loadSliding(Contact c, Vec3 armA, long coefficient) {
        Friction f = c.friction;
        Vec3 armB = f.againstMover ? arms.ofB(armA, c.b) : armA;
        first.aim(c, true, armA, f.againstMover, armB, f.ux, f.uy, f.uz);
        second.aim(c, true, armA, f.againstMover, armB, f.vx, f.vy, f.vz);
        long inverseShare = WHOLE_SHARE
                + Fixed.max(0, Fixed.max(first.effectOn(first, c), second.effectOn(second, c)))
                + Math.abs(first.effectOn(second, c));
        f.linearShare = RowBuilder.linearShare(inverseShare);
        f.shareB = (int) Shares.of(f.linearShare, c.shareB);
        f.shareA = f.linearShare - f.shareB;
        f.grip = grip(coefficient, inverseShare);
        first.fill(f.u, c, f.linearShare);
        second.fill(f.v, c, f.linearShare);
        Vec3 load = pairs.getInts(c.pair, Revision1Pairs.FRICTION, scratch);
        f.u.impulse = RowBuilder.impulseFor(f.alongU(load), inverseShare);
        f.v.impulse = RowBuilder.impulseFor(f.alongV(load), inverseShare);
    }

    private static long grip(long coefficient, long inverseShare) {
        return mul(coefficient, inverseShare >> (SHARE_BITS - Friction.GRIP_BITS)) / 2000;
    }

    private Vec3 findMiddle(Contact c) {
        long lowest = Integer.MAX_VALUE;
        for (int i = 0; i < pairs.get(c.pair, Revision1Pairs.POINT_COUNT); i++) {
            lowest = Fixed.min(lowest, pairs.get(c.pair, Revision1Pairs.POINT_GAPS + i));
        }
        long height = Fixed.min(FRICTION_HEIGHT, c.thickness / 8);
        long weights = 0;
        long x = 0;
        long y = 0;
        long z = 0;
        int i = 0;
        for (Point p = c.first; p != null; p = p.next, i++) {
            long above = pairs.get(c.pair, Revision1Pairs.POINT_GAPS + i) - lowest;
            long weight = p.impulse != 0 ? height : Fixed.max(0, height - above);
            weights += weight;
            x += arms.ofA[i].x * weight;
            y += arms.ofA[i].y * weight;
            z += arms.ofA[i].z * weight;
        }
        return middle.set(x / weights, y / weights, z / weights);
    }

    private void loadCarry(Contact c) {
        Friction f = c.friction;
        Mover a = c.a;
        Mover b = c.b;
        f.carryU = 0;
        f.carryV = 0;
        if (!f.againstMover || (b.isDynamic() && b.reach < 2 * a.reach)) {
            return;
        }
        slide.set(a.vx - b.vx, a.vy - b.vy, a.vz - b.vz).scaleByPowerOfTwo(-4);
        scratch.setCross(b.spin(scratch), slide, SPIN_BITS - 4).limitLength(MAX_CARRY_STEP);
        f.carryStepU = narrow(f.alongU(scratch));
        f.carryStepV = narrow(f.alongV(scratch));
        c.carried = (f.carryStepU | f.carryStepV) != 0;
        f.carryU = -f.carryStepU / 2;
        f.carryV = -f.carryStepV / 2;
    }

    /** The twist's lever is no shorter than any point is far from the middle. */
    private void loadTwist(Contact c, long coefficient) {
        long lever = c.thickness;
        int i = 0;
        for (Point p = c.first; p != null; p = p.next, i++) {
            p.twistShare = narrow(scratch.setDifference(arms.ofA[i], middle).length());
            lever = Fixed.max(lever, p.twistShare);
        }
        long inverse = (1L << 58) / lever;
        for (Point p = c.first; p != null; p = p.next) {
            p.twistShare = (int) (mul(p.twistShare, inverse) >> (58 - SHARE_BITS));
        }
        Friction f = c.friction;
        first.aimTwist(c, lever, f.againstMover);
        long inverseShare = Fixed.max(WHOLE_SHARE, first.effectOn(first, c));
        f.twistShare = RowBuilder.linearShare(inverseShare);
        f.twistGrip = grip(coefficient, inverseShare);
        first.fill(f.twist, c, f.twistShare);
        f.twist.impulse = RowBuilder.impulseFor(pairs.get(c.pair, Revision1Pairs.TWIST), inverseShare);
    }

    void store(Contact c) {
        Friction f = c.friction;
        long alongU = saturate(Shares.ofWide(f.u.impulse, f.linearShare));
        long alongV = saturate(Shares.ofWide(f.v.impulse, f.linearShare));
        pairs.set(c.pair, Revision1Pairs.FRICTION, saturate(Shares.along(alongU, alongV, 0, f.ux, f.vx, 0)));
        pairs.set(c.pair, Revision1Pairs.FRICTION + 1, saturate(Shares.along(alongU, alongV, 0, f.uy, f.vy, 0)));
        pairs.set(c.pair, Revision1Pairs.FRICTION + 2, saturate(Shares.along(alongU, alongV, 0, f.uz, f.vz, 0)));
        pairs.set(
                c.pair,
                Revision1Pairs.TWIST,
                f.twistGrip == 0 ? 0 : saturate(Shares.ofWide(f.twist.impulse, f.twistShare)));
    }
}
