package dev.millistep.lockstep.internal.role;

import dev.millistep.lockstep.internal.agreement.View;
import dev.millistep.lockstep.internal.peer.Peer;
import dev.millistep.lockstep.internal.peer.PeerLink;
import dev.millistep.lockstep.internal.wire.Packet.Report;
import dev.millistep.lockstep.internal.wire.Packet.Standing;

/** What the other members have reported of a player's first unconfirmed tick. Sets of slots have one bit each. */
final class Poll {
    private int awaited;
    private int differing;
    private int disputing;
    private boolean finalElsewhere;

    Poll(Peer peer, View view) {
        int tick = peer.timeline().confirmed();
        long check = peer.timeline().frame(tick).check();
        int members = peer.roster().members();
        awaited = members & ~view.dropped(peer.roster()) & ~peer.bit();
        for (PeerLink link : peer.links().to(members)) {
            Report report = link.report;
            if (report == null) continue;
            if (report.standing() == Standing.DISPUTING || report.standing() == Standing.ENDED) disputing |= link.bit();
            Long theirs = report.checks().at(tick);
            if (theirs == null) continue;
            boolean sameView = report.view().equals(view);
            if (sameView && theirs == check) awaited &= ~link.bit();
            if (sameView && theirs != check) differing |= link.bit();
            finalElsewhere |= theirs == check && tick < report.confirmed();
            // One that has its ending by the rules has not parted from anyone.
            if (tick < report.confirmed()) disputing &= ~link.bit();
        }
    }

    /** Returns the members that are not dropped, and have not reported the same check under the same view. */
    int awaited() {
        return awaited;
    }

    /** Returns those that have reported another check under the same view. */
    int differing() {
        return differing;
    }

    /** Returns those of the awaited that have stopped playing over a difference. */
    int disputing() {
        return disputing & awaited;
    }

    /** Returns whether some member has confirmed the tick, with the same check. */
    boolean finalElsewhere() {
        return finalElsewhere;
    }
}
