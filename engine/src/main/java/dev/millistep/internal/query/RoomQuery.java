package dev.millistep.internal.query;

import dev.millistep.internal.broadphase.Grid;
import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.geometry.Triangles;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.narrowphase.Separation;
import dev.millistep.internal.pose.Placer;
import dev.millistep.internal.resources.Costs;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.State;

/**
 * Says whether a collider has room for another shape. A body always sinks a little into what it rests on, so the new shape may be
 * as deep in anything as the present one is.
 */
public final class RoomQuery {
    /** As deep as a resting contact sinks, and as far as whole-number positions leave turned shapes out. */
    private static final long TOLERANCE = Scales.length(2);

    private final State state;
    private final Colliders colliders;
    private final Grid grid;
    private final Placer placer;
    private final Separation separation = new Separation();
    private final Triangles triangles = new Triangles();
    private final IntList candidates = new IntList();
    private final Solid present = new Solid();
    private final Solid target = new Solid();
    private final Solid triangle = new Solid();
    private final Vec3 half = new Vec3();

    public RoomQuery(State state, Grid grid) {
        this.state = state;
        this.grid = grid;
        colliders = state.colliders;
        placer = new Placer(state);
    }

    /** Takes a body's row, the index of its collider, and the convex shape as it would stand. */
    public boolean isClear(int body, int index, Solid wanted) {
        state.work.charge(Costs.QUERY);
        int own = state.bodies.get(body, Bodies.FIRST_COLLIDER);
        for (int i = 0; i < index; i++) {
            own = colliders.next(own);
        }
        placer.place(own, present);
        Vec3 centre = wanted.centre;
        wanted.halfBounds(half);
        candidates.clear();
        grid.overlapping(
                units(centre.x - half.x) - 1,
                units(centre.y - half.y) - 1,
                units(centre.z - half.z) - 1,
                units(centre.x + half.x) + 1,
                units(centre.y + half.y) + 1,
                units(centre.z + half.z) + 1,
                candidates);
        // Every candidate is tested, so that the work does not depend on the grid's order.
        boolean clear = true;
        for (int i = 0; i < candidates.size(); i++) {
            state.work.charge(Costs.LIST_ITEM);
            if (isSolidTo(own, candidates.get(i)) && isInTheWay(placer.place(candidates.get(i), target), wanted)) {
                clear = false;
            }
        }
        return clear;
    }

    private static int units(long length) {
        return Fixed.narrow(Scales.readLength(length));
    }

    private boolean isSolidTo(int own, int other) {
        int body = colliders.body(own);
        int otherBody = colliders.body(other);
        return body != otherBody
                && !colliders.is(other, Colliders.ABSENT | Colliders.SENSOR | Colliders.ONE_WAY)
                && colliders.layersMeet(own, other)
                && !state.ignores(body, otherBody)
                && !state.joints.forbidsContact(body, otherBody);
    }

    private boolean isInTheWay(Solid other, Solid wanted) {
        if (other.kind != Solid.SURFACE) {
            return blocks(other, wanted);
        }
        IntList near = triangles.near(other, wanted, 0);
        for (int i = 0; i < near.size(); i++) {
            if (blocks(triangles.place(other, near.get(i), triangle), wanted)) {
                return true;
            }
        }
        return false;
    }

    private boolean blocks(Solid piece, Solid wanted) {
        long gap = gap(wanted, piece);
        return gap < -TOLERANCE && (present.kind == Solid.SURFACE || gap < gap(present, piece) - TOLERANCE);
    }

    private long gap(Solid shape, Solid piece) {
        state.work.charge(Costs.ofShapeTest(shape, piece));
        boolean near =
                half.setDifference(shape.centre, piece.centre).length() < shape.outerRadius() + piece.outerRadius();
        return near ? separation.measure(shape, piece) : 0;
    }
}
