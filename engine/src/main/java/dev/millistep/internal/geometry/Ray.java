package dev.millistep.internal.geometry;

import static dev.millistep.internal.math.Fixed.mul;
import static dev.millistep.internal.math.Fixed.mulShift;
import static dev.millistep.internal.math.Fixed.mulUnit;
import static dev.millistep.internal.math.Scales.ONE;
import static dev.millistep.internal.math.Scales.UNIT_BITS;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Roots;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.shape.Hull;
import dev.millistep.internal.shape.Surface;

/**
 * A ray, and where it meets a solid, in closed form. A solid includes its surface. The direction is kept to 60 bits and
 * the ray is first carried up to the solid along that, so rounding follows the solid's size and not its distance.
 */
public final class Ray {
    public static final long MISS = -1;

    public static final int NO_TRIANGLE = -1;

    /** A bare line is given this radius, 1/225 of a unit, so that a ray which crosses it hits despite rounding. */
    private static final long LINE_RADIUS = 4;

    /** Beyond any distance, with room below it for differences. */
    private static final long NEVER = 1L << 62;

    private static final int WIDE_BITS = 60;

    /** As a length. */
    public final Vec3 origin = new Vec3();

    public final Vec3 direction = new Vec3();

    /** Of the last hit. From inside a solid it is the reverse of the direction. */
    public final Vec3 normal = new Vec3();

    /** Of the last hit, if it was on a surface. */
    public int triangle;

    private final SurfaceRay surfaceRay = new SurfaceRay();
    private final Vec3 wideDirection = new Vec3();

    /** The ray on the solid's own axes. */
    private final Vec3 start = new Vec3();

    private final Vec3 heading = new Vec3();
    private final Vec3 scratch = new Vec3();

    /** In contract units. The direction has any length but 0. */
    public Ray set(int x, int y, int z, int towardsX, int towardsY, int towardsZ) {
        origin.set(Scales.length(x), Scales.length(y), Scales.length(z));
        Vec3 d = wideDirection.set(towardsX, towardsY, towardsZ);
        d.scaleByPowerOfTwo(32 - Fixed.bitLength(Math.abs(d.x) | Math.abs(d.y) | Math.abs(d.z)));
        long inverse = (1L << WIDE_BITS) / d.length();
        d.set(d.x * inverse, d.y * inverse, d.z * inverse);
        long square = mulShift(d.x, d.x, WIDE_BITS) + mulShift(d.y, d.y, WIDE_BITS) + mulShift(d.z, d.z, WIDE_BITS);
        d.scale((3L << WIDE_BITS) - square, WIDE_BITS + 1);
        direction.set(d).scaleByPowerOfTwo(UNIT_BITS - WIDE_BITS);
        return this;
    }

    /** Writes the move from the origin to a distance along the ray, in the distance's scale. */
    public Vec3 travel(long distance, Vec3 out) {
        return out.set(wideDirection).scale(distance, WIDE_BITS);
    }

    /** How far along the ray an offset leads. */
    public long along(Vec3 offset) {
        Vec3 d = wideDirection;
        return mulShift(offset.x, d.x, WIDE_BITS)
                + mulShift(offset.y, d.y, WIDE_BITS)
                + mulShift(offset.z, d.z, WIDE_BITS);
    }

    /** The boxes and triangles that it has tested since the last call, for the count of work. */
    public int takeTests() {
        return surfaceRay.takeTests();
    }

    /** Whether a convex solid holds the origin. */
    public boolean startsIn(Solid solid) {
        start.setDifference(origin, solid.centre);
        return start.lengthBound() <= 2 * bound(solid) && contains(solid, solid.axes.toLocal(start, start));
    }

    /** The distance to a solid as a length, or MISS if that is more than a limit, which changes nothing else. */
    public long cast(Solid solid, long limit) {
        long bound = bound(solid);
        start.setDifference(origin, solid.centre);
        long skipped = Fixed.max(0, -along(start) - bound);
        if (skipped > limit || start.add(travel(skipped, scratch)).lengthBound() > 2 * bound) {
            return MISS;
        }
        solid.axes.toLocal(start, start);
        triangle = NO_TRIANGLE;
        if (contains(solid, start)) {
            normal.set(direction).negate();
            return skipped;
        }
        solid.axes.toLocal(direction, heading);
        long past = 4 * bound;
        long distance = switch (solid.kind) {
            case Solid.BOX -> toBox(solid.half, past);
            case Solid.CYLINDER -> toCylinder(solid.half.x, solid.half.y, past);
            case Solid.HULL -> toHull(solid.hull(), past);
            case Solid.SURFACE -> toSurface(solid.surface(), Math.min(past, limit - skipped));
            default -> toCapsule(roundRadius(solid), solid.half.y, past);
        };
        if (distance == MISS || skipped + distance > limit) {
            return MISS;
        }
        solid.axes.toWorld(normal, normal);
        return skipped + distance;
    }

    /** Clear of the solid by enough that a ray carried up to this distance from its centre is still outside. */
    private static long bound(Solid solid) {
        return solid.half.lengthBound() + solid.radius + Scales.LENGTH_UNIT;
    }

    private static long roundRadius(Solid solid) {
        return Math.max(solid.radius, LINE_RADIUS);
    }

