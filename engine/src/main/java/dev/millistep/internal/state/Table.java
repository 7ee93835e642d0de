package dev.millistep.internal.state;

import dev.millistep.internal.bytes.MalformedException;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Hashing;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.resources.Costs;
import dev.millistep.internal.resources.Work;
import dev.millistep.internal.spi.LimitException;
import dev.millistep.internal.state.Schema.Column;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Rows of ints in one array. No result may depend on which row something is in. Several threads may write to different
 * rows at once, while none adds or removes any.
 *
 * <p>A write marks its page of rows, and only marked pages are hashed or copied again: see {@link PageStore}.
 */
public class Table {
    /** No row. */
    public static final int NONE = -1;

    static final byte NEEDS_HASH = 1;
    static final byte NEEDS_COPY = 2;
    static final byte WRITTEN = NEEDS_HASH | NEEDS_COPY;

    private static final int MAX_CELLS = Integer.MAX_VALUE - 8;

    final Rows rows = new Rows();
    final int stride;
    final int objectStride;

    /** How many ints at the start of a row the table's indexes depend on. */
    final int indexedInts;

    /** For the offset of a column that holds an object, how many such columns come before it. */
    final int[] objectSlots;

    int[] cells = new int[0];

    @Nullable
    Object[] objects = new Object[0];

    byte[] marks = new byte[0];
    long objectBytes;
    Work work = new Work();

    private final Schema schema;

    protected Table(Schema schema) {
        this(schema, 0);
    }

    /** For a table that a cache follows. A restore reports the rows in which a column before {@code indexedInts} changed. */
    protected Table(Schema schema, int indexedInts) {
        this.schema = schema;
        this.indexedInts = indexedInts;
        stride = schema.stride();
        objectSlots = new int[stride + 1];
        int slots = 0;
        for (Column column : schema.columns()) {
            objectSlots[column.offset()] = slots;
            slots += column.holdsObject() ? 1 : 0;
        }
        objectSlots[stride] = slots;
        objectStride = slots;
    }

    public final Schema schema() {
        return schema;
    }

    /** Hears that a restore is about to change or remove a live row. Other tables may be half restored. */
    protected void unindex(int row) {}

    /** Hears that a restore has changed or added a live row, or that one was loaded. Other tables may be half restored. */
    protected void index(int row) {}

    /**
     * Checks rows that came from a stranger's bytes, and rebuilds their {@code LAYOUT} columns, which start as NONE.
     * Every table has been read by now, and those registered earlier have been checked.
     *
     * @param ordered the live rows, in canonical order
     * @throws MalformedException if no world could have such rows
     */
    protected void loaded(State state, int[] ordered) {}

    /** For {@link #loaded}. */
    protected final void require(boolean holds, String fault) {
        if (!holds) {
            throw new MalformedException(schema.name() + ": " + fault);
        }
    }

    /** For {@link #loaded}: each of {@code count} ints, from a column's first, is from min to max. */
    protected final void requireRange(int row, int column, int count, int min, int max) {
        for (int i = 0; i < count; i++) {
            int value = get(row, column + i);
            if (value < min || value > max) {
                throw new MalformedException(schema.name() + ": " + schema.nameAt(column) + " is " + value
                        + ", and must be from " + min + " to " + max);
            }
        }
    }

    /** Adds a row of zeros. After {@link #clear} and until a removal, rows count up from 0. */
    public final int addRow() {
        return addRow(false);
    }

    /** Rows that will stay {@code still} get pages of their own, which snapshots can go on sharing. */
    public final int addRow(boolean still) {
        if (!rows.hasRoom(still)) {
            reserveRows(marks.length * Rows.PER_PAGE + 1);
        }
        int row = rows.take(still);
        int start = edit(row);
        Arrays.fill(cells, start, start + stride, 0);
        return row;
    }

    final void reserveRows(int count) {
        int needed = Rows.pagesFor(count);
        if (needed <= marks.length) {
            return;
        }
        int pages = Math.max(needed, marks.length + marks.length / 2);
        int rowBytes = Costs.bytesOfRow(stride + objectStride, indexedInts > 0);
        if ((long) pages * Rows.PER_PAGE * stride > MAX_CELLS) {
            throw new LimitException("the table of " + schema.name() + " rows would not fit an array");
        }
        work.hold((long) (pages - marks.length) * Rows.PER_PAGE * rowBytes);
        cells = Arrays.copyOf(cells, pages * Rows.PER_PAGE * stride);
        objects = Arrays.copyOf(objects, pages * Rows.PER_PAGE * objectStride);
        marks = Arrays.copyOf(marks, pages);
        rows.growTo(pages);
    }

