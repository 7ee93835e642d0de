package dev.millistep.internal.collision;

import static dev.millistep.internal.math.Scales.ONE;
import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.narrowphase.Manifold;
import dev.millistep.internal.narrowphase.Separation;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Pairs;
import dev.millistep.internal.state.State;

/**
 * Makes boxes that are laid flush act as one surface. A face of a box is <em>covered</em> where a neighbour lies against it,
 * and nothing can truly hit it there. A normal that leans on a covered face is replaced by one of the open faces. Neighbours
 * are boxes that keep still against each other: those of one body, or of any static ones.
 */
final class Seams {
    /** How far outside a face to look for a neighbour. More than flush, so that a level neighbour is not a cover. */
    private static final long PROBE = 2 * Tuning.FLUSH_GAP;

    /** A smaller part of a normal is rounding. */
    private static final long ROUNDING = ONE >> 16;

    /** The normal to use, when {@link #correct} returns true. */
    final Vec3 normal = new Vec3();

    private final Bodies bodies;
    private final Colliders colliders;
    private final Pairs pairs;
    private final PairDistance distance;
    private final PathPlacer placer;
    private final Solid neighbour = new Solid();

    /** The manifold's points on the box, on the box's own axes. */
    private final Vec3[] points = {new Vec3(), new Vec3(), new Vec3(), new Vec3()};

    private final Vec3 local = new Vec3();
    private final Vec3 probe = new Vec3();
    private final Vec3 seen = new Vec3();
    private int pointCount;

    /** The box that is being judged, and the collider that meets it: their rows, shapes and the box's body. */
    private int box;

    private int visitor;
    private Solid boxSolid = neighbour;
    private Solid visitorSolid = neighbour;
    private RigidBody boxBody = new RigidBody();

    Seams(State state, PairDistance distance) {
        bodies = state.bodies;
        colliders = state.colliders;
        pairs = state.pairs;
        this.distance = distance;
        placer = new PathPlacer(state);
    }

    /** Judges the manifold of the last measure. B's box is asked first, and then A's. */
    boolean correct(ActivePair pair, Manifold manifold) {
        return correct(pair, manifold, true) || correct(pair, manifold, false);
    }

    private boolean correct(ActivePair pair, Manifold manifold, boolean ofB) {
        box = ofB ? pair.colliderB : pair.colliderA;
        boxSolid = ofB ? distance.b : distance.a;
        if (boxSolid.kind != Solid.BOX || isAlone()) {
            return false;
        }
        visitor = ofB ? pair.colliderA : pair.colliderB;
        visitorSolid = ofB ? distance.a : distance.b;
        boxBody = ofB ? pair.b : pair.a;
        if (isClearOfEdges() || !takePoints(manifold, ofB)) {
            return false;
        }
        boxSolid.axes.toLocal(manifold.normal, local);
        if (!chooseNormal(ofB ? local : local.negate())) {
            return false;
        }
        boxSolid.axes.toWorld(ofB ? normal : normal.negate(), normal);
        return true;
    }

    private boolean isAlone() {
        return colliders.get(box, Colliders.INDEX) == 0
                && colliders.next(box) == NONE
                && bodies.type(colliders.body(box)) != Bodies.STATIC;
    }

    /** Whether all of the visitor is over one face. A seam is at an edge. */
    private boolean isClearOfEdges() {
        long reach = colliders.outerRadius(visitor) + PROBE;
        boxSolid.axes.toLocal(local.setDifference(visitorSolid.centre, boxSolid.centre), local);
        int clear = 0;
        for (int axis = 0; axis < 3; axis++) {
            clear += Math.abs(local.get(axis)) + reach < boxSolid.half.get(axis) ? 1 : 0;
        }
        return clear >= 2;
    }

    /** Returns whether a neighbour is near any. It looks from the box, since a corner that meets a corner may be some way off it. */
    private boolean takePoints(Manifold manifold, boolean ofB) {
        boolean near = false;
        pointCount = manifold.count;
        for (int i = 0; i < pointCount; i++) {
            Vec3 point =
                    points[i].set(manifold.points[i]).add(distance.a.centre).subtract(boxSolid.centre);
            boxSolid.clampToCore(
                    boxSolid.axes.toLocal(point.addAlong(manifold.normal, ofB ? -manifold.gaps[i] : 0), point));
            near = near
                    || nextNeighbour(
                                    pairs.first(visitor),
                                    boxSolid.axes.toWorld(point, probe).add(boxSolid.centre))
                            != NONE;
        }
        return near;
    }

