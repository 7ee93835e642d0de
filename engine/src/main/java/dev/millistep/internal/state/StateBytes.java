package dev.millistep.internal.state;

import dev.millistep.internal.bytes.ByteWriter;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Writes the tables as canonical bytes, which {@link StateLoader} reads. Each table that has rows is its tag, its number
 * of rows, and those rows in key order.
 */
public final class StateBytes {
    static final int END = 0;

    private StateBytes() {}

    /** Asks after each row whether to go on, which is a chance to drain the buffer. Returns whether it got to the end. */
    public static boolean write(State state, ByteWriter out, BooleanSupplier goOn) {
        List<Table> tables = state.tables();
        Pages pages = Pages.of(state);
        for (int i = 0; i < tables.size(); i++) {
            if (tables.get(i).size() > 0) {
                RowWriter writer = new RowWriter(state, pages, i);
                out.unsigned(i + 1).unsigned(tables.get(i).size());
                for (int row : new Canonical(state, tables.get(i)).rows()) {
                    writer.write(row, out);
                    if (!goOn.getAsBoolean()) {
                        return false;
                    }
                }
            }
        }
        out.unsigned(END);
        return true;
    }
}
