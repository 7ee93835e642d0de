package dev.millistep.internal.bytes;

import java.util.Arrays;

/** A growing buffer of variable-length integers, which {@link ByteReader} reads. Calls and snapshots are made of them. */
public final class ByteWriter {
    private static final int LONGEST_NUMBER = 10;

    private byte[] bytes = new byte[64];
    private int size;

    /** Writes a number that is seldom negative: seven bits a byte, lowest first, the top bit set on all but the last. */
    public ByteWriter unsigned(long value) {
        reserve(LONGEST_NUMBER);
        long rest = value;
        while ((rest & ~0x7fL) != 0) {
            bytes[size++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        bytes[size++] = (byte) rest;
        return this;
    }

    /** Writes 0, -1, 1, -2 and so on as the unsigned 0, 1, 2, 3. */
    public ByteWriter signed(long value) {
        return unsigned((value << 1) ^ (value >> 63));
    }

    public ByteWriter bool(boolean value) {
        return unsigned(value ? 1 : 0);
    }

    /** Writes the length and then each UTF-16 unit, so that every Java string comes back as it was. */
    public ByteWriter string(String text) {
        unsigned(text.length());
        for (int i = 0; i < text.length(); i++) {
            unsigned(text.charAt(i));
        }
        return this;
    }

    public ByteWriter ints(int[] values) {
        unsigned(values.length);
        for (int value : values) {
            signed(value);
        }
        return this;
    }

    public ByteWriter raw(byte[] from, int offset, int length) {
        reserve(length);
        System.arraycopy(from, offset, bytes, size, length);
        size += length;
        return this;
    }

    public int size() {
        return size;
    }

    /** Returns the buffer itself, good up to {@link #size()} and until the next write. */
    public byte[] array() {
        return bytes;
    }

    public byte[] toArray() {
        return Arrays.copyOf(bytes, size);
    }

    public ByteWriter clear() {
        size = 0;
        return this;
    }

    private void reserve(int more) {
        if (more > bytes.length - size) {
            int needed = Math.addExact(size, more);
            bytes = Arrays.copyOf(bytes, Math.max(needed, size + size / 2));
        }
    }
}
