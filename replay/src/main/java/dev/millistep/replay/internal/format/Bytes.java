package dev.millistep.replay.internal.format;

import java.util.Arrays;

/** A growing array of bytes, with the file's little-endian numbers. */
public final class Bytes {
    /** The largest array that every JVM can make. */
    static final int MAX_SIZE = Integer.MAX_VALUE - 8;

    private byte[] array = new byte[256];
    private int size;

    /** The backing array, until the next change. */
    public byte[] array() {
        return array;
    }

    public int size() {
        return size;
    }

    public void clear() {
        size = 0;
    }

    public Bytes u8(int value) {
        reserve(1);
        array[size++] = (byte) value;
        return this;
    }

    Bytes u32(int value) {
        return fixed(value, Integer.BYTES);
    }

    public Bytes u64(long value) {
        return fixed(value, Long.BYTES);
    }

    private Bytes fixed(long value, int width) {
        reserve(width);
        for (int i = 0; i < width; i++) array[size++] = (byte) (value >>> (8 * i));
        return this;
    }

    public Bytes varint(int value) {
        int rest = value;
        for (; rest >= 0x80; rest >>>= 7) u8(rest | 0x80);
        return u8(rest);
    }

    Bytes raw(byte[] bytes, int from, int to) {
        reserve(to - from);
        System.arraycopy(bytes, from, array, size, to - from);
        size += to - from;
        return this;
    }

    /** Adds a length and then that many bytes. */
    public Bytes counted(byte[] bytes, int from, int to) {
        return varint(to - from).raw(bytes, from, to);
    }

    public void insert(int at, Bytes inserted) {
        reserve(inserted.size);
        System.arraycopy(array, at, array, at + inserted.size, size - at);
        System.arraycopy(inserted.array, 0, array, at, inserted.size);
        size += inserted.size;
    }

    public void removeFirst(int count) {
        size -= count;
        System.arraycopy(array, count, array, 0, size);
    }

    private void reserve(int more) {
        int needed = Math.addExact(size, more);
        if (needed > array.length) {
            array = Arrays.copyOf(array, Math.max(needed, (int) Math.min(MAX_SIZE, array.length * 3L / 2)));
        }
    }
}
