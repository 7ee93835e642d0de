package dev.millistep.lockstep.internal.role;

import dev.millistep.lockstep.Ending.Reason;
import dev.millistep.lockstep.internal.agreement.Roster;
import dev.millistep.lockstep.internal.agreement.View;
import dev.millistep.lockstep.internal.peer.Clock;
import dev.millistep.lockstep.internal.peer.Peer;
import dev.millistep.lockstep.internal.peer.PeerLink;
import dev.millistep.lockstep.internal.rollback.InputBoard;
import dev.millistep.lockstep.internal.rules.Conclusion;
import dev.millistep.lockstep.internal.rules.InputRow;
import dev.millistep.lockstep.internal.wire.Packet;
import dev.millistep.lockstep.internal.wire.Packet.Report;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Decides whom a player drops: the silent, the replaced, and those whom most players vote out. */
final class Attendance {
    /**
     * Each slot waits this part of the timeout longer than the one below. When two players lose each other, one then
     * drops the other, and the rest hear of it before they can be told the opposite.
     */
    private static final int STAGGER = 16;

    private final Peer peer;
    private final Clock clock;
    private final InputBoard board;
    private final ReportExchange exchange;

    Attendance(Peer peer, InputBoard board, ReportExchange exchange) {
        this.peer = peer;
        this.clock = peer.clock();
        this.board = board;
        this.exchange = exchange;
    }

    /** Takes on a view beside the board's, and keeps those who left or were removed from coming back unasked. */
    void merge(View view) {
        Roster roster = exchange.roster();
        View before = board.view();
        if (!board.merge(view)) return;
        peer.timeline().unsettle();
        int members = roster.members() | peer.roster().members();
        int barring = View.DEPARTED | View.REMOVED;
        int barred = board.view().droppedFor(barring, roster) & ~before.droppedFor(barring, roster);
        for (PeerLink link : peer.links().to(board.view().dropped(roster) & members)) {
            link.vacant = true;
            link.barred |= (link.bit() & barred) != 0;
        }
    }

    /** Drops whoever has to go. Returns an ending if it is this peer that is cut off. */
    @Nullable
    Conclusion review(Packet.Complaints own) {
        for (PeerLink link : peer.links().all()) {
            if (link.report != null && link.replaced()) {
                // While this peer slept, the old session may have given up on it, and the new one may be a rematch.
                int cause = clock.awakeSince(link.reportedAt) ? View.REPLACED : 0;
                merge(board.without(link.slot, link.report.stay(), cause));
            }
        }
        voteOut(own.unwanted(), report -> report.complaints().unwanted(), View.REMOVED);
        voteOut(own.slow(), report -> report.complaints().slow(), View.SLOW);
        return dropTheSilent();
    }

    Conclusion noMajority(View view) {
        int members = peer.roster().members();
        int dropped = view.dropped(peer.roster());
        return peer.ending(
                Reason.NO_MAJORITY,
                "slots " + InputRow.slotsOf(members & dropped) + " are out of reach, and slots "
                        + InputRow.slotsOf(members & ~dropped) + " are too few to go on");
    }

    private void voteOut(int own, Function<Report, Integer> theirs, int cause) {
        // A peer acts only on a vote that it shares. The others hear of the cut through its view.
        for (int slot : InputRow.slotsOf(own & exchange.others())) {
            int votes = 1;
            for (PeerLink link : peer.links().to(exchange.others())) {
                if (link.report != null && InputRow.has(theirs.apply(link.report), slot)) votes++;
            }
            View view = board.without(1 << slot, exchange.roster(), cause);
            if (2 * votes > Integer.bitCount(exchange.others()) + 1 && view.hasMajority(peer.roster())) merge(view);
        }
    }

    /**
     * Drops the players that have timed out. If that would leave no majority, it is this peer that is cut off, and it
     * returns its ending without accusing anyone.
     */
    private @Nullable Conclusion dropTheSilent() {
        int absent = exchange.others() & ~peer.links().greeted();
        if (absent != 0 && peer.timeline().confirmed() == 0) waitForAMajority(absent);
        int limit = clock.timeout() + peer.slot() * (clock.timeout() / STAGGER);
        if (silentFor(limit) == 0) return null;
        // Those about to time out count too, or a peer that has gone deaf would drop the others one by one.
        View view = board.without(silentFor(clock.timeout() / 2), exchange.roster(), 0);
        if (!view.hasMajority(peer.roster())) return noMajority(view);
        merge(view);
        return null;
    }

    /** The time of those who have not come for the start runs only once enough have come to start without them. */
    private void waitForAMajority(int absent) {
        if (board.without(absent, exchange.roster(), 0).hasMajority(peer.roster())) return;
        for (PeerLink link : peer.links().to(absent)) link.heardAt = clock.now();
    }

    private int silentFor(int millis) {
        int silent = 0;
        for (PeerLink link : peer.links().to(exchange.others())) {
            if (clock.since(link.heardAt) > millis) silent |= link.bit();
        }
        return silent;
    }
}
