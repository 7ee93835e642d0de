package dev.millistep.lockstep.internal.wire;

import dev.millistep.lockstep.Transport;
import dev.millistep.lockstep.internal.codec.Checks;
import dev.millistep.replay.internal.portable.Buffers;
import dev.millistep.replay.internal.portable.Crc32c;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/**
 * What is around every datagram, in every version of the protocol, so that two versions can tell that they differ: a
 * CRC-32C of all that follows, a tag and the version.
 *
 * @param tag for a {@link Greeting}, made from the match's id; for anything else, the name of a {@link PacketSeal}
 */
public record Envelope(long tag, int version) {
    public static final int VERSION = 2;

    /** The bytes before the content. */
    public static final int LENGTH = Integer.BYTES + Long.BYTES + 1;

    public static int checksum(ByteBuffer bytes) {
        return Crc32c.of(bytes);
    }

    /** Returns the datagram of some content. */
    static ByteBuffer around(long tag, Consumer<ByteBuffer> content) {
        ByteBuffer out = ByteBuffer.allocate(Transport.MAX_DATAGRAM);
        content.accept(out.putInt(0).putLong(tag).put((byte) VERSION));
        int end = out.position();
        out.putInt(0, checksum(Buffers.select(out, Integer.BYTES, end)));
        return Buffers.select(out, 0, end);
    }

    /** Says how the sender's version differs from this one. */
    public String otherVersion() {
        return "speaks version " + version + " of the protocol, and this peer speaks " + VERSION
                + "; both need the same release of Millistep";
    }

    /** Reads up to the content, or throws {@link IllegalArgumentException}. */
    public static Envelope read(ByteBuffer in) {
        Checks.range("a datagram's length", in.remaining(), LENGTH, Transport.MAX_DATAGRAM);
        if (in.getInt() != checksum(in)) throw new IllegalArgumentException("a datagram fails its checksum");
        return new Envelope(in.getLong(), Byte.toUnsignedInt(in.get()));
    }
}
