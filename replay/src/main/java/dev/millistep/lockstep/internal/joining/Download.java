package dev.millistep.lockstep.internal.joining;

import dev.millistep.lockstep.internal.peer.Clock;
import dev.millistep.lockstep.internal.peer.PeerLink;
import dev.millistep.lockstep.internal.rules.Terms;
import dev.millistep.lockstep.internal.wire.Envelope;
import dev.millistep.lockstep.internal.wire.Packet.Fetch;
import dev.millistep.lockstep.internal.wire.Packet.Piece;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fetches a {@link Parcel} from one peer, asking again for the pieces that get lost. */
public final class Download {
    /** About a megabyte a second. */
    static final int PIECES_A_FRAME = 32;

    /** Longer than most round trips, so that few pieces are sent twice. */
    private static final int RETRY_MILLIS = 400;

    private final PeerLink source;
    private final int subject;
    private final Clock clock;
    private final BitSet arrived = new BitSet();
    private byte[] bytes = new byte[0];
    private long[] askAgainAt = new long[1];
    private int checksum;
    private int claimedLength;

    public Download(PeerLink source, int subject, Clock clock) {
        this.source = source;
        this.subject = subject;
        this.clock = clock;
    }

    /** Asks for the missing pieces. Only the first piece tells how many there are, so it is asked for in every frame. */
    public void ask() {
        List<Integer> wanted = new ArrayList<>();
        for (int index = arrived.nextClearBit(0);
                index < askAgainAt.length && wanted.size() < PIECES_A_FRAME;
                index = arrived.nextClearBit(index + 1)) {
            if (bytes.length > 0 && askAgainAt[index] > clock.now()) continue;
            askAgainAt[index] = clock.now() + RETRY_MILLIS;
            wanted.add(index);
        }
        if (!wanted.isEmpty()) source.send(new Fetch(subject, wanted));
    }

    public void receive(PeerLink from, Piece piece) {
        if (!from.equals(source) || piece.subject() != subject) return;
        claimedLength = piece.length();
        if (claimedLength > Parcel.MAX_BYTES) return;
        if (piece.length() != bytes.length || piece.checksum() != checksum) {
            bytes = new byte[piece.length()];
            askAgainAt = new long[Piece.count(bytes.length)];
            checksum = piece.checksum();
            arrived.clear();
        }
        piece.bytes().get(0, bytes, piece.index() * Piece.SIZE, piece.bytes().limit());
        arrived.set(piece.index());
    }

    /**
     * Returns the parcel once it is whole, and until then null.
     *
     * @throws IllegalArgumentException if it is too large or makes no sense
     */
    public @Nullable Parcel parcel(Terms terms) {
        if (claimedLength > Parcel.MAX_BYTES) {
            throw new IllegalArgumentException(
                    "it has " + claimedLength + " bytes, and the limit is " + Parcel.MAX_BYTES);
        }
        if (arrived.cardinality() < askAgainAt.length) return null;
        if (Envelope.checksum(ByteBuffer.wrap(bytes)) != checksum) throw new IllegalArgumentException("it is damaged");
        return Parcel.read(bytes, terms);
    }
}
