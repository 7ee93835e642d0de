package dev.millistep.internal.shape;

import static dev.millistep.internal.math.Scales.LENGTH_UNIT;
import static dev.millistep.internal.math.Scales.UNIT_BITS;
import static dev.millistep.internal.shape.BoundsTree.CHILDREN;
import static dev.millistep.internal.shape.BoundsTree.WAYS;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Vec3;

/**
 * Follows a point or a box along a straight line through a {@link BoundsTree}, and gives the leaves that it may meet, nearer
 * ones first. One thread uses a walk at a time.
 */
public final class TreeWalk {
    /** No leaf is this. */
    public static final int DONE = -1;

    /** Covers the rounding of the line's ends to whole units. */
    private static final int MARGIN = 2;

    /** How many boxes it has tested, for the count of work. */
    public int tests;

    /** Means nothing. The JIT drops reads whose result is not kept. */
    public int fetched;

    private final Axis x = new Axis(0);
    private final Axis y = new Axis(1);
    private final Axis z = new Axis(2);

    /** What is still to visit, nearest last: the progress on reaching it, as a fraction of ONE, and then the child. */
    private final long[] pending = new long[WAYS * (TreeBuilder.MAX_DEPTH + 1)];

    private int[] cells = new int[0];
    private int size;

    /** Progress is a fraction of 2^wayBits, which is as fine as the distances leave room for. */
    private int wayBits;

    private long limit;

    /** Takes a box by its centre and half its size, and its move, all as lengths on the tree's own axes. */
    public void start(BoundsTree tree, Vec3 centre, Vec3 half, Vec3 move) {
        long farthest = (centre.lengthBound() + half.lengthBound()) / LENGTH_UNIT + Heightfield.MAX_WIDTH;
        wayBits = 60 - Fixed.bitLength(farthest);
        x.set(centre.x, half.x, move.x, wayBits);
        y.set(centre.y, half.y, move.y, wayBits);
        z.set(centre.z, half.z, move.z, wayBits);
        limit = 1L << wayBits;
        cells = tree.cells;
        pending[0] = BoundsTree.ROOT;
        size = 1;
    }

    /** Rules out all that is past a part of the move. */
    public void stopAt(long part, long whole) {
        limit = Math.min(limit, (Fixed.fraction(Math.min(part, whole), whole) + 2) << (wayBits - UNIT_BITS));
    }

    /** The next leaf, or {@link #DONE}. */
    public int next() {
        while (size > 0) {
            long next = pending[--size];
            if ((next >> 32) << (wayBits - UNIT_BITS) <= limit) {
                if ((int) next < 0) {
                    return ~(int) next;
                }
                open((int) next);
            }
        }
        return DONE;
    }

    /** Adds the children that the line crosses. Which those are cannot be foreseen, so it counts them without a branch. */
    private void open(int node) {
        int[] boxes = cells;
        long[] stack = pending;
        int end = size;
        int shift = wayBits - UNIT_BITS;
        int nearX = node + x.nearSide;
        int nearY = node + y.nearSide;
        int nearZ = node + z.nearSide;
        int farX = node + x.farSide;
        int farY = node + y.farSide;
        int farZ = node + z.farSide;
        for (int way = 0; way < WAYS; way++) {
            long enters = Fixed.max(
                    Fixed.max(0, x.enters(boxes[nearX + way])),
                    Fixed.max(y.enters(boxes[nearY + way]), z.enters(boxes[nearZ + way])));
            long leaves = Fixed.min(
                    Fixed.min(limit, x.leaves(boxes[farX + way])),
                    Fixed.min(y.leaves(boxes[farY + way]), z.leaves(boxes[farZ + way])));
            stack[end] = ((enters >> shift) << 32) | Integer.toUnsignedLong(boxes[node + CHILDREN + way]);
            end += (int) ((enters - leaves - 1) >>> 63);
        }
        // Java has no prefetch. These reads wait on memory all at once, where the walk would wait for each in turn.
        for (int next = size; next < end; next++) {
            int child = (int) stack[next];
            int start = child ^ (child >> 31);
            fetched += boxes[start] + boxes[start + BoundsTree.READ_AHEAD / 2] + boxes[start + BoundsTree.READ_AHEAD];
        }
        for (int next = size + 1; next < end; next++) {
            long value = stack[next];
            int at = next;
            for (; at > size && stack[at - 1] < value; at--) {
                stack[at] = stack[at - 1];
            }
            stack[at] = value;
        }
        size = end;
        tests += WAYS;
    }

    private static final class Axis {
        private final int axis;

        /** Where a node has the side that is met first, and the other. */
        private int nearSide;

        private int farSide;

        /** The moving box's leading and trailing sides, in whole units. */
        private long front;

        private long back;

        /** Progress for each unit, with the move's sign. */
        private long rate;

        Axis(int axis) {
            this.axis = axis;
        }

        void set(long centre, long half, long move, int wayBits) {
            long travel = Math.abs(move) / LENGTH_UNIT + 1;
            long reach = half / LENGTH_UNIT + 1 + MARGIN + ((travel * travel) >> wayBits);
            nearSide = WAYS * (move < 0 ? axis + 3 : axis);
            farSide = WAYS * (move < 0 ? axis : axis + 3);
            front = centre / LENGTH_UNIT + Fixed.withSignOf(move, reach);
            back = centre / LENGTH_UNIT - Fixed.withSignOf(move, reach);
            rate = Fixed.withSignOf(move, (1L << wayBits) / travel);
        }

        long enters(int side) {
            return (side - front) * rate;
        }

        long leaves(int side) {
            return (side - back) * rate;
        }
    }
}
