package dev.millistep.internal.state;

import dev.millistep.internal.bytes.ByteWriter;
import dev.millistep.internal.state.Schema.Column;
import dev.millistep.internal.state.Schema.Kind;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Writes the tables as canonical bytes, which {@link StateLoader} reads. Each table that has rows is its tag, its number
 * of rows, and those rows in key order. A row is a mask of its columns that are not blank, and then their values.
 */
public final class StateBytes {
    static final int END = 0;

    private StateBytes() {}

    /** Asks after each row whether to go on, which is a chance to drain the buffer. Returns whether it got to the end. */
    public static boolean write(State state, ByteWriter out, BooleanSupplier goOn) {
        List<Table> tables = state.tables();
        for (int i = 0; i < tables.size(); i++) {
            if (tables.get(i).size() > 0) {
                Canonical table = new Canonical(state, tables.get(i));
                out.unsigned(i + 1).unsigned(tables.get(i).size());
                for (int row : table.rows()) {
                    writeRow(table, row, out);
                    if (!goOn.getAsBoolean()) {
                        return false;
                    }
                }
            }
        }
        out.unsigned(END);
        return true;
    }

    private static void writeRow(Canonical table, int row, ByteWriter out) {
        List<Column> columns = table.columns();
        long present = 0;
        for (int i = 0; i < columns.size(); i++) {
            present |= table.isBlank(row, columns.get(i)) ? 0 : 1L << i;
        }
        out.unsigned(present);
        for (long left = present; left != 0; left &= left - 1) {
            Column column = columns.get(Long.numberOfTrailingZeros(left));
            Object object = column.holdsObject() ? table.table().getObject(row, column.offset()) : null;
            if (object == null) {
                for (int i = 0; i < column.count(); i++) {
                    out.signed(table.value(row, column, i));
                }
            } else if (column.kind() == Kind.TEXT) {
                out.string((String) object);
            } else {
                out.ints((int[]) object);
            }
        }
    }
}
