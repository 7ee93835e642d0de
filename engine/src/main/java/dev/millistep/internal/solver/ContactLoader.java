package dev.millistep.internal.solver;

import static dev.millistep.internal.body.Velocities.SPIN;
import static dev.millistep.internal.math.Scales.MAX_SPEED;
import static dev.millistep.internal.math.Scales.MAX_SPIN;
import static dev.millistep.internal.math.Scales.SPIN_BITS;
import static dev.millistep.internal.math.Scales.SUBSTEPS;
import static dev.millistep.internal.math.Scales.lengthToPosition;
import static dev.millistep.internal.solver.ContactConstraint.FRICTION;
import static dev.millistep.internal.solver.ContactConstraint.GAPS;
import static dev.millistep.internal.solver.ContactConstraint.TWIST;
import static dev.millistep.internal.solver.ContactRows.TANGENT_1;
import static dev.millistep.internal.solver.ContactRows.TANGENT_2;
import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.body.Velocities;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.pose.Belts;
import dev.millistep.internal.state.Manifolds;
import dev.millistep.internal.state.Pairs;
import dev.millistep.internal.state.State;

/** Makes a contact ready for a step from its manifold, and stores what it comes to. One thread uses a loader at a time. */
public final class ContactLoader {
    /** Past any gap that a contact's points have, and small enough to multiply. */
    private static final long MAX_GAP = 1L << 40;

    private static final long MAX_CARRY_STEP = 1L << 26;

    private static final long NEVER = Long.MAX_VALUE / 2;

    /** The gaps and impulses of a contact on their way to or from a lane, which spares a visit to its own. */
    final long[] passing = new long[GAPS + Manifolds.MAX_POINTS];

    private final Manifolds manifolds;
    private final Pairs pairs;
    private final Belts belts;
    private final Velocities velocities;
    private final ContactCache cache;
    private final RowBuilder builder;
    private final Vec3 spin = new Vec3();
    private final Vec3 slide = new Vec3();

    public ContactLoader(State state, Velocities velocities, ContactCache cache) {
        manifolds = state.manifolds;
        pairs = state.pairs;
        belts = new Belts(state);
        this.velocities = velocities;
        this.cache = cache;
        builder = new RowBuilder(state);
    }

    /** Brings an attached contact's rows up to date. */
    public void buildRows(ContactConstraint c) {
        if (c.epoch != cache.epoch || c.buildA != c.a.build || c.buildB != c.b.build) {
            builder.build(c);
            c.epoch = cache.epoch;
            c.buildA = c.a.build;
            c.buildB = c.b.build;
        }
    }

    /** Takes an attached contact. */
    public void load(ContactConstraint c) {
        load(c, c.values);
    }

    /** Writes its gaps and impulses to an array, and returns whether it fits a lane. */
    boolean load(ContactConstraint c, long[] into) {
        buildRows(c);
        c.atA = c.a.at;
        c.atB = c.b.at;
        c.stiffness = c.a.stiffness;
        c.batch = NONE;
        c.held = false;
        c.hit = false;
        c.pushed = false;
        c.struck = false;
        c.impactSlot = NONE;
        boolean fits = loadPoints(c, into);
        fits &= loadSpeeds(c, into);
        if (!c.rowsFitLanes) {
            loadSurface(c);
        }
        return fits && c.rowsFitLanes;
    }

    private void loadSurface(ContactConstraint c) {
        if (c.rolling != null) {
            c.rolling.load(manifolds, c);
        }
        if (c.conveys) {
            int pair = manifolds.get(c.manifold, Manifolds.PAIR);
            belts.velocity(pairs.get(pair, Pairs.B), slide).subtract(belts.velocity(pairs.get(pair, Pairs.A), spin));
            c.carry1 += (int) alongTangent(c, TANGENT_1, slide);
            c.carry2 += (int) alongTangent(c, TANGENT_2, slide);
        }
    }

