package dev.millistep.lockstep.internal.role;

import dev.millistep.lockstep.internal.joining.Download;
import dev.millistep.lockstep.internal.joining.Parcel;
import dev.millistep.lockstep.internal.peer.Clock;
import dev.millistep.lockstep.internal.peer.Peer;
import dev.millistep.lockstep.internal.peer.PeerLink;
import dev.millistep.lockstep.internal.rules.Conclusion;
import dev.millistep.lockstep.internal.wire.Packet;
import dev.millistep.lockstep.internal.wire.Packet.Piece;
import dev.millistep.lockstep.internal.wire.Packet.Standing;
import java.util.List;

/**
 * A player that differs from half of the players or more, and fetches one's side of the first unconfirmed tick. It goes
 * on reporting, so the others find the difference at the same tick. If they are a majority, they go on without it.
 */
final class Dispute implements Role {
    /** After this long without a piece it asks the next player, since one that went on early may lack the evidence. */
    private static final int SILENT_MILLIS = 1500;

    private final Peer peer;
    private final Clock clock;
    private final ReportExchange exchange;
    private final List<PeerLink> others;
    private final long since;

    private int attempt;
    private Download download;
    private long progressAt;

    Dispute(Peer peer, ReportExchange exchange, List<PeerLink> others) {
        this.peer = peer;
        this.clock = peer.clock();
        this.exchange = exchange;
        this.others = others;
        this.since = clock.now();
        this.progressAt = since;
        this.download = downloadFrom(others.get(0));
        peer.timeline().abandon();
    }

    @Override
    public void receive(PeerLink from, Packet packet) {
        if (exchange.receive(from, packet) && packet instanceof Piece piece && from.equals(other())) {
            download.receive(piece);
            progressAt = clock.now();
        }
    }

    @Override
    public Role advance(List<Integer> input) {
        Evidence evidence = new Evidence(peer);
        try {
            Parcel theirs = download.parcel(peer.timeline().referee());
            if (theirs != null) return end(evidence.against(other(), theirs));
        } catch (IllegalArgumentException unusable) {
            return end(evidence.without(other(), "is no use: " + unusable.getMessage()));
        }
        if (clock.since(progressAt) > clock.timeout() || clock.since(since) > clock.patience()) {
            return end(evidence.without(other(), "did not arrive"));
        }
        if (download.progress() == 0 && clock.since(since) > (attempt + 1L) * SILENT_MILLIS) {
            attempt++;
            download = downloadFrom(other());
        }
        download.ask(clock.now());
        exchange.send(Standing.DISPUTING);
        return this;
    }

    @Override
    public void leave() {
        exchange.leave(Standing.GAVE_UP);
        new Evidence(peer).record();
    }

    private PeerLink other() {
        return others.get(attempt % others.size());
    }

    private Download downloadFrom(PeerLink source) {
        return new Download(source::send, peer.timeline().confirmed(), Parcel.MAX_BYTES);
    }

    private Role end(Conclusion ending) {
        return Farewell.afterLingering(peer, ending, exchange);
    }
}
