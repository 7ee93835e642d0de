package dev.millistep.internal.collision;

import static dev.millistep.internal.math.Scales.LENGTH_SHIFT;
import static dev.millistep.internal.math.Scales.LENGTH_UNIT;
import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.geometry.Triangles;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Rotations;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.pose.Placer;
import dev.millistep.internal.shape.Surface;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.State;

/**
 * The triangles of a surface that a collider can reach in this step without leaving its fat bounds. Each is a pair. If the
 * surface moves, its whole move is known as the step begins, and the bounds are widened by that.
 */
final class NearTriangles {
    private final Bodies bodies;
    private final Colliders colliders;
    private final Placer placer;
    private final Triangles triangles = new Triangles();
    private final Solid whole = new Solid();
    private final IntList found = new IntList();
    private final int[] corners = new int[9];
    private final Quat rotation = new Quat();
    private final Quat nextRotation = new Quat();
    private final Vec3 position = new Vec3();
    private final Vec3 nextPosition = new Vec3();
    private final Vec3 low = new Vec3();
    private final Vec3 high = new Vec3();
    private final Vec3 normal = new Vec3();

    /** The bounds as the surface sees them, by their centre and half their size. */
    private final Vec3 centre = new Vec3();

    private final Vec3 half = new Vec3();

    /** The colliders that those are for. */
    private int visitor = NONE;

    private int owner = NONE;

    NearTriangles(State state) {
        bodies = state.bodies;
        colliders = state.colliders;
        placer = new Placer(state);
    }

    /** Call when bounds or poses may have changed. */
    void forget() {
        visitor = NONE;
    }

    /** All that are near, and some that are not, in any order. The caller may change the list. */
    IntList find(int collider, int surface) {
        view(collider, surface);
        found.clear();
        whole.surface().listNear(low, high, found);
        return found;
    }

    /** Whether a triangle meets the bounds, by the separating axis test without the axes along slanted edges. */
    boolean isNear(int collider, int surface, int triangle) {
        view(collider, surface);
        whole.surface().corners(triangle, corners);
        for (int axis = 0; axis < 3; axis++) {
            if (Math.min(corners[axis], Math.min(corners[3 + axis], corners[6 + axis])) > high.get(axis)
                    || Math.max(corners[axis], Math.max(corners[3 + axis], corners[6 + axis])) < low.get(axis)) {
                return false;
            }
        }
        Surface.wideNormal(corners, normal).fill();
        if (Math.abs(beyond(0, normal)) > reachAlong(normal)) {
            return false;
        }
        for (int i = 0; i < 9; i += 3) {
            int next = (i + 3) % 9;
            position.set(
                    (long) corners[next] - corners[i],
                    (long) corners[next + 1] - corners[i + 1],
                    (long) corners[next + 2] - corners[i + 2]);
            position.setWideCross(position, normal).fill();
            if (beyond(i, position) > reachAlong(position)) {
                return false;
            }
        }
        return true;
    }

    /** How far the bounds' centre is past a corner along a vector. */
    private long beyond(int corner, Vec3 vector) {
        return Fixed.dot(
                centre.x - corners[corner],
                centre.y - corners[corner + 1],
                centre.z - corners[corner + 2],
                vector.x,
                vector.y,
                vector.z);
    }

    private long reachAlong(Vec3 vector) {
        return Fixed.dot(half.x, half.y, half.z, Math.abs(vector.x), Math.abs(vector.y), Math.abs(vector.z));
    }

    /** Works out the bounds as the surface sees them, in whole units. */
    private void view(int collider, int surface) {
        if (collider == visitor && surface == owner) {
            return;
        }
        visitor = collider;
        owner = surface;
        int body = colliders.body(surface);
        placer.place(surface, whole, position);
        takeBounds(collider);
        Triangles.turnHalfSize(whole.axes, high, half);
        triangles.toSurface(whole, low, centre);
        if (bodies.type(body) == Bodies.KINEMATIC) {
            coverMove(body, surface);
        }
        centre.set(centre.x / LENGTH_UNIT, centre.y / LENGTH_UNIT, centre.z / LENGTH_UNIT);
        half.set(wholeUnits(half.x), wholeUnits(half.y), wholeUnits(half.z));
        low.setDifference(centre, half);
        high.set(centre).add(half);
    }

    /** Rounds up, and covers the rounding of the centre and the margin that the surface's own bounds would have. */
    private static long wholeUnits(long halfSize) {
        return (halfSize + Tuning.BOUNDS_MARGIN) / LENGTH_UNIT + 2;
    }

    /** Leaves the centre of the collider's bounds in {@link #low} and half their size in {@link #high}, as lengths. */
    private void takeBounds(int collider) {
        colliders.getInts(collider, Colliders.BOUNDS, normal);
        colliders.getInts(collider, Colliders.BOUNDS + 3, high);
        low.set(normal).add(high);
        high.subtract(normal);
        long unit = LENGTH_UNIT / 2;
        low.set(low.x * unit, low.y * unit, low.z * unit);
        high.set(high.x * unit, high.y * unit, high.z * unit);
    }

    /** Widens the view to hold the bounds as they are seen at the end of the step, and on the arc between. */
    private void coverMove(int body, int surface) {
        bodies.getRotation(body, Bodies.ROTATION, rotation);
        bodies.getRotation(body, Bodies.NEXT_ROTATION, nextRotation);
        bodies.getLongs(body, Bodies.NEXT_POSITION, nextPosition);
        long angle = Rotations.spinBetween(rotation, nextRotation, normal).length() * Scales.SUBSTEPS;
        long travel = normal.setDifference(nextPosition, position).length() >> LENGTH_SHIFT;
        normal.set(position).scaleByPowerOfTwo(-LENGTH_SHIFT);
        long arm = normal.subtract(low).length() + travel;
        long bulge = turned(turned(arm, angle) / 8 + travel / 2 + high.length(), angle);

        triangles.toSurface(placer.place(surface, nextPosition, nextRotation, whole), low, normal);
        normal.subtract(centre).scaleByPowerOfTwo(-1);
        centre.add(normal);
        half.set(
                half.x + Math.abs(normal.x) + bulge,
                half.y + Math.abs(normal.y) + bulge,
                half.z + Math.abs(normal.z) + bulge);
    }

    private static long turned(long length, long angle) {
        return Fixed.mulShift(length, angle, Scales.SPIN_BITS);
    }
}
