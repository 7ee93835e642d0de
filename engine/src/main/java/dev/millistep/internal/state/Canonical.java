package dev.millistep.internal.state;

import dev.millistep.internal.math.IntList;
import dev.millistep.internal.portable.Lists;
import dev.millistep.internal.state.Schema.Column;
import dev.millistep.internal.state.Schema.Kind;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** One table as the hash, saved bytes and diffs see it: with ids in place of row numbers, and its rows in key order. */
public final class Canonical {
    /** A collider stands for its entity's id, shifted by this, plus its index. */
    public static final int INDEX_BITS = 8;

    private final State state;
    private final Table table;
    private final List<Column> columns;

    public Canonical(State state, Table table) {
        this.state = state;
        this.table = table;
        columns = table.schema().columns().stream().filter(Column::isState).collect(Lists.unmodifiable());
    }

    public Table table() {
        return table;
    }

    /** The columns that are state. */
    public List<Column> columns() {
        return columns;
    }

    /** The live rows, in order. */
    public int[] rows() {
        IntList rows = new IntList();
        IntStream.range(0, table.end()).filter(table::isLive).forEach(rows::add);
        rows.sort((a, b) -> compare(a, this, b));
        return rows.toArray();
    }

    /** Compares the key of a row with that of a row in the same table of this or another world. */
    public int compare(int row, Canonical other, int otherRow) {
        if (table.schema().isList()) {
            return Integer.compare(row, otherRow);
        }
        int order = 0;
        for (int key = 0; order == 0 && key < table.schema().keyColumns(); key++) {
            Column column = columns.get(key);
            order = column.kind() == Kind.TEXT
                    ? keyText(row, column).compareTo(other.keyText(otherRow, column))
                    : Long.compare(value(row, column, 0), other.value(otherRow, column, 0));
        }
        return order;
    }

    private String keyText(int row, Column column) {
        return Objects.requireNonNullElse(table.getText(row, column.offset()), "");
    }

    /** One of a column's values. A body or collider of NONE is 0. */
    public long value(int row, Column column, int index) {
        if (column.wide()) {
            return table.getLong(row, column.offset() + 2 * index);
        }
        int cell = table.get(row, column.offset() + index);
        if (!column.holdsRow()) {
            return cell;
        }
        return column.kind() == Kind.BODY ? bodyKey(state, cell) : colliderKey(state, cell);
    }

    static long bodyKey(State state, int body) {
        return body == Table.NONE ? 0 : state.bodies.id(body);
    }

    static long colliderKey(State state, int collider) {
        if (collider == Table.NONE) {
            return 0;
        }
        long id = bodyKey(state, state.colliders.body(collider));
        return (id << INDEX_BITS) + state.colliders.get(collider, Colliders.INDEX);
    }
}
