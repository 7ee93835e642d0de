package dev.millistep.internal.collision;

import static dev.millistep.internal.body.RigidBody.TIME_BITS;
import static dev.millistep.internal.body.RigidBody.WHOLE;
import static dev.millistep.internal.math.Scales.LENGTH_SHIFT;
import static dev.millistep.internal.math.Scales.UNIT_BITS;
import static dev.millistep.internal.math.Scales.positionToLength;

import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.solver.ContactCache;
import dev.millistep.internal.solver.ContactConstraint;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Manifolds;
import dev.millistep.internal.state.Pairs;
import org.jspecify.annotations.Nullable;

/**
 * A pair that takes part in a step. It always has a <em>plane</em>: a normal, and a lower bound on the gap along it that
 * follows the two bodies' paths. A solid pair with no contact is only <em>watched</em>, which costs nothing until that bound
 * reaches 0.
 */
public final class ActivePair {
    public static final int NEVER = Integer.MAX_VALUE;

    /** The gap of a pair that has not been measured, which is sure to get it swept. */
    private static final long UNKNOWN_GAP = Integer.MIN_VALUE;

    static final int BYTES = 160;

    /** The still body stands for one that is static or asleep. */
    public RigidBody a;

    public RigidBody b;

    /** Its place among the step's pairs, and that of each body's next. */
    public int index;

    int nextOfA;
    int nextOfB;

    /** Rows of the tables of pairs, colliders and manifolds. The last may be NONE. */
    public int row;

    public int colliderA;
    public int colliderB;
    public int manifold;

    /** If B is a surface, the triangle that this solid pair is with, and otherwise NONE. */
    public int triangle;

    /** The contact that it had last, which is its own only while it is solved. */
    private @Nullable ContactConstraint lastContact;

    private boolean solved;

    public boolean sensing;
    public boolean bothDynamic;

    /** Its {@link Pairs#ONE_WAY} and {@link Pairs#PASSING}, which hold for the whole step. */
    private int oneWay;

    public boolean measured;
    public boolean wasTouching;
    public boolean touching;

    /** A contact of it has pushed in this step. */
    public boolean pushed;

    /** Its contact has slid or turned too far, and gets new points after this substep. */
    public boolean outrun;

    /** It is the one contact of a coasting body, and so is not solved. */
    public boolean coasting;

    private int normalX;
    private int normalY;
    private int normalZ;

    /** The gap across the plane, had neither body moved in this step. */
    private long startGap;

    /** A's travel against B's, and their wobbles and angles, when its points were found or its depth in a sensor measured. */
    private int markX;

    private int markY;
    private int markZ;
    private long markWobble;
    private long markAngle;

    /** How far it may slide from there before its contact needs new points. */
    public int slideLimit;

    /** The y of the most upward and the most downward normal along which it has pushed. */
    private int highestPush;

    private int lowestPush;

    /** The time at which something is next due to happen to it, or NEVER. A sensing pair has been followed up to that time. */
    public int due;

    /** The last round in which that was worked out, and how many impacts it has had in the substep of that round. */
    public int round;

    public int impacts;

    /** For a sensing pair: one bit for each moment of the step at which the two overlapped. */
    public int overlaps;

    ActivePair(RigidBody still) {
        a = still;
        b = still;
    }

    /** Takes a pair's row, between bodies that have not moved since its plane was found. */
    void reset(int newIndex, Pairs pairs, int newRow, RigidBody newA, RigidBody newB) {
        index = newIndex;
        row = newRow;
        // Storing a reference costs the collector's barrier, and in a calm world most stay as they were.
        if (a != newA || b != newB) {
            a = newA;
            b = newB;
        }
        int flags = pairs.get(row, Pairs.FLAGS);
        colliderA = pairs.get(row, Pairs.A);
        colliderB = pairs.get(row, Pairs.B);
        manifold = pairs.get(row, Pairs.MANIFOLD);
        triangle = pairs.triangle(row);
        sensing = (flags & Pairs.SENSING) != 0;
        bothDynamic = (flags & Pairs.BOTH_DYNAMIC) != 0;
        measured = (flags & Pairs.NEEDS_MEASURING) == 0;
        oneWay = flags & (Pairs.ONE_WAY | Pairs.PASSING);
        wasTouching = (flags & Pairs.TOUCHING) != 0;
        normalX = pairs.get(row, Pairs.NORMAL);
        normalY = pairs.get(row, Pairs.NORMAL + 1);
        normalZ = pairs.get(row, Pairs.NORMAL + 2);
        startGap = measured ? pairs.get(row, Pairs.GAP) : UNKNOWN_GAP;
        solved = false;
        touching = false;
        pushed = false;
        outrun = false;
        coasting = false;
        highestPush = 0;
        lowestPush = 0;
        markX = 0;
        markY = 0;
        markZ = 0;
        markWobble = 0;
        markAngle = 0;
        due = NEVER;
        round = 0;
        impacts = 0;
    }

