package dev.millistep.internal.collision;

import static dev.millistep.internal.body.RigidBody.WHOLE;
import static dev.millistep.internal.math.Scales.LENGTH_SHIFT;
import static dev.millistep.internal.math.Scales.LENGTH_UNIT;
import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.TickRate;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Pairs;
import dev.millistep.internal.state.State;

/**
 * Keeps each collider's bounds round everywhere that it is about to go, with room to spare so that they seldom change. One
 * thread uses an instance at a time.
 */
public final class FatBounds {
    /** More than any body travels in a tick. */
    private static final long ENDLESS = 1 << 30;

    private final Colliders colliders;
    private final Pairs pairs;
    private final PathPlacer placer;
    private final RigidBody still = new RigidBody();
    private final Solid solid = new Solid();
    private final Vec3 half = new Vec3();
    private final Vec3 ahead = new Vec3();

    /** The move in a tick of the default length, by which the room ahead is measured. */
    private final Vec3 pace = new Vec3();

    /** Whether the last body that was fitted has a mesh or a heightfield. */
    private boolean hasSurface;

    /** How far the present collider can travel down and up each axis within its bounds, and the least of that so far. */
    private final Vec3 down = new Vec3();

    private final Vec3 up = new Vec3();
    private final Vec3 leastDown = new Vec3();
    private final Vec3 leastUp = new Vec3();

    public FatBounds(State state) {
        colliders = state.colliders;
        pairs = state.pairs;
        placer = new PathPlacer(state);
    }

    /** Gives a new collider bounds that just hold it. */
    public void wrap(int collider) {
        placer.place(still, collider, WHOLE, solid).halfBounds(half);
        for (int axis = 0; axis < 3; axis++) {
            setBounds(collider, axis, 0, 0);
        }
    }

    /**
     * At the start of a step: makes room for the body's course, and gives it the slack that leaves. Returns whether it needs
     * to look for pairs: its bounds changed, or it moves a surface, whose triangles come and go within the same bounds.
     */
    public boolean fitCourse(RigidBody body, TickRate rate) {
        hasSurface = false;
        boolean changed = fit(body, WHOLE, rate.substeps, body.moves || body.fresh) || (hasSurface && body.moves);
        body.slack = (int) Fixed.min(
                leftOver(leastDown.x, leastUp.x, ahead.x),
                Fixed.min(leftOver(leastDown.y, leastUp.y, ahead.y), leftOver(leastDown.z, leastUp.z, ahead.z)));
        return changed;
    }

    /**
     * Makes room for a number of substeps at the body's present rate, from a time. Returns whether bounds changed. Only at the
     * start of a step may they give up any space, since that ends pairs.
     */
    public boolean fit(RigidBody body, int time, int substeps, boolean mayShrink) {
        ahead.set(body.rateX * substeps, body.rateY * substeps, body.rateZ * substeps)
                .scaleByPowerOfTwo(-LENGTH_SHIFT);
        pace.set(body.rateX, body.rateY, body.rateZ).scaleByPowerOfTwo(Scales.SUBSTEP_BITS - LENGTH_SHIFT);
        long swell = Fixed.min(body.maxWobble, body.wobbleRate * substeps);
        leastDown.set(ENDLESS, ENDLESS, ENDLESS);
        leastUp.set(leastDown);
        boolean changed = false;
        for (int c = body.firstCollider; c != NONE; c = colliders.next(c)) {
            placer.place(body, c, time, solid).halfBounds(half);
            hasSurface |= solid.kind == Solid.SURFACE;
            long spare = body.moves
                    ? Fixed.clamp(solid.innerRadius() / Tuning.SPARE_DIVISOR, Tuning.MIN_SPARE, Tuning.MAX_SPARE)
                    : 0;
            measureRoom(c);
            if (leastLeftOver() < swell || (mayShrink && isLoose(swell + spare))) {
                refit(c, swell + spare, mayShrink);
                measureRoom(c);
                changed = true;
            }
            lower(leastDown, down);
            lower(leastUp, up);
        }
        Vec3 travel = placer.position.subtract(body.start).scaleByPowerOfTwo(-LENGTH_SHIFT);
        body.roomLowX = (int) (travel.x - leastDown.x);
        body.roomLowY = (int) (travel.y - leastDown.y);
        body.roomLowZ = (int) (travel.z - leastDown.z);
        body.roomHighX = (int) (travel.x + leastUp.x);
        body.roomHighY = (int) (travel.y + leastUp.y);
        body.roomHighZ = (int) (travel.z + leastUp.z);
        body.wobbleAtFit = body.wobbleAt(time);
        return changed;
    }

    /** Whether a collider's bounds have room for a move without turning from its pose in the tables. The move is a length. */
    public boolean holds(int collider, Vec3 move) {
        ahead.set(move);
        placer.place(still, collider, WHOLE, solid).halfBounds(half);
        measureRoom(collider);
        return leastLeftOver() > 0;
    }

