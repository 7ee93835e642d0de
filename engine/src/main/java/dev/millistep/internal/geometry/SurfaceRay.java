package dev.millistep.internal.geometry;

import static dev.millistep.internal.math.Scales.LENGTH_UNIT;
import static dev.millistep.internal.math.Scales.ONE;
import static dev.millistep.internal.math.Scales.UNIT_BITS;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.shape.Leaf;
import dev.millistep.internal.shape.Surface;
import dev.millistep.internal.shape.TreeWalk;

/**
 * Where a ray meets a surface. The test of a triangle is that of Woop, Benthin and Wald: each corner is sheared into the
 * ray's view by itself, and the signs of the edges are then exact, so no ray slips between two triangles.
 */
final class SurfaceRay {
    /** A hit this far behind the origin is rounding, and means that the origin is on the surface. */
    private static final long BEHIND = 4;

    /** Sheared corners drop this many bits, so that their products fit. */
    private static final int VIEW_SHIFT = 2;

    /** Of the last hit. */
    int triangle;

    private final TreeWalk walk = new TreeWalk();
    private final Leaf leaf = new Leaf();

    /** The leaf's points in the ray's view: across it both ways, and along its main axis. */
    private final long[] xs = new long[Leaf.MAX_POINTS];

    private final long[] ys = new long[Leaf.MAX_POINTS];
    private final long[] depths = new long[Leaf.MAX_POINTS];

    /** Of the last hit. */
    private final int[] corners = new int[9];

    private final Vec3 nothing = new Vec3();
    private final Vec3 move = new Vec3();
    private int triangleTests;

    /** The axis along which the ray runs most, and the two across it. */
    private int main;

    private int first;
    private int second;

    /** The origin and the ray's slopes on those axes. */
    private long originMain;

    private long originFirst;
    private long originSecond;
    private long slopeFirst;
    private long slopeSecond;
    private long rateMain;

    /** The boxes and triangles that it has tested since the last call. */
    int takeTests() {
        int tests = walk.tests + triangleTests;
        walk.tests = 0;
        triangleTests = 0;
        return tests;
    }

    /** Takes a ray from the surface's origin and on its axes. Writes the normal of a hit, on the side of the ray. */
    long cast(Surface surface, Vec3 start, Vec3 heading, long limit, Vec3 normal) {
        long span = limit + LENGTH_UNIT;
        walk.start(surface.tree, start, nothing, move.set(heading).scale(span, UNIT_BITS));
        aim(start, heading);
        long nearest = Ray.MISS;
        for (int next = walk.next(); next != TreeWalk.DONE; next = walk.next()) {
            surface.readLeaf(next, leaf);
            triangleTests += leaf.triangleCount;
            viewPoints();
            for (int i = 0; i < leaf.triangleCount; i++) {
                long distance = toTriangle(leaf.corner(i, 0), leaf.corner(i, 1), leaf.corner(i, 2));
                if (distance != Ray.MISS && (nearest == Ray.MISS ? distance <= limit : beats(distance, nearest, i))) {
                    nearest = distance;
                    keep(i);
                    walk.stopAt(distance, span);
                }
            }
        }
        if (nearest != Ray.MISS) {
            Surface.wideNormal(corners, normal).normalize();
            if (normal.dot(heading) > 0) {
                normal.negate();
            }
        }
        return nearest;
    }

    /** Of triangles that are hit together, the lowest index wins. */
    private boolean beats(long distance, long nearest, int place) {
        return distance < nearest || (distance == nearest && leaf.triangle(place) < triangle);
    }

    private void keep(int place) {
        triangle = leaf.triangle(place);
        for (int k = 0; k < corners.length; k++) {
            corners[k] = leaf.cells[leaf.firstPoint + 3 * leaf.corner(place, k / 3) + k % 3];
        }
    }

    private void aim(Vec3 start, Vec3 heading) {
        long x = Math.abs(heading.x);
        long y = Math.abs(heading.y);
        long z = Math.abs(heading.z);
        main = x >= y && x >= z ? 0 : y >= z ? 1 : 2;
        first = (main + 1) % 3;
        second = (main + 2) % 3;
        originMain = start.get(main);
        originFirst = start.get(first);
        originSecond = start.get(second);
        rateMain = heading.get(main);
        slopeFirst = (heading.get(first) << UNIT_BITS) / rateMain;
        slopeSecond = (heading.get(second) << UNIT_BITS) / rateMain;
    }

    private void viewPoints() {
        int[] cells = leaf.cells;
        for (int i = 0, at = leaf.firstPoint; i < leaf.pointCount; i++, at += 3) {
            long depth = cells[at + main] * LENGTH_UNIT - originMain;
            depths[i] = depth;
            xs[i] = shear(cells[at + first], originFirst, slopeFirst, depth);
            ys[i] = shear(cells[at + second], originSecond, slopeSecond, depth);
        }
    }

    private long toTriangle(int a, int b, int c) {
        long ofA = Fixed.difference(xs[b], ys[c], ys[b], xs[c]);
        long ofB = Fixed.difference(xs[c], ys[a], ys[c], xs[a]);
        long ofC = Fixed.difference(xs[a], ys[b], ys[a], xs[b]);
        long area = Math.abs(ofA + ofB + ofC);
        if (((ofA | ofB | ofC) & (-ofA | -ofB | -ofC)) < 0 || area == 0) {
            return Ray.MISS;
        }
        long depth = depths[a]
                + Fixed.mulUnit(depths[b] - depths[a], Fixed.fraction(Math.abs(ofB), area))
                + Fixed.mulUnit(depths[c] - depths[a], Fixed.fraction(Math.abs(ofC), area));
        long distance = Fixed.mul(depth, ONE) / rateMain;
        return distance < -BEHIND ? Ray.MISS : Math.max(0, distance);
    }

    private static long shear(int coordinate, long origin, long slope, long depth) {
        return Fixed.shiftHalfUp(
                coordinate * LENGTH_UNIT - origin - (Fixed.mul(slope, depth) >> UNIT_BITS), VIEW_SHIFT);
    }
}
