package dev.millistep.internal.shape;

import static dev.millistep.internal.shape.BoundsTree.BOX;
import static dev.millistep.internal.shape.BoundsTree.CHILDREN;
import static dev.millistep.internal.shape.BoundsTree.NODE;
import static dev.millistep.internal.shape.BoundsTree.WAYS;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.IntList;
import java.util.Arrays;

/** Builds a {@link BoundsTree} from the top down, by Wald's binned surface area heuristic. */
final class TreeBuilder {
    /** Appends what a leaf holds, for a run of items. */
    interface LeafWriter {
        void write(int[] items, int from, int to, IntList out);
    }

    private static final int BINS = 16;

    /** Past this depth runs are just halved, so that no arrangement makes building slow or the tree deep. */
    private static final int MAX_CHOSEN_DEPTH = 24;

    /** With up to 2^22 items. */
    static final int MAX_DEPTH = MAX_CHOSEN_DEPTH + 22;

    /**
     * Nodes over this many items lie together at the front, where few pages of memory hold them all. Any other lies with its
     * leaves.
     */
    private static final int UPPER_NODE = 64;

    private final int leafSize;
    private final int[] items;

    /** The box of each item, which moves with it. */
    private final int[] boxes;

    private final IntList cells = new IntList();
    private final int[] binBoxes = new int[BINS * BOX];
    private final int[] binSizes = new int[BINS];
    private final long[] costsAbove = new long[BINS];
    private final int[] box = new int[BOX];
    private int count;

    /** Where the next node goes at the front, and where the room there ends. */
    private int front;

    private int frontEnd;

    /** How the run that is being split falls into bins: along which axis, from where, and how many bins in 2^32. */
    private int axis;

    private int binStart;
    private long binRate;

    TreeBuilder(int mostItems, int leafSize) {
        this.leafSize = leafSize;
        items = new int[mostItems];
        boxes = new int[mostItems * BOX];
        empty(box, 0);
    }

    /** Adds points, as x, y and z of each, to the item that is being described. */
    void include(int[] points) {
        for (int at = 0; at < points.length; at += 3) {
            for (int k = 0; k < 3; k++) {
                box[k] = Math.min(box[k], points[at + k]);
                box[3 + k] = Math.max(box[3 + k], points[at + k]);
            }
        }
    }

    void endItem(int item) {
        System.arraycopy(box, 0, boxes, count * BOX, BOX);
        items[count++] = item;
        empty(box, 0);
    }

    boolean isEmpty() {
        return count == 0;
    }

    BoundsTree build(LeafWriter leaves) {
        frontEnd = count / UPPER_NODE * NODE;
        cells.reserve(frontEnd);
        cells.setSize(frontEnd);
        encloseNode(buildNode(0, count, 0, leaves));
        return new BoundsTree(box.clone(), Arrays.copyOf(cells.reserve(0), cells.size() + BoundsTree.READ_AHEAD));
    }

    /** Divides a run into up to four, by splitting the longest part each time. Returns where its node starts. */
    private int buildNode(int from, int to, int depth, LeafWriter leaves) {
        int[] ends = {from, to, to, to, to};
        for (int parts = 1; parts < WAYS; parts++) {
            int longest = 0;
            for (int part = 1; part < parts; part++) {
                longest = ends[part + 1] - ends[part] > ends[longest + 1] - ends[longest] ? part : longest;
            }
            int start = ends[longest];
            int end = ends[longest + 1];
            if (end - start > leafSize) {
                System.arraycopy(ends, longest + 1, ends, longest + 2, WAYS - longest - 1);
                ends[longest + 1] =
                        depth < MAX_CHOSEN_DEPTH && chooseAxis(start, end) ? split(start, end) : (start + end) >>> 1;
            }
        }
        int node = placeNode(to - from >= UPPER_NODE);
        for (int way = 0; way < WAYS; way++) {
            buildChild(node, way, ends[way], ends[way + 1], depth, leaves);
        }
        return node;
    }

    private int placeNode(boolean upper) {
        if (upper && front < frontEnd) {
            front += NODE;
            return front - NODE;
        }
        cells.reserve(NODE);
        cells.setSize(cells.size() + NODE);
        return cells.size() - NODE;
    }