    public final void removeRow(int row) {
        for (int slot = row * objectStride; slot < (row + 1) * objectStride; slot++) {
            putObject(slot, null);
        }
        edit(row);
        rows.release(row);
    }

    public final void clear() {
        for (int slot = 0; slot < rows.end() * objectStride; slot++) {
            putObject(slot, null);
        }
        Arrays.fill(marks, 0, rows.pagesInUse(), WRITTEN);
        rows.clear();
    }

    /** How many rows are live. */
    public final int size() {
        return rows.size();
    }

    /** One past the highest row that may be live. */
    public final int end() {
        return rows.end();
    }

    public final boolean isLive(int row) {
        return rows.isLive(row);
    }

    /** Where a row starts, for writing to it. Every write comes through here. */
    private int edit(int row) {
        marks[row >> Rows.PAGE_BITS] = WRITTEN;
        return row * stride;
    }

    /** Overwrites a row with one from a table of the same columns. */
    public final void copyRow(int row, Table from, int fromRow) {
        System.arraycopy(from.cells, fromRow * stride, cells, edit(row), stride);
        for (int slot = 0; slot < objectStride; slot++) {
            putObject(row * objectStride + slot, from.objects[fromRow * objectStride + slot]);
        }
    }

    public final int get(int row, int column) {
        return cells[row * stride + column];
    }

    public final void set(int row, int column, int value) {
        cells[edit(row) + column] = value;
    }

    public final long getLong(int row, int column) {
        return longAt(row * stride + column);
    }

    public final void setLong(int row, int column, long value) {
        putLong(edit(row) + column, value);
    }

    /** Whether any of the bits is set. */
    public final boolean has(int row, int column, int bits) {
        return (get(row, column) & bits) != 0;
    }

    public final void setBits(int row, int column, int bits, boolean on) {
        int old = get(row, column);
        int changed = on ? old | bits : old & ~bits;
        if (changed != old) {
            set(row, column, changed);
        }
    }

    public final Vec3 getInts(int row, int column, Vec3 out) {
        int at = row * stride + column;
        return out.set(cells[at], cells[at + 1], cells[at + 2]);
    }

    public final void setInts(int row, int column, Vec3 v) {
        int at = edit(row) + column;
        cells[at] = Fixed.narrow(v.x);
        cells[at + 1] = Fixed.narrow(v.y);
        cells[at + 2] = Fixed.narrow(v.z);
    }

    public final Vec3 getLongs(int row, int column, Vec3 out) {
        int at = row * stride + column;
        return out.set(longAt(at), longAt(at + 2), longAt(at + 4));
    }

    public final void setLongs(int row, int column, Vec3 v) {
        int at = edit(row) + column;
        putLong(at, v.x);
        putLong(at + 2, v.y);
        putLong(at + 4, v.z);
    }

    public final Quat getRotation(int row, int column, Quat out) {
        int at = row * stride + column;
        return out.set(cells[at], cells[at + 1], cells[at + 2], cells[at + 3]);
    }

    public final void setRotation(int row, int column, Quat q) {
        int at = edit(row) + column;
        cells[at] = Fixed.narrow(q.x);
        cells[at + 1] = Fixed.narrow(q.y);
        cells[at + 2] = Fixed.narrow(q.z);
        cells[at + 3] = Fixed.narrow(q.w);
    }

    public final @Nullable String getText(int row, int column) {
        return (String) getObject(row, column);
    }

    public final void setText(int row, int column, @Nullable String text) {
        putObject(row * objectStride + objectSlots[column], text);
        setLong(row, column, text == null ? 0 : Hashing.of(text));
    }

    /** The array itself, which snapshots share and nobody may change. */
    public final int @Nullable [] getArray(int row, int column) {
        return (int[]) getObject(row, column);
    }

    public final void setArray(int row, int column, int @Nullable [] array) {
        putObject(row * objectStride + objectSlots[column], array);
        setLong(row, column, array == null ? 0 : Hashing.of(array));
    }

    protected final void setShared(int row, int column, Object object) {
        putObject(row * objectStride + objectSlots[column], object);
        set(row, column, 0);
    }

    public final @Nullable Object getObject(int row, int column) {
        return objects[row * objectStride + objectSlots[column]];
    }

    private void putObject(int slot, @Nullable Object object) {
        setObjectBytes(objectBytes + Costs.bytesOf(object) - Costs.bytesOf(objects[slot]));
        objects[slot] = object;
    }

    final void setObjectBytes(long bytes) {
        work.hold(bytes - objectBytes);
        objectBytes = bytes;
    }

    private long longAt(int at) {
        return ((long) cells[at + 1] << 32) | (cells[at] & 0xFFFF_FFFFL);
    }

    private void putLong(int at, long value) {
        cells[at] = (int) value;
        cells[at + 1] = (int) (value >> 32);
    }
}
