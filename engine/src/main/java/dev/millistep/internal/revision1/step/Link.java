package dev.millistep.internal.revision1.step;

import static dev.millistep.internal.math.Fixed.dot;
import static dev.millistep.internal.math.Scales.UNIT_BITS;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.revision1.solver.Contact;
import dev.millistep.internal.revision1.solver.Contacts;
import dev.millistep.internal.state.Revision1Pairs;

/**
 * A pair that takes part in a step. Either it has a contact, whose points serve until the bodies have moved too far, or
 * it is watched: a plane is known to lie between the two, and nothing is done until their moves might cross it.
 */
final class Link {
    /** The still body stands for one that is static or asleep. */
    Body a;

    Body b;

    /** Its place among the step's links, and that of each body's next. */
    int index;

    int nextOfA;
    int nextOfB;

    /** The id of its contact, or none. It keeps one that has lost its points. */
    int contact;

    int pair;

    /** It has a contact with points. */
    boolean solved;

    boolean sensing;
    boolean wasTouching;
    boolean touching;
    boolean pushed;
    boolean stale;

    private int nx;
    private int ny;
    private int nz;

    /** The gap across the plane, had neither body moved in this step. */
    private long startGap;

    /** A's travel against B's, and their wobbles, when the pair was last measured. */
    private int markX;

    private int markY;
    private int markZ;
    private long markWobble;

    /** How much more of each its points are good for. */
    int slideLimit;

    int wobbleLimit;

    /** The y of the most upward and the most downward normal along which it has pushed. */
    private int highestPush;

    private int lowestPush;

    /** A's travel when its points were found. */
    private int placeX;

    private int placeY;
    private int placeZ;

    /** How far through the planned moves the last sweep found it to hit. */
    int hitFraction;

    /**
     * That hit came from turning, after A's centre had crossed a still B's plane from behind. Its contact guards nothing if the
     * moves are changed.
     */
    boolean glancing;

    /** For a sensing pair: one bit for each moment of the step at which the two overlapped. */
    int overlaps;

    Link(Body still) {
        a = still;
        b = still;
    }

    /** Takes a pair's plane, between bodies that have not moved in this step. */
    void reset(int newIndex, Revision1Pairs pairs, int newPair, Body newA, Body newB) {
        index = newIndex;
        pair = newPair;
        a = newA;
        b = newB;
        sensing = pairs.is(pair, Revision1Pairs.SENSING);
        wasTouching = pairs.is(pair, Revision1Pairs.TOUCHING);
        contact = Contacts.NONE;
        solved = false;
        touching = false;
        pushed = false;
        stale = false;
        glancing = false;
        highestPush = 0;
        lowestPush = 0;
        nx = pairs.get(pair, Revision1Pairs.NORMAL);
        ny = pairs.get(pair, Revision1Pairs.NORMAL + 1);
        nz = pairs.get(pair, Revision1Pairs.NORMAL + 2);
        startGap = pairs.get(pair, Revision1Pairs.GAP);
        markX = 0;
        markY = 0;
        markZ = 0;
        markWobble = 0;
        placeX = 0;
        placeY = 0;
        placeZ = 0;
    }

    /** At the start of a step, gives each body half of the room that their courses leave. */
    void limitSlack() {
        long x = ((long) a.courseX - b.courseX) * Scales.SUBSTEPS;
        long y = ((long) a.courseY - b.courseY) * Scales.SUBSTEPS;
        long z = ((long) a.courseZ - b.courseZ) * Scales.SUBSTEPS;
        long allowance = solved
                ? Fixed.min(wobbleLimit, slideLimit - Vec3.lengthBound(x, y, z))
                : startGap + Fixed.min(0, along(x, y, z));
        a.slack = Fixed.min(a.slack, allowance >> 1);
        b.slack = Fixed.min(b.slack, allowance >> 1);
    }

    Body other(Body body) {
        return body == a ? b : a;
    }

    Vec3 normal(Vec3 out) {
        return out.set(nx, ny, nz);
    }

