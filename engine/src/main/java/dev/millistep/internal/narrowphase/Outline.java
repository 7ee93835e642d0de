package dev.millistep.internal.narrowphase;

import static dev.millistep.internal.math.Scales.ONE;
import static dev.millistep.internal.math.Scales.UNIT_BITS;

import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.shape.Hull;
import java.util.Arrays;

/**
 * The part of any solid that faces a direction, as a convex polygon or a line, for {@link OutlineClipper}. Unlike a
 * {@link Patch} it need not be symmetric. Its points are relative to an origin that the caller gives.
 */
final class Outline {
    /** A face that is tilted further than this cosine from the direction is seen too nearly edge on to clip against. */
    private static final long STEEPEST = ONE / 4;

    /** The direction that it was asked to face. */
    final Vec3 towards = new Vec3();

    /** The two corners of the solid that reach farthest that way. If it meets another along an edge, this is the edge. */
    final Vec3 tip = new Vec3();

    final Vec3 second = new Vec3();

    /** In order round the outline. */
    Vec3[] corners = new Vec3[0];

    int count;

    /** A hull's other corners that reach nearly as far. */
    final IntList nearCorners = new IntList();

    /** Whether it has an area that others can be clipped to. */
    boolean isFace;

    /** Whether that is a cylinder's cap, which the corners cover only in part. */
    boolean isDisc;

    /** Its solid's centre. */
    final Vec3 centre = new Vec3();

    private final Patch patch = new Patch();
    private final Vec3 normal = new Vec3();
    private final Vec3 onPlane = new Vec3();
    private final Vec3 local = new Vec3();
    private final Vec3 scratch = new Vec3();

    /** For each edge, the direction into the face that is square with {@link #towards}. */
    private Vec3[] inwards = new Vec3[0];

    private boolean hasInwards;
    private long secant;

    /** Takes its direction from {@link #towards}. Corners count as near within {@code margin} of the tip. */
    void set(Solid solid, Vec3 origin, long margin) {
        centre.setDifference(solid.centre, origin);
        nearCorners.clear();
        hasInwards = false;
        isDisc = false;
        if (solid.kind == Solid.HULL) {
            setHull(solid, margin);
        } else {
            if (solid.kind == Solid.TRIANGLE) {
                setTriangle(solid);
            } else {
                setPrimitive(solid, origin);
            }
            findTips();
        }
        long cosine = count < 3 ? 0 : normal.along(towards);
        isFace = cosine > STEEPEST;
        secant = isFace ? (1L << (2 * UNIT_BITS)) / cosine : 0;
    }

    private void resize(int newCount) {
        count = newCount;
        if (count > corners.length) {
            corners = new Vec3[Math.max(count, 2 * corners.length)];
            inwards = new Vec3[corners.length];
            Arrays.setAll(corners, i -> new Vec3());
            Arrays.setAll(inwards, i -> new Vec3());
        }
    }

    private void setTriangle(Solid triangle) {
        resize(3);
        for (int i = 0; i < 3; i++) {
            corners[i].set(triangle.corners[i]).add(centre);
        }
        Faces.normal(triangle, triangle.axes.y.dot(towards) >= 0 ? 0 : 1, normal);
        onPlane.set(centre);
    }

    private void setPrimitive(Solid solid, Vec3 origin) {
        patch.towards.set(towards);
        patch.set(solid, origin);
        patch.traceOutline();
        resize(patch.cornerCount);
        for (int i = 0; i < count; i++) {
            corners[i].set(patch.corners[i]);
        }
        normal.set(patch.normal);
        onPlane.set(patch.centre);
        isDisc = patch.kind == Patch.DISC;
    }

    private void findTips() {
        int best = 0;
        int next = 1;
        for (int i = 1; i < count; i++) {
            long reach = corners[i].dot(towards);
            if (reach > corners[best].dot(towards)) {
                next = best;
                best = i;
            } else if (reach > corners[next].dot(towards)) {
                next = i;
            }
        }
        tip.set(corners[best]);
        second.set(corners[next]);
    }

    private void setHull(Solid solid, long margin) {
        Hull hull = solid.hull();
        solid.axes.toLocal(towards, local);
        int face = hull.faceAlong(local);
        int[] outline = hull.outline(face);
        resize(outline.length);
        for (int i = 0; i < count; i++) {
            corner(solid, outline[i], corners[i]);
        }
        solid.axes.toWorld(hull.normal(face, normal), normal);
        onPlane.set(centre).addAlong(normal, -hull.heightOver(face, scratch.clear()));

        int best = hull.support(local);
        long level = hull.corner(best, scratch).along(local) - margin;
        int next = best;
        long nextReach = Long.MIN_VALUE;
        for (int corner = 0; corner < hull.cornerCount(); corner++) {
            long reach = hull.corner(corner, scratch).along(local);
            if (corner != best && reach > nextReach) {
                nextReach = reach;
                next = corner;
            }
            if (reach >= level && !contains(outline, corner)) {
                nearCorners.add(corner);
            }
        }
        corner(solid, best, tip);
        corner(solid, next, second);
    }

    private static boolean contains(int[] outline, int corner) {
        for (int own : outline) {
            if (own == corner) {
                return true;
            }
        }
        return false;
    }

    /** Writes one of its hull's corners. */
    Vec3 corner(Solid solid, int corner, Vec3 out) {
        return solid.axes.toWorld(solid.hull().corner(corner, out), out).add(centre);
    }

    /** Whether its face is square with the direction, to within a cosine. */
    boolean faces(long cosine) {
        return isFace && normal.along(towards) > cosine;
    }

    /** How far a point is over the face's plane, measured along the direction. */
    long heightOf(Vec3 point) {
        return Fixed.mulShift(scratch.setDifference(point, onPlane).along(normal), secant, UNIT_BITS);
    }

    /** How far inside one of the face's edges a point is, seen along the direction. */
    long depthInside(int edge, Vec3 point) {
        if (!hasInwards) {
            findInwards();
        }
        return scratch.setDifference(point, corners[edge]).along(inwards[edge]);
    }

    private void findInwards() {
        hasInwards = true;
        for (int i = 0; i < count; i++) {
            scratch.setDifference(corners[i + 1 == count ? 0 : i + 1], corners[i]);
            inwards[i].setWideCross(towards, scratch).normalize();
        }
        // An outline may go round either way. The corner across from the first edge tells which.
        if (scratch.setDifference(corners[count / 2 + 1], corners[0]).dot(inwards[0]) < 0) {
            for (int i = 0; i < count; i++) {
                inwards[i].negate();
            }
        }
    }

    boolean holds(Vec3 point, long slack) {
        for (int edge = 0; edge < count; edge++) {
            if (depthInside(edge, point) < -slack) {
                return false;
            }
        }
        return true;
    }
}
