package dev.millistep.replay.internal.portable;

import java.nio.Buffer;
import java.nio.ByteBuffer;

/** Calls through {@link Buffer}, since the overrides that return a {@link ByteBuffer} do not link on an older Android. */
public final class Buffers {
    private Buffers() {}

    public static ByteBuffer clear(ByteBuffer buffer) {
        ((Buffer) buffer).clear();
        return buffer;
    }

    public static ByteBuffer flip(ByteBuffer buffer) {
        ((Buffer) buffer).flip();
        return buffer;
    }

    /** Makes these the buffer's position and limit. */
    public static ByteBuffer select(ByteBuffer buffer, int from, int to) {
        ((Buffer) buffer).limit(to).position(from);
        return buffer;
    }

    /** Returns a view of some bytes, and leaves the buffer as it is. */
    public static ByteBuffer slice(ByteBuffer buffer, int from, int length) {
        return select(buffer.duplicate(), from, from + length).slice();
    }
}
