package dev.millistep.internal.solver;

import static dev.millistep.internal.body.Velocities.SPIN;
import static dev.millistep.internal.math.Scales.SUBSTEPS;
import static dev.millistep.internal.math.Scales.UNIT_BITS;
import static dev.millistep.internal.solver.ContactRows.GRIP;
import static dev.millistep.internal.solver.ContactRows.LEVER_1;
import static dev.millistep.internal.solver.ContactRows.NORMAL;
import static dev.millistep.internal.solver.ContactRows.ROW_BITS;
import static dev.millistep.internal.solver.ContactRows.TANGENT_1;
import static dev.millistep.internal.solver.ContactRows.TWIST_GRIP;
import static dev.millistep.internal.solver.ContactRows.TWIST_LEVER;
import static dev.millistep.internal.solver.ContactRows.point;
import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.body.Velocities;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.state.Manifolds;
import org.jspecify.annotations.Nullable;

/**
 * A manifold as the solver sees it. Its rows last for as long as the manifold's points do, and all else for one step.
 *
 * <p>In a stiff island its impulses are those of one part of a substep, and its gaps are multiplied by the number of parts,
 * so that a velocity is still the change of a gap in one part.
 */
public final class ContactConstraint {
    /** Places in {@link #values}, after each point's impulse: the two tangents' impulses, the twist's, and each point's gap. */
    public static final int FRICTION = Manifolds.MAX_POINTS;

    public static final int TWIST = FRICTION + 2;
    public static final int GAPS = TWIST + 1;

    static final int BYTES = 200 + Integer.BYTES * ContactRows.SIZE + Long.BYTES * (GAPS + Manifolds.MAX_POINTS);

    /** As {@link ContactRows} lays them out. */
    final int[] rows = new int[ContactRows.SIZE];

    final long[] values = new long[GAPS + Manifolds.MAX_POINTS];

    // What the rows were built from. They are out of date if the epoch is not the cache's.
    long epoch;
    int buildA;
    int buildB;

    /** Counts the times that the rows have been built. */
    int version;

    public int pointCount;
    int shareB;

    /** Whether its points' rows turn either body, which those of balls do not, and whether B moves at all. */
    boolean turns;

    boolean againstMover;

    /** No coefficient is too large for lanes. */
    boolean rowsFitLanes;

    /** The greatest speed that an impulse of {@link ContactRows#ROW_ONE} gives at one of its points. */
    long response;

    /** The most impulse that any of its rows may start a step with. */
    long impulseLimit;

    boolean grips;

    /** One of its colliders is a conveyor. */
    public boolean conveys;

    /** Null unless it resists rolling. */
    @Nullable
    Rolling rolling;

    /** In two-thousandths, so that an average is exact. */
    public int restitution;

    /** The inner radius of the thinner collider, or of A's if B is not dynamic, as a length. */
    public int thickness;

    // For this step.

    public RigidBody a;
    public RigidBody b;
    int atA;
    int atB;

    /** Its row in the table of manifolds, and its place among the step's pairs. */
    public int manifold;

    public int pair;
    public int stiffness;

    /** The part of its impulse that an overlapping point gives up in a pass, and how fast one may be pushed out. */
    int softness;

    int pushOutLimit;

    /** How far a substep should move its bodies out of an overlap that no load explains. */
    public int separation;

    /** Closing faster than the first is an impact, and faster than the second a bounce. Load raises both. */
    public long impactSpeed;

    long bounceSpeed;

    /**
     * A turning surface moves differently under a load that it has carried on. This is by how much along each tangent, and
     * what each pass adds to that. Without it a load spirals off a turntable. A conveyor's speed is part of it too.
     */
    int carry1;

    int carry2;
    int carryStep1;
    int carryStep2;

    /** The place of the batch that has its gaps and impulses, or NONE. The slot is its place there, or among the scalar contacts. */
    int batch;

    int slot;

    /** A hard island solves it, and the warm start does not have its impulses. */
    public boolean held;

    /** It is one of the contacts whose closing began the present impact. */
    public boolean hit;

    /** It has pushed since it was loaded. */
    public boolean pushed;

    /** The last pass left a fast point for the impact solver. */
    public boolean struck;

    /** How fast it was closing when it was loaded, or at its impact. */
    public long closingSpeed;

    /** A's travel, as a length, when the points were found, for the event of a first touch. */
    public int placeX;

    public int placeY;
    public int placeZ;

    /** Its place among the contacts of the impact that is being solved, or NONE. */
    public int impactSlot = NONE;

    ContactConstraint(RigidBody placeholder) {
        a = placeholder;
        b = placeholder;
    }

    /** Reads one number from each cache line that the start of a step uses. */
    public long touch() {
        return epoch + pointCount + slot + (struck ? 1 : 0);
    }