    /** Takes the normal out of the box on its own axes, and returns whether another, on the same axes, should replace it. */
    private boolean chooseNormal(Vec3 given) {
        normal.set(openPart(given, 0), openPart(given, 1), openPart(given, 2));
        given.set(withoutRounding(given.x), withoutRounding(given.y), withoutRounding(given.z));
        if (normal.lengthBound() == given.lengthBound()) {
            return false;
        }
        long deepest = -Math.min(distance.a.innerRadius(), visitorSolid.innerRadius()) * 3 / 4;
        return (normal.normalize() > 0 && gapAlong(normal) > deepest) || chooseOpenFace(deepest);
    }

    private static long withoutRounding(long part) {
        return Math.abs(part) > ROUNDING ? part : 0;
    }

    /** A normal's part along one of the box's axes, or 0 if that leans on a covered face. */
    private long openPart(Vec3 given, int axis) {
        long part = given.get(axis);
        return Math.abs(part) <= Tuning.SLIGHT_LEAN || isCovered(axis, Long.signum(part)) ? 0 : part;
    }

    /** The open face that the visitor is most clear of. In a true corner there is none. */
    private boolean chooseOpenFace(long deepest) {
        long best = deepest;
        for (int face = 0; face < 6; face++) {
            int axis = face / 2;
            int side = face % 2 == 0 ? 1 : -1;
            long gap = gapAlong(
                    local.set(axis == 0 ? side * ONE : 0, axis == 1 ? side * ONE : 0, axis == 2 ? side * ONE : 0));
            if (gap > best && !isCovered(axis, side)) {
                best = gap;
                normal.set(local);
            }
        }
        return best > deepest;
    }

    private long gapAlong(Vec3 onBoxAxes) {
        return Separation.gapAlong(visitorSolid, boxSolid, boxSolid.axes.toWorld(onBoxAxes, seen));
    }

    /** Whether a neighbour lies against a face, over every point. */
    private boolean isCovered(int axis, int side) {
        long beyond = side * (boxSolid.half.get(axis) + PROBE);
        for (int i = 0; i < pointCount; i++) {
            Vec3 p = points[i];
            boxSolid.axes.toWorld(axis == 0 ? beyond : p.x, axis == 1 ? beyond : p.y, axis == 2 ? beyond : p.z, probe);
            if (!isInNeighbour(probe.add(boxSolid.centre))) {
                return false;
            }
        }
        return true;
    }

    private boolean isInNeighbour(Vec3 point) {
        int pair = nextNeighbour(pairs.first(visitor), point);
        for (; pair != NONE; pair = nextNeighbour(pairs.next(pair, visitor), point)) {
            placer.place(boxBody, pairs.other(pair, visitor), distance.time, neighbour);
            neighbour.axes.toLocal(seen.setDifference(point, neighbour.centre), seen);
            if (Math.abs(seen.x) <= neighbour.half.x + Tuning.FLUSH_GAP
                    && Math.abs(seen.y) <= neighbour.half.y + Tuning.FLUSH_GAP
                    && Math.abs(seen.z) <= neighbour.half.z + Tuning.FLUSH_GAP) {
                return true;
            }
        }
        return false;
    }

    /** From one of the visitor's pairs on, the first whose other collider is a neighbour with bounds round a point. */
    private int nextNeighbour(int from, Vec3 point) {
        int body = colliders.body(box);
        for (int pair = from; pair != NONE; pair = pairs.next(pair, visitor)) {
            int other = pairs.other(pair, visitor);
            if (other != box
                    && boundsHold(other, point)
                    && colliders.get(other, Colliders.SHAPE) == Solid.BOX
                    && !pairs.is(pair, Pairs.SENSING | Pairs.PASSING)) {
                int otherBody = colliders.body(other);
                if (otherBody == body
                        || (bodies.type(otherBody) == Bodies.STATIC && bodies.type(body) == Bodies.STATIC)) {
                    return pair;
                }
            }
        }
        return NONE;
    }

    private boolean boundsHold(int collider, Vec3 point) {
        for (int axis = 0; axis < 3; axis++) {
            if (point.get(axis) < Scales.length(colliders.get(collider, Colliders.BOUNDS + axis))
                    || point.get(axis) > Scales.length(colliders.get(collider, Colliders.BOUNDS + 3 + axis))) {
                return false;
            }
        }
        return true;
    }
}
