package dev.millistep.internal.shape;

import dev.millistep.internal.math.IntList;
import dev.millistep.internal.math.Vec3;

/**
 * A bounding volume hierarchy that never changes. A node holds the boxes of both its children, so that one read of memory
 * decides where to go. A box is low x, y, z and then high x, y, z, in contract units and inclusive.
 */
public final class BoundsTree {
    static final int BOX = 6;

    /** Where a node has its two children, after their boxes. A child is the start of its node, or else a leaf. */
    static final int CHILDREN = 2 * BOX;

    static final int NODE = CHILDREN + 2;

    private static final int COUNT_BITS = 3;

    /** The box round everything. */
    final int[] bounds;

    final int[] nodes;
    final int root;

    /** In the order of the leaves. */
    private final int[] items;

    BoundsTree(int[] bounds, int[] nodes, int root, int[] items) {
        this.bounds = bounds;
        this.nodes = nodes;
        this.root = root;
        this.items = items;
    }

    /** A leaf is negative, and names a run of the items. */
    static int leaf(int first, int count) {
        return ~((first << COUNT_BITS) | count);
    }

    void listItems(int leaf, IntList out) {
        int first = ~leaf >> COUNT_BITS;
        for (int i = 0; i < (~leaf & ((1 << COUNT_BITS) - 1)); i++) {
            out.add(items[first + i]);
        }
    }

    /** Appends the items of every leaf whose box shares a point with this one. */
    void listNear(Vec3 low, Vec3 high, IntList out) {
        if (meets(bounds, 0, low, high)) {
            listNear(root, low, high, out);
        }
    }

    private void listNear(int node, Vec3 low, Vec3 high, IntList out) {
        if (node < 0) {
            listItems(node, out);
            return;
        }
        for (int side = 0; side < 2; side++) {
            if (meets(nodes, node + side * BOX, low, high)) {
                listNear(nodes[node + CHILDREN + side], low, high, out);
            }
        }
    }

    private static boolean meets(int[] boxes, int at, Vec3 low, Vec3 high) {
        long below = (high.x - boxes[at]) | (high.y - boxes[at + 1]) | (high.z - boxes[at + 2]);
        return (below | (boxes[at + 3] - low.x) | (boxes[at + 4] - low.y) | (boxes[at + 5] - low.z)) >= 0;
    }
}
