package dev.millistep.internal.narrowphase;

import static dev.millistep.internal.math.Scales.LENGTH_UNIT;
import static dev.millistep.internal.math.Scales.ONE;

import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.geometry.Triangles;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Vec3;

/**
 * The separating axis of two convex solids, one of which is a hull or a triangle. Most meetings are of a tip and a face, which
 * it tries first. For the rest, a {@link Simplex} proposes axes. That needs solids that are apart, so two that touch are first
 * pulled a little apart along the best axis so far. Every axis is judged by its own gap, so rounding can cost accuracy but never
 * safety.
 */
final class ConvexSearch {
    private static final long NO_GAP = Long.MIN_VALUE / 2;
    private static final int MAX_PASSES = 5;
    private static final int MAX_CORNERS = 40;
    private static final int SAMPLED_FACES = 32;

    /** Cores are pulled this far apart, which leaves their direction clear of rounding. */
    private static final long ROOM = 2 * LENGTH_UNIT;

    /** The cosine within which a pull was along the axis that it led to, and so has not bent it: about 0.3 degrees. */
    private static final long SETTLED = ONE - (ONE >> 16);

    /** From b towards a. */
    final Vec3 normal = new Vec3();

    private final Faces faces = new Faces();
    private final Triangles triangles = new Triangles();
    private final Simplex simplex = new Simplex();

    /** From b's centre to a's. */
    private final Vec3 offset = new Vec3();

    private final Vec3 axis = new Vec3();
    private final Vec3 pulledAlong = new Vec3();
    private final Vec3 pull = new Vec3();
    private final Vec3 corner = new Vec3();
    private final Vec3 tip = new Vec3();
    private Solid a = new Solid();
    private Solid b = a;
    private long gap;
    private long radii;

    /** By how much an axis must beat a face, so that noise does not turn a face's normal. */
    private long margin;

    /** Up to this depth, an axis that is the best of its neighbours is the best of all. */
    private long shallow;

    /** As {@link Separation#measure}. */
    long measure(Solid first, Solid second, Vec3 hint, long enough) {
        begin(first, second);
        boolean overTriangle = b.kind == Solid.TRIANGLE && tryFace(false, offset);
        if (gap > enough || (overTriangle && gap + radii >= 0)) {
            return gap;
        }
        if (b.kind == Solid.TRIANGLE && a.kind == Solid.BALL) {
            return fromEdges();
        }
        // A tip that is just under a triangle may have got there past its edge, which an earlier normal would show.
        long before = gap;
        if ((!hint.isZero() && consider(hint, margin) > enough) || (overTriangle && gap == before)) {
            return gap;
        }
        if (b.kind != Solid.TRIANGLE) {
            if (gap == NO_GAP) {
                consider(axis.set(offset).normalize() == 0 ? axis.set(0, ONE, 0) : axis, 0);
            }
            if (gap > enough || tryFace(false, pulledAlong.set(normal)) || gap > enough) {
                return gap;
            }
        }
        if (tryFace(true, pulledAlong.set(normal).negate()) || gap > enough) {
            return gap;
        }
        search(enough);
        return gap;
    }

    private void begin(Solid first, Solid second) {
        a = first;
        b = second;
        offset.setDifference(a.centre, b.centre);
        radii = a.radius + b.radius;
        long thickness = b.kind == Solid.TRIANGLE ? a.innerRadius() : Math.min(a.innerRadius(), b.innerRadius());
        margin = Fixed.clamp(thickness >> 12, LENGTH_UNIT / 50, LENGTH_UNIT / 4);
        shallow = Math.min(thickness / 8, 16 * LENGTH_UNIT);
        gap = NO_GAP;
    }

    /** Takes a direction if it beats the best by an amount. Returns the best gap. */
    private long consider(Vec3 unit, long toBeatBy) {
        return offer(unit, offset.along(unit) - a.backExtent(unit) - b.extent(unit), toBeatBy);
    }

    private long offer(Vec3 unit, long itsGap, long toBeatBy) {
        if (itsGap > gap + toBeatBy) {
            gap = itsGap;
            normal.set(unit);
        }
        return gap;
    }

