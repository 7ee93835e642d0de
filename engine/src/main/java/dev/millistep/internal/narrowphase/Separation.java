package dev.millistep.internal.narrowphase;

import static dev.millistep.internal.geometry.Solid.BALL;
import static dev.millistep.internal.geometry.Solid.BOX;
import static dev.millistep.internal.geometry.Solid.CAPSULE;
import static dev.millistep.internal.math.Scales.ONE;
import static dev.millistep.internal.math.Scales.UNIT_BITS;

import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Vec3;

/**
 * Finds the direction along which two solids are farthest apart, or overlap least. The gap reported always holds along
 * the normal reported, so it is never more than the true distance.
 *
 * <p>It is short by at most about 1/4096 of the thinner solid's inner radius, which lets faces win ties, with two
 * exceptions. Two cylinders' rims may be a few times that. An overlap may read deeper than it is, by up to 1/32 of that
 * inner radius while it is shallow. One thread uses an instance at a time.
 */
public final class Separation {
    /** Cores nearer than this length give no usable direction. */
    private static final long COINCIDENT = 16;

    /** A wide cross product of two directions that is shorter than this has no direction to speak of. */
    private static final long PARALLEL = 1L << (2 * UNIT_BITS - 14);

    /** From b towards a. */
    public final Vec3 normal = new Vec3();

    private final WideFace wideFace = new WideFace();
    private final BoxAxes boxes = new BoxAxes();
    private final BestAxis best = new BestAxis();
    private final BoxRodSearch boxAndRod = new BoxRodSearch(best);
    private final RodSearch rods = new RodSearch(best);
    private final ConvexSearch convex = new ConvexSearch();
    private final PointGap pointGap = new PointGap();
    private final Lines lines = new Lines();
    private final Vec3 offset = new Vec3();
    private final Vec3 nearest = new Vec3();
    private final Vec3 noHint = new Vec3();

    /** The gap as a length, negative for an overlap. */
    public long measure(Solid a, Solid b) {
        return measure(a, b, noHint, Long.MAX_VALUE);
    }

    /** The same, starting from an earlier normal or zero, and settling for any gap above {@code enough}. */
    public long measure(Solid a, Solid b, Vec3 hint, long enough) {
        if (!a.isSymmetric() || !b.isSymmetric()) {
            long gap = convex.measure(a, b, hint, enough);
            normal.set(convex.normal);
            return gap;
        }
        if (a.kind == BALL) {
            return fromBall(a, b);
        }
        if (b.kind == BALL) {
            long gap = fromBall(b, a);
            normal.negate();
            return gap;
        }
        if (wideFace.find(a, b)) {
            return wideFace.height - a.extent(normal.set(wideFace.normal));
        }
        if (a.kind == CAPSULE && b.kind == CAPSULE) {
            return betweenCapsules(a, b);
        }
        if (a.kind == BOX && b.kind == BOX) {
            return boxes.measure(a, b, enough, normal);
        }
        best.begin(a, b, enough);
        if (enough == Long.MAX_VALUE || hint.isZero() || !best.consider(hint, 0) || !best.isEnough()) {
            best.forget();
            if (a.kind == BOX || b.kind == BOX) {
                boxAndRod.search(hint);
            } else {
                rods.search(hint);
            }
        }
        normal.set(best.normal);
        return best.gap;
    }

    /** The least overlap along a direction of the x-y plane, for solids that cannot part along z. */
    public long measureInPlane(Solid a, Solid b) {
        if (!a.isSymmetric() || !b.isSymmetric()) {
            long gap = convex.measureInPlane(a, b);
            normal.set(convex.normal);
            return gap;
        }
        best.begin(a, b, Long.MAX_VALUE);
        considerInPlane(ONE, 0);
        considerInPlane(best.offset.x, best.offset.y);
        for (int i = 0; i < 6; i++) {
            Vec3 own = (i < 3 ? b : a).axes.axis(i % 3);
            considerInPlane(own.x, own.y);
            considerInPlane(-own.y, own.x);
        }
        // A round outline is nearest to a corner or an end along the line from its centre.
        for (int i = 0; i < 2; i++) {
            offset.setDifference(best.offset, (i == 0 ? a : b).coreSupport(best.normal, nearest));
            considerInPlane(offset.x, offset.y);
        }
        normal.set(best.normal);
        return best.gap;
    }

    private void considerInPlane(long x, long y) {
        if (nearest.set(x, y, 0).normalize() > 0) {
            best.consider(nearest, 0);
        }
    }

    /** The gap along any direction from b towards a. */
    public static long gapAlong(Solid a, Solid b, Vec3 unit) {
        Vec3 p = a.centre;
        Vec3 q = b.centre;
        long between = Fixed.shift(Fixed.dot(p.x - q.x, p.y - q.y, p.z - q.z, unit.x, unit.y, unit.z), UNIT_BITS);
        return between - a.backExtent(unit) - b.extent(unit);
    }

    private long fromBall(Solid ball, Solid other) {
        offset.setDifference(ball.centre, other.centre);
        long radii = ball.radius + other.radius;
        if (other.kind == BALL) {
            long distance = normal.set(offset).normalize();
            if (distance == 0) {
                normal.set(ONE, 0, 0);
            }
            return distance - radii;
        }
        long distance = pointGap.measure(other, offset);
        other.axes.toWorld(pointGap.normal, normal);
        return distance - radii;
    }

    private long betweenCapsules(Solid a, Solid b) {
        offset.setDifference(a.centre, b.centre);
        lines.findNearest(offset, a.axes.y, a.half.y, b.axes.y, b.half.y);
        nearest.set(offset).addAlong(a.axes.y, lines.alongA).addAlong(b.axes.y, -lines.alongB);
        boolean alongBoth = Math.abs(lines.alongA) < a.half.y && Math.abs(lines.alongB) < b.half.y;
        // Rounding tilts the way between the nearest points, which a long line would turn into a false overlap.
        long distance = nearest.lengthBound();
        if ((alongBoth || distance <= COINCIDENT) && crossAxes(a, b)) {
            return gapAlong(a, b, normal);
        }
        long square = COINCIDENT + (distance >> 12);
        best.begin(a, b, Long.MAX_VALUE);
        boolean sideOfB = considerSide(b, square);
        if (!considerSide(a, square) && !sideOfB) {
            nearest.normalize();
            best.consider(nearest, 0);
        }
        normal.set(best.normal);
        return best.gap;
    }

    /** Tries straight out from a capsule's side, if the way between the nearest points is about square with it. */
    private boolean considerSide(Solid capsule, long square) {
        if (Math.abs(capsule.axes.toLocal(nearest, normal).y) > square) {
            return false;
        }
        normal.y = 0;
        if (normal.normalize() == 0) {
            normal.x = ONE;
        }
        best.consider(capsule.axes.toWorld(normal, normal), 0);
        return true;
    }

    private boolean crossAxes(Solid a, Solid b) {
        if (normal.setWideCross(a.axes.y, b.axes.y).normalize() < PARALLEL) {
            return false;
        }
        if (offset.dot(normal) < 0) {
            normal.negate();
        }
        return true;
    }
}
