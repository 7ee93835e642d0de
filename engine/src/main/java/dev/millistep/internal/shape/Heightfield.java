package dev.millistep.internal.shape;

import dev.millistep.internal.bytes.ByteWriter;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.math.Vec3;

/**
 * A surface over a square grid in x and z. The cell at column x and row z has the triangles 2 (z × (columns − 1) + x) and
 * the next: first the one on the +x side of its diagonal, and then the one on the +z side.
 */
public final class Heightfield extends Surface {
    public static final int MAX_SIDE = 2049;
    public static final int MAX_WIDTH = 2_048_000;
    public static final int HOLE = Integer.MIN_VALUE;

    /** The tree's leaves are squares of so many cells each way, and hold the index of their first sample. */
    private static final int BLOCK = 2;

    private final Samples samples;

    /** The grid alone, from which the tree is built. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared, and the array never leaves.
    private record Samples(int cell, int columns, int[] heights) {
        int cellsAcross() {
            return columns - 1;
        }

        int cellsDown() {
            return heights.length / columns - 1;
        }

        /** Appends the triangles of a cell whose heights reach into a range. */
        void list(int x, int z, long low, long high, IntList out) {
            int first = heights[z * columns + x];
            int last = heights[(z + 1) * columns + x + 1];
            for (int half = 0; half < 2; half++) {
                int third = heights[(z + half) * columns + x + 1 - half];
                int least = Math.min(third, Math.min(first, last));
                if (least != HOLE && least <= high && Math.max(third, Math.max(first, last)) >= low) {
                    out.add(2 * (z * cellsAcross() + x) + half);
                }
            }
        }

        /** Takes the index of the block's first sample. A hole's point is at height 0, and no triangle uses it. */
        void readBlock(int sample, Leaf out) {
            int firstZ = sample / columns;
            int firstX = sample - firstZ * columns;
            int across = Math.min(BLOCK, cellsAcross() - firstX);
            int down = Math.min(BLOCK, cellsDown() - firstZ);
            int holes = 0;
            out.clear();
            for (int z = firstZ; z <= firstZ + down; z++) {
                for (int x = firstX; x <= firstX + across; x++) {
                    int height = heights[z * columns + x];
                    holes |= (height == HOLE ? 1 : 0) << out.addPoint(x * cell, height == HOLE ? 0 : height, z * cell);
                }
            }
            for (int z = 0; z < down; z++) {
                for (int x = 0; x < across; x++) {
                    int first = z * (across + 1) + x;
                    int last = first + across + 2;
                    for (int half = 0; half < 2; half++) {
                        int third = half == 0 ? first + 1 : last - 1;
                        if ((holes & ((1 << first) | (1 << last) | (1 << third))) == 0) {
                            out.addTriangle(2 * ((firstZ + z) * cellsAcross() + firstX + x) + half, first, last, third);
                        }
                    }
                }
            }
            out.finish();
        }

        /** Both triangles are wound anticlockwise from above. */
        void corners(int triangle, int[] out) {
            int z = (triangle >> 1) / cellsAcross();
            int x = (triangle >> 1) - z * cellsAcross();
            int half = triangle & 1;
            put(x, z, out, 0);
            put(x + 1 - half, z + 1, out, 3);
            put(x + 1, z + half, out, 6);
        }

