package dev.millistep.lockstep.internal.role;

import dev.millistep.lockstep.Ending.Reason;
import dev.millistep.lockstep.internal.agreement.Roster;
import dev.millistep.lockstep.internal.agreement.View;
import dev.millistep.lockstep.internal.agreement.View.Cut;
import dev.millistep.lockstep.internal.peer.Clock;
import dev.millistep.lockstep.internal.peer.Peer;
import dev.millistep.lockstep.internal.peer.PeerLink;
import dev.millistep.lockstep.internal.rollback.InputBoard;
import dev.millistep.lockstep.internal.rollback.Timeline;
import dev.millistep.lockstep.internal.rules.Conclusion;
import dev.millistep.lockstep.internal.rules.InputRow;
import dev.millistep.lockstep.internal.wire.Packet;
import dev.millistep.lockstep.internal.wire.Packet.Dropped;
import dev.millistep.lockstep.internal.wire.Packet.Report;
import dev.millistep.lockstep.internal.wire.Packet.Standing;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Plays a slot, and agrees with the other players on what happened.
 *
 * <p>One rule makes a tick final: every member that is not dropped has reported the same check for it, under the same
 * {@link View}, and those members are a majority. Any two majorities share a member, and that member's later views keep
 * what it has agreed to. So no two peers ever confirm different things, not even one that is dropped later.
 */
public final class Player implements Role {
    private final Peer peer;
    private final Clock clock;
    private final Timeline timeline;
    private final InputBoard board;
    private final ReportExchange exchange;
    private final Attendance attendance;
    private final Holdups holdups;
    private final Stepper stepper;
    private final int stay;

    private boolean started;
    private long progressAt;
    /** The members whose check of the first unconfirmed tick is missing, or differs. */
    private int unconfirmedBy;

    private @Nullable Conclusion dropped;
    private boolean mayReturn;

    private Player(Peer peer, InputBoard board, boolean started) {
        this.peer = peer;
        this.clock = peer.clock();
        this.timeline = peer.timeline();
        this.board = board;
        this.stay = peer.roster().stay(peer.slot());
        this.exchange = new ReportExchange(peer, board, stay);
        this.attendance = new Attendance(peer, board, exchange);
        this.holdups = new Holdups(clock);
        this.stepper = new Stepper(peer, board);
        this.started = started;
        this.progressAt = clock.now();
        board.queue(peer.slot()).announce(exchange.announcement());
        if (stay == 0) stepper.idleThroughDelay();
    }

    /** Returns a player who is there from the start. */
    public static Player starting(Peer peer) {
        return new Player(peer, new InputBoard(peer.terms()), false);
    }

    /** Returns a player who has just confirmed the tick that voted it in, given the view of the peer that told it. */
    static Player votedIn(Peer peer, View view) {
        InputBoard board = new InputBoard(peer.terms());
        Roster roster = peer.roster();
        int confirmed = peer.timeline().confirmed();
        for (int slot = 0; slot < peer.terms().slots(); slot++) {
            board.queue(slot).startAt(confirmed);
        }
        board.queue(peer.slot()).startAt(Math.max(roster.joinTick(), confirmed));
        board.merge(view);
        for (PeerLink link : peer.links().all()) link.heardAt = peer.clock().now();
        for (int slot : InputRow.slotsOf(~roster.members() & ((1 << peer.terms().slots()) - 1))) board.vacate(slot);
        return new Player(peer, board, true);
    }

    @Override
    public boolean running() {
        return started;
    }

    @Override
    public boolean tookInput() {
        return stepper.tookInput();
    }

    @Override
    public int awaited() {
        return started ? holdups.awaited() : board.unannounced(peer.roster());
    }

    @Override
    public void receive(PeerLink from, Packet packet) {
        if (!exchange.receive(from, packet)) return;
        if (packet instanceof Report report) {
            attendance.merge(report.view());
            if (report.standing().isLast()) {
                int cause = report.standing() == Standing.GOODBYE ? View.DEPARTED : 0;
                attendance.merge(board.without(from.slot, report.stay(), cause));
            }
        } else if (packet instanceof Dropped notice && from.slot != PeerLink.SPECTATOR && notice.stay() == stay) {
            dropped = endingOf(peer, from, notice.cut());
            mayReturn = notice.mayReturn() && timeline.confirmed() == 0;
        }
    }

