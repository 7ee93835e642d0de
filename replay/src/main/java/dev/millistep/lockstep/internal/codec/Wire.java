package dev.millistep.lockstep.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Function;

/** The numbers and texts of packets and match replays. Reading bad bytes throws {@link IllegalArgumentException}. */
public final class Wire {
    /** The highest tick, 414 days into a match. It leaves room to add to a tick without overflow. */
    public static final int MAX_TICK = 1 << 30;

    private Wire() {}

    /** Returns what a writer puts in a buffer of this capacity. */
    public static byte[] bytes(int capacity, Consumer<ByteBuffer> writer) {
        ByteBuffer out = ByteBuffer.allocate(capacity);
        writer.accept(out);
        return Arrays.copyOf(out.array(), out.position());
    }

    /** Reads one value that must take up the whole buffer. */
    public static <T> T whole(ByteBuffer in, Function<ByteBuffer, T> reader) {
        try {
            T value = reader.apply(in);
            if (in.hasRemaining()) throw new IllegalArgumentException(in.remaining() + " bytes are left over");
            return value;
        } catch (BufferUnderflowException cutShort) {
            throw new IllegalArgumentException("the bytes end too soon", cutShort);
        }
    }

    /** Writes an integer in zigzag LEB128: 1 to 5 bytes. */
    public static void put(ByteBuffer out, int value) {
        int rest = (value << 1) ^ (value >> 31);
        for (; (rest & ~0x7f) != 0; rest >>>= 7) out.put((byte) (rest | 0x80));
        out.put((byte) rest);
    }

    public static int get(ByteBuffer in) {
        int zigzag = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += 7) {
            int next = in.get();
            zigzag |= (next & 0x7f) << shift;
            if (next >= 0) return (zigzag >>> 1) ^ -(zigzag & 1);
        }
        throw new IllegalArgumentException("a number is too long");
    }

    public static int get(ByteBuffer in, int min, int max) {
        return Checks.range("a number", get(in), min, max);
    }

    public static int getTick(ByteBuffer in) {
        return get(in, 0, MAX_TICK);
    }

    /** Reads a set of slots, one bit each. */
    public static int getSlots(ByteBuffer in, int slots) {
        return Checks.range("a set of slots", get(in), 0, (1 << slots) - 1);
    }

    public static void putFlag(ByteBuffer out, boolean flag) {
        put(out, flag ? 1 : 0);
    }

    public static boolean getFlag(ByteBuffer in) {
        return get(in, 0, 1) == 1;
    }

    public static void putBytes(ByteBuffer out, byte[] bytes) {
        put(out, bytes.length);
        out.put(bytes);
    }

    public static byte[] getBytes(ByteBuffer in) {
        int length = get(in);
        byte[] bytes = new byte[Checks.range("a length", length, 0, in.remaining())];
        in.get(bytes);
        return bytes;
    }

    public static void putText(ByteBuffer out, String text) {
        putBytes(out, text.getBytes(UTF_8));
    }

    public static String getText(ByteBuffer in) {
        return new String(getBytes(in), UTF_8);
    }
}