    /** Writes its plane, as it is at the end of the step, and whether it touches. */
    public void store(Pairs pairs, long gap) {
        pairs.set(row, Pairs.NORMAL, normalX);
        pairs.set(row, Pairs.NORMAL + 1, normalY);
        pairs.set(row, Pairs.NORMAL + 2, normalZ);
        pairs.set(row, Pairs.GAP, Fixed.saturate(gap));
        pairs.set(
                row,
                Pairs.FLAGS,
                (sensing ? Pairs.SENSING : 0)
                        | (bothDynamic ? Pairs.BOTH_DYNAMIC : 0)
                        | (touching ? Pairs.TOUCHING : 0)
                        | oneWay);
    }

    /** Whether the two pass through each other in this step. Its plane then says that they are far apart. */
    public boolean isPassing() {
        return (oneWay & Pairs.PASSING) != 0;
    }

    public @Nullable ContactConstraint contact() {
        return solved ? lastContact : null;
    }

    /** Takes the contact of its manifold, for a loader to fill. */
    public ContactConstraint attach(ContactCache cache) {
        ContactConstraint contact = cache.of(manifold);
        contact.attach(a, b, manifold, index);
        solved = true;
        if (lastContact != contact) {
            lastContact = contact;
        }
        return contact;
    }

    public void detach() {
        solved = false;
    }

    /** Reads one number from each cache line that a step uses. */
    long touch() {
        return startGap + markX + impacts;
    }

    public RigidBody other(RigidBody body) {
        return body == a ? b : a;
    }

    /** The inner radius of the thinner collider, or of A's if B is not dynamic. */
    public int thickness(Colliders colliders) {
        int ofA = thickness(a, colliderA, colliders);
        return b.isDynamic() ? Math.min(ofA, thickness(b, colliderB, colliders)) : ofA;
    }

    private static int thickness(RigidBody body, int collider, Colliders colliders) {
        return body.compound || body.isStill() ? (int) colliders.innerRadius(collider) : body.thickness;
    }

    /** Sets how far it may slide within this tick before its manifold needs new points. */
    public void limitSlide(Manifolds manifolds, Colliders colliders) {
        long inner = thickness(a, colliderA, colliders);
        long slide = manifolds.get(manifold, Manifolds.FLAT) != 0
                ? inner * Tuning.FLAT_SLIDE_FACTOR
                : inner / Tuning.CURVED_SLIDE_DIVISOR;
        slideLimit = Math.max(Fixed.saturate(slide), manifolds.get(manifold, Manifolds.SLIDE_LEFT));
    }

    public Vec3 normal(Vec3 out) {
        return out.set(normalX, normalY, normalZ);
    }

    /** Takes a plane that was measured at a time on the present paths, which may change at any time from {@code now} on. */
    public void setPlane(Vec3 normal, long gap, int time, int now) {
        measured = true;
        normalX = (int) normal.x;
        normalY = (int) normal.y;
        normalZ = (int) normal.z;
        startGap = 0;
        startGap = gap - (Fixed.mul(openingRate() + wobbleRate(), time - now) >> TIME_BITS) - gapAt(now);
    }

    /** The gap is at least this at a time from the present on. */
    public long gapAt(int time) {
        long atEnd = startGap
                + along(a.travelX - b.travelX, a.travelY - b.travelY, a.travelZ - b.travelZ)
                - a.wobble
                - b.wobble;
        return time == WHOLE ? atEnd : atEnd - RigidBody.rest(openingRate() - wobbleRate(), time);
    }

    /** Whether the gap may be below a level at any time from {@code now} to the end of the substep. */
    public boolean mayCloseTo(long level, int now) {
        long atEnd = gapAt(WHOLE);
        return atEnd < level || atEnd - RigidBody.rest(openingRate() - wobbleRate(), now) < level;
    }

