package dev.millistep.lockstep.internal.role;

import dev.millistep.lockstep.internal.joining.Download;
import dev.millistep.lockstep.internal.joining.Parcel;
import dev.millistep.lockstep.internal.peer.Clock;
import dev.millistep.lockstep.internal.peer.Peer;
import dev.millistep.lockstep.internal.peer.PeerLink;
import dev.millistep.lockstep.internal.wire.Packet;
import dev.millistep.lockstep.internal.wire.Packet.Piece;
import dev.millistep.lockstep.internal.wire.Packet.Standing;
import java.util.List;

/**
 * A player that has parted from another, and fetches that one's side of the first unconfirmed tick. It goes on
 * reporting, so every other player finds that it differs from one of the two, at the same tick.
 */
final class Dispute implements Role {
    private final Peer peer;
    private final ReportExchange exchange;
    private final PeerLink other;
    private final Download download;
    private final long since;

    Dispute(Peer peer, ReportExchange exchange, PeerLink other) {
        this.peer = peer;
        this.exchange = exchange;
        this.other = other;
        this.download = new Download(other, peer.timeline().confirmed(), peer.clock());
        this.since = peer.clock().now();
        peer.timeline().abandon();
    }

    @Override
    public void receive(PeerLink from, Packet packet) {
        if (exchange.receive(from, packet) && packet instanceof Piece piece) download.receive(from, piece);
    }

    @Override
    public Role advance(List<Integer> input) {
        Clock clock = peer.clock();
        Evidence evidence = new Evidence(peer);
        try {
            Parcel theirs = download.parcel(peer.terms());
            if (theirs != null) return Farewell.afterLingering(peer, evidence.against(other, theirs), exchange);
        } catch (IllegalArgumentException unusable) {
            return Farewell.afterLingering(
                    peer, evidence.without(other, "is no use: " + unusable.getMessage()), exchange);
        }
        if (clock.since(other.heardAt) > clock.timeout() || clock.since(since) > clock.patience()) {
            return Farewell.afterLingering(peer, evidence.without(other, "did not arrive"), exchange);
        }
        download.ask();
        exchange.send(Standing.PLAYING);
        return this;
    }

    @Override
    public void leave() {
        exchange.leave(Standing.GAVE_UP);
        new Evidence(peer).record();
    }
}
