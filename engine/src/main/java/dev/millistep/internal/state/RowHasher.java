package dev.millistep.internal.state;

import dev.millistep.internal.math.Hashing;
import dev.millistep.internal.state.Schema.Column;
import dev.millistep.internal.state.Schema.Kind;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Hashes one table's rows. A row's ints are each multiplied by an odd key and added, and the sum is mixed, so changing
 * any one of them changes the hash. Keys come from the columns' names, so neither the layout nor a column of zeros counts.
 * The hash of a table, and of a world, is the sum of its rows'.
 */
final class RowHasher {
    private final Table table;
    private final State state;
    private final long seed;
    private final long placeKey;

    /** For each int of a row, and 0 for those that hold row numbers. */
    private final long[] keys;

    /** Where a row holds the rows of bodies, and of colliders. */
    private final int[] bodyCells;

    private final int[] colliderCells;
    private final long[] referenceKeys;

    /** For each row of the page that is being hashed, what its rows of other tables add. */
    private final long[] references = new long[Rows.PER_PAGE];

    RowHasher(String tableName, Table table, State state) {
        this.table = table;
        this.state = state;
        seed = Hashing.of(tableName);
        placeKey = table.schema().isList() ? Hashing.GOLDEN : 0;
        keys = new long[table.stride];
        referenceKeys = new long[table.stride];
        List<Column> columns = table.schema().columns();
        bodyCells = cellsOf(columns, Kind.BODY);
        colliderCells = cellsOf(columns, Kind.COLLIDER);
        for (Column column : columns) {
            if (column.isState()) {
                long name = Hashing.of(column.name());
                for (int i = 0; i < column.width(); i++) {
                    (column.holdsRow() ? referenceKeys : keys)[column.offset() + i] = Hashing.next(name, i) | 1;
                }
            }
        }
    }

    private static int[] cellsOf(List<Column> columns, Kind kind) {
        return columns.stream()
                .filter(column -> column.kind() == kind)
                .flatMapToInt(column -> IntStream.range(column.offset(), column.offset() + column.count()))
                .toArray();
    }

    long page(int page) {
        int first = page << Rows.PAGE_BITS;
        int occupied = table.rows.occupancy(page) & Rows.ALL_LIVE;
        Arrays.fill(references, 0);
        addReferences(first, occupied);
        long sum = 0;
        for (int live = occupied; live != 0; live &= live - 1) {
            int place = Integer.numberOfTrailingZeros(live);
            sum += Hashing.mix(seed + placeKey * (first + place) + references[place] + numbers(first + place));
        }
        return sum;
    }

    /** A column at a time, so that the waits for other tables' rows overlap. */
    private void addReferences(int first, int occupied) {
        for (int at : bodyCells) {
            for (int live = occupied; live != 0; live &= live - 1) {
                int place = Integer.numberOfTrailingZeros(live);
                references[place] += referenceKeys[at] * Canonical.bodyKey(state, table.get(first + place, at));
            }
        }
        for (int at : colliderCells) {
            for (int live = occupied; live != 0; live &= live - 1) {
                int place = Integer.numberOfTrailingZeros(live);
                references[place] += referenceKeys[at] * Canonical.colliderKey(state, table.get(first + place, at));
            }
        }
    }

    private long numbers(int row) {
        int[] cells = table.cells;
        int start = row * keys.length;
        long sum = 0;
        for (int i = 0; i < keys.length; i++) {
            sum += keys[i] * cells[start + i];
        }
        return sum;
    }
}
