package dev.millistep.internal.shape;

import dev.millistep.internal.math.Vec3;

/**
 * A bounding volume hierarchy that never changes. A large one is slow only for waiting on memory, so a node holds the boxes of
 * all four of its children, and nodes and leaves lie in one array. A box has six sides: low x, y, z and then
 * high x, y, z, in contract units and inclusive. A node has one side of all four boxes, and then the next side.
 */
public final class BoundsTree {
    static final int BOX = 6;
    static final int WAYS = 4;

    /** Where a node has its children, after their boxes. Each is where a node starts, or the complement of where a leaf does. */
    static final int CHILDREN = WAYS * BOX;

    static final int NODE = CHILDREN + WAYS;

    /** The root is no node's child, so its place marks a child that is missing. Such a child's box is inside out. */
    static final int ROOT = 0;

    /** A walk reads this far past the start of a node or a leaf, which is two cache lines, so the array ends with room for it. */
    static final int READ_AHEAD = 32;

    /** The box round everything. */
    final int[] bounds;

    /** What a leaf holds is up to the surface. */
    final int[] cells;

    BoundsTree(int[] bounds, int[] cells) {
        this.bounds = bounds;
        this.cells = cells;
    }

    /** Whether one of a node's children is there, and shares a point with a box. */
    boolean meets(int node, int way, Vec3 low, Vec3 high) {
        int at = node + way;
        long below = (high.x - cells[at]) | (high.y - cells[at + WAYS]) | (high.z - cells[at + 2 * WAYS]);
        long above = (cells[at + 3 * WAYS] - low.x) | (cells[at + 4 * WAYS] - low.y) | (cells[at + 5 * WAYS] - low.z);
        return (below | above) >= 0 && cells[at + CHILDREN] != ROOT;
    }
}
