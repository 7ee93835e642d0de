package dev.millistep.internal.state;

import dev.millistep.internal.bytes.ByteWriter;
import dev.millistep.internal.state.Schema.Column;
import dev.millistep.internal.state.Schema.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one table's rows as canonical bytes. A row is a mask of its columns that are not blank, and then their values. */
final class RowWriter {
    private final Pages pages;
    private final int table;
    private final int bodies;
    private final int colliders;
    private final Table layout;
    private final List<Column> columns;

    /** The state lends only the order and the columns of its tables. */
    RowWriter(State state, Pages pages, int table) {
        this.pages = pages;
        this.table = table;
        List<Table> tables = state.tables();
        bodies = tables.indexOf(state.bodies);
        colliders = tables.indexOf(state.colliders);
        layout = tables.get(table);
        columns = new Canonical(state, layout).columns();
    }

    void write(int row, ByteWriter out) {
        long present = 0;
        for (int i = 0; i < columns.size(); i++) {
            present |= isBlank(row, columns.get(i)) ? 0 : 1L << i;
        }
        out.unsigned(present);
        for (long left = present; left != 0; left &= left - 1) {
            Column column = columns.get(Long.numberOfTrailingZeros(left));
            Object object = object(row, column);
            if (object == null) {
                for (int i = 0; i < column.count(); i++) {
                    out.signed(value(row, column, i));
                }
            } else if (column.kind() == Kind.TEXT) {
                out.string((String) object);
            } else {
                out.ints((int[]) object);
            }
        }
    }

    /** One of the first two columns of a row's key, or 0 if that is text. A list's key is the row itself. */
    long numberKey(int row, int key) {
        if (key >= layout.schema().keyColumns()) {
            return layout.schema().isList() ? row : 0;
        }
        return columns.get(key).holdsObject() ? 0 : value(row, columns.get(key), 0);
    }

    /** The last column of a row's key, if that is text. */
    String textKey(int row) {
        int last = layout.schema().keyColumns() - 1;
        return last >= 0 && object(row, columns.get(last)) instanceof String text ? text : "";
    }

    private boolean isBlank(int row, Column column) {
        if (column.holdsObject()) {
            return object(row, column) == null;
        }
        for (int i = 0; i < column.count(); i++) {
            if (value(row, column, i) != 0) {
                return false;
            }
        }
        return true;
    }

    private @Nullable Object object(int row, Column column) {
        return column.holdsObject() ? pages.object(table, row, layout.objectSlots[column.offset()]) : null;
    }

    /** As {@link Canonical#value}. */
    private long value(int row, Column column, int index) {
        if (column.wide()) {
            return wide(table, row, column.offset() + 2 * index);
        }
        int cell = pages.cell(table, row, column.offset() + index);
        if (!column.holdsRow()) {
            return cell;
        }
        if (cell == Table.NONE) {
            return 0;
        }
        if (column.kind() == Kind.BODY) {
            return wide(bodies, cell, Bodies.ID);
        }
        int body = pages.cell(colliders, cell, Colliders.BODY);
        long id = body == Table.NONE ? 0 : wide(bodies, body, Bodies.ID);
        return (id << Canonical.INDEX_BITS) + pages.cell(colliders, cell, Colliders.INDEX);
    }

    private long wide(int inTable, int row, int column) {
        return ((long) pages.cell(inTable, row, column + 1) << 32) | (pages.cell(inTable, row, column) & 0xFFFF_FFFFL);
    }
}
