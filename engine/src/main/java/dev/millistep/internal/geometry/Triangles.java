package dev.millistep.internal.geometry;

import static dev.millistep.internal.math.Scales.LENGTH_UNIT;
import static dev.millistep.internal.math.Scales.ONE;
import static dev.millistep.internal.math.Scales.UNIT_BITS;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.math.Mat3;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.shape.Surface;

/** Takes triangles from a placed surface, and measures points against one. One thread uses an instance at a time. */
public final class Triangles {
    /** What {@link #near} found. */
    public final IntList found = new IntList();

    private final int[] numbers = new int[9];
    private final Vec3 middle = new Vec3();
    private final Vec3 low = new Vec3();
    private final Vec3 high = new Vec3();
    private final Vec3 edge = new Vec3();
    private final Vec3 way = new Vec3();

    /** Makes a solid of one of a surface's triangles. It may be the surface's own solid. */
    public Solid place(Solid whole, int triangle, Solid out) {
        Surface surface = whole.surface();
        surface.corners(triangle, numbers);
        surface.middle(middle);
        Mat3 axes = whole.axes;
        boolean turned = axes.x.x != ONE || (axes.x.y | axes.x.z | axes.y.z) != 0 || axes.y.y != ONE;
        Vec3[] corners = out.corners;
        for (int i = 0; i < 3; i++) {
            corners[i].set(
                    numbers[3 * i] * LENGTH_UNIT - middle.x,
                    numbers[3 * i + 1] * LENGTH_UNIT - middle.y,
                    numbers[3 * i + 2] * LENGTH_UNIT - middle.z);
            if (turned) {
                axes.toWorld(corners[i], corners[i]);
            }
        }
        Surface.wideNormal(numbers, way).normalize();
        out.axes.y.set(turned ? axes.toWorld(way, way) : way);
        way.set(corners[0]).add(corners[1]).add(corners[2]);
        way.set(way.x / 3, way.y / 3, way.z / 3);
        long reach = 0;
        for (Vec3 corner : corners) {
            reach = Fixed.max(reach, corner.subtract(way).lengthBound());
        }
        out.centre.set(whole.centre).add(way);
        return out.setShape(Solid.TRIANGLE, 0, reach, 0, 0);
    }

    /** Writes a point of the world, up to 2^32 from a surface's centre, from the surface's origin and on its own axes. */
    public Vec3 toSurface(Solid whole, Vec3 point, Vec3 out) {
        return whole.axes
                .toLocal(out.setDifference(point, whole.centre), out)
                .add(whole.surface().middle(middle));
    }

    /** Writes half the size, on a surface's own axes, of the box round a box on the world's axes. */
    public static Vec3 turnHalfSize(Mat3 axes, Vec3 half, Vec3 out) {
        return out.set(reachAlong(axes.x, half), reachAlong(axes.y, half), reachAlong(axes.z, half));
    }

    private static long reachAlong(Vec3 unit, Vec3 half) {
        return Fixed.mulUnit(half.x, Math.abs(unit.x))
                + Fixed.mulUnit(half.y, Math.abs(unit.y))
                + Fixed.mulUnit(half.z, Math.abs(unit.z));
    }

    /** Finds the triangles whose bounds come within some distance of a solid's, and perhaps a few more. */
    public IntList near(Solid whole, Solid other, long distance) {
        found.clear();
        if (!isOutOfReach(whole, other.centre, other.outerRadius() + distance)) {
            Mat3 axes = whole.axes;
            toSurface(whole, other.centre, way);
            low.set(other.backExtent(axes.x), other.backExtent(axes.y), other.backExtent(axes.z));
            high.set(other.extent(axes.x), other.extent(axes.y), other.extent(axes.z));
            list(whole.surface(), distance);
        }
        return found;
    }

    /** The same for a point. */
    public IntList near(Solid whole, Vec3 point, long distance) {
        found.clear();
        if (!isOutOfReach(whole, point, distance)) {
            toSurface(whole, point, way);
            low.clear();
            high.clear();
            list(whole.surface(), distance);
        }
        return found;
    }

    private boolean isOutOfReach(Solid whole, Vec3 point, long distance) {
        return way.setDifference(point, whole.centre).length() > whole.half.length() + distance + LENGTH_UNIT;
    }

    /** Takes a centre in {@link #way}, and the reach below and above it in {@link #low} and {@link #high}. */
    private void list(Surface surface, long distance) {
        wholeUnits(low.negate().add(way), -distance - LENGTH_UNIT);
        wholeUnits(high.add(way), distance + LENGTH_UNIT);
        surface.listNear(low, high, found);
    }

    private static void wholeUnits(Vec3 v, long more) {
        v.set((v.x + more) / LENGTH_UNIT, (v.y + more) / LENGTH_UNIT, (v.z + more) / LENGTH_UNIT);
    }

    /** Whether a point, relative to a triangle's centre, is straight over or under the triangle. */
    public boolean isOver(Solid triangle, Vec3 point) {
        for (int i = 0; i < 3; i++) {
            if (isOutside(triangle.corners[i], triangle.corners[i == 2 ? 0 : i + 1], triangle.axes.y, point)) {
                return false;
            }
        }
        return true;
    }

    /** Whether a point is beyond one edge of an outline that goes anticlockwise round a normal. */
    public boolean isOutside(Vec3 from, Vec3 to, Vec3 normal, Vec3 point) {
        edge.setCross(normal, edge.setDifference(to, from), UNIT_BITS + 2);
        return edge.dot(way.setDifference(point, from)) < 0;
    }

    /**
     * The distance from a triangle's edges to a point, which is relative to its centre. Writes the direction in which the
     * point lies, or zero.
     */
    public long fromEdges(Solid triangle, Vec3 point, Vec3 direction) {
        long least = Long.MAX_VALUE;
        for (int i = 0; i < 3; i++) {
            Vec3 from = triangle.corners[i];
            long length = edge.setDifference(triangle.corners[i == 2 ? 0 : i + 1], from)
                    .normalize();
            long along = way.setDifference(point, from).along(edge);
            way.addAlong(edge, -Fixed.clamp(along, 0, length));
            long distance = way.normalize();
            if (distance < least) {
                least = distance;
                // Rounding tilts the way from a near edge, which a long one would turn into a false overlap.
                if (along > 0 && along < length) {
                    way.flatten(edge).normalize();
                }
                direction.set(way);
            }
        }
        return least;
    }

    /** The distance from a triangle to a point, which is relative to its centre. */
    public long distance(Solid triangle, Vec3 point) {
        return isOver(triangle, point) ? Math.abs(point.along(triangle.axes.y)) : fromEdges(triangle, point, low);
    }
}
