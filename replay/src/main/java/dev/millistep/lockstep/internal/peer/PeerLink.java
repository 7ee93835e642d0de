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
    public final Pace pace = new Pace();
    public final Connection connection;
    private final Object address;

    public long heardAt;

    /** Its latest report, if both are players. */
    public @Nullable Report report;

    /** Its latest answer, if this peer follows the match. */
    public @Nullable Turns answer;

    PeerLink(int slot, Object address, long now, Connection connection) {
        this.slot = slot;
        this.address = address;
        this.admittedAt = now;
        this.heardAt = now;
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

    public void send(Packet packet) {
        connection.send(PacketCodec.write(packet));
    }

    @Override
    public String toString() {
        return Credentials.role(slot) + " (" + address + ")";
    }
}
