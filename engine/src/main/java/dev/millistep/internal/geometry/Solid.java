package dev.millistep.internal.geometry;

import static dev.millistep.internal.math.Fixed.dot;
import static dev.millistep.internal.math.Fixed.mulUnit;
import static dev.millistep.internal.math.Fixed.shift;
import static dev.millistep.internal.math.Scales.ONE;
import static dev.millistep.internal.math.Scales.UNIT_BITS;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Mat3;
import dev.millistep.internal.math.Roots;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.shape.Geometry;
import dev.millistep.internal.shape.Hull;
import dev.millistep.internal.shape.Surface;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A convex shape placed in the world, mutable so that it can be reused. It is a core grown by a radius: a ball's core
 * is a point and a capsule's a line along y. A box or a cylinder is its own core. All measures are lengths.
 */
public final class Solid {
    public static final int BALL = 0;
    public static final int CAPSULE = 1;
    public static final int CYLINDER = 2;
    public static final int BOX = 3;
    public static final int HULL = 4;

    /** One triangle of a surface. It is only ever the second of two solids. */
    public static final int TRIANGLE = 5;

    /** A whole mesh or heightfield, which is not convex. It measures as the box round it. */
    public static final int SURFACE = 6;

    /** Below this sine of its tilt, a cylinder's cap counts as flat and has no lowest point. */
    private static final long FLAT_CAP = ONE >> 20;

    public int kind;

    /**
     * Half the core's size on each of its own axes. A cylinder has its radius in x and z. A hull and a triangle have no such
     * size, and hold numbers whose least is the inner radius and whose {@link Vec3#lengthBound} covers the outer one.
     */
    public final Vec3 half = new Vec3();

    /** What the core is grown by: 0 for a box, a cylinder or a bare line. */
    public long radius;

    public final Vec3 centre = new Vec3();
    public final Mat3 axes = new Mat3();

    /** Only for a hull or a surface. A hull's centre is its centroid, and a surface's the middle of its bounds. */
    public @Nullable Geometry geometry;

    /** Only for a triangle: its corners, from its centre and on the world's axes. They go anticlockwise round its y axis. */
    public final Vec3[] corners = {new Vec3(), new Vec3(), new Vec3()};

    private final Vec3 local = new Vec3();

    public Solid setGeometry(Geometry newGeometry) {
        geometry = newGeometry;
        if (newGeometry instanceof Hull hull) {
            long inner = hull.innerRadius;
            return setShape(HULL, inner, Math.max(inner, hull.outerRadius - inner), inner, 0);
        }
        surface().half(half);
        return setShape(SURFACE, half.x, half.y, half.z, 0);
    }

    public Hull hull() {
        return (Hull) Objects.requireNonNull(geometry);
    }

    public Surface surface() {
        return (Surface) Objects.requireNonNull(geometry);
    }

    /** Whether it is the same on both sides of its centre, as all the primitive shapes are. */
    public boolean isSymmetric() {
        return kind <= BOX;
    }

    public Solid setShape(int newKind, long halfX, long halfY, long halfZ, long newRadius) {
        kind = newKind;
        half.set(halfX, halfY, halfZ);
        radius = newRadius;
        return this;
    }

    public Solid set(Solid other) {
        centre.set(other.centre);
        axes.set(other.axes);
        geometry = other.geometry;
        for (int i = 0; i < corners.length && other.kind == TRIANGLE; i++) {
            corners[i].set(other.corners[i]);
        }
        return setShape(other.kind, other.half.x, other.half.y, other.half.z, other.radius);
    }

    /** The radius of the largest ball that fits inside. */
    public long innerRadius() {
        return Fixed.min(half.x, Fixed.min(half.y, half.z)) + radius;
    }

    /** The radius of the smallest ball that holds it. */
    public long outerRadius() {
        if (!isSymmetric()) {
            return kind == HULL ? hull().outerRadius : half.length();
        }
        return Roots.length(half.x, half.y, kind == BOX ? half.z : 0) + radius;
    }

