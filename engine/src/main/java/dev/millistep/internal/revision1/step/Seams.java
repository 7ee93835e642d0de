package dev.millistep.internal.revision1.step;

import static dev.millistep.internal.math.Scales.ONE;
import static dev.millistep.internal.math.Scales.length;
import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.narrowphase.Manifold;
import dev.millistep.internal.narrowphase.Separation;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Revision1Pairs;
import dev.millistep.internal.state.State;

/**
 * Makes boxes that are laid flush act as one surface. A face of a box is covered where a neighbour lies against it, and
 * nothing can truly hit it there. A normal that leans on a covered face is replaced by one of the open faces.
 */
final class Seams {
    /** Faces this near are flush. Whole-number positions leave turned boxes up to 2 out. */
    private static final long FLUSH = length(2);

    /** How far outside a face to look for a neighbour. More than flush, so that a level neighbour is not a cover. */
    private static final long PROBE = 2 * FLUSH;

    /** A smaller part of a normal is rounding. */
    private static final long LEAN = ONE >> 16;

    /** Beside a neighbour, a lean of under a degree comes from the tilt of what rests there, not from an edge. */
    private static final long SLIGHT_LEAN = ONE >> 6;

    /** The normal to use, when {@link #correct} returns true. */
    final Vec3 normal = new Vec3();

    private final Bodies bodies;
    private final Colliders colliders;
    private final Revision1Pairs pairs;
    private final Gauge gauge;
    private final Solid neighbour = new Solid();
    private final Solid startOfA = new Solid();
    private final Solid startOfB = new Solid();

    /** The manifold's points on the box, on the box's own axes. */
    private final Vec3[] points = {new Vec3(), new Vec3(), new Vec3(), new Vec3()};

    private final Vec3 local = new Vec3();
    private final Vec3 probe = new Vec3();
    private final Vec3 seen = new Vec3();
    private int pointCount;
    /** The two colliders being judged. */
    private int collider;

    private int box;

    Seams(State state, Gauge gauge) {
        bodies = state.bodies;
        colliders = state.colliders;
        pairs = state.revision1Pairs;
        this.gauge = gauge;
    }

    /** Judges a manifold of the gauge's last measure. */
    boolean correct(Link link, Manifold manifold) {
        collider = pairs.get(link.pair, Revision1Pairs.A);
        box = pairs.get(link.pair, Revision1Pairs.B);
        if (gauge.b.kind != Solid.BOX || bodies.type(colliders.body(box)) == Bodies.DYNAMIC || isClearOfEdges()) {
            return false;
        }
        pointCount = manifold.count;
        for (int i = 0; i < pointCount; i++) {
            onBox(manifold, i, points[i]).subtract(gauge.b.centre);
            gauge.b.clampToCore(gauge.b.axes.toLocal(points[i], points[i]));
        }
        if (!hasNeighbourNear()) {
            return false;
        }
        gauge.b.axes.toLocal(manifold.normal, local);
        normal.set(openPart(link, 0), openPart(link, 1), openPart(link, 2));
        if (normal.lengthBound() == withoutRounding(local).lengthBound()) {
            return false;
        }
        gauge.place(link.a, collider, 0, startOfA);
        gauge.place(link.b, box, 0, startOfB);
        long deepest = -startOfA.innerRadius() * 3 / 4;
        if (normal.normalize() > 0 && gapAtStart(normal) > deepest) {
            gauge.b.axes.toWorld(normal, normal);
            return true;
        }
        return chooseOpenFace(link, deepest);
    }

    /** Whether all of the collider is over one face. A seam is at an edge. */
    private boolean isClearOfEdges() {
        Solid solid = gauge.b;
        long reach = colliders.outerRadius(collider) + PROBE;
        solid.axes.toLocal(local.setDifference(gauge.a.centre, solid.centre), local);
        int clear = (Math.abs(local.x) + reach < solid.half.x ? 1 : 0)
                + (Math.abs(local.y) + reach < solid.half.y ? 1 : 0)
                + (Math.abs(local.z) + reach < solid.half.z ? 1 : 0);
        return clear >= 2;
    }

    private static Vec3 withoutRounding(Vec3 v) {
        return v.set(Math.abs(v.x) > LEAN ? v.x : 0, Math.abs(v.y) > LEAN ? v.y : 0, Math.abs(v.z) > LEAN ? v.z : 0);
    }