    /** Notes a plane that was found where the bodies now stand. */
    void mark(Vec3 normal, long gap) {
        nx = (int) normal.x;
        ny = (int) normal.y;
        nz = (int) normal.z;
        markX = a.travelX - b.travelX;
        markY = a.travelY - b.travelY;
        markZ = a.travelZ - b.travelZ;
        markWobble = a.wobble + b.wobble;
        startGap = gap - along(markX, markY, markZ) + markWobble;
    }

    /** Notes a plane that was found a fraction of the way through the planned moves. */
    void mark(Vec3 normal, long gap, long fraction) {
        mark(normal, gap);
        startGap -= Fixed.mulUnit(stepAlong() + nextWobble(), fraction);
    }

    /** The gap is at least this. */
    long gap() {
        return startGap + along(a.travelX - b.travelX, a.travelY - b.travelY, a.travelZ - b.travelZ) - wobble();
    }

    /** The gap stays above this all through the planned moves. A plane found along an earlier plan may be behind them. */
    long leastGap() {
        return gap() + Fixed.min(0, stepAlong() - nextWobble());
    }

    /** The gap is at least this after the planned moves. */
    long nextGap() {
        return gap() + stepAlong() - nextWobble();
    }

    /** How far the two have moved against each other since they were measured, by travel and by turning. */
    long drift() {
        return slide(0, 0, 0) + wobble() - markWobble;
    }

    long nextDrift() {
        return nextSlide() + wobble() + nextWobble() - markWobble;
    }

    /** Whether the planned moves take the two beyond what their points are good for. */
    boolean outrunsPoints() {
        return nextSlide() > slideLimit || wobble() + nextWobble() - markWobble > wobbleLimit;
    }

    /** About how far the planned moves bend away from the straight lines of a contact's rows. */
    long curvature() {
        long turn = a.nextTurn() + b.nextTurn();
        return Fixed.mulShift(stepBound() + nextWobble(), turn, Scales.SPIN_BITS);
    }

    long nextWobble() {
        return a.nextWobble + b.nextWobble;
    }

    /** At least the length of the planned move of one against the other. */
    long stepBound() {
        return Vec3.lengthBound(a.stepX - b.stepX, a.stepY - b.stepY, a.stepZ - b.stepZ);
    }

    private long nextSlide() {
        return slide(a.stepX - b.stepX, a.stepY - b.stepY, a.stepZ - b.stepZ);
    }

    private long slide(long moreX, long moreY, long moreZ) {
        return Vec3.lengthBound(
                moreX + a.travelX - b.travelX - markX,
                moreY + a.travelY - b.travelY - markY,
                moreZ + a.travelZ - b.travelZ - markZ);
    }

    private long wobble() {
        return a.wobble + b.wobble;
    }

    private long stepAlong() {
        return along(a.stepX - b.stepX, a.stepY - b.stepY, a.stepZ - b.stepZ);
    }

    private long along(long x, long y, long z) {
        return Fixed.shiftHalfUp(dot(x, y, z, nx, ny, nz), UNIT_BITS);
    }

    /** For points that were found a fraction of the way through the planned moves. */
    void notePlace(long fraction) {
        placeX = a.travelX + (int) Fixed.mulUnit(a.stepX, fraction);
        placeY = a.travelY + (int) Fixed.mulUnit(a.stepY, fraction);
        placeZ = a.travelZ + (int) Fixed.mulUnit(a.stepZ, fraction);
    }

    /** Where A was when its points were found, as a length. */
    Vec3 placeOfA(Vec3 out) {
        return out.set(placeX, placeY, placeZ).add(a.start);
    }

    /** The y of the most upward normal along which it touches one of its bodies, or has pushed it in this step. */
    long upwardness(Body body) {
        int now = touching ? ny : 0;
        return body == a ? Math.max(now, highestPush) : -Math.min(now, lowestPush);
    }

    /** Takes note of a push by the contact, before its points are replaced. Returns whether there was one. */
    boolean notePush(Contact own) {
        if (!own.hasPushed()) {
            return false;
        }
        pushed = true;
        highestPush = Math.max(highestPush, ny);
        lowestPush = Math.min(lowestPush, ny);
        return true;
    }
}