        void put(int x, int z, int[] out, int at) {
            out[at] = x * cell;
            out[at + 1] = heights[z * columns + x];
            out[at + 2] = z * cell;
        }
    }

    private Heightfield(Samples samples, BoundsTree tree) {
        super(
                GeometryBytes.idOf(GeometryBytes.writeHeightfield(
                        samples.cell, samples.columns, samples.heights, new ByteWriter())),
                tree);
        this.samples = samples;
    }

    /**
     * Takes the array as its own: a row of {@code columns} heights for each z.
     *
     * @throws BadGeometryException if a number is out of range, or holes leave no triangle
     */
    public static Heightfield of(int cell, int columns, int[] heights) {
        check(cell, columns, heights);
        Samples samples = new Samples(cell, columns, heights);
        TreeBuilder builder =
                new TreeBuilder((samples.cellsAcross() / BLOCK + 1) * (samples.cellsDown() / BLOCK + 1), 1);
        Leaf block = new Leaf();
        int[] corners = new int[9];
        for (int z = 0; z < samples.cellsDown(); z += BLOCK) {
            for (int x = 0; x < samples.cellsAcross(); x += BLOCK) {
                samples.readBlock(z * columns + x, block);
                for (int i = 0; i < block.triangleCount; i++) {
                    samples.corners(block.triangle(i), corners);
                    builder.include(corners);
                }
                if (block.triangleCount > 0) {
                    builder.endItem(z * columns + x);
                }
            }
        }
        if (builder.isEmpty()) {
            throw new BadGeometryException("heights", "heights has so many holes that no triangle is left.");
        }
        return new Heightfield(samples, builder.build((items, from, to, out) -> out.add(items[from])));
    }

    private static void check(int cell, int columns, int[] heights) {
        if (columns > 0 && heights.length % columns != 0) {
            throw new BadGeometryException(
                    "heights",
                    "heights has " + heights.length + " numbers, which do not make rows of " + columns + ".");
        }
        int rows = columns > 0 ? heights.length / columns : 0;
        if (Math.min(columns, rows) < 2 || Math.max(columns, rows) > MAX_SIDE) {
            throw new BadGeometryException(
                    "heights",
                    "heights has " + rows + " rows of " + columns + ", and needs from 2 to " + MAX_SIDE + " each way.");
        }
        int cells = Math.max(columns, rows) - 1;
        if (cell < 10 || cell > MAX_WIDTH / cells) {
            throw new BadGeometryException(
                    "cell",
                    "cell is " + cell + ", and must be from 10 to " + MAX_WIDTH / cells + ", since a side of " + cells
                            + " cells may be at most " + MAX_WIDTH + " long.");
        }
        for (int i = 0; i < heights.length; i++) {
            if (heights[i] != HOLE && Math.abs(heights[i]) > MAX_COORDINATE) {
                throw BadGeometryException.outOfRange(
                        "heights[" + i / columns + "][" + i % columns + "]",
                        heights[i],
                        -MAX_COORDINATE,
                        MAX_COORDINATE);
            }
        }
    }

    public int cell() {
        return samples.cell;
    }

    public int columns() {
        return samples.columns;
    }

    public int[] heights() {
        return samples.heights.clone();
    }

    @Override
    public int triangleCount() {
        return 2 * samples.cellsAcross() * samples.cellsDown();
    }

    @Override
    public boolean has(int triangle) {
        if (triangle < 0 || triangle >= triangleCount()) {
            return false;
        }
        int[] corners = new int[9];
        corners(triangle, corners);
        return corners[1] != HOLE && corners[4] != HOLE && corners[7] != HOLE;
    }

    @Override
    public void corners(int triangle, int[] out) {
        samples.corners(triangle, out);
    }

    @Override
    public void readLeaf(int leaf, Leaf out) {
        samples.readBlock(tree.cells[leaf], out);
    }

    @Override
    public void listNear(Vec3 low, Vec3 high, IntList out) {
        int firstX = firstCell(low.x);
        int lastX = lastCell(high.x, samples.cellsAcross());
        int lastZ = lastCell(high.z, samples.cellsDown());
        for (int z = firstCell(low.z); z <= lastZ; z++) {
            for (int x = firstX; x <= lastX; x++) {
                samples.list(x, z, low.y, high.y, out);
            }
        }
    }

    private int firstCell(long low) {
        return (int) Fixed.clamp(low - 1, 0, MAX_WIDTH) / samples.cell;
    }

    private int lastCell(long high, int cells) {
        return high < 0 ? -1 : Math.min(cells - 1, (int) Math.min(high, MAX_WIDTH) / samples.cell);
    }

    /** A hole's point is at height 0, and no triangle uses it. */
    @Override
    public int[] points() {
        int[] points = new int[3 * samples.heights.length];
        for (int i = 0; i < samples.heights.length; i++) {
            samples.put(i % columns(), i / columns(), points, 3 * i);
            points[3 * i + 1] = samples.heights[i] == HOLE ? 0 : samples.heights[i];
        }
        return points;
    }

    @Override
    public int[] triangles() {
        IntList indices = new IntList();
        int[] corners = new int[9];
        for (int triangle = 0; triangle < triangleCount(); triangle++) {
            corners(triangle, corners);
            for (int at = 0; at < 9 && Math.min(corners[1], Math.min(corners[4], corners[7])) != HOLE; at += 3) {
                indices.add(corners[at + 2] / cell() * columns() + corners[at] / cell());
            }
        }
        return indices.toArray();
    }

    @Override
    public long memory() {
        return memoryOf(samples.heights.length);
    }

    static long memoryOf(int samples) {
        return 512 + 20L * samples;
    }

    @Override
    void write(ByteWriter out) {
        GeometryBytes.writeHeightfield(samples.cell, samples.columns, samples.heights, out);
    }
}
