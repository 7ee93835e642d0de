package dev.millistep.lockstep.internal.role;

import dev.millistep.lockstep.Ending.Reason;
import dev.millistep.lockstep.internal.peer.Peer;
import dev.millistep.lockstep.internal.peer.PeerLink;
import dev.millistep.lockstep.internal.rules.Conclusion;
import dev.millistep.lockstep.internal.wire.Packet;
import dev.millistep.lockstep.internal.wire.Packet.Standing;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A peer that has its ending. It may stay a while, since others can still lack its last checks or its evidence. */
public final class Farewell implements Role {
    /** Some sixty repeats of the last report. */
    private static final int LINGER_MILLIS = 2000;

    private final Peer peer;
    private final Conclusion ending;
    private final @Nullable ReportExchange exchange;
    private final long leaveAt;
    private boolean gone;

    private Farewell(Peer peer, Conclusion ending, @Nullable ReportExchange exchange, int lingerMillis) {
        this.peer = peer;
        this.ending = ending;
        this.exchange = exchange;
        this.leaveAt = peer.clock().now() + lingerMillis;
        peer.timeline().abandon();
    }

    public static Farewell atOnce(Peer peer, Conclusion ending, @Nullable ReportExchange exchange) {
        Farewell farewell = new Farewell(peer, ending, exchange, 0);
        farewell.leave();
        return farewell;
    }

    static Farewell afterLingering(Peer peer, Conclusion ending, ReportExchange exchange) {
        boolean hasEvidence = ending.reason() == Reason.DESYNC || ending.reason() == Reason.INPUTS_DIFFER;
        return new Farewell(peer, ending, exchange, hasEvidence ? peer.clock().timeout() : LINGER_MILLIS);
    }

    /** Returns the ending, once this peer is gone. */
    public @Nullable Conclusion ending() {
        return gone ? ending : null;
    }

    @Override
    public void receive(PeerLink from, Packet packet) {
        if (exchange != null) exchange.receive(from, packet);
    }

    @Override
    public Role advance(List<Integer> input) {
        if (exchange == null || exchange.othersEnded() || peer.clock().now() >= leaveAt) {
            leave();
        } else {
            exchange.send(Standing.ENDED);
        }
        return this;
    }

    @Override
    public void leave() {
        boolean byRules = ending.reason() == Reason.FINISHED || ending.reason() == Reason.RULES_THREW;
        if (exchange != null && !gone) exchange.leave(byRules ? Standing.GOODBYE : Standing.GAVE_UP);
        gone = true;
    }
}
