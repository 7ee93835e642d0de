package dev.millistep.internal.revision1.solver;

import static dev.millistep.internal.math.Fixed.saturate;
import static dev.millistep.internal.math.Scales.LENGTH_SHIFT;
import static dev.millistep.internal.math.Scales.SHARE_BITS;
import static dev.millistep.internal.math.Scales.WHOLE_SHARE;
import static dev.millistep.internal.math.Scales.positionToLength;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Revision1Pairs;
import dev.millistep.internal.state.State;

/** Builds a contact's rows from its pair's points, and stores what they come to. One thread uses a loader at a time. */
public final class ContactLoader {
    private final Revision1Pairs pairs;
    private final Colliders colliders;
    private final FrictionLoader frictionLoader;
    private final Arms arms = new Arms();
    private final RowBuilder row = new RowBuilder();
    private final Vec3 scratch = new Vec3();

    public ContactLoader(State state) {
        pairs = state.revision1Pairs;
        colliders = state.colliders;
        frictionLoader = new FrictionLoader(state, arms);
    }

    /**
     * For points that were found a fraction of the way through the bodies' next move. The gaps are then worked back to
     * where the bodies now stand.
     */
    public void load(Contact c, long fraction) {
        Mover a = c.a;
        Mover b = c.b;
        c.shareB = b.isDynamic() ? (int) (((long) a.mass << SHARE_BITS) / ((long) a.mass + b.mass)) : 0;
        c.shareA = (int) WHOLE_SHARE - c.shareB;
        c.nx = Shares.fromUnit(pairs.get(c.pair, Revision1Pairs.NORMAL));
        c.ny = Shares.fromUnit(pairs.get(c.pair, Revision1Pairs.NORMAL + 1));
        c.nz = Shares.fromUnit(pairs.get(c.pair, Revision1Pairs.NORMAL + 2));
        c.turnsA = !a.round;
        c.turnsB = b.reach != 0 && !b.round;
        int colliderA = pairs.get(c.pair, Revision1Pairs.A);
        int colliderB = pairs.get(c.pair, Revision1Pairs.B);
        arms.begin(a, b, fraction);
        loadMaterial(c, colliderA, colliderB);
        loadPoints(c);
        loadHeadroom(c, colliderA);
        if (fraction != 0 || a.hasMoved() || b.hasMoved()) {
            workBack(c, fraction);
        }
        c.closingSpeed = pairs.is(c.pair, Revision1Pairs.TOUCHING) ? 0 : closingSpeed(c);
        frictionLoader.load(c, colliderA, colliderB);
    }

    private void loadMaterial(Contact c, int colliderA, int colliderB) {
        c.restitution =
                colliders.get(colliderA, Colliders.RESTITUTION) + colliders.get(colliderB, Colliders.RESTITUTION);
        long thickness = colliders.innerRadius(colliderA);
        if (c.b.isDynamic()) {
            thickness = Fixed.min(thickness, colliders.innerRadius(colliderB));
        }
        c.setThickness((int) thickness);
    }

    private void loadPoints(Contact c) {
        long heaviest = 0;
        long impulses = 0;
        int i = 0;
        for (Point p = c.first; p != null; p = p.next, i++) {
            Vec3 arm = pairs.getInts(c.pair, Revision1Pairs.POINT_ARMS + 3 * i, arms.ofA[i]);
            long load = Math.max(0, pairs.get(c.pair, Revision1Pairs.POINT_IMPULSES + i));
            if (c.turnsA || c.turnsB) {
                loadTurning(c, p, arm, load);
            } else {
                p.linearShare = (int) WHOLE_SHARE;
                p.impulse = load;
            }
            p.gap = pairs.get(c.pair, Revision1Pairs.POINT_GAPS + i);
            p.startGap = p.gap;
            heaviest = Fixed.max(heaviest, p.impulse);
            impulses += p.impulse;
        }
        c.setImpulses(impulses);
        judgeLoad(c, heaviest);
    }

    private void loadTurning(Contact c, Point p, Vec3 arm, long load) {
        row.aim(c, c.turnsA, arm, c.turnsB, c.turnsB ? arms.ofB(arm, c.b) : arm, c.nx, c.ny, c.nz);
        long inverseShare = WHOLE_SHARE + Fixed.max(0, row.effectOn(row, c));
        p.linearShare = RowBuilder.linearShare(inverseShare);
        row.fill(p, c, p.linearShare);
        p.impulse = RowBuilder.impulseFor(load, inverseShare);
    }

    /**
     * A load that has only just come may be a knock, and counts at once only if it is large. One that has lasted counts down
     * to half, so that a stack does not flicker between the two.
     */
    private void judgeLoad(Contact c, long impulse) {
        long limit = Fixed.min(Tuning.PRESSED_DEPTH, c.thickness / Tuning.PRESSED_DEPTH_DIVISOR) << LENGTH_SHIFT;
        boolean lasts = pairs.is(c.pair, Revision1Pairs.PRESSED) && 2 * impulse > limit;
        boolean placed = isJustPlaced(c);
        c.bearing = impulse != 0 || placed;
        c.pressed = lasts || placed || impulse > Tuning.KNOCK_FACTOR * limit;
        pairs.setBits(c.pair, Revision1Pairs.FLAGS, Revision1Pairs.PRESSED, c.pressed || impulse > limit);
    }

    /** Bodies that have just been placed against each other may be a tower, which must not sag before it is known. */
    private boolean isJustPlaced(Contact c) {
        return !pairs.is(c.pair, Revision1Pairs.TOUCHING)
                && c.shareB != 0
                && Math.abs(c.leastGap()) <= Tuning.TOUCH_GAP;
    }

    /** A collider that is off its body's centre can be passed by that centre, so only its points guard it. */
    private void loadHeadroom(Contact c, int colliderA) {
        c.startHeadroom =
                colliders.getInts(colliderA, Colliders.OFFSET, scratch).isZero()
                        ? pairs.get(c.pair, Revision1Pairs.POINT_GAPS) - c.alongNormal(arms.ofA[0]) - c.thickness / 4
                        : Contact.ENDLESS_HEADROOM;
    }

    private static void workBack(Contact c, long fraction) {
        long centreTravel = c.centreTravel();
        long centreMove = c.centreMove();
        for (Point p = c.first; p != null; p = p.next) {
            long gap = p.gap - Fixed.mulUnit(positionToLength(centreMove + c.turningSpeed(p)), fraction);
            p.gap = saturate(gap);
            p.startGap = saturate(gap - centreTravel - c.turningTravel(p));
        }
        c.startHeadroom -= centreTravel + Fixed.mulUnit(positionToLength(centreMove), fraction);
    }

    private static long closingSpeed(Contact c) {
        long closing = 0;
        for (Point p = c.first; p != null; p = p.next) {
            closing = Math.max(closing, -c.speedAt(p));
        }
        return closing;
    }

    /** Writes the contact's gaps and impulses back to its pair. */
    public void store(Contact c) {
        int least = Integer.MAX_VALUE;
        int i = 0;
        for (Point p = c.first; p != null; p = p.next, i++) {
            pairs.set(c.pair, Revision1Pairs.POINT_GAPS + i, p.gap);
            pairs.set(c.pair, Revision1Pairs.POINT_IMPULSES + i, saturate(p.load()));
            least = Math.min(least, p.gap);
        }
        pairs.set(c.pair, Revision1Pairs.GAP, least);
        frictionLoader.store(c);
    }
}
