package dev.millistep.internal.state;

import dev.millistep.internal.state.Schema.Kind;
import java.util.Objects;
import java.util.function.IntConsumer;

/** One row for each of the author's values, on entities and in the game's state. */
public final class FieldValues extends Table {
    /** The owner of the game's state. No entity has this id. */
    public static final long GAME = 0;

    /** The values of {@link #TYPE}, which are in replays and snapshots. */
    public static final int INT = 0;

    public static final int LONG = 1;
    public static final int BOOLEAN = 2;
    public static final int STRING = 3;
    public static final int ENTITY = 4;
    public static final int INTS = 5;
    public static final int HIGHEST_TYPE = INTS;

    static final Schema SCHEMA = new Schema("field", 2);

    public static final int OWNER_ID = SCHEMA.longs("entity", Kind.NUMBER, 1);
    public static final int KEY = SCHEMA.text("key");

    /** Which of the next three holds the value, and how to read it. The other two are blank. */
    public static final int TYPE = SCHEMA.ints("type", Kind.NUMBER, 1);

    public static final int NUMBER = SCHEMA.longs("number", Kind.NUMBER, 1);
    public static final int TEXT = SCHEMA.text("text");
    public static final int ARRAY = SCHEMA.array("array");

    private final RowIndex byKey = new RowIndex();

    public FieldValues() {
        super(SCHEMA, TYPE);
    }

    public String key(int row) {
        return Objects.requireNonNullElse(getText(row, KEY), "");
    }

    public int type(int row) {
        return get(row, TYPE);
    }

    public long number(int row) {
        return getLong(row, NUMBER);
    }

    public String text(int row) {
        return Objects.requireNonNull(getText(row, TEXT));
    }

    /** The array itself, which nobody may change. */
    public int[] array(int row) {
        return Objects.requireNonNull(getArray(row, ARRAY));
    }

    /** A value of any type as an object. An entity is its id, and an array is not copied. */
    public Object value(int row) {
        return switch (type(row)) {
            case INT -> Integer.valueOf((int) number(row));
            case BOOLEAN -> Boolean.valueOf(number(row) != 0);
            case STRING -> text(row);
            case INTS -> array(row);
            default -> Long.valueOf(number(row));
        };
    }

    public int find(long ownerId, String key) {
        return byKey.find(ownerId, key, 0);
    }

    /** The row of an owner's lowest key, or NONE. */
    public int firstOf(long ownerId) {
        return byKey.firstOf(ownerId);
    }

    /** Visits an owner's rows in key order. */
    public void forEachOf(long ownerId, IntConsumer visitor) {
        byKey.forEach(ownerId, visitor);
    }

    public int add(long ownerId, String key) {
        int row = addRow();
        setLong(row, OWNER_ID, ownerId);
        setText(row, KEY, key);
        index(row);
        return row;
    }

    public void remove(int row) {
        unindex(row);
        removeRow(row);
    }

    @Override
    protected void index(int row) {
        byKey.add(getLong(row, OWNER_ID), key(row), 0, row);
    }

    @Override
    protected void unindex(int row) {
        byKey.remove(getLong(row, OWNER_ID), key(row), 0);
    }
}
