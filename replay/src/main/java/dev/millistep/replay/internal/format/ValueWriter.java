package dev.millistep.replay.internal.format;

import dev.millistep.internal.bytes.ByteWriter;

/** A growing run of the values of docs/replay-format.md. It adds little-endian numbers to the engine's varints. */
public final class ValueWriter {
    private final ByteWriter out = new ByteWriter();
    private final byte[] scratch = new byte[Long.BYTES];

    /** The backing array, until the next change. */
    public byte[] array() {
        return out.array();
    }

    public int size() {
        return out.size();
    }

    public void clear() {
        out.clear();
    }

    public ValueWriter u8(int value) {
        return fixed(value, 1);
    }

    ValueWriter u32(int value) {
        return fixed(value, Integer.BYTES);
    }

    public ValueWriter u64(long value) {
        return fixed(value, Long.BYTES);
    }

    private ValueWriter fixed(long value, int width) {
        for (int i = 0; i < width; i++) scratch[i] = (byte) (value >>> (8 * i));
        return raw(scratch, 0, width);
    }

    public ValueWriter varint(int value) {
        out.unsigned(value);
        return this;
    }

    ValueWriter raw(byte[] bytes, int from, int to) {
        out.raw(bytes, from, to - from);
        return this;
    }

    /** Adds a length and then that many bytes. */
    public ValueWriter counted(byte[] bytes, int from, int to) {
        return varint(to - from).raw(bytes, from, to);
    }

    public void insert(int at, ValueWriter inserted) {
        int moved = size() - at;
        // Adding them at the end first makes the room.
        raw(inserted.array(), 0, inserted.size());
        System.arraycopy(array(), at, array(), at + inserted.size(), moved);
        System.arraycopy(inserted.array(), 0, array(), at, inserted.size());
    }

    public void removeFirst(int count) {
        int kept = size() - count;
        out.clear().raw(array(), count, kept);
    }
}
