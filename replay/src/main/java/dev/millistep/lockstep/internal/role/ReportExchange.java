package dev.millistep.lockstep.internal.role;

import dev.millistep.lockstep.internal.joining.FollowerService;
import dev.millistep.lockstep.internal.peer.Peer;
import dev.millistep.lockstep.internal.peer.PeerLink;
import dev.millistep.lockstep.internal.rollback.InputBoard;
import dev.millistep.lockstep.internal.rollback.InputQueue;
import dev.millistep.lockstep.internal.rollback.InputQueue.Input;
import dev.millistep.lockstep.internal.rollback.Timeline;
import dev.millistep.lockstep.internal.wire.Packet;
import dev.millistep.lockstep.internal.wire.Packet.Dropped;
import dev.millistep.lockstep.internal.wire.Packet.Fetch;
import dev.millistep.lockstep.internal.wire.Packet.Follow;
import dev.millistep.lockstep.internal.wire.Packet.Report;
import dev.millistep.lockstep.internal.wire.Packet.Run;
import dev.millistep.lockstep.internal.wire.Packet.Standing;
import java.util.ArrayList;
import java.util.List;

/** A player's traffic with the others: their reports in, its own out, and the service to followers. */
final class ReportExchange {
    /** Leaves most of a datagram to inputs, and still confirms at full speed on a round trip of over a second. */
    private static final int MAX_CHECKS = 48;

    /** Nobody answers a last word, so it is said several times. The others' gossip and timeouts cover the rest. */
    private static final int LAST_WORDS = 4;

    private final Peer peer;
    private final Timeline timeline;
    private final InputBoard board;
    private final FollowerService service;

    ReportExchange(Peer peer, InputBoard board) {
        this.peer = peer;
        this.timeline = peer.timeline();
        this.board = board;
        this.service = new FollowerService(peer);
    }

    FollowerService service() {
        return service;
    }

    /** Returns the slots that have a say in a tick that is settled and not confirmed, less the dropped and our own. */
    int others() {
        int members = peer.roster().members()
                | timeline.frame(timeline.settled() - 1).turn().roster().members();
        return members & ~board.view().dropped() & ~peer.bit();
    }

    /** Takes in a packet, short of acting on views. Returns whether it counts: those of dropped players do not. */
    boolean receive(PeerLink from, Packet packet) {
        if ((from.bit() & board.view().dropped()) != 0) {
            if ((from.bit() & peer.roster().members()) == 0 && !(packet instanceof Dropped)) {
                from.send(new Dropped(board.view().cuts().get(from.slot)));
            }
            return false;
        }
        if (packet instanceof Report report) return receive(from, report);
        if (packet instanceof Follow follow) service.receive(from, follow);
        if (packet instanceof Fetch fetch) service.receive(from, fetch);
        // A member shows that it is alive by its reports alone, so a joiner that is voted in and stuck gets dropped.
        if ((from.bit() & others()) == 0) from.heardAt = peer.clock().now();
        return true;
    }

    /** Ends a frame. */
    void send(Standing standing) {
        report(standing);
        service.serve(board.view());
    }

    void leave(Standing lastWord) {
        for (int i = 0; i < LAST_WORDS; i++) report(lastWord);
    }

    /** Returns whether nobody needs this peer any more. */
    boolean othersEnded() {
        return !service.owesTurns()
                && peer.links().to(others()).stream()
                        .allMatch(link -> link.report != null && link.report.standing() != Standing.PLAYING);
    }

    private boolean receive(PeerLink from, Report report) {
        if (from.slot == PeerLink.SPECTATOR || (report.view().dropped() & (peer.bit() | from.bit())) != 0) {
            peer.counters().malformed++;
            return false;
        }
        if (from.report != null && !follows(report, from.report)) return false;
        from.report = report;
        from.connection.pin();
        from.heardAt = peer.clock().now();
        from.pace.heard(report, from.heardAt);
        InputQueue queue = board.queue(from.slot);
        Run<Input> inputs = report.inputs();
        if (queue.next() == 0
                && from.slot >= peer.terms().match().players()
                && !inputs.items().isEmpty()) {
            queue.startAt(inputs.from());
        }
        for (int i = 0; i < inputs.items().size(); i++) {
            queue.offer(inputs.from() + i, inputs.items().get(i));
        }
        return true;
    }

    /** A report repeats all that still matters, so an older one is useless. */
    private static boolean follows(Report report, Report last) {
        return !last.standing().isLast()
                && report.timing().stamp() >= last.timing().stamp()
                && report.confirmed() >= last.confirmed()
                && report.ack() >= last.ack();
    }

    private void report(Standing standing) {
        InputQueue own = board.queue(peer.slot());
        for (PeerLink link : peer.links().to(others())) {
            if (!link.greeted()) continue;
            int ack = link.report == null ? 0 : link.report.ack();
            link.send(new Report(
                    standing,
                    link.pace.timing(peer.clock().now()),
                    board.view(),
                    timeline.simulated(),
                    timeline.confirmed(),
                    board.queue(link.slot).next(),
                    checksFrom(link.report == null ? timeline.confirmed() : link.report.confirmed()),
                    new Run<>(own.keptFrom(ack), own.from(ack))));
        }
    }

    private Run<Long> checksFrom(int wanted) {
        int from = Math.max(wanted, peer.ledger().oldest());
        List<Long> checks = new ArrayList<>();
        for (int tick = from; tick < timeline.settled() && checks.size() < MAX_CHECKS; tick++) {
            checks.add(
                    tick < timeline.confirmed()
                            ? peer.ledger().get(tick).check()
                            : timeline.frame(tick).check());
        }
        return new Run<>(from, checks);
    }
}