    private boolean loadPoints(ContactConstraint c, long[] values) {
        int manifold = c.manifold;
        long heaviest = 0;
        long least = MAX_GAP;
        long gapBits = 0;
        for (int i = 0; i < Manifolds.MAX_POINTS; i++) {
            values[i] = 0;
        }
        for (int i = 0; i < c.pointCount; i++) {
            long gap = Fixed.clamp(manifolds.gap(manifold, i), MAX_GAP) << c.stiffness;
            values[i] = Math.min(manifolds.get(manifold, Manifolds.IMPULSES + i) >> c.stiffness, c.impulseLimit);
            values[GAPS + i] = gap;
            heaviest = Fixed.max(heaviest, values[i]);
            least = Fixed.min(least, gap);
            gapBits |= Math.abs(gap);
        }
        long grip = c.grips ? c.impulseLimit : 0;
        values[FRICTION] = Fixed.clamp(manifolds.get(manifold, Manifolds.FRICTION) >> c.stiffness, grip);
        values[FRICTION + 1] = Fixed.clamp(manifolds.get(manifold, Manifolds.FRICTION + 1) >> c.stiffness, grip);
        values[TWIST] = c.pointCount == 1
                ? 0
                : Fixed.clamp(manifolds.get(manifold, Manifolds.FRICTION + 2) >> c.stiffness, grip);
        long rubbing = Math.abs(values[FRICTION]) | Math.abs(values[FRICTION + 1]) | Math.abs(values[TWIST]);
        loadSpring(c, heaviest, -least);
        return gapBits < Lanes.MAX_GAP && (heaviest | rubbing) < Lanes.MAX_IMPULSE / 2;
    }

    /**
     * An overlap is a damped spring as far as its load explains it. The rest is undone by moving the bodies apart without any
     * velocity, so that bodies made inside each other keep no speed from it (contract 9.4).
     */
    private static void loadSpring(ContactConstraint c, long impulse, long depth) {
        long thickness = lengthToPosition(c.thickness) << c.stiffness;
        long give = (ContactRows.times(impulse, c.response) * Tuning.SOFTNESS) >> Tuning.RATE_BITS;
        long mostGive = Math.min(
                Tuning.MAX_PUSH_OUT, (thickness / Tuning.SOFT_DEPTH_DIVISOR * Tuning.PUSH_OUT) >> Tuning.RATE_BITS);
        c.softness = give <= mostGive ? Tuning.SOFTNESS : (int) (Tuning.SOFTNESS * mostGive / give);
        c.pushOutLimit = (int) Math.min(2 * give, mostGive);
        long explained = ((long) c.pushOutLimit << Tuning.RATE_BITS) / Tuning.PUSH_OUT;
        long excess = ((depth - explained) >> c.stiffness)
                - Math.min(Tuning.MAX_SLOP, lengthToPosition(c.thickness) / Tuning.SLOP_DIVISOR);
        c.separation = (int) Fixed.clamp(excess / Tuning.SEPARATION_DIVISOR, 0, Tuning.MAX_PUSH_OUT - c.pushOutLimit);
    }

    /** Sets all that depends on how its bodies move, and returns whether that fits a lane. */
    private boolean loadSpeeds(ContactConstraint c, long[] values) {
        RigidBody a = c.a;
        RigidBody b = c.b;
        long kicks = a.kickSize + b.kickSize;
        long calm = Math.min(Tuning.MAX_CALM_SPEED, lengthToPosition(c.thickness) / Tuning.IMPACT_DIVISOR);
        c.impactSpeed = Math.max(calm, kicks / SUBSTEPS * 2);
        c.bounceSpeed = c.restitution == 0 ? NEVER : slowestBounce(c);

        long[] motion = velocities.motion;
        long relative = Math.abs(motion[a.at] - motion[b.at])
                + Math.abs(motion[a.at + 1] - motion[b.at + 1])
                + Math.abs(motion[a.at + 2] - motion[b.at + 2]);
        long spinOfB = velocities.size(b.at + SPIN);
        boolean carries = loadCarry(c, relative, spinOfB);
        long most = relative + 3 * (velocities.size(a.at + SPIN) + spinOfB);
        // The speed at which a gap stays in range for the tick, less what the tick may add to it.
        long range = (velocities.rate.perSubstep(2 * Lanes.MAX_GAP) >> c.stiffness) - kicks;
        if (carries || most + kicks >= Lanes.MAX_SPEED || range <= kicks / 4) {
            return false;
        }
        return most <= Math.min(range, Math.min(c.impactSpeed, c.bounceSpeed)) || areCalm(c, values, range);
    }

