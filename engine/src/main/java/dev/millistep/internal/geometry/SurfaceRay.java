package dev.millistep.internal.geometry;

import static dev.millistep.internal.math.Scales.LENGTH_UNIT;
import static dev.millistep.internal.math.Scales.ONE;
import static dev.millistep.internal.math.Scales.UNIT_BITS;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.math.Vec3;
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
    private final IntList leaf = new IntList();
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
            leaf.clear();
            surface.listLeaf(next, leaf);
            triangleTests += leaf.size();
            for (int i = 0; i < leaf.size(); i++) {
                surface.corners(leaf.get(i), corners);
                long distance = toTriangle();
                boolean nearer = nearest == Ray.MISS
                        ? distance <= limit
                        : distance < nearest || (distance == nearest && leaf.get(i) < triangle);
                if (distance != Ray.MISS && nearer) {
                    nearest = distance;
                    triangle = leaf.get(i);
                    walk.stopAt(distance, span);
                }
            }
        }
        if (nearest != Ray.MISS) {
            surface.corners(triangle, corners);
            Surface.wideNormal(corners, normal).normalize();
            if (normal.dot(heading) > 0) {
                normal.negate();
            }
        }
        return nearest;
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

    private long toTriangle() {
        long depthA = corners[main] * LENGTH_UNIT - originMain;
        long depthB = corners[3 + main] * LENGTH_UNIT - originMain;
        long depthC = corners[6 + main] * LENGTH_UNIT - originMain;
        long ax = shear(corners[first], originFirst, slopeFirst, depthA);
        long ay = shear(corners[second], originSecond, slopeSecond, depthA);
        long bx = shear(corners[3 + first], originFirst, slopeFirst, depthB);
        long by = shear(corners[3 + second], originSecond, slopeSecond, depthB);
        long cx = shear(corners[6 + first], originFirst, slopeFirst, depthC);
        long cy = shear(corners[6 + second], originSecond, slopeSecond, depthC);
        long ofA = Fixed.difference(bx, cy, by, cx);
        long ofB = Fixed.difference(cx, ay, cy, ax);
        long ofC = Fixed.difference(ax, by, ay, bx);
        long area = Math.abs(ofA + ofB + ofC);
        if (((ofA | ofB | ofC) & (-ofA | -ofB | -ofC)) < 0 || area == 0) {
            return Ray.MISS;
        }
        long depth = depthA
                + Fixed.mulUnit(depthB - depthA, Fixed.fraction(Math.abs(ofB), area))
                + Fixed.mulUnit(depthC - depthA, Fixed.fraction(Math.abs(ofC), area));
        long distance = Fixed.mul(depth, ONE) / rateMain;
        return distance < -BEHIND ? Ray.MISS : Math.max(0, distance);
    }

    private static long shear(int coordinate, long origin, long slope, long depth) {
        return Fixed.shiftHalfUp(
                coordinate * LENGTH_UNIT - origin - (Fixed.mul(slope, depth) >> UNIT_BITS), VIEW_SHIFT);
    }
}
