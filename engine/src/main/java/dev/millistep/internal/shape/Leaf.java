package dev.millistep.internal.shape;

import dev.millistep.internal.math.IntList;
import dev.millistep.internal.math.Vec3;

/**
 * The few triangles of one leaf of a surface's tree, with the points that they share. It is a view of some ints: the numbers of
 * triangles and of points, then for each triangle its index and a byte for each of its corners, and then the points.
 */
public final class Leaf {
    public static final int MAX_TRIANGLES = 8;
    public static final int MAX_POINTS = 3 * MAX_TRIANGLES;

    /** The numbers, and where x, y and z of the points start among them. Nothing may change the array. */
    public int[] cells = new int[0];

    public int firstPoint;
    public int pointCount;
    public int triangleCount;

    private int start;

    /** For a leaf that is put together, and not viewed where it lies. */
    private final int[] own = new int[2 + 2 * MAX_TRIANGLES + 3 * MAX_POINTS];

    private final int[] points = new int[3 * MAX_POINTS];

    void view(int[] newCells, int at) {
        cells = newCells;
        start = at;
        triangleCount = cells[at];
        pointCount = cells[at + 1];
        firstPoint = at + 2 + 2 * triangleCount;
    }

    /** The index in its surface of one of the triangles. */
    public int triangle(int place) {
        return cells[start + 2 + 2 * place];
    }

    /** Which of the points is one corner of one of the triangles. */
    public int corner(int place, int corner) {
        return (cells[start + 3 + 2 * place] >> (Byte.SIZE * corner)) & 0xff;
    }

    /** Appends those of a stored leaf's triangles whose bounds share a point with a box. */
    static void listNear(int[] cells, int start, Vec3 low, Vec3 high, IntList out) {
        int firstPoint = start + 2 + 2 * cells[start];
        for (int at = start + 2; at < firstPoint; at += 2) {
            int sides = -1;
            for (int corners = cells[at + 1], k = 0; k < 3; k++, corners >>= Byte.SIZE) {
                int point = firstPoint + 3 * (corners & 0xff);
                sides &= outside(cells[point], low.x, high.x)
                        | (outside(cells[point + 1], low.y, high.y) << 2)
                        | (outside(cells[point + 2], low.z, high.z) << 4);
            }
            if (sides == 0) {
                out.add(cells[at]);
            }
        }
    }

    /** A bit for being below a range, and another for being above it. */
    private static int outside(int value, long low, long high) {
        return (int) (((value - low) >>> 63) | (((high - value) >>> 63) << 1));
    }

    void clear() {
        triangleCount = 0;
        pointCount = 0;
    }

    /** Returns the place of a new point. */
    int addPoint(int x, int y, int z) {
        points[3 * pointCount] = x;
        points[3 * pointCount + 1] = y;
        points[3 * pointCount + 2] = z;
        return pointCount++;
    }

    /** Returns the place of a point, which it adds if it is new. */
    int sharePoint(int[] from, int at) {
        for (int i = 0; i < 3 * pointCount; i += 3) {
            if (points[i] == from[at] && points[i + 1] == from[at + 1] && points[i + 2] == from[at + 2]) {
                return i / 3;
            }
        }
        return addPoint(from[at], from[at + 1], from[at + 2]);
    }

    void addTriangle(int index, int a, int b, int c) {
        own[2 + 2 * triangleCount] = index;
        own[3 + 2 * triangleCount++] = a | (b << Byte.SIZE) | (c << (2 * Byte.SIZE));
    }

    /** Views what has been added. Returns how many ints that takes. */
    int finish() {
        own[0] = triangleCount;
        own[1] = pointCount;
        view(own, 0);
        System.arraycopy(points, 0, own, firstPoint, 3 * pointCount);
        return firstPoint + 3 * pointCount;
    }
}
