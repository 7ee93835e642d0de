package dev.millistep.lockstep.internal.joining;

import dev.millistep.lockstep.internal.rules.Referee;
import dev.millistep.lockstep.internal.wire.Envelope;
import dev.millistep.lockstep.internal.wire.Packet;
import dev.millistep.lockstep.internal.wire.Packet.Fetch;
import dev.millistep.lockstep.internal.wire.Packet.Piece;
import dev.millistep.replay.internal.portable.Buffers;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Fetches a {@link Parcel} from one peer or the server, asking again for the pieces that get lost. */
public final class Download {
    /** About a megabyte a second. */
    public static final int PIECES_A_FRAME = 32;

    /** Longer than most round trips, so that few pieces are sent twice. */
    private static final int RETRY_MILLIS = 400;

    private final Consumer<Packet> source;
    private final int subject;
    private final int maxBytes;

    private final BitSet arrived = new BitSet();
    private byte[] bytes = new byte[0];
    private long[] askAgainAt = new long[1];
    private int checksum;
    private int claimedLength;

    public Download(Consumer<Packet> source, int subject, int maxBytes) {
        this.source = source;
        this.subject = subject;
        this.maxBytes = maxBytes;
    }

    /** Asks for the missing pieces. Only the first piece tells how many there are, so it is asked for in every frame. */
    public void ask(long now) {
        List<Integer> wanted = new ArrayList<>();
        for (int index = arrived.nextClearBit(0);
                index < askAgainAt.length && wanted.size() < PIECES_A_FRAME;
                index = arrived.nextClearBit(index + 1)) {
            if (bytes.length > 0 && askAgainAt[index] > now) continue;
            askAgainAt[index] = now + RETRY_MILLIS;
            wanted.add(index);
        }
        if (!wanted.isEmpty()) source.accept(new Fetch(subject, wanted));
    }

    /** Returns how many pieces have come. */
    public int progress() {
        return arrived.cardinality();
    }

    public void receive(Piece piece) {
        if (piece.subject() != subject) return;
        claimedLength = piece.length();
        if (claimedLength > maxBytes) return;
        if (piece.length() != bytes.length || piece.checksum() != checksum) {
            bytes = new byte[piece.length()];
            askAgainAt = new long[Piece.count(bytes.length)];
            checksum = piece.checksum();
            arrived.clear();
        }
        Buffers.slice(piece.bytes(), 0, piece.bytes().limit())
                .get(bytes, piece.index() * Piece.SIZE, piece.bytes().limit());
        arrived.set(piece.index());
    }

    /**
     * Returns the parcel once it is whole, and until then null.
     *
     * @throws IllegalArgumentException if it is too large or makes no sense
     */
    public @Nullable Parcel parcel(Referee referee) {
        byte[] whole = bytes();
        return whole == null ? null : Parcel.read(whole, referee);
    }

    /** Returns the parcel's bytes once they are whole, as {@link #parcel} does, for a server that only passes them on. */
    public byte @Nullable [] bytes() {
        if (claimedLength > maxBytes) {
            throw new IllegalArgumentException("it has " + claimedLength + " bytes, and the limit is " + maxBytes);
        }
        if (arrived.cardinality() < askAgainAt.length) return null;
        if (Envelope.checksum(ByteBuffer.wrap(bytes)) != checksum) throw new IllegalArgumentException("it is damaged");
        return bytes;
    }
}
