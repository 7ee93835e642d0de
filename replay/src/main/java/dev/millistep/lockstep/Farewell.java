package dev.millistep.lockstep;

import dev.millistep.lockstep.Packet.Standing;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A peer that has its ending. It may stay a while, since others can still lack its last checks or its evidence. */
final class Farewell implements Role {
    /** Some sixty repeats of the last report. */
    private static final int LINGER_MILLIS = 2000;

    private final Peer peer;
    private final Ending ending;
    private final @Nullable Mesh mesh;
    private final long leaveAt;
    private boolean gone;

    private Farewell(Peer peer, Ending ending, @Nullable Mesh mesh, int lingerMillis) {
        this.peer = peer;
        this.ending = ending;
        this.mesh = mesh;
        this.leaveAt = peer.clock().now() + lingerMillis;
        peer.timeline().abandon();
    }

    static Farewell atOnce(Peer peer, Ending ending, @Nullable Mesh mesh) {
        Farewell farewell = new Farewell(peer, ending, mesh, 0);
        farewell.leave();
        return farewell;
    }

    static Farewell afterLingering(Peer peer, Ending ending, Mesh mesh) {
        boolean hasEvidence = ending.reason() == Ending.Reason.DESYNC || ending.reason() == Ending.Reason.INPUTS_DIFFER;
        return new Farewell(peer, ending, mesh, hasEvidence ? peer.clock().timeout() : LINGER_MILLIS);
    }

    /** Returns the ending, once this peer is gone. */
    @Nullable
    Ending ending() {
        return gone ? ending : null;
    }

    @Override
    public void receive(Link from, Packet packet) {
        if (mesh != null) mesh.receive(from, packet);
    }

    @Override
    public Role advance(List<Integer> input) {
        if (mesh == null || mesh.othersEnded() || peer.clock().now() >= leaveAt) {
            leave();
        } else {
            mesh.send(Standing.ENDED);
        }
        return this;
    }

    @Override
    public void leave() {
        boolean byRules = ending.reason() == Ending.Reason.FINISHED || ending.reason() == Ending.Reason.RULES_THREW;
        if (mesh != null && !gone) mesh.leave(byRules ? Standing.GOODBYE : Standing.GAVE_UP);
        gone = true;
    }
}
