package dev.millistep.internal.shape;

import dev.millistep.internal.bytes.ByteWriter;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.math.Vec3;

/** A surface of any triangles. It needs no record of which are neighbours, so they may be unwelded or wound either way. */
public final class TriangleMesh extends Surface {
    public static final int MAX_TRIANGLES = 2_000_000;
    public static final int MAX_POINTS = 3 * MAX_TRIANGLES;

    /** Fewer make the tree larger, and more make rays test triangles for nothing. */
    private static final int LEAF_SIZE = 6;

    private final int[] points;
    private final int[] triangles;

    private TriangleMesh(int[] points, int[] triangles, BoundsTree tree) {
        super(GeometryBytes.idOf(GeometryBytes.writeMesh(points, triangles, new ByteWriter())), tree);
        this.points = points;
        this.triangles = triangles;
    }

    /**
     * Takes the arrays as its own.
     *
     * @throws BadGeometryException if a number is out of range, or no triangle has any area
     */
    public static TriangleMesh of(int[] points, int[] triangles) {
        requirePoints(points, MAX_POINTS, MAX_COORDINATE);
        requireTriples("triangles", triangles, "triangle", MAX_TRIANGLES);
        for (int i = 0; i < triangles.length; i++) {
            if (triangles[i] < 0 || triangles[i] >= points.length / 3) {
                String argument = "triangles[" + i / 3 + "][" + i % 3 + "]";
                throw new BadGeometryException(
                        argument,
                        argument + " is " + triangles[i] + ", and there are " + points.length / 3
                                + " points, numbered from 0.");
            }
        }
        TreeBuilder builder = new TreeBuilder(triangles.length / 3, LEAF_SIZE);
        int[] corners = new int[9];
        Vec3 normal = new Vec3();
        for (int triangle = 0; triangle < triangles.length / 3; triangle++) {
            corners(points, triangles, triangle, corners);
            if (!wideNormal(corners, normal).isZero()) {
                builder.include(corners);
                builder.endItem(triangle);
            }
        }
        if (builder.isEmpty()) {
            throw new BadGeometryException("triangles", "triangles has none with any area, and a mesh needs one.");
        }
        Leaf leaf = new Leaf();
        return new TriangleMesh(points, triangles, builder.build((items, from, to, out) -> {
            leaf.clear();
            for (int i = from; i < to; i++) {
                int at = 3 * items[i];
                leaf.addTriangle(
                        items[i],
                        leaf.sharePoint(points, 3 * triangles[at]),
                        leaf.sharePoint(points, 3 * triangles[at + 1]),
                        leaf.sharePoint(points, 3 * triangles[at + 2]));
            }
            int size = leaf.finish();
            System.arraycopy(leaf.cells, 0, out.reserve(size), out.size(), size);
            out.setSize(out.size() + size);
        }));
    }

    private static void corners(int[] points, int[] triangles, int triangle, int[] out) {
        for (int corner = 0; corner < 3; corner++) {
            int at = 3 * triangles[3 * triangle + corner];
            out[3 * corner] = points[at];
            out[3 * corner + 1] = points[at + 1];
            out[3 * corner + 2] = points[at + 2];
        }
    }

    @Override
    public int triangleCount() {
        return triangles.length / 3;
    }

    @Override
    public boolean has(int triangle) {
        if (triangle < 0 || triangle >= triangleCount()) {
            return false;
        }
        int[] corners = new int[9];
        corners(triangle, corners);
        return !wideNormal(corners, new Vec3()).isZero();
    }

    @Override
    public void corners(int triangle, int[] out) {
        corners(points, triangles, triangle, out);
    }

    @Override
    public void readLeaf(int leaf, Leaf out) {
        out.view(tree.cells, leaf);
    }

    @Override
    public void listNear(Vec3 low, Vec3 high, IntList out) {
        listNear(BoundsTree.ROOT, low, high, out);
    }

    private void listNear(int node, Vec3 low, Vec3 high, IntList out) {
        for (int way = 0; way < BoundsTree.WAYS; way++) {
            if (tree.meets(node, way, low, high)) {
                int child = tree.cells[node + BoundsTree.CHILDREN + way];
                if (child < 0) {
                    Leaf.listNear(tree.cells, ~child, low, high, out);
                } else {
                    listNear(child, low, high, out);
                }
            }
        }
    }

    @Override
    public int[] points() {
        return points.clone();
    }

    @Override
    public int[] triangles() {
        return triangles.clone();
    }

    @Override
    public long memory() {
        return memoryOf(points.length / 3, triangleCount());
    }

    /** A triangle has 12 bytes of indices, and about 44 of the tree where neighbours meet at their corners. */
    static long memoryOf(int points, int triangles) {
        return 512 + 12L * points + 56L * triangles;
    }

    @Override
    void write(ByteWriter out) {
        GeometryBytes.writeMesh(points, triangles, out);
    }
}