    static Conclusion endingOf(Peer peer, PeerLink from, Cut cut) {
        if ((cut.causes() & View.REMOVED) != 0) {
            return peer.ending(Reason.REMOVED, "most players asked to remove this one, from tick " + cut.tick());
        }
        String why = (cut.causes() & View.SLOW) != 0 ? ", since it held most players up" : "";
        return peer.ending(Reason.DROPPED, from + " went on without this player from tick " + cut.tick() + why);
    }

    @Override
    public Role advance(List<Integer> input) {
        if (mayReturn) return joinLate();
        if (dropped != null) return Farewell.atOnce(peer, dropped, exchange);
        if (!started) {
            Conclusion refusal = peer.links().refusal(exchange.others());
            if (refusal != null) return Farewell.afterLingering(peer, refusal, exchange);
            started = board.unannounced(peer.roster()) == 0;
        }
        Packet.Complaints complaints =
                new Packet.Complaints(peer.outbox().unwanted, holdups.slow(exchange.others() | peer.bit()));
        Conclusion cutOff = attendance.review(complaints);
        if (started) step(input);
        Role next = confirm();
        if (next != null) return next;
        Conclusion failure = cutOff != null ? cutOff : stuck();
        if (failure != null) return Farewell.atOnce(peer, failure, exchange);
        exchange.complain(complaints);
        exchange.send(Standing.PLAYING);
        return this;
    }

    @Override
    public void leave() {
        exchange.leave(Standing.GOODBYE);
    }

    /** The match began without this session: it came late, or it is a restart. */
    private Role joinLate() {
        timeline.rewind();
        for (PeerLink link : peer.links().all()) link.vacate();
        return new Follower(peer);
    }

    private void step(List<Integer> input) {
        timeline.revise(board);
        int votes = exchange.service().ready()
                & ~peer.roster().members()
                & ~exchange.roster().members();
        boolean blocked = stepper.frame(input, votes, peer.links().to(exchange.others()));
        int awaited = 0;
        if (blocked) {
            awaited = timeline.awaitsConfirmation()
                    ? unconfirmedBy
                    : board.missing(timeline.settled(), exchange.roster());
        }
        holdups.frame(awaited & ~peer.bit());
    }

    /** Confirms all that it can, and returns the next role if the match ends or this peer parts from the others. */
    private @Nullable Role confirm() {
        while (timeline.confirmed() < timeline.settled()) {
            Roster roster = peer.roster();
            Poll poll = new Poll(peer, board.view());
            unconfirmedBy = poll.awaited();
            if (poll.differing() != 0) {
                if (!hasMajorityWithout(poll.differing())) {
                    return new Dispute(peer, exchange, peer.links().to(poll.differing()));
                }
                exchange.service().keepEvidence();
            }
            if (!poll.finalElsewhere() && !(poll.awaited() == 0 && board.view().hasMajority(roster))) {
                // Those who differ are dropped only once they have seen it too, so that they can tell their game why.
                if (poll.awaited() != 0 && poll.awaited() == poll.disputing() && hasMajorityWithout(poll.awaited())) {
                    attendance.merge(board.without(poll.awaited(), roster, 0));
                }
                break;
            }
            Conclusion ending = timeline.confirm();
            board.forgetBefore(timeline.confirmed());
            for (int slot : InputRow.slotsOf(roster.members() & ~peer.roster().members())) vacate(slot);
            progressAt = clock.now();
            if (ending != null) return Farewell.afterLingering(peer, ending, exchange);
        }
        return null;
    }

    private boolean hasMajorityWithout(int slots) {
        return board.without(slots, peer.roster(), 0).hasMajority(peer.roster());
    }

    private void vacate(int slot) {
        board.vacate(slot);
        holdups.forgive(slot);
        peer.outbox().unwanted &= ~(1 << slot);
        for (PeerLink link : peer.links().to(1 << slot)) link.vacate();
    }

    private @Nullable Conclusion stuck() {
        if (!board.view().hasMajority(peer.roster())) return attendance.noMajority(board.view());
        if (clock.since(progressAt) <= clock.patience()) return null;
        List<PeerLink> absent =
                peer.links().to(exchange.others() & ~peer.links().greeted());
        String cause = absent.isEmpty() ? "no tick was confirmed" : "no hello for this match came from " + absent;
        return peer.ending(
                Reason.TIMED_OUT,
                cause + " in " + clock.patience() + " ms" + peer.links().doubts());
    }
}
