package dev.millistep.model;

import dev.millistep.Shape;
import java.util.Arrays;
import java.util.List;

/**
 * Rounds triangles to integers, and joins the corners that then coincide. Exporters split a point wherever its normal or
 * texture changes, and only triangles that share their points are known to be one surface.
 */
final class Welder {
    /** Three coordinates of this many bits fit a long, so that sorting finds the points that are the same. */
    private static final int BITS = 21;

    private static final int OFFSET = 1 << (BITS - 1);

    private final int scale;
    private final int reach;
    private final long[] corners;
    private int count;

    /** Takes so many triangles, whose coordinates after scaling are within ±{@code reach}, which is at most 1,000,000. */
    Welder(int triangles, int scale, int reach) {
        corners = new long[3 * triangles];
        this.scale = scale;
        this.reach = reach;
    }

    void add(List<TriangleSoup> surfaces, Affine placement) {
        for (TriangleSoup surface : surfaces) {
            for (int corner : surface.corners) {
                long key = 0;
                for (int axis = 0; axis < 3; axis++) {
                    key = key << BITS
                            | (round(placement.apply(surface.points, 3 * corner, axis), scale, reach) + OFFSET);
                }
                corners[count++] = key;
            }
        }
    }

    /** Halves go away from zero, so that a mirrored object gets mirrored integers. */
    static int round(double coordinate, int scale, int reach) {
        if (!Double.isFinite(coordinate)) throw ModelException.wrong("it has a coordinate that is not a number");
        long size = Math.round(Math.abs(coordinate) * scale);
        if (size > reach) {
            throw ModelException.wrong("it has the coordinate " + (float) coordinate + ", which at a scale of " + scale
                    + " is past ±" + reach
                    + "; lower the scale (a model in centimetres takes 10), or move it nearer the origin");
        }
        return (int) (coordinate < 0 ? -size : size);
    }

    Shape hull() {
        return Shape.hull(coordinates(distinct()));
    }

    Shape mesh() {
        long[] points = distinct();
        int[] triangles = new int[count];
        Arrays.setAll(triangles, i -> Arrays.binarySearch(points, corners[i]));
        return Shape.mesh(coordinates(points), triangles);
    }

    private long[] distinct() {
        long[] sorted = Arrays.copyOf(corners, count);
        Arrays.sort(sorted);
        int kept = 0;
        for (long key : sorted) {
            if (kept == 0 || sorted[kept - 1] != key) sorted[kept++] = key;
        }
        return Arrays.copyOf(sorted, kept);
    }

    private static int[] coordinates(long[] keys) {
        int[] xyz = new int[3 * keys.length];
        Arrays.setAll(xyz, i -> (int) ((keys[i / 3] >> (BITS * (2 - i % 3))) & ((1 << BITS) - 1)) - OFFSET);
        return xyz;
    }
}