    /** How far the solid reaches from its centre along a direction. */
    public long extent(Vec3 unit) {
        return coreExtent(unit) + radius;
    }

    /** How far it reaches from its centre against a direction. */
    public long backExtent(Vec3 unit) {
        return isSymmetric() ? extent(unit) : lopsidedExtent(local.set(unit).negate());
    }

    private long lopsidedExtent(Vec3 unit) {
        if (kind == HULL) {
            return hull().extent(axes.toLocal(unit, local));
        }
        return shift(Fixed.max(corners[0].dot(unit), Fixed.max(corners[1].dot(unit), corners[2].dot(unit))), UNIT_BITS);
    }

    public long coreExtent(Vec3 unit) {
        if (kind == BALL) {
            return 0;
        }
        if (!isSymmetric()) {
            return lopsidedExtent(unit);
        }
        long alongY = Math.abs(unit.along(axes.y));
        if (kind == CAPSULE) {
            return mulUnit(half.y, alongY);
        }
        long alongX = Math.abs(unit.along(axes.x));
        long alongZ = Math.abs(unit.along(axes.z));
        if (kind == CYLINDER) {
            return shift(dot(half.x, half.y, 0, Roots.length(alongX, 0, alongZ), alongY, 0), UNIT_BITS);
        }
        return shift(dot(half.x, half.y, half.z, alongX, alongY, alongZ), UNIT_BITS);
    }

    /** Writes half the size of the smallest box, on the world's axes and about its centre, that holds the solid. */
    public Vec3 halfBounds(Vec3 out) {
        if (kind == BALL) {
            return out.set(radius, radius, radius);
        }
        return out.set(
                radius + coreExtent(axes.x.x, axes.y.x, axes.z.x),
                radius + coreExtent(axes.x.y, axes.y.y, axes.z.y),
                radius + coreExtent(axes.x.z, axes.y.z, axes.z.z));
    }

    private long coreExtent(long localX, long localY, long localZ) {
        if (kind == HULL) {
            return Fixed.max(hull().extent(local.set(localX, localY, localZ)), hull().extent(local.negate()));
        }
        long sum = kind == CYLINDER
                ? dot(half.x, half.y, 0, Roots.length(localX, 0, localZ), Math.abs(localY), 0)
                : dot(half.x, half.y, half.z, Math.abs(localX), Math.abs(localY), Math.abs(localZ));
        return shift(sum, UNIT_BITS);
    }

    /** Writes a point of the core, relative to the centre, that is farthest along a direction. */
    public Vec3 coreSupport(Vec3 unit, Vec3 out) {
        if (kind == TRIANGLE) {
            int farther = corners[1].dot(unit) > corners[0].dot(unit) ? 1 : 0;
            return out.set(corners[corners[2].dot(unit) > corners[farther].dot(unit) ? 2 : farther]);
        }
        axes.toLocal(unit, out);
        if (kind == HULL) {
            Hull hull = hull();
            return axes.toWorld(hull.corner(hull.support(out), out), out);
        }
        long y = Long.signum(out.y) * half.y;
        if (kind != CYLINDER) {
            return axes.toWorld(Long.signum(out.x) * half.x, y, Long.signum(out.z) * half.z, out);
        }
        out.y = 0;
        long rim = out.normalize() > FLAT_CAP ? half.x : 0;
        return axes.toWorld(mulUnit(rim, out.x), y, mulUnit(rim, out.z), out);
    }

    /** Moves a point, given on a symmetric solid's own axes, to the nearest point of the core. */
    public Vec3 clampToCore(Vec3 local) {
        long y = Fixed.clamp(local.y, half.y);
        if (kind != CYLINDER) {
            return local.set(Fixed.clamp(local.x, half.x), y, Fixed.clamp(local.z, half.z));
        }
        local.y = 0;
        local.limitLength(half.x);
        local.y = y;
        return local;
    }
}
