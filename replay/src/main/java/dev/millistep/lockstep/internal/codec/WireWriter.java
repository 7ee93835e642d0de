package dev.millistep.lockstep.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millistep.internal.bytes.ByteWriter;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** Writes the values of packets and match replays, as docs/replay-format.md spells them. */
public final class WireWriter {
    private final ByteWriter out = new ByteWriter();
    private final ByteBuffer scratch = ByteBuffer.allocate(Long.BYTES);

    private WireWriter() {}

    /** Returns what the content writes. */
    public static byte[] toBytes(Consumer<WireWriter> content) {
        WireWriter writer = new WireWriter();
        content.accept(writer);
        return writer.out.toArray();
    }

    public int size() {
        return out.size();
    }

    /** Writes the engine's signed varint, which for an int takes 1 to 5 bytes. */
    public WireWriter putInt(int value) {
        out.signed(value);
        return this;
    }

    public WireWriter putFlag(boolean flag) {
        return putInt(flag ? 1 : 0);
    }

    public WireWriter putByte(int value) {
        out.raw(scratch.put(0, (byte) value).array(), 0, 1);
        return this;
    }

    /** Changes a byte that is already written. */
    public void setByte(int at, int value) {
        out.array()[at] = (byte) value;
    }

    /** Writes 8 bytes, big-endian. */
    public WireWriter putLong(long value) {
        return putRaw(scratch.putLong(0, value).array());
    }

    public WireWriter putRaw(byte[] bytes) {
        out.raw(bytes, 0, bytes.length);
        return this;
    }

    /** Writes a length and then that many bytes. */
    public WireWriter putBytes(byte[] bytes) {
        return putInt(bytes.length).putRaw(bytes);
    }

    public WireWriter putText(String text) {
        return putBytes(text.getBytes(UTF_8));
    }
}
