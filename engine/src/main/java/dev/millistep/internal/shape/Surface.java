package dev.millistep.internal.shape;

import static dev.millistep.internal.math.Scales.LENGTH_UNIT;

import dev.millistep.internal.math.IntList;
import dev.millistep.internal.math.Vec3;

/** Triangles that are solid from both sides: a mesh or a heightfield. Coordinates are in contract units from its origin. */
public abstract sealed class Surface extends Geometry permits TriangleMesh, Heightfield {
    public static final int MAX_COORDINATE = 1_000_000;

    public final BoundsTree tree;

    Surface(String id, BoundsTree tree) {
        super(id);
        this.tree = tree;
    }

    /** One more than the highest index of a triangle. */
    public abstract int triangleCount();

    /** Whether an index names a triangle, and not a hole or three points in a line. */
    public abstract boolean has(int triangle);

    /** Writes x, y and z of each of a triangle's corners. */
    public abstract void corners(int triangle, int[] out);

    /** Reads one of the leaves that a {@link TreeWalk} gives. */
    public abstract void readLeaf(int leaf, Leaf out);

    /** Appends every triangle whose bounds share a point with a box, and perhaps a few more, in any order. */
    public abstract void listNear(Vec3 low, Vec3 high, IntList out);

    /** Writes the way from its origin to the middle of its bounds, as a length. */
    public final Vec3 middle(Vec3 out) {
        return out.set(halfOfSum(0, 1), halfOfSum(1, 1), halfOfSum(2, 1));
    }

    /** Writes half the size of its bounds, as a length. */
    public final Vec3 half(Vec3 out) {
        return out.set(halfOfSum(0, -1), halfOfSum(1, -1), halfOfSum(2, -1));
    }

    private long halfOfSum(int axis, long signOfLow) {
        return (tree.bounds[3 + axis] + signOfLow * tree.bounds[axis]) * (LENGTH_UNIT / 2);
    }

    /** Writes the exact normal of a triangle from its {@link #corners}. It is twice the area long. */
    public static Vec3 wideNormal(int[] c, Vec3 out) {
        long ux = (long) c[3] - c[0];
        long uy = (long) c[4] - c[1];
        long uz = (long) c[5] - c[2];
        long vx = (long) c[6] - c[0];
        long vy = (long) c[7] - c[1];
        long vz = (long) c[8] - c[2];
        return out.set(uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx);
    }
}