    /** How far a whole substep on the present paths takes the centres apart, along the normal. */
    private long openingRate() {
        return along(a.rateX - b.rateX, a.rateY - b.rateY, a.rateZ - b.rateZ);
    }

    /** The most that a tick on the present paths brings any two points nearer along a direction from B towards A. */
    long approachInTick(Vec3 unit) {
        long opening = Fixed.dot(
                        (a.rateX - b.rateX) >> LENGTH_SHIFT,
                        (a.rateY - b.rateY) >> LENGTH_SHIFT,
                        (a.rateZ - b.rateZ) >> LENGTH_SHIFT,
                        unit.x,
                        unit.y,
                        unit.z)
                >> UNIT_BITS;
        return Scales.SUBSTEPS * (Math.max(0, -opening) + wobbleRate());
    }

    public long wobbleRate() {
        return a.wobbleRate + b.wobbleRate;
    }

    /** At least how far a whole substep on the present paths moves one against the other. */
    public long slideRate() {
        return Vec3.lengthBound(a.rateX - b.rateX, a.rateY - b.rateY, a.rateZ - b.rateZ) >> LENGTH_SHIFT;
    }

    /** From positions to a length. */
    private long along(long x, long y, long z) {
        return Fixed.shiftHalfUp(
                Fixed.dot(x >> 6, y >> 6, z >> 6, normalX, normalY, normalZ), UNIT_BITS + LENGTH_SHIFT - 6);
    }

    /** Starts counting its slide, wobble and angle from a time. */
    public void mark(int time) {
        markX = (int) apart(a.travelX - b.travelX, a.rateX - b.rateX, time);
        markY = (int) apart(a.travelY - b.travelY, a.rateY - b.rateY, time);
        markZ = (int) apart(a.travelZ - b.travelZ, a.rateZ - b.rateZ, time);
        markWobble = a.wobbleAt(time) + b.wobbleAt(time);
        markAngle = a.angleAt(time) + b.angleAt(time);
    }

    private static long apart(long travel, long rate, int time) {
        return positionToLength(travel - RigidBody.rest(rate, time));
    }

    /** At least how far one has moved against the other, from the mark to a time. */
    public long slideAt(int time) {
        return Vec3.lengthBound(
                apart(a.travelX - b.travelX, a.rateX - b.rateX, time) - markX,
                apart(a.travelY - b.travelY, a.rateY - b.rateY, time) - markY,
                apart(a.travelZ - b.travelZ, a.rateZ - b.rateZ, time) - markZ);
    }

    public long wobbleAt(int time) {
        return a.wobbleAt(time) + b.wobbleAt(time) - markWobble;
    }

    public long angleAt(int time) {
        return a.angleAt(time) + b.angleAt(time) - markAngle;
    }

    /** At the start of a step, for a watched pair: gives each body half of the gap that their courses leave. */
    public void limitSlack() {
        limitSlack(gapOnCourse());
    }

    /** The same for a contact, which may sink and wobble by so much. */
    public void limitSlack(long depth, long wobble) {
        long slide = Vec3.lengthBound(a.courseX - b.courseX, a.courseY - b.courseY, a.courseZ - b.courseZ);
        limitSlack(Fixed.min(gapOnCourse() + depth, Fixed.min(wobble, slideLimit - slide)));
    }

    private long gapOnCourse() {
        long opening = Fixed.dot(
                a.courseX - b.courseX, a.courseY - b.courseY, a.courseZ - b.courseZ, normalX, normalY, normalZ);
        return startGap + Fixed.min(0, opening >> UNIT_BITS);
    }

    private void limitSlack(long room) {
        int half = Fixed.saturate(room >> 1);
        a.slack = Math.min(a.slack, half);
        b.slack = Math.min(b.slack, half);
    }

    /** Takes note of a push by its contact, before the contact's points are replaced. */
    public void notePush() {
        pushed = true;
        highestPush = Math.max(highestPush, normalY);
        lowestPush = Math.min(lowestPush, normalY);
    }

    /** The y of the most upward normal along which it touches one of its bodies, or has pushed it in this step. */
    public int upwardness(RigidBody body) {
        int now = touching ? normalY : 0;
        return body == a ? Math.max(now, highestPush) : -Math.min(now, lowestPush);
    }

    /** The greater of that for its two bodies. */
    public int steepestUpwardness() {
        return Math.max(touching ? Math.abs(normalY) : 0, Math.max(highestPush, -lowestPush));
    }
}
