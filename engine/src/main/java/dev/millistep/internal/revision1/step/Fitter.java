package dev.millistep.internal.revision1.step;

import static dev.millistep.internal.math.Scales.LENGTH_UNIT;
import static dev.millistep.internal.math.Scales.length;

import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.pose.Placer;
import dev.millistep.internal.revision1.solver.Tuning;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Revision1Pairs;
import dev.millistep.internal.state.State;
import dev.millistep.internal.state.Table;

/** Keeps each collider's bounds round everywhere that it is about to go, with room to spare so that they seldom change. */
final class Fitter {
    /** Two margins make the gap at which pairs have points, with a unit to spare for rounding. */
    private static final long MARGIN = Tuning.NEAR_GAP / 2 + LENGTH_UNIT;

    /** Room on every side is the inner radius over this. More makes pairs that cost more than the refits they save. */
    private static final int SPARE_DIVISOR = 24;

    private static final long MIN_SPARE = length(4);

    private static final long MAX_SPARE = length(50);

    /** Room ahead, in ticks of the same velocity and at most. */
    private static final int LEAD_TICKS = 2;

    private static final long MAX_LEAD = length(600);

    /** In the open, longer bounds make few more pairs, and save most visits to the grid. */
    private static final int OPEN_LEAD_TICKS = 8;

    private static final long MAX_OPEN_LEAD = length(1500);
    private static final int MOST_PAIRS_IN_THE_OPEN = 2;

    private static final long NO_LIMIT = Long.MAX_VALUE / 4;

    private final Bodies bodies;
    private final Colliders colliders;
    private final Revision1Pairs pairs;
    private final Placer placer;
    private final Solid solid = new Solid();
    private final Vec3 half = new Vec3();
    private final Vec3 ahead = new Vec3();

    /** How far the present collider can travel down and up each axis, within its bounds. */
    private final Vec3 down = new Vec3();

    private final Vec3 up = new Vec3();

    Fitter(State state) {
        bodies = state.bodies;
        colliders = state.colliders;
        pairs = state.revision1Pairs;
        placer = new Placer(state);
    }

    /** Gives a new collider bounds that just hold it. */
    void wrap(int collider) {
        placer.place(collider, solid).halfBounds(half);
        for (int axis = 0; axis < 3; axis++) {
            long centre = solid.centre.get(axis);
            setBounds(collider, axis, centre - half.get(axis) - MARGIN, centre + half.get(axis) + MARGIN);
        }
    }

    /**
     * Makes room for a number of substeps of the planned move, and sets {@link Body#boundsChanged} if that took new
     * bounds. Only at the start of a step may bounds give up any space, since that ends pairs.
     */
    void fit(Body body, int substeps, boolean mayShrink) {
        ahead.set((long) body.stepX * substeps, (long) body.stepY * substeps, (long) body.stepZ * substeps);
        long swell = Fixed.min(body.maxWobble, body.nextWobble * substeps);
        Vec3 low = body.roomLow.set(-NO_LIMIT, -NO_LIMIT, -NO_LIMIT);
        Vec3 high = body.roomHigh.set(NO_LIMIT, NO_LIMIT, NO_LIMIT);
        for (int c = bodies.get(body.row, Bodies.FIRST_COLLIDER); c != Table.NONE; c = colliders.next(c)) {
            placer.place(c, body.position, body.rotation, solid).halfBounds(half);
            long spare = body.moves ? Fixed.clamp(solid.innerRadius() / SPARE_DIVISOR, MIN_SPARE, MAX_SPARE) : 0;
            measureRoom(c);
            if (leastLeftOver() < swell || (mayShrink && isLoose(swell, spare))) {
                refit(c, swell + spare, mayShrink);
                measureRoom(c);
                body.boundsChanged = true;
            }
            low.set(Fixed.max(low.x, -down.x), Fixed.max(low.y, -down.y), Fixed.max(low.z, -down.z));
            high.set(Fixed.min(high.x, up.x), Fixed.min(high.y, up.y), Fixed.min(high.z, up.z));
        }
        low.set(low.x + body.travelX, low.y + body.travelY, low.z + body.travelZ);
        high.set(high.x + body.travelX, high.y + body.travelY, high.z + body.travelZ);
        body.wobbleAtFit = body.wobble;
    }

    private void measureRoom(int collider) {
        Vec3 centre = solid.centre;
        colliders.getInts(collider, Colliders.BOUNDS, down);
        colliders.getInts(collider, Colliders.BOUNDS + 3, up);
        down.set(
                centre.x - half.x - MARGIN - length(down.x),
                centre.y - half.y - MARGIN - length(down.y),
                centre.z - half.z - MARGIN - length(down.z));
        up.set(
                length(up.x) - centre.x - half.x - MARGIN,
                length(up.y) - centre.y - half.y - MARGIN,
                length(up.z) - centre.z - half.z - MARGIN);
    }

    /** The least room on any side, before or after the move. */
    private long leastLeftOver() {
        return Fixed.min(
                leftOver(down.x, up.x, ahead.x),
                Fixed.min(leftOver(down.y, up.y, ahead.y), leftOver(down.z, up.z, ahead.z)));
    }

    private static long leftOver(long below, long above, long move) {
        return Fixed.min(below + Fixed.min(0, move), above - Fixed.max(0, move));
    }

    /** Whether some axis has clearly more room than new bounds could have. */
    private boolean isLoose(long swell, long spare) {
        long most = Fixed.max(
                beyondLead(down.x + up.x, ahead.x),
                Fixed.max(beyondLead(down.y + up.y, ahead.y), beyondLead(down.z + up.z, ahead.z)));
        return most > 4 * (swell + spare + LENGTH_UNIT);
    }

    private static long beyondLead(long room, long move) {
        return room - Math.abs(move) - 5 * Fixed.min(OPEN_LEAD_TICKS * Math.abs(move), MAX_OPEN_LEAD) / 4;
    }

    private void refit(int collider, long allRound, boolean mayShrink) {
        boolean open = isInTheOpen(collider);
        for (int axis = 0; axis < 3; axis++) {
            long move = ahead.get(axis);
            long lead = open ? OPEN_LEAD_TICKS * move : LEAD_TICKS * move;
            long way = move + Fixed.clamp(lead, open ? MAX_OPEN_LEAD : MAX_LEAD);
            long below = allRound - Fixed.min(0, way);
            long above = allRound + Fixed.max(0, way);
            if (!mayShrink) {
                below = Fixed.max(below, down.get(axis));
                above = Fixed.max(above, up.get(axis));
            }
            long centre = solid.centre.get(axis);
            long reach = half.get(axis) + MARGIN;
            setBounds(collider, axis, centre - reach - below, centre + reach + above);
        }
    }

    /** One with no pair at all is in flight, and may be about to land in a crowd. */
    private boolean isInTheOpen(int collider) {
        int count = 0;
        int pair = pairs.first(collider);
        for (; pair != Table.NONE && count < MOST_PAIRS_IN_THE_OPEN; pair = pairs.next(pair, collider)) {
            count++;
        }
        return count > 0 && pair == Table.NONE;
    }

    private void setBounds(int collider, int axis, long low, long high) {
        colliders.set(collider, Colliders.BOUNDS + axis, Fixed.narrow(Math.floorDiv(low, LENGTH_UNIT)));
        colliders.set(collider, Colliders.BOUNDS + 3 + axis, Fixed.narrow(-Math.floorDiv(-high, LENGTH_UNIT)));
    }
}