    public boolean isInLanes() {
        return batch != NONE;
    }

    /** Gives it to a pair for this step. */
    public void attach(RigidBody newA, RigidBody newB, int newManifold, int newPair) {
        if (a != newA || b != newB) {
            a = newA;
            b = newB;
        }
        manifold = newManifold;
        pair = newPair;
    }

    public boolean hasFriction() {
        return grips;
    }

    /** The sum of its points' impulses. Like all that follows, it is for a contact that is not in lanes. */
    public long load() {
        return values[0] + values[1] + values[2] + values[3];
    }

    /** A point that closes faster than this is the impact solver's business. */
    public long fastSpeed(int point) {
        return fastSpeedUnder(values[point]);
    }

    long fastSpeedUnder(long impulse) {
        return Math.min(impactSpeed + impulse, bounceSpeed(impulse));
    }

    /** A hit bounces only if it is more than twice as fast as what presses the two together adds in a tick (contract 9.6). */
    public long bounceSpeed(long load) {
        return bounceSpeed + ((2 * SUBSTEPS * load) << stiffness);
    }

    /** How fast a point's gap is opening. */
    public long speed(long[] motion, int point) {
        return ScalarKernel.pointSpeed(this, motion, point);
    }

    /** A point's gap, as a position, once its bodies have made the moves that they have planned. */
    public long gapAfterMove(long[] moves, int point) {
        return (values[GAPS + point] + ScalarKernel.pointSpeed(this, moves, point)) >> stiffness;
    }

    /** A point's gap, as a position, at a time on its bodies' present paths. */
    public long gapAt(long[] moves, int point, int time) {
        return gapAfterMove(moves, point) - RigidBody.rest(pathSpeed(point), time);
    }

    /** How fast a point's gap opens along its bodies' present paths. */
    public long pathSpeed(int point) {
        int at = point(point);
        long sum = Fixed.dot(
                a.rateX - b.rateX,
                a.rateY - b.rateY,
                a.rateZ - b.rateZ,
                rows[NORMAL],
                rows[NORMAL + 1],
                rows[NORMAL + 2]);
        if (turns) {
            sum += ScalarKernel.levered(a.turnRateX, a.turnRateY, a.turnRateZ, rows, at)
                    + ScalarKernel.levered(b.turnRateX, b.turnRateY, b.turnRateZ, rows, at + 3);
        }
        return ContactRows.round(sum);
    }

    /** For points that were found at a time in the substep: puts the gaps back to where the planned moves start from. */
    public void workBack(long[] moves, int time) {
        for (int i = 0; i < pointCount; i++) {
            values[GAPS + i] +=
                    (RigidBody.rest(pathSpeed(i), time) << stiffness) - ScalarKernel.pointSpeed(this, moves, i);
        }
    }

    /** B's share of something that the two bodies divide by their masses. */
    public long partOfB(long whole) {
        return ContactRows.times(whole, shareB);
    }

    /** The part of a velocity that lies along the normal. */
    long alongNormal(long x, long y, long z) {
        return ContactRows.round(Fixed.dot(x, y, z, rows[NORMAL], rows[NORMAL + 1], rows[NORMAL + 2]));
    }

    // For a hard island. A place is that of an impulse: a point's, or one from FRICTION to TWIST.

    public long gap(int point) {
        return values[GAPS + point];
    }

    public long impulse(int place) {
        return values[place];
    }

    public void setImpulse(int place, long impulse) {
        values[place] = Fixed.clamp(impulse, impulseLimit);
    }

    /** The speed along a row at which the surfaces do not slip. */
    public long carry(int place) {
        return place == FRICTION ? carry1 : place == TWIST ? 0 : carry2;
    }

    /** The coefficient of friction, and the twist's part of its limit, as fractions of {@link ContactRows#ROW_ONE}. */
    public int grip() {
        return rows[GRIP];
    }

    public int twistGrip() {
        return rows[TWIST_GRIP];
    }

    /** Writes what A's velocity and scaled spin add to a row's speed, and then B's, as fractions of ONE. */
    public long[] fractions(int place, long[] out) {
        int direction = place < FRICTION ? NORMAL : TANGENT_1 + 3 * (place - FRICTION);
        int lever = place < FRICTION ? point(place) : place == TWIST ? TWIST_LEVER : LEVER_1 + 6 * (place - FRICTION);
        int up = UNIT_BITS - ROW_BITS;
        for (int k = 0; k < 3; k++) {
            out[k] = place == TWIST ? 0 : (long) rows[direction + k] << up;
            out[SPIN + k] = (long) rows[lever + k] << up;
            out[Velocities.STRIDE + k] = -out[k];
            out[Velocities.STRIDE + SPIN + k] = (long) rows[lever + 3 + k] << up;
        }
        return out;
    }
}
