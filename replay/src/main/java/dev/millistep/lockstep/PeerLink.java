package dev.millistep.lockstep;

import dev.millistep.lockstep.Packet.Report;
import dev.millistep.lockstep.Packet.Turns;
import dev.millistep.lockstep.wire.Connection;
import dev.millistep.lockstep.wire.Credentials;
import org.jspecify.annotations.Nullable;

/** One address that the game has admitted, and the latest that is known of the peer there. */
final class PeerLink {
    /** The slot of a peer that only watches. */
    static final int SPECTATOR = Credentials.SPECTATOR;

    final int slot;
    final long admittedAt;
    final Pace pace = new Pace();
    final Connection connection;
    private final Object address;

    long heardAt;

    /** Its latest report, if both are players. */
    @Nullable
    Report report;

    /** Its latest answer, if this peer follows the match. */
    @Nullable
    Turns answer;

    /** What it is being served, once it has asked for something. */
    final FollowerService.Order order = new FollowerService.Order();

    PeerLink(int slot, Object address, long now, Connection connection) {
        this.slot = slot;
        this.address = address;
        this.admittedAt = now;
        this.heardAt = now;
        this.connection = connection;
    }

    /** Returns whether it has said hello on the same terms. Until then nothing else comes from it. */
    boolean greeted() {
        return connection.isOpen();
    }

    /** Returns its slot as a set, which is empty for a spectator. */
    int bit() {
        return slot == SPECTATOR ? 0 : 1 << slot;
    }

    void send(Packet packet) {
        connection.send(PacketCodec.write(packet));
    }

    @Override
    public String toString() {
        return Credentials.role(slot) + " (" + address + ")";
    }
}
