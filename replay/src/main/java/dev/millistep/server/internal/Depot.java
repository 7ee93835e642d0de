package dev.millistep.server.internal;

import dev.millistep.lockstep.internal.agreement.Ledger;
import dev.millistep.lockstep.internal.joining.Download;
import dev.millistep.lockstep.internal.joining.Parcel;
import dev.millistep.lockstep.internal.joining.Upload;
import dev.millistep.lockstep.internal.wire.Packet.Fetch;
import dev.millistep.lockstep.internal.wire.Packet.Piece;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The snapshot from which a room's joiners start. It is the judge's, or in a relayed match, fetched from a player. */
final class Depot {
    /** A snapshot is packed anew for a joiner only when it is this old, since packing is costly. */
    private static final int FRESH_MILLIS = 5000;

    /** Past this age, the rows that follow a snapshot would be gone before a joiner had played them. */
    private static final int MAX_AGE_MILLIS = 1000 * Ledger.KEPT_SECONDS * 2 / 3;

    private static final int IDLE_MILLIS = 1000;
    private static final int ASK_MILLIS = 33;
    /** A player that sends no new piece for this long is passed over. */
    private static final int DONOR_MILLIS = 2000;

    private final RoomServices services;
    private final @Nullable Judge judge;

    private @Nullable Upload upload;
    private long packedAt;
    private long fetchedAt;
    private boolean wanted;

    private @Nullable Download download;
    private @Nullable Seat donor;
    private int attempt;
    private int claimedBytes;
    private long askedAt;
    private long progressAt;

    Depot(RoomServices services, @Nullable Judge judge) {
        this.services = services;
        this.judge = judge;
    }

    long memoryBytes() {
        return upload == null ? claimedBytes : upload.length();
    }

    void receive(Seat from, Fetch fetch, long now) {
        fetchedAt = now;
        if (upload == null) {
            if (judge != null && !wanted) judge.askForParcel();
            wanted = true;
            return;
        }
        for (int index : fetch.pieces()) {
            if (!from.pieces.allows(now)) return;
            from.line.send(upload.piece(index));
        }
    }

    void receive(Seat from, Piece piece, long now) {
        if (download == null || !from.equals(donor) || piece.subject() != attempt) return;
        long room = services.options().maxMemoryBytes() * 3 / 4
                - services.counters().memoryBytes();
        boolean fits = piece.length() <= Math.min(room, Parcel.MAX_BYTES);
        if (claimedBytes == 0 ? !fits : piece.length() != claimedBytes) return;
        claimedBytes = piece.length();
        int before = download.progress();
        download.receive(piece);
        if (download.progress() > before) progressAt = now;
    }

    /** Gets a snapshot if one is wanted, from the judge or from the players that can give one. */
    void poll(Supplier<List<Seat>> donors, long now) {
        long age = now - packedAt;
        boolean idle = now - fetchedAt > IDLE_MILLIS;
        if (age > MAX_AGE_MILLIS || (age > FRESH_MILLIS && idle)) upload = null;
        if (!wanted) return;
        byte[] parcel = judge == null ? fetch(donors, now) : judge.pollParcel();
        if (parcel == null && (judge != null || !idle)) return;
        if (parcel != null) upload = new Upload(Fetch.LATEST, parcel);
        packedAt = now;
        wanted = false;
        download = null;
        claimedBytes = 0;
    }

    private byte @Nullable [] fetch(Supplier<List<Seat>> donors, long now) {
        if (download == null || now - progressAt > DONOR_MILLIS) {
            List<Seat> able = donors.get();
            if (able.isEmpty()) return null;
            // Each attempt asks another, so one player's bad snapshot keeps nobody out for good.
            Seat next = able.get(++attempt % able.size());
            donor = next;
            download = new Download(packet -> next.line.send(packet), attempt, Parcel.MAX_BYTES);
            claimedBytes = 0;
            progressAt = now;
        }
        if (now - askedAt < ASK_MILLIS) return null;
        askedAt = now;
        download.ask(now);
        try {
            return download.bytes();
        } catch (IllegalArgumentException damaged) {
            download = null;
            return null;
        }
    }
}