    /** Tries the face of a, or else of b, that is nearest to a direction. Returns whether the other's tip is over it. */
    private boolean tryFace(boolean ofA, Vec3 outwards) {
        Solid owner = ofA ? a : b;
        if (!Faces.hasAny(owner)) {
            return false;
        }
        int face = faces.along(owner, outwards);
        Faces.normal(owner, face, axis);
        (ofA ? b : a).coreSupport(corner.set(axis).negate(), tip);
        long itsGap = (ofA ? tip.subtract(offset) : tip.add(offset)).along(axis) - faces.distance(owner, face) - radii;
        // B's face wins a tie, with a's face too.
        long toBeatBy = ofA ? margin : -margin;
        boolean best = itsGap > gap + toBeatBy;
        offer(ofA ? corner : axis, itsGap, toBeatBy);
        return (best || itsGap >= gap - margin) && itsGap + radii > -shallow && faces.isOver(owner, face, tip);
    }

    private long fromEdges() {
        long distance = triangles.fromEdges(b, offset, axis);
        return axis.isZero() ? gap : offer(axis, distance - radii, 0);
    }

    private void search(long enough) {
        // A short pull cannot hide that they are apart, as a long one along a poor axis might.
        if (!descend(Math.min(neededPull(), shallow + ROOM), enough)) {
            considerFaces();
            pulledAlong.clear();
        }
        for (int pass = 1; pass < MAX_PASSES && gap <= enough && pulledAlong.along(normal) < SETTLED; pass++) {
            long before = gap;
            descend(neededPull(), enough);
            if (gap - before <= margin) {
                break;
            }
        }
        if (gap <= enough) {
            preferFaceOfB();
        }
    }

    private long neededPull() {
        return Math.max(0, ROOM - gap - radii);
    }

    private void preferFaceOfB() {
        if (Faces.hasAny(b) && Faces.normal(b, faces.along(b, normal), axis).along(normal) > ONE - (ONE >> 6)) {
            consider(axis, -margin);
        }
    }

    /** Looks for a start from which a deep overlap's way out can be found. A fine hull's faces are sampled. */
    private void considerFaces() {
        for (int face = 0; face < Faces.count(b); face += 1 + Faces.count(b) / SAMPLED_FACES) {
            consider(Faces.normal(b, face, axis), 0);
        }
        for (int face = 0; face < Faces.count(a); face += 1 + Faces.count(a) / SAMPLED_FACES) {
            consider(Faces.normal(a, face, axis).negate(), margin);
        }
    }

    /**
     * Gilbert, Johnson and Keerthi's method, with a pulled along the best axis. Returns whether that parted the cores. It leaves
     * the pull's direction in {@link #pulledAlong}, or the result's if there was no pull.
     */
    private boolean descend(long pulled, long enough) {
        long tolerance = margin / 2;
        pull.setAlong(pulledAlong.set(normal), pulled);
        axis.set(normal);
        simplex.clear();
        long atLeast = 0;
        long atMost = Long.MAX_VALUE / 2;
        for (int i = 0; i < MAX_CORNERS && gap <= enough; i++) {
            corner.setDifference(offset, b.coreSupport(axis, tip));
            corner.add(a.coreSupport(tip.set(axis).negate(), tip));
            offer(axis, corner.along(axis) - radii, 0);
            atLeast = Math.max(atLeast, corner.add(pull).along(axis));
            if (atMost - atLeast <= tolerance) {
                break;
            }
            long distance = simplex.add(corner);
            if (distance <= 0 || distance > atMost + tolerance) {
                break;
            }
            atMost = distance;
            axis.set(simplex.direction);
        }
        if (pulled == 0) {
            pulledAlong.set(normal);
        }
        return atLeast > 0;
    }

    /** As {@link Separation#measureInPlane}. */
    long measureInPlane(Solid first, Solid second) {
        begin(first, second);
        considerInPlane(ONE, 0);
        considerInPlane(0, ONE);
        considerInPlane(offset.x, offset.y);
        for (int side = 0; side < 2; side++) {
            Solid solid = side == 0 ? b : a;
            for (int face = 0; face < Faces.count(solid); face++) {
                considerInPlane(Faces.normal(solid, face, tip).x, tip.y);
            }
            for (int i = 0; i < 3 && solid.kind == Solid.TRIANGLE; i++) {
                tip.setDifference(solid.corners[i], solid.corners[(i + 1) % 3]);
                considerInPlane(-tip.y, tip.x);
            }
            if (solid.isSymmetric()) {
                considerInPlane(-solid.axes.y.y, solid.axes.y.x);
            }
        }
        return gap;
    }

    private void considerInPlane(long x, long y) {
        if (axis.set(x, y, 0).normalize() > 0) {
            consider(axis, 0);
            consider(axis.negate(), 0);
        }
    }
}
