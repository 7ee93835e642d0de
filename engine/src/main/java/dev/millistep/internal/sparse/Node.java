package dev.millistep.internal.sparse;

import java.util.ArrayList;
import java.util.List;

/** One body's block of an island's equations. In a plane only the first three of each six are used. */
public final class Node {
    public static final int SIZE = 6;

    /** The bits of fraction in the entries of rows and of the factor. They are at most 2^18. */
    public static final int ENTRY_BITS = 44;

    /** The same in the matrix, which is what the high half of the product of two entries has. */
    static final int MATRIX_BITS = 2 * ENTRY_BITS - Long.SIZE;

    /** An entry times a value is a load, which is coarser than the value by this many bits. */
    public static final int LOAD_SHIFT = Long.SIZE - ENTRY_BITS;

    /** The lower triangle of its block, by rows: of the matrix, and once factored, of the factor. */
    public final long[] cells = new long[SIZE * SIZE];

    /** 1 over each of the factor's diagonal entries, as 62 bits and a shift. */
    final long[] pivots = new long[SIZE];

    final int[] pivotShifts = new int[SIZE];

    /** The loads on it, and once solved, the changes of its motion. */
    public final long[] values = new long[SIZE];

    /** Its couplings. Once it has its place in the order, only those to later nodes. */
    final List<Coupling> couplings = new ArrayList<>(2);

    /** For each two of its couplings, the one between their far ends. */
    final List<Coupling> bypasses = new ArrayList<>(0);

    /** How many of its neighbours have no place in the order yet. */
    int degree;

    boolean placed;
}
