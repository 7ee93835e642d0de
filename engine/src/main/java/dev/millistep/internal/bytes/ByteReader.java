package dev.millistep.internal.bytes;

import dev.millistep.internal.portable.Ranges;
import java.util.Objects;

/**
 * Reads what {@link ByteWriter} wrote, from bytes that nobody vouches for. Each value has one spelling, and anything
 * else is a {@link MalformedException}. Nothing is allocated for a count that the remaining bytes could not hold.
 */
public final class ByteReader {
    private byte[] bytes = new byte[0];
    private int position;
    private int end;

    /** Starts reading a stretch of an array. */
    public ByteReader over(byte[] source, int from, int to) {
        Objects.checkFromToIndex(from, to, source.length);
        bytes = source;
        position = from;
        end = to;
        return this;
    }

    public int position() {
        return position;
    }

    public int remaining() {
        return end - position;
    }

    /** The next byte, from 0 to 255, without moving on; or -1 at the end. */
    public int peek() {
        return position == end ? -1 : bytes[position] & 0xff;
    }

    public long unsigned() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            if (position == end) {
                throw new MalformedException("the bytes end too soon");
            }
            int next = bytes[position++] & 0xff;
            if (shift == 63 && next > 1) {
                throw new MalformedException("a number has more than 64 bits");
            }
            value |= (long) (next & 0x7f) << shift;
            if (next < 0x80) {
                if (next == 0 && shift > 0) {
                    throw new MalformedException("a number is padded with zeros");
                }
                return value;
            }
        }
    }

    /** Reads an unsigned number from 0 to {@code max}. */
    public int upTo(int max, String what) {
        long value = unsigned();
        if (value < 0 || value > max) {
            throw new MalformedException(what + " is " + Long.toUnsignedString(value) + ", and may be at most " + max);
        }
        return (int) value;
    }

    /** Reads how many things follow, each of at least one byte. */
    public int count(int max, String what) {
        int count = upTo(max, what);
        if (count > remaining()) {
            throw new MalformedException("the bytes end too soon");
        }
        return count;
    }

    public long signed() {
        long folded = unsigned();
        return (folded >>> 1) ^ -(folded & 1);
    }

    public int signedInt() {
        long value = signed();
        if (value != (int) value) {
            throw new MalformedException(value + " does not fit an int");
        }
        return (int) value;
    }

    public boolean bool() {
        return upTo(1, "a boolean") == 1;
    }

    public String string(int maxLength) {
        char[] units = new char[count(maxLength, "a string's length")];
        for (int i = 0; i < units.length; i++) {
            units[i] = (char) upTo(Character.MAX_VALUE, "a character");
        }
        return new String(units);
    }

    public int[] ints(int maxLength) {
        int[] values = new int[count(maxLength, "an array's length")];
        for (int i = 0; i < values.length; i++) {
            values[i] = signedInt();
        }
        return values;
    }

    /** Moves on if the next bytes are the first {@code length} of these, and returns whether they were. */
    public boolean skipIfNext(byte[] expected, int length) {
        boolean next = length <= remaining() && Ranges.equal(bytes, position, expected, 0, length);
        position += next ? length : 0;
        return next;
    }
}