    private static boolean contains(Solid solid, Vec3 p) {
        long beyondY = Math.abs(p.y) - solid.half.y;
        return switch (solid.kind) {
            case Solid.BOX -> beyondY <= 0 && Math.abs(p.x) <= solid.half.x && Math.abs(p.z) <= solid.half.z;
            case Solid.CYLINDER -> beyondY <= 0 && isWithin(p.x, 0, p.z, solid.half.x);
            case Solid.HULL -> solid.hull().heightOver(p) <= 1;
            case Solid.SURFACE -> false;
            default -> isWithin(p.x, Math.max(0, beyondY), p.z, roundRadius(solid));
        };
    }

    private static boolean isWithin(long x, long y, long z, long radius) {
        return Math.abs(x) <= radius
                && Math.abs(y) <= radius
                && Math.abs(z) <= radius
                && Fixed.dot(x, y, z, x, y, z) <= mul(radius, radius);
    }

    private long toSurface(Surface surface, long limit) {
        long distance = surfaceRay.cast(surface, start.add(surface.middle(scratch)), heading, limit, normal);
        triangle = surfaceRay.triangle;
        return distance;
    }

    /** The ray is inside once it has crossed the last of the planes that it starts outside. */
    private long toHull(Hull hull, long limit) {
        long distance = 0;
        for (int face = 0; face < hull.faceCount(); face++) {
            long height = hull.heightOver(face, start);
            long crossing = height <= 1 ? 0 : cover(height, -heading.along(hull.normal(face, scratch)));
            if (crossing > distance) {
                distance = crossing;
                normal.set(scratch);
            }
        }
        return distance <= limit
                        && hull.heightOver(scratch.set(heading)
                                        .scale(distance, UNIT_BITS)
                                        .add(start))
                                <= LINE_RADIUS
                ? distance
                : MISS;
    }

    private long toBox(Vec3 half, long limit) {
        long x = toSlab(start.x, heading.x, half.x);
        long y = toSlab(start.y, heading.y, half.y);
        long z = toSlab(start.z, heading.z, half.z);
        long distance = Fixed.max(x, Fixed.max(y, z));
        if (distance > limit) {
            return MISS;
        }
        Vec3 hit = scratch.set(start).addAlong(heading, distance);
        if (Math.abs(hit.x) > half.x + 1 || Math.abs(hit.y) > half.y + 1 || Math.abs(hit.z) > half.z + 1) {
            return MISS;
        }
        if (y == distance) {
            normal.set(0, against(heading.y), 0);
        } else if (x == distance) {
            normal.set(against(heading.x), 0, 0);
        } else {
            normal.set(0, 0, against(heading.z));
        }
        return distance;
    }

    /** When the ray comes within a half size of 0 on one axis: below 0 if it starts there, and huge if never. */
    private static long toSlab(long from, long rate, long half) {
        long gap = Math.abs(from) - half;
        long inside = (gap - 1) >> 63;
        return inside | cover(gap & ~inside, Fixed.withSignOf(from, -rate));
    }

    /** Without a branch, since which axes a ray closes on cannot be foreseen. */
    private static long cover(long gap, long rate) {
        long never = (rate - 1) >> 63;
        return Fixed.div(mul(gap, ONE), Fixed.max(1, rate)) | (never & NEVER);
    }

    private static long against(long rate) {
        return Fixed.withSignOf(-rate, ONE);
    }

    private long toCylinder(long radius, long half, long limit) {
        long side = toTube(radius);
        long cap = toSlab(start.y, heading.y, half);
        long distance = Math.max(side, cap);
        if (distance > limit) {
            return MISS;
        }
        Vec3 hit = scratch.set(start).addAlong(heading, distance);
        if (side > cap) {
            return Math.abs(hit.y) <= half + 1 ? distance : MISS;
        }
        normal.set(0, against(heading.y), 0);
        return isWithin(hit.x, 0, hit.z, radius + 1) ? distance : MISS;
    }

    private long toCapsule(long radius, long half, long limit) {
        if (half == 0) {
            return toBall(radius);
        }
        long side = toTube(radius);
        if (side > limit) {
            return MISS;
        }
        long height = start.y + mulUnit(Math.max(0, side), heading.y);
        if (Math.abs(height) <= half) {
            return side;
        }
        start.y -= Long.signum(height) * half;
        return toBall(radius);
    }

    /** The same as {@link #toSlab}, for an endless tube along y. It sets the normal. */
    private long toTube(long radius) {
        if (isWithin(start.x, 0, start.z, radius)) {
            return -1;
        }
        long rate = scratch.set(heading.x, 0, heading.z).normalize();
        long gap = toRound(normal.set(start.x, 0, start.z), scratch, radius);
        return gap == MISS ? NEVER : cover(gap, rate);
    }

    private long toBall(long radius) {
        return toRound(normal.set(start), heading, radius);
    }

    /** From a point outside a ball about 0. Turns the point into the normal where it hits. */
    private static long toRound(Vec3 point, Vec3 unit, long radius) {
        long nearest = -point.along(unit);
        point.addAlong(unit, nearest);
        if (nearest <= 0 || !isWithin(point.x, point.y, point.z, radius)) {
            return MISS;
        }
        if (radius == LINE_RADIUS) {
            point.set(unit).negate();
            return nearest;
        }
        long halfChord = Roots.sqrt(mul(radius, radius) - point.dot(point));
        point.addAlong(unit, -halfChord).normalize();
        return Math.max(0, nearest - halfChord);
    }
}