    private void buildChild(int node, int way, int from, int to, int depth, LeafWriter leaves) {
        int child = from == to ? BoundsTree.ROOT : ~cells.size();
        if (to - from > leafSize) {
            child = buildNode(from, to, depth + 1, leaves);
            encloseNode(child);
        } else {
            empty(box, 0);
            for (int item = from; item < to; item++) {
                grow(box, 0, boxes, item * BOX);
            }
            if (from < to) {
                leaves.write(items, from, to, cells);
            }
        }
        cells.set(node + CHILDREN + way, child);
        for (int side = 0; side < BOX; side++) {
            cells.set(node + side * WAYS + way, box[side]);
        }
    }

    /** Leaves the box round a node's children in {@link #box}. */
    private void encloseNode(int node) {
        empty(box, 0);
        for (int way = 0; way < WAYS; way++) {
            for (int k = 0; k < 3; k++) {
                box[k] = Math.min(box[k], cells.get(node + k * WAYS + way));
                box[3 + k] = Math.max(box[3 + k], cells.get(node + (3 + k) * WAYS + way));
            }
        }
    }

    /** Takes the axis along which the items' centres are most spread out. Returns false if they are all in one place. */
    private boolean chooseAxis(int from, int to) {
        int widest = 0;
        for (int k = 0; k < 3; k++) {
            int low = Integer.MAX_VALUE;
            int high = Integer.MIN_VALUE;
            for (int at = from * BOX + k; at < to * BOX; at += BOX) {
                low = Math.min(low, boxes[at] + boxes[at + 3]);
                high = Math.max(high, boxes[at] + boxes[at + 3]);
            }
            if (high - low > widest) {
                widest = high - low;
                axis = k;
                binStart = low;
            }
        }
        binRate = ((long) BINS << 32) / (widest + 1);
        return widest > 0;
    }

    private int binOf(int item) {
        int at = item * BOX + axis;
        return (int) (((boxes[at] + boxes[at + 3] - binStart) * binRate) >> 32);
    }

    /** Parts a run between the two bins where that is cheapest, and returns where the second part starts. */
    private int split(int from, int to) {
        for (int bin = 0; bin < BINS; bin++) {
            empty(binBoxes, bin * BOX);
            binSizes[bin] = 0;
        }
        for (int item = from; item < to; item++) {
            int bin = binOf(item);
            binSizes[bin]++;
            grow(binBoxes, bin * BOX, boxes, item * BOX);
        }
        int firstAbove = cheapestSplit(to - from);
        int low = from;
        int high = to - 1;
        while (low <= high) {
            if (binOf(low) < firstAbove) {
                low++;
            } else if (binOf(high) >= firstAbove) {
                high--;
            } else {
                swap(low++, high--);
            }
        }
        return low;
    }

    private int cheapestSplit(int total) {
        // An area takes up to 44 bits.
        int excess = Math.max(0, Fixed.bitLength(total) - 18);
        empty(box, 0);
        int above = 0;
        for (int bin = BINS - 1; bin > 0; bin--) {
            grow(box, 0, binBoxes, bin * BOX);
            above += binSizes[bin];
            costsAbove[bin] = above == 0 ? 0 : (area() >> excess) * above;
        }
        empty(box, 0);
        int below = 0;
        int best = 1;
        long least = Long.MAX_VALUE;
        for (int bin = 1; bin < BINS; bin++) {
            grow(box, 0, binBoxes, (bin - 1) * BOX);
            below += binSizes[bin - 1];
            long cost = (area() >> excess) * below + costsAbove[bin];
            if (below < total && cost < least) {
                least = cost;
                best = bin;
            }
        }
        return best;
    }

    private long area() {
        long x = box[3] + 1L - box[0];
        long y = box[4] + 1L - box[1];
        long z = box[5] + 1L - box[2];
        return x * y + y * z + z * x;
    }

    private void swap(int first, int second) {
        int item = items[first];
        items[first] = items[second];
        items[second] = item;
        for (int k = 0; k < BOX; k++) {
            int value = boxes[first * BOX + k];
            boxes[first * BOX + k] = boxes[second * BOX + k];
            boxes[second * BOX + k] = value;
        }
    }

    private static void empty(int[] box, int at) {
        for (int k = 0; k < 3; k++) {
            box[at + k] = Heightfield.MAX_WIDTH;
            box[at + 3 + k] = -Heightfield.MAX_WIDTH;
        }
    }

    private static void grow(int[] box, int at, int[] other, int otherAt) {
        for (int k = 0; k < 3; k++) {
            box[at + k] = Math.min(box[at + k], other[otherAt + k]);
            box[at + 3 + k] = Math.max(box[at + 3 + k], other[otherAt + 3 + k]);
        }
    }
}
