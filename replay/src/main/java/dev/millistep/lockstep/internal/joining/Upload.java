package dev.millistep.lockstep.internal.joining;

import dev.millistep.lockstep.internal.wire.Envelope;
import dev.millistep.lockstep.internal.wire.Packet.Piece;
import dev.millistep.replay.internal.portable.Buffers;
import java.nio.ByteBuffer;

/** A {@link Parcel} cut into pieces, which are sent only when asked for. */
public final class Upload {

    private final int subject;
    private final ByteBuffer bytes;
    private final int checksum;

    public Upload(int subject, byte[] parcel) {
        this.subject = subject;
        this.bytes = ByteBuffer.wrap(parcel);
        this.checksum = Envelope.checksum(bytes);
    }

    public int length() {
        return bytes.limit();
    }

    public int subject() {
        return subject;
    }

    /** Returns a piece; or for one past the end, the first, which tells the asker that this is another parcel. */
    public Piece piece(int wanted) {
        int length = bytes.limit();
        int index = wanted < Piece.count(length) ? wanted : 0;
        return new Piece(
                subject,
                checksum,
                length,
                index,
                Buffers.slice(bytes, index * Piece.SIZE, Piece.sizeOf(index, length)));
    }
}