    private Vec3 onBox(Manifold manifold, int index, Vec3 out) {
        return out.set(manifold.points[index]).add(gauge.a.centre).addAlong(manifold.normal, -manifold.gaps[index]);
    }

    /** It looks from the box itself, since a point of a corner that meets a corner may be some way off it. */
    private boolean hasNeighbourNear() {
        for (int i = 0; i < pointCount; i++) {
            if (nextNeighbour(
                            pairs.first(collider),
                            gauge.b.axes.toWorld(points[i], probe).add(gauge.b.centre))
                    != NONE) {
                return true;
            }
        }
        return false;
    }

    /**
     * From one of the collider's pairs on, the first whose other collider is a neighbour with bounds round a point.
     * Neighbours are other boxes that keep still against this one.
     */
    private int nextNeighbour(int from, Vec3 point) {
        int body = colliders.body(box);
        for (int pair = from; pair != NONE; pair = pairs.next(pair, collider)) {
            int other = pairs.other(pair, collider);
            if (other == box || !boundsHold(other, point)) {
                continue;
            }
            int otherBody = colliders.body(other);
            boolean rigid = otherBody == body
                    || (bodies.type(otherBody) == Bodies.STATIC && bodies.type(body) == Bodies.STATIC);
            if (rigid
                    && colliders.get(other, Colliders.SHAPE) == Solid.BOX
                    && !pairs.is(pair, Revision1Pairs.SENSING)) {
                return pair;
            }
        }
        return NONE;
    }

    private boolean boundsHold(int other, Vec3 point) {
        for (int axis = 0; axis < 3; axis++) {
            if (point.get(axis) < length(colliders.get(other, Colliders.BOUNDS + axis))
                    || point.get(axis) > length(colliders.get(other, Colliders.BOUNDS + 3 + axis))) {
                return false;
            }
        }
        return true;
    }

    /** The normal's part along one of the box's axes, or 0 if that leans on a covered face. */
    private long openPart(Link link, int axis) {
        long part = local.get(axis);
        return Math.abs(part) <= SLIGHT_LEAN || isCovered(link, axis, Long.signum(part)) ? 0 : part;
    }

    /** Whether a neighbour lies against a face, over every point. */
    private boolean isCovered(Link link, int axis, int side) {
        long beyond = side * (gauge.b.half.get(axis) + PROBE);
        for (int i = 0; i < pointCount; i++) {
            Vec3 p = points[i];
            gauge.b.axes.toWorld(axis == 0 ? beyond : p.x, axis == 1 ? beyond : p.y, axis == 2 ? beyond : p.z, probe);
            if (!isInNeighbour(link, probe.add(gauge.b.centre))) {
                return false;
            }
        }
        return true;
    }

    private boolean isInNeighbour(Link link, Vec3 point) {
        for (int pair = nextNeighbour(pairs.first(collider), point);
                pair != NONE;
                pair = nextNeighbour(pairs.next(pair, collider), point)) {
            gauge.place(link.b, pairs.other(pair, collider), gauge.fraction, neighbour);
            neighbour.axes.toLocal(seen.setDifference(point, neighbour.centre), seen);
            if (Math.abs(seen.x) <= neighbour.half.x + FLUSH
                    && Math.abs(seen.y) <= neighbour.half.y + FLUSH
                    && Math.abs(seen.z) <= neighbour.half.z + FLUSH) {
                return true;
            }
        }
        return false;
    }

    /** The open face that the body is most clear of where it now stands. In a true corner there is none. */
    private boolean chooseOpenFace(Link link, long deepest) {
        long best = deepest;
        for (int face = 0; face < 6; face++) {
            int axis = face / 2;
            int side = face % 2 == 0 ? 1 : -1;
            local.set(axis == 0 ? side * ONE : 0, axis == 1 ? side * ONE : 0, axis == 2 ? side * ONE : 0);
            long gap = gapAtStart(local);
            if (gap > best && !isCovered(link, axis, side)) {
                best = gap;
                gauge.b.axes.toWorld(local, normal);
            }
        }
        return best > deepest;
    }

    private long gapAtStart(Vec3 onBoxAxes) {
        return Separation.gapAlong(startOfA, startOfB, startOfB.axes.toWorld(onBoxAxes, seen));
    }
}