    /** After the last substep: makes room for one more move, which is a length. Returns whether bounds changed. */
    public boolean widen(RigidBody body, Vec3 move) {
        ahead.set(move);
        boolean changed = false;
        for (int c = body.firstCollider; c != NONE; c = colliders.next(c)) {
            placer.place(body, c, WHOLE, solid).halfBounds(half);
            measureRoom(c);
            if (leastLeftOver() < 0) {
                for (int axis = 0; axis < 3; axis++) {
                    long along = move.get(axis);
                    setBounds(
                            c,
                            axis,
                            Fixed.max(Fixed.max(0, -along), down.get(axis)),
                            Fixed.max(Fixed.max(0, along), up.get(axis)));
                }
                changed = true;
            }
        }
        return changed;
    }

    /** For a body that has woken, whose room is not known until it is fitted. */
    public static void forgetRoom(RigidBody body) {
        body.roomLowX = Integer.MAX_VALUE;
        body.wobbleAtFit = 0;
    }

    /** Whether the rest of the substep's path keeps every collider inside its bounds. */
    public static boolean hasRoom(RigidBody body) {
        long swell = Fixed.min(body.maxWobble, body.wobble - body.wobbleAtFit);
        long x = body.travelX >> LENGTH_SHIFT;
        long y = body.travelY >> LENGTH_SHIFT;
        long z = body.travelZ >> LENGTH_SHIFT;
        long below = (x - swell - body.roomLowX) | (y - swell - body.roomLowY) | (z - swell - body.roomLowZ);
        return (below | (body.roomHighX - x - swell) | (body.roomHighY - y - swell) | (body.roomHighZ - z - swell))
                >= 0;
    }

    private static void lower(Vec3 least, Vec3 v) {
        least.set(Fixed.min(least.x, v.x), Fixed.min(least.y, v.y), Fixed.min(least.z, v.z));
    }

    private void measureRoom(int collider) {
        Vec3 centre = solid.centre;
        colliders.getInts(collider, Colliders.BOUNDS, down);
        colliders.getInts(collider, Colliders.BOUNDS + 3, up);
        down.set(
                room(centre.x - Scales.length(down.x), half.x),
                room(centre.y - Scales.length(down.y), half.y),
                room(centre.z - Scales.length(down.z), half.z));
        up.set(
                room(Scales.length(up.x) - centre.x, half.x),
                room(Scales.length(up.y) - centre.y, half.y),
                room(Scales.length(up.z) - centre.z, half.z));
    }

    private static long room(long toSide, long halfSize) {
        return toSide - halfSize - Tuning.BOUNDS_MARGIN;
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
    private boolean isLoose(long allRound) {
        long most = Fixed.max(
                beyondLead(down.x + up.x - Math.abs(ahead.x), pace.x),
                Fixed.max(
                        beyondLead(down.y + up.y - Math.abs(ahead.y), pace.y),
                        beyondLead(down.z + up.z - Math.abs(ahead.z), pace.z)));
        return most > 4 * (allRound + LENGTH_UNIT);
    }

    private static long beyondLead(long room, long move) {
        return room - 5 * Fixed.min(Tuning.OPEN_LEAD_TICKS * Math.abs(move), Tuning.MAX_OPEN_LEAD) / 4;
    }

    private void refit(int collider, long allRound, boolean mayShrink) {
        boolean open = isInTheOpen(collider);
        for (int axis = 0; axis < 3; axis++) {
            long move = ahead.get(axis);
            long lead = open
                    ? Fixed.clamp(Tuning.OPEN_LEAD_TICKS * pace.get(axis), Tuning.MAX_OPEN_LEAD)
                    : Fixed.clamp(Tuning.LEAD_TICKS * pace.get(axis), Tuning.MAX_LEAD);
            long below = allRound - Fixed.min(0, move + lead);
            long above = allRound + Fixed.max(0, move + lead);
            setBounds(
                    collider,
                    axis,
                    mayShrink ? below : Fixed.max(below, down.get(axis)),
                    mayShrink ? above : Fixed.max(above, up.get(axis)));
        }
    }

    /** One with no pair at all is in flight, and may be about to land in a crowd. */
    private boolean isInTheOpen(int collider) {
        int count = 0;
        int pair = pairs.first(collider);
        for (; pair != NONE && count < Tuning.MOST_PAIRS_IN_THE_OPEN; pair = pairs.next(pair, collider)) {
            count++;
        }
        return count > 0 && pair == NONE;
    }

    /** Takes the room to leave below and above the placed solid. */
    private void setBounds(int collider, int axis, long below, long above) {
        long centre = solid.centre.get(axis);
        long reach = half.get(axis) + Tuning.BOUNDS_MARGIN;
        colliders.set(
                collider, Colliders.BOUNDS + axis, Fixed.narrow(Math.floorDiv(centre - reach - below, LENGTH_UNIT)));
        colliders.set(
                collider,
                Colliders.BOUNDS + 3 + axis,
                Fixed.narrow(-Math.floorDiv(-centre - reach - above, LENGTH_UNIT)));
    }
}
