package dev.millistep.lockstep.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millistep.internal.bytes.ByteReader;
import dev.millistep.internal.bytes.MalformedException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Function;

/** Reads what {@link WireWriter} wrote, from bytes that cannot be trusted. */
public final class WireReader {
    private final byte[] bytes;
    private final int end;
    private final ByteReader in;

    private WireReader(byte[] bytes, int from, int to) {
        this.bytes = bytes;
        this.end = to;
        this.in = new ByteReader().over(bytes, from, to);
    }

    /**
     * Reads one value that must take up all that remains of a buffer on the heap.
     *
     * @throws IllegalArgumentException if the bytes are bad
     */
    public static <T> T whole(ByteBuffer buffer, Function<WireReader, T> content) {
        int from = buffer.arrayOffset() + buffer.position();
        WireReader reader = new WireReader(buffer.array(), from, from + buffer.remaining());
        try {
            T value = content.apply(reader);
            if (reader.remaining() > 0) throw new IllegalArgumentException(reader.remaining() + " bytes are left over");
            return value;
        } catch (MalformedException malformed) {
            throw new IllegalArgumentException(malformed.problem(), malformed);
        }
    }

    public int remaining() {
        return in.remaining();
    }

    public int getInt() {
        return in.signedInt();
    }

    public int getInt(int min, int max) {
        return Checks.range("a number", getInt(), min, max);
    }

    public int getTick() {
        return getInt(0, Checks.MAX_TICK);
    }

    /** Reads a set of slots, one bit each. */
    public int getSlots(int slots) {
        return Checks.range("a set of slots", getInt(), 0, (1 << slots) - 1);
    }

    public boolean getFlag() {
        return getInt(0, 1) == 1;
    }

    /** Reads a byte, as 0 to 255. */
    public int getByte() {
        return Byte.toUnsignedInt(bytes[skip(1)]);
    }

    public long getLong() {
        return ByteBuffer.wrap(bytes).getLong(skip(Long.BYTES));
    }

    public byte[] getRaw(int length) {
        int start = skip(length);
        return Arrays.copyOfRange(bytes, start, start + length);
    }

    public byte[] getBytes() {
        int length = getInt();
        return getRaw(Checks.range("a length", length, 0, remaining()));
    }

    public String getText() {
        return new String(getBytes(), UTF_8);
    }

    /** Steps over bytes, and returns where they start. */
    private int skip(int count) {
        if (count > remaining()) throw new MalformedException("the bytes end too soon");
        int start = in.position();
        in.over(bytes, start + count, end);
        return start;
    }
}
