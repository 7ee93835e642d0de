package dev.millistep.lockstep.internal.wire;

import dev.millistep.lockstep.internal.codec.WireWriter;
import dev.millistep.lockstep.internal.wire.Packet.Run;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import java.util.function.Function;

/** Writes the lists of one packet, each only as far as it fits. */
final class PacketWriter {
    /** A longer item is one of the packet's {@link Attachments}. A row of the widest inputs is shorter. */
    static final int MAX_INLINE_BYTES = 400;

    /** The most items in a list, whose length takes one byte. */
    static final int MAX_ITEMS = 255;

    /** A packet takes on no further attachment once it has this many bytes of them. */
    private static final int MAX_ATTACHED_BYTES = 8192;

    /** An empty item and a digest. */
    private static final int REFERENCE_BYTES = 33;

    private static final int LENGTH_BYTES = 2;

    final WireWriter out;
    private final Consumer<ByteBuffer> packets;
    private int attached;

    PacketWriter(WireWriter out, Consumer<ByteBuffer> packets) {
        this.out = out;
        this.packets = packets;
    }

    void put(int... values) {
        for (int value : values) out.putInt(value);
    }

    /** Writes all of a run of checks, which the caller keeps short. */
    void putChecks(Run<Long> checks) {
        out.putInt(checks.from()).putByte(checks.items().size());
        for (long check : checks.items()) out.putLong(check);
    }

    /** Writes as many items as leave the packet within {@code limit} bytes. */
    <T> void putRun(Run<T> run, int limit, Function<T, byte[]> encoder) {
        int countAt = out.putInt(run.from()).size();
        out.putByte(0);
        int count = 0;
        for (; count < Math.min(run.items().size(), MAX_ITEMS); count++) {
            byte[] item = encoder.apply(run.items().get(count));
            if (item.length <= MAX_INLINE_BYTES) {
                if (out.size() + LENGTH_BYTES + item.length > limit) break;
                out.putBytes(item);
            } else {
                if (attached >= MAX_ATTACHED_BYTES || out.size() + REFERENCE_BYTES > limit) break;
                attached += item.length;
                Attachments.send(item, packets).write(out.putInt(0));
            }
        }
        out.setByte(countAt, count);
    }
}
