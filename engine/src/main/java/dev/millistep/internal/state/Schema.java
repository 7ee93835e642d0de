package dev.millistep.internal.state;

import java.util.ArrayList;
import java.util.List;

/**
 * The columns of a table, declared once, for snapshots, the hash, saved bytes and diffs all to walk. Each declaration
 * returns the column's offset in a row of ints. A new column goes last and is zero where its feature is not used, so that
 * other worlds keep their hashes and bytes.
 */
public final class Schema {
    /** What a column holds, which says how it is hashed, saved and shown. */
    public enum Kind {
        NUMBER,
        FLAGS,
        POSITION,
        LENGTH,
        VELOCITY,
        SPIN,
        DIRECTION,
        ROTATION,
        /** A row of {@link Bodies}, which stands for that entity's id. */
        BODY,
        /** A row of {@link Colliders}, which stands for its entity's id and its index. */
        COLLIDER,
        /** A string or null. The row holds its hash. */
        TEXT,
        /** An array that is never changed, or null. The row holds its hash. */
        ARRAY,
        /** An immutable object that other columns name. Snapshots in memory share it, and it is not hashed or saved. */
        SHARED,
        /** A link between rows. Snapshots in memory copy it; it is not hashed or saved, and loading rebuilds it. */
        LAYOUT
    }

    /** {@code count} values that start at {@code offset}; a wide one takes two ints. */
    public record Column(String name, Kind kind, int offset, int count, boolean wide) {
        /** How many ints it takes. */
        public int width() {
            return wide ? 2 * count : count;
        }

        public boolean holdsObject() {
            return kind == Kind.TEXT || kind == Kind.ARRAY || kind == Kind.SHARED;
        }

        /** Whether it is hashed and saved. */
        public boolean isState() {
            return kind != Kind.LAYOUT && kind != Kind.SHARED;
        }

        public boolean holdsRow() {
            return kind == Kind.BODY || kind == Kind.COLLIDER;
        }
    }

    private final String name;
    private final int keyColumns;
    private final List<Column> columns = new ArrayList<>();
    private int stride;

    /** For a table whose first column tells its rows apart, and gives their canonical order. */
    public Schema(String name) {
        this(name, 1);
    }

    /** For a table whose first {@code keyColumns} tell its rows apart, and give their canonical order. */
    public Schema(String name, int keyColumns) {
        this.name = name;
        this.keyColumns = keyColumns;
    }

    /** For a table whose rows count up from 0, in an order that matters, and are only ever cleared all at once. */
    public static Schema list(String name) {
        return new Schema(name, 0);
    }

    /** A schema that begins with the columns declared so far. */
    Schema copy() {
        Schema copy = new Schema(name, keyColumns);
        columns.forEach(copy::add);
        return copy;
    }

    public int ints(String columnName, Kind kind, int count) {
        return add(new Column(columnName, kind, stride, count, false));
    }

    public int longs(String columnName, Kind kind, int count) {
        return add(new Column(columnName, kind, stride, count, true));
    }

    public int text(String columnName) {
        return longs(columnName, Kind.TEXT, 1);
    }

    public int array(String columnName) {
        return longs(columnName, Kind.ARRAY, 1);
    }

    private int add(Column column) {
        columns.add(column);
        stride += column.width();
        return column.offset();
    }

    public String name() {
        return name;
    }

    public int keyColumns() {
        return keyColumns;
    }

    public boolean isList() {
        return keyColumns == 0;
    }

    public int stride() {
        return stride;
    }

    String nameAt(int offset) {
        return columns.stream()
                .filter(column -> offset < column.offset() + column.width())
                .findFirst()
                .orElseThrow(IllegalArgumentException::new)
                .name();
    }

    public List<Column> columns() {
        return List.copyOf(columns);
    }
}