    /** Whether every point is within the lanes' range of speed, and none is about to hit fast. */
    private boolean areCalm(ContactConstraint c, long[] values, long range) {
        for (int i = 0; i < c.pointCount; i++) {
            long speed = c.speed(velocities.motion, i);
            if (Math.abs(speed) >= range
                    || (-speed > c.fastSpeedUnder(values[i])
                            && (-speed * velocities.rate.substeps) << c.stiffness >= values[GAPS + i])) {
                return false;
            }
        }
        return true;
    }

    /** Twice what gravity and forces add to the closing speed in a default tick. A body with other contacts may be held up by them. */
    private long slowestBounce(ContactConstraint c) {
        Vec3 pushA = c.a.push(spin);
        Vec3 pushB = c.b.push(slide);
        long ofA = -c.alongNormal(pushA.x, pushA.y, pushA.z);
        long ofB = c.alongNormal(pushB.x, pushB.y, pushB.z);
        long added = Math.max(ofA + ofB, Math.max(c.b.contactCount > 1 ? ofA : 0, c.a.contactCount > 1 ? ofB : 0));
        return Math.max(Tuning.MIN_BOUNCE_SPEED, 2 * velocities.rate.perDefaultTick(added));
    }

    /** Takes the sizes of the relative velocity and of B's scaled spin, and returns whether B's turning carries A. */
    private boolean loadCarry(ContactConstraint c, long relative, long spinOfB) {
        c.carryStep1 = 0;
        c.carryStep2 = 0;
        long most = Math.multiplyHigh(c.b.spinAtMost(spinOfB) << 16, relative << 16);
        boolean carries = most > Tuning.SLIGHT_CARRY && c.grips && findCarry(c);
        c.carry1 = -c.carryStep1 / 2;
        c.carry2 = -c.carryStep2 / 2;
        return carries;
    }

    private boolean findCarry(ContactConstraint c) {
        RigidBody a = c.a;
        RigidBody b = c.b;
        if (b.isDynamic() && b.reach / 2 < a.reach) {
            return false;
        }
        b.inertia.unscale(velocities.get(b.at + SPIN, spin)).limitLength(MAX_SPIN);
        long[] motion = velocities.motion;
        slide.set(
                motion[a.at] - motion[b.at], motion[a.at + 1] - motion[b.at + 1], motion[a.at + 2] - motion[b.at + 2]);
        spin.setCross(spin, slide.limitLength(2 * MAX_SPEED).scaleByPowerOfTwo(-4), SPIN_BITS - 4)
                .limitLength(MAX_CARRY_STEP);
        if (spin.lengthBound() <= Tuning.SLIGHT_CARRY) {
            return false;
        }
        c.carryStep1 = (int) (alongTangent(c, TANGENT_1, spin) >> c.stiffness);
        c.carryStep2 = (int) (alongTangent(c, TANGENT_2, spin) >> c.stiffness);
        return true;
    }

    private static long alongTangent(ContactConstraint c, int at, Vec3 v) {
        return ContactRows.round(Fixed.dot(v.x, v.y, v.z, c.rows[at], c.rows[at + 1], c.rows[at + 2]));
    }

    /** Notes where it is and how fast its fastest point is closing, for the event of its first touch. */
    public void noteApproach(ContactConstraint c) {
        c.placeX = 0;
        c.placeY = 0;
        c.placeZ = 0;
        c.closingSpeed = 0;
        for (int i = 0; i < c.pointCount; i++) {
            c.closingSpeed = Math.max(c.closingSpeed, -c.speed(velocities.motion, i));
        }
    }

    /** Writes the gaps and impulses of a contact that is not in lanes to its manifold, and returns the least gap. */
    public long store(ContactConstraint c) {
        if (c.rolling != null) {
            c.rolling.store(manifolds, c);
        }
        return store(c, c.values);
    }

    long store(ContactConstraint c, long[] values) {
        int manifold = c.manifold;
        long least = MAX_GAP;
        for (int i = 0; i < c.pointCount; i++) {
            long gap = Fixed.clamp(values[GAPS + i] >> c.stiffness, MAX_GAP);
            manifolds.setLong(manifold, Manifolds.GAPS + 2 * i, gap);
            manifolds.set(manifold, Manifolds.IMPULSES + i, Fixed.saturate(values[i] << c.stiffness));
            least = Fixed.min(least, gap);
        }
        for (int k = 0; k < 3; k++) {
            manifolds.set(manifold, Manifolds.FRICTION + k, Fixed.saturate(values[FRICTION + k] << c.stiffness));
        }
        return least;
    }
}
