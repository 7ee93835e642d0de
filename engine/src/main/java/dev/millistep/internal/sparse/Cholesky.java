package dev.millistep.internal.sparse;

import static dev.millistep.internal.math.Fixed.mulShift;
import static dev.millistep.internal.sparse.Node.SIZE;
import static java.lang.Math.multiplyHigh;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Roots;
import dev.millistep.internal.math.Wide;
import java.util.Arrays;
import java.util.List;

/**
 * Solves (1 + the sum of each row times its transpose) x = loads, by a sparse block Cholesky factorisation.
 *
 * <p>Fixed point suits it. No pivot is below 1, no entry of the factor is above the root of its diagonal's sum, which
 * callers keep under 2^36, and x is no longer than the vector of the rows' pulls.
 */
public final class Cholesky {
    private static final long UNIT = 1L << Node.MATRIX_BITS;

    private Cholesky() {}

    /** Makes the matrix the identity. */
    public static void reset(List<Node> nodes) {
        for (int n = 0; n < nodes.size(); n++) {
            Node node = nodes.get(n);
            Arrays.fill(node.cells, 0);
            for (int i = 0; i < SIZE; i++) {
                node.cells[i * SIZE + i] = UNIT;
            }
            for (int i = 0; i < node.couplings.size(); i++) {
                Arrays.fill(node.couplings.get(i).cells, 0);
            }
        }
    }

    /** Adds a column of entries times a row of them to a block. */
    public static void addProduct(long[] cells, long[] down, long[] across) {
        for (int i = 0; i < SIZE; i++) {
            if (down[i] != 0) {
                addMultiple(cells, i * SIZE, across, 0, down[i]);
            }
        }
    }

    public static void addMultiple(long[] sums, int at, long[] entries, int from, long factor) {
        sums[at] += multiplyHigh(entries[from], factor);
        sums[at + 1] += multiplyHigh(entries[from + 1], factor);
        sums[at + 2] += multiplyHigh(entries[from + 2], factor);
        sums[at + 3] += multiplyHigh(entries[from + 3], factor);
        sums[at + 4] += multiplyHigh(entries[from + 4], factor);
        sums[at + 5] += multiplyHigh(entries[from + 5], factor);
    }

    public static long dot(long[] a, int fromA, long[] b, int fromB) {
        return multiplyHigh(a[fromA], b[fromB])
                + multiplyHigh(a[fromA + 1], b[fromB + 1])
                + multiplyHigh(a[fromA + 2], b[fromB + 2])
                + multiplyHigh(a[fromA + 3], b[fromB + 3])
                + multiplyHigh(a[fromA + 4], b[fromB + 4])
                + multiplyHigh(a[fromA + 5], b[fromB + 5]);
    }

    /** Replaces the matrix with its factor. The nodes are in their order, and each uses {@code size} of its six. */
    public static void factor(List<Node> nodes, int size) {
        for (int n = 0; n < nodes.size(); n++) {
            Node node = nodes.get(n);
            factorBlock(node, size);
            int bypass = 0;
            for (int i = 0; i < node.couplings.size(); i++) {
                Coupling coupling = node.couplings.get(i);
                for (int row = 0; row < size; row++) {
                    substitute(node, coupling.cells, row * SIZE, size);
                }
                subtractSquare(coupling.later.cells, coupling.cells, size);
                for (int j = 0; j < i; j++) {
                    subtractBypass(node.bypasses.get(bypass++), coupling, node.couplings.get(j), size);
                }
            }
        }
    }

    private static void factorBlock(Node node, int size) {
        long[] cells = node.cells;
        for (int row = 0; row < size; row++) {
            int start = row * SIZE;
            substitute(node, cells, start, row);
            long square = cells[start + row];
            for (int k = 0; k < row; k++) {
                square -= multiplyHigh(cells[start + k], cells[start + k]);
            }
            assert square > UNIT / 2 : "overflow";
            setPivot(node, row, Math.max(square, UNIT / 2));
        }
    }

    /** One Newton step takes the 30 bits of an inverse root to the 57 that the stiffest rows need. */
    private static void setPivot(Node node, int index, long square) {
        int up = (62 - Fixed.bitLength(square)) >> 1;
        long scaled = square << (2 * up);
        long rough = Roots.inverseRoot(scaled);
        long error = (1L << 62) - mulShift(scaled, rough * rough, 58);
        node.pivots[index] = (rough << 32) + mulShift(rough, error, 31);
        node.pivotShifts[index] = 60 - up;
    }

    /** Divides the first {@code count} of six numbers by a node's triangle, which also makes them finer again. */
    private static void substitute(Node node, long[] numbers, int start, int count) {
        for (int j = 0; j < count; j++) {
            long rest = numbers[start + j];
            for (int k = 0; k < j; k++) {
                rest -= multiplyHigh(node.cells[j * SIZE + k], numbers[start + k]);
            }
            numbers[start + j] = overPivot(rest, node, j);
        }
    }

    private static long overPivot(long value, Node node, int index) {
        int down = node.pivotShifts[index];
        long high = multiplyHigh(value, node.pivots[index]);
        assert Wide.bits(high) < down : "overflow";
        return (high << -down) | ((value * node.pivots[index]) >>> down);
    }

    private static void subtractSquare(long[] cells, long[] block, int size) {
        for (int i = 0; i < size; i++) {
            for (int j = 0; j <= i; j++) {
                cells[i * SIZE + j] -= dot(block, i * SIZE, block, j * SIZE);
            }
        }
    }

    private static void subtractBypass(Coupling bypass, Coupling one, Coupling other, int size) {
        long[] down = (bypass.later == one.later ? one : other).cells;
        long[] across = (bypass.later == one.later ? other : one).cells;
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < size; j++) {
                bypass.cells[i * SIZE + j] -= dot(down, i * SIZE, across, j * SIZE);
            }
        }
    }

    /** Replaces the nodes' loads with the solution. */
    public static void solve(List<Node> nodes, int size) {
        for (int n = 0; n < nodes.size(); n++) {
            Node node = nodes.get(n);
            substitute(node, node.values, 0, size);
            for (int i = 0; i < node.couplings.size(); i++) {
                Coupling coupling = node.couplings.get(i);
                for (int row = 0; row < size; row++) {
                    coupling.later.values[row] -= dot(coupling.cells, row * SIZE, node.values, 0);
                }
            }
        }
        for (int n = nodes.size() - 1; n >= 0; n--) {
            substituteBack(nodes.get(n), size);
        }
    }

    private static void substituteBack(Node node, int size) {
        long[] values = node.values;
        for (int j = 0; j < size; j++) {
            values[j] = Fixed.shift(values[j], Node.LOAD_SHIFT);
        }
        for (int i = 0; i < node.couplings.size(); i++) {
            Coupling coupling = node.couplings.get(i);
            for (int row = 0; row < size; row++) {
                addMultiple(values, 0, coupling.cells, row * SIZE, -coupling.later.values[row]);
            }
        }
        for (int j = size - 1; j >= 0; j--) {
            long rest = values[j];
            for (int k = j + 1; k < size; k++) {
                rest -= multiplyHigh(node.cells[k * SIZE + j], values[k]);
            }
            values[j] = overPivot(rest, node, j);
        }
    }
}
