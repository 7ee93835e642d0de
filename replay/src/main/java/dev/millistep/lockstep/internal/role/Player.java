package dev.millistep.lockstep.internal.role;

import dev.millistep.lockstep.Ending.Reason;
import dev.millistep.lockstep.internal.agreement.View;
import dev.millistep.lockstep.internal.peer.Clock;
import dev.millistep.lockstep.internal.peer.Peer;
import dev.millistep.lockstep.internal.peer.PeerLink;
import dev.millistep.lockstep.internal.rollback.InputBoard;
import dev.millistep.lockstep.internal.rollback.InputQueue;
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
    /**
     * Each slot waits this part of the timeout longer than the one below. When two players lose each other, one then
     * drops the other, and the rest hear of it before they can be told the opposite.
     */
    private static final int STAGGER = 16;

    private final Peer peer;
    private final Clock clock;
    private final Timeline timeline;
    private final InputBoard board;
    private final ReportExchange exchange;
    private final Stepper stepper;
    private boolean started;
    private long progressAt;
    private @Nullable Conclusion dropped;

    private Player(Peer peer, InputBoard board, boolean started) {
        this.peer = peer;
        this.clock = peer.clock();
        this.timeline = peer.timeline();
        this.board = board;
        this.exchange = new ReportExchange(peer, board);
        this.stepper = new Stepper(peer, board);
        this.started = started;
        this.progressAt = clock.now();
    }

    /** Returns a player who is there from the start. */
    public static Player starting(Peer peer) {
        InputBoard board = new InputBoard(peer.terms());
        for (int tick = 0; tick < peer.inputDelay(); tick++) {
            board.queue(peer.slot())
                    .offer(tick, InputQueue.Input.idle(peer.terms().width()));
        }
        return new Player(peer, board, false);
    }

    /** Returns a player who has just confirmed the tick that voted it in, given the view of the peer that told it. */
    static Player votedIn(Peer peer, View view) {
        InputBoard board = new InputBoard(peer.terms());
        for (int slot : InputRow.slotsOf(peer.roster().playing())) {
            board.queue(slot).startAt(peer.timeline().confirmed());
        }
        board.queue(peer.slot())
                .startAt(Math.max(peer.roster().joinTick(), peer.timeline().confirmed()));
        board.merge(view);
        for (PeerLink link : peer.links().all()) link.heardAt = peer.clock().now();
        return new Player(peer, board, true);
    }

    public boolean started() {
        return started;
    }

    public boolean tookInput() {
        return stepper.tookInput();
    }

    @Override
    public void receive(PeerLink from, Packet packet) {
        if (!exchange.receive(from, packet)) return;
        if (packet instanceof Report report) {
            merge(report.view());
            if (report.standing().isLast()) {
                merge(board.without(from.bit()).withDeparted(report.standing() == Standing.GOODBYE ? from.bit() : 0));
            }
        } else if (packet instanceof Dropped notice && from.slot != PeerLink.SPECTATOR) {
            dropped = peer.ending(Reason.DROPPED, from + " went on without this player from tick " + notice.tick());
        }
    }

    @Override
    public Role advance(List<Integer> input) {
        if (dropped != null) return Farewell.atOnce(peer, dropped, exchange);
        if (!started) {
            Conclusion refusal = peer.links().refusal(exchange.others());
            if (refusal != null) return Farewell.afterLingering(peer, refusal, exchange);
            started = (exchange.others() & ~peer.links().greeted()) == 0;
        }
        Conclusion cutOff = dropTheSilent();
        if (started) {
            timeline.revise(board);
            int votes = exchange.service().ready()
                    & ~exchange.others()
                    & ~board.view().dropped();
            stepper.frame(new InputQueue.Input(input, votes), peer.links().to(exchange.others()));
        }
        Role next = confirm();
        if (next != null) return next;
        Conclusion failure = cutOff != null ? cutOff : stuck();
        if (failure != null) return Farewell.atOnce(peer, failure, exchange);
        exchange.send(Standing.PLAYING);
        return this;
    }

    @Override
    public void leave() {
        exchange.leave(Standing.GOODBYE);
    }

    private void merge(View view) {
        if (board.merge(view)) timeline.unsettle();
    }

    /** Confirms all that it can, and returns the next role if the match ends or the peers part. */
    private @Nullable Role confirm() {
        while (timeline.confirmed() < timeline.settled()) {
            int tick = timeline.confirmed();
            long check = timeline.frame(tick).check();
            int members = peer.roster().members();
            int awaited = members & ~board.view().dropped() & ~peer.bit();
            boolean finalElsewhere = false;
            for (PeerLink link : peer.links().to(members)) {
                Report report = link.report;
                Long theirs = report == null ? null : report.checks().at(tick);
                if (report == null || theirs == null) continue;
                boolean sameView = report.view().equals(board.view());
                if (sameView && theirs != check) return new Dispute(peer, exchange, link);
                if (sameView) awaited &= ~link.bit();
                finalElsewhere |= theirs == check && tick < report.confirmed();
            }
            if (!finalElsewhere && !(awaited == 0 && board.view().hasMajority(peer.roster()))) break;
            Conclusion ending = timeline.confirm();
            board.forgetBefore(timeline.confirmed());
            progressAt = clock.now();
            if (ending != null) return Farewell.afterLingering(peer, ending, exchange);
        }
        return null;
    }

    /**
     * Drops the players that have timed out. If that would leave no majority, it is this peer that is cut off, and it
     * returns its ending without accusing anyone.
     */
    private @Nullable Conclusion dropTheSilent() {
        int limit = clock.timeout() + peer.slot() * (clock.timeout() / STAGGER);
        if (silentFor(limit) == 0) return null;
        // Those about to time out count too, or a peer that has gone deaf would drop the others one by one.
        View view = board.without(silentFor(clock.timeout() / 2));
        if (!view.hasMajority(peer.roster())) return noMajority(view);
        merge(view);
        return null;
    }

    private int silentFor(int millis) {
        int silent = 0;
        for (PeerLink link : peer.links().to(exchange.others())) {
            if ((started || link.greeted()) && clock.since(link.heardAt) > millis) silent |= link.bit();
        }
        return silent;
    }

    private @Nullable Conclusion stuck() {
        if (!board.view().hasMajority(peer.roster())) return noMajority(board.view());
        if (clock.since(progressAt) <= clock.patience()) return null;
        List<PeerLink> absent =
                peer.links().to(exchange.others() & ~peer.links().greeted());
        String cause = absent.isEmpty() ? "no tick was confirmed" : "no hello for this match came from " + absent;
        return peer.ending(
                Reason.TIMED_OUT,
                cause + " in " + clock.patience() + " ms" + peer.links().doubts());
    }

    private Conclusion noMajority(View view) {
        int members = peer.roster().members();
        return peer.ending(
                Reason.NO_MAJORITY,
                "slots " + InputRow.slotsOf(members & view.dropped()) + " are out of reach, and slots "
                        + InputRow.slotsOf(members & ~view.dropped()) + " are too few to go on");
    }
}
