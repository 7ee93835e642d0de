package dev.millistep.internal.collision;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.geometry.Triangles;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Pairs;
import dev.millistep.internal.state.State;
import java.util.Arrays;

/**
 * The pieces of scenery that meet at a point of B: the other triangles of its surface, and the triangles, boxes and hulls of
 * colliders that keep still against it. Those are on its own body or, if that is static, on any static one. One thread uses an
 * instance at a time.
 */
final class Neighbours {
    /** More than meet at the hub of any fan that a body could tell apart. */
    private static final int MOST = 24;

    private final Bodies bodies;
    private final Colliders colliders;
    private final Pairs pairs;
    private final PathPlacer placer;
    private final Triangles triangles = new Triangles();
    private final Solid[] pieces = new Solid[MOST];
    private final Solid whole = new Solid();
    private final IntList seen = new IntList();
    private final Vec3 local = new Vec3();
    private final Vec3 clamped = new Vec3();
    private int count;

    Neighbours(State state) {
        bodies = state.bodies;
        colliders = state.colliders;
        pairs = state.pairs;
        placer = new PathPlacer(state);
        Arrays.setAll(pieces, i -> new Solid());
    }

    int count() {
        return count;
    }

    Solid get(int index) {
        return pieces[index];
    }

    /** Whether B could have any. */
    boolean mayExist(ActivePair pair) {
        int b = pair.colliderB;
        return colliders.isSurface(b)
                || bodies.type(colliders.body(b)) == Bodies.STATIC
                || colliders.get(b, Colliders.INDEX) != 0
                || colliders.next(b) != NONE;
    }

    /** Finds those within some distance of a point, at a time, among what A has pairs with. */
    void find(ActivePair pair, Vec3 point, long distance, int time) {
        count = 0;
        seen.clear();
        int visitor = pair.colliderA;
        int last = NONE;
        for (int row = pairs.first(visitor); row != NONE; row = pairs.next(row, visitor)) {
            int other = pairs.other(row, visitor);
            if (other != last
                    && !pairs.is(row, Pairs.SENSING | Pairs.PASSING)
                    && keepsStill(other, pair.colliderB)
                    && isNew(other)) {
                take(pair, other, point, distance, time);
            }
            last = other;
        }
    }

    private boolean keepsStill(int one, int other) {
        int body = colliders.body(one);
        int otherBody = colliders.body(other);
        return body == otherBody || (bodies.type(body) == Bodies.STATIC && bodies.type(otherBody) == Bodies.STATIC);
    }

    private boolean isNew(int collider) {
        for (int i = 0; i < seen.size(); i++) {
            if (seen.get(i) == collider) {
                return false;
            }
        }
        seen.add(collider);
        return true;
    }

    private void take(ActivePair pair, int collider, Vec3 point, long distance, int time) {
        if (colliders.get(collider, Colliders.SHAPE) < Solid.BOX || !boundsHold(collider, point, distance)) {
            return;
        }
        if (colliders.isSurface(collider)) {
            int own = collider == pair.colliderB ? pair.triangle : NONE;
            IntList near = triangles.near(placer.place(pair.b, collider, time, whole), point, distance);
            for (int i = 0; i < near.size() && count < MOST; i++) {
                if (near.get(i) != own) {
                    keepIfNear(triangles.place(whole, near.get(i), pieces[count]), point, distance);
                }
            }
        } else if (collider != pair.colliderB && count < MOST) {
            keepIfNear(placer.place(pair.b, collider, time, pieces[count]), point, distance);
        }
    }

    private boolean boundsHold(int collider, Vec3 point, long distance) {
        for (int axis = 0; axis < 3; axis++) {
            if (point.get(axis) + distance < Scales.length(colliders.get(collider, Colliders.BOUNDS + axis))
                    || point.get(axis) - distance
                            > Scales.length(colliders.get(collider, Colliders.BOUNDS + 3 + axis))) {
                return false;
            }
        }
        return true;
    }

    private void keepIfNear(Solid piece, Vec3 point, long distance) {
        local.setDifference(point, piece.centre);
        long apart;
        if (piece.kind == Solid.TRIANGLE) {
            apart = triangles.distance(piece, local);
        } else if (piece.kind == Solid.HULL) {
            apart = piece.hull().heightOver(piece.axes.toLocal(local, local));
        } else {
            piece.clampToCore(clamped.set(piece.axes.toLocal(local, local)));
            apart = local.subtract(clamped).lengthBound();
        }
        count += apart <= distance ? 1 : 0;
    }
}
