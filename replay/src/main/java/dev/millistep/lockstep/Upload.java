package dev.millistep.lockstep;

import dev.millistep.lockstep.Packet.Piece;
import dev.millistep.lockstep.wire.Connection;
import dev.millistep.lockstep.wire.Envelope;
import java.nio.ByteBuffer;

/** A {@link Parcel} cut into pieces, which are sent only when asked for. */
final class Upload {
    /** Leaves room in a datagram for the seal and a piece's own numbers. */
    static final int PIECE = Connection.MAX_PACKET - 24;

    private final int subject;
    private final ByteBuffer bytes;
    private final int checksum;

    Upload(int subject, Parcel parcel) {
        this.subject = subject;
        this.bytes = ByteBuffer.wrap(parcel.toBytes());
        this.checksum = Envelope.checksum(bytes);
    }

    static int pieces(int length) {
        return (length - 1) / PIECE + 1;
    }

    static int sizeOf(int index, int length) {
        return Math.min(PIECE, length - index * PIECE);
    }

    int subject() {
        return subject;
    }

    /** Returns a piece; or for one past the end, the first, which tells the asker that this is another parcel. */
    Piece piece(int wanted) {
        int length = bytes.limit();
        int index = wanted < pieces(length) ? wanted : 0;
        return new Piece(subject, checksum, length, index, bytes.slice(index * PIECE, sizeOf(index, length)));
    }
}
