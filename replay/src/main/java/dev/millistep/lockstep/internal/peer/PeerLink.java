package dev.millistep.lockstep.internal.peer;

import dev.millistep.lockstep.internal.wire.Connection;
import dev.millistep.lockstep.internal.wire.Credentials;
import dev.millistep.lockstep.internal.wire.Packet;
import dev.millistep.lockstep.internal.wire.Packet.Report;
import dev.millistep.lockstep.internal.wire.Packet.Turns;
import dev.millistep.lockstep.internal.wire.PacketCodec;
import org.jspecify.annotations.Nullable;

/** One address that the game has admitted, and the latest that is known of the peer there. */
public final class PeerLink {
    /** The slot of a peer that only watches. */
    public static final int SPECTATOR = Credentials.SPECTATOR;

    public final int slot;
    final long admittedAt;

    public final Connection connection;
    private final Object address;
    private final Clock clock;
    final PacketCodec codec = new PacketCodec(PacketCodec.ROOM_FOR_ROWS);

    public Pace pace;

    public long heardAt;

    /** The latest report of the slot's present stay, if both are players. */
    public @Nullable Report report;
    /** The session that made that report. */
    private long reporter;

    public long reportedAt;
    /** Whether the slot's player is known to be out of the match. */
    public boolean vacant;
    /** Whether its player left or was removed, so that nobody comes back to the slot until the game admits it again. */
    public boolean barred;

    /** Its latest answer, if this peer follows the match. */
    public @Nullable Turns answer;

    PeerLink(int slot, Object address, Clock clock, Connection connection) {
        this.slot = slot;
        this.clock = clock;
        this.pace = new Pace(clock);
        this.address = address;
        this.admittedAt = clock.now();
        this.heardAt = admittedAt;
        this.connection = connection;
    }

    /** Returns whether it has said hello on the same terms. Until then nothing else comes from it. */
    public boolean greeted() {
        return connection.isOpen();
    }

    /** Returns its slot as a set, which is empty for a spectator. */
    public int bit() {
        return slot == SPECTATOR ? 0 : 1 << slot;
    }

    /** Keeps a report that is newer than any before. */
    public void heard(Report newest, long now) {
        report = newest;
        reporter = connection.session();
        vacant = false;
        heardAt = now;
        reportedAt = now;
        connection.pin();
        pace.heard(newest, now);
    }

    /** Returns whether a session has paired that is not the one whose reports came. */
    public boolean replaced() {
        return report != null && greeted() && connection.session() != reporter;
    }

    /** Forgets a stay that is over. */
    public void vacate() {
        report = null;
        vacant = true;
        pace = new Pace(clock);
    }

    /** Takes on what is known of the slot from the link to its earlier address. */
    void succeed(PeerLink earlier) {
        report = earlier.report;
        reporter = earlier.reporter;
        reportedAt = earlier.reportedAt;
        vacant = earlier.vacant;
        if (report != null) heardAt = earlier.heardAt;
    }

    public void send(Packet packet) {
        PacketCodec.write(packet, connection::send);
    }

    @Override
    public String toString() {
        return Credentials.role(slot) + " (" + address + ")";
    }
}
