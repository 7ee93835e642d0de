package dev.millistep.lockstep.internal.role;

import dev.millistep.lockstep.internal.agreement.Roster;
import dev.millistep.lockstep.internal.joining.FollowerService;
import dev.millistep.lockstep.internal.peer.Peer;
import dev.millistep.lockstep.internal.peer.PeerLink;
import dev.millistep.lockstep.internal.peer.PeerLinks;
import dev.millistep.lockstep.internal.rollback.InputBoard;
import dev.millistep.lockstep.internal.rollback.InputQueue;
import dev.millistep.lockstep.internal.rollback.InputQueue.Input;
import dev.millistep.lockstep.internal.rollback.Timeline;
import dev.millistep.lockstep.internal.rules.Payload;
import dev.millistep.lockstep.internal.wire.Packet;
import dev.millistep.lockstep.internal.wire.Packet.Dropped;
import dev.millistep.lockstep.internal.wire.Packet.Fetch;
import dev.millistep.lockstep.internal.wire.Packet.Follow;
import dev.millistep.lockstep.internal.wire.Packet.Report;
import dev.millistep.lockstep.internal.wire.Packet.Run;
import dev.millistep.lockstep.internal.wire.Packet.Standing;
import dev.millistep.lockstep.internal.wire.PacketCodec;
import java.util.ArrayList;
import java.util.List;

/** A player's traffic with the others: their reports in, its own out, and the service to followers. */
final class ReportExchange {

    /** Nobody answers a last word, so it is said several times. The others' gossip and timeouts cover the rest. */
    private static final int LAST_WORDS = 4;

    private final Peer peer;
    private final Timeline timeline;
    private final InputBoard board;
    private final FollowerService service;

    private final int stay;
    private final int firstTick;

    private Packet.Complaints complaints = new Packet.Complaints(0, 0);
    private boolean leftBehind;

    ReportExchange(Peer peer, InputBoard board, int stay) {
        this.stay = stay;
        this.firstTick = board.queue(peer.slot()).next();
        this.peer = peer;
        this.timeline = peer.timeline();
        this.board = board;
        this.service = new FollowerService(peer);
    }

    FollowerService service() {
        return service;
    }

    /** Returns who is in the match after the last settled tick. */
    Roster roster() {
        return timeline.frame(timeline.settled() - 1).turn().roster();
    }

    /** Returns the slots that have a say in a tick that is settled and not confirmed, less the dropped and our own. */
    int others() {
        return (peer.roster().members() | roster().members()) & ~board.view().dropped(roster()) & ~peer.bit();
    }

    /** Returns what the others predict for this player's first tick. */
    Input announcement() {
        return new Input(peer.terms().idle(), 0, new Payload(peer.outbox().joinData, List.of()));
    }

    void complain(Packet.Complaints latest) {
        complaints = latest;
    }

    /** Takes in a packet, short of acting on views. Returns whether it counts: reports of a stay that is cut do not. */
    boolean receive(PeerLink from, Packet packet) {
        if (packet instanceof Report report) return receive(from, report);
        if (packet instanceof Follow && from.barred) turnAway(from, 0);
        if (packet instanceof Follow follow && !from.barred) service.receive(from, follow);
        if (packet instanceof Fetch fetch) service.receive(from, fetch);
        leftBehind |= packet instanceof Dropped;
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
        if (leftBehind) return true;
        return !service.owesTurns()
                && peer.links().to(others()).stream().allMatch(link -> link.report != null && hasEnded(link.report));
    }

    private static boolean hasEnded(Report report) {
        return report.standing() == Standing.ENDED || report.standing().isLast();
    }

    /** Returns whether this playing has a majority that still reports. If not, a new session may be of a later one. */
    private boolean isAlive() {
        int quiet = 0;
        for (PeerLink link : peer.links().to(others())) {
            if (peer.clock().since(link.reportedAt) > PeerLinks.QUIET_MILLIS / 2) quiet |= link.bit();
        }
        return board.without(quiet, roster(), 0).hasMajority(peer.roster());
    }

    private void turnAway(PeerLink link, int itsStay) {
        if (link.slot == PeerLink.SPECTATOR || !board.view().isCut(link.slot, 0)) return;
        link.send(new Dropped(itsStay, board.view().cuts().get(link.slot), !link.barred));
    }

    private boolean receive(PeerLink from, Report report) {
        if (from.slot == PeerLink.SPECTATOR
                || report.view().isCut(peer.slot(), stay)
                || report.view().isCut(from.slot, report.stay())) {
            peer.counters().malformed++;
            return false;
        }
        if (board.view().isCut(from.slot, report.stay())) {
            // A session that has played hears of its cut only once that is final. A new one has nothing to lose.
            boolean isFinal = (from.bit() & peer.roster().members()) == 0
                    || report.stay() < peer.roster().stay(from.slot);
            if (isFinal || (from.replaced() && isAlive())) turnAway(from, report.stay());
            return false;
        }
        if (from.replaced() || (from.report != null && !follows(report, from.report))) return false;
        from.heard(report, peer.clock().now());
        InputQueue queue = board.queue(from.slot);
        report.announcement().items().forEach(queue::announce);
        Run<Input> inputs = report.inputs();
        if (queue.next() == 0 && report.stay() > 0 && !inputs.items().isEmpty()) {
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
                && report.stay() == last.stay()
                && report.timing().stamp() >= last.timing().stamp()
                && report.confirmed() >= last.confirmed()
                && report.ack() >= last.ack();
    }

    private void report(Standing standing) {
        InputQueue own = board.queue(peer.slot());
        for (PeerLink link : peer.links().to(others())) {
            // A session that has taken the place of another may be of a later playing, which must hear nothing of this.
            if (!link.greeted() || link.replaced()) continue;
            int ack = link.report == null ? 0 : link.report.ack();
            link.send(new Report(
                    standing,
                    stay,
                    link.pace.timing(peer.clock().now()),
                    board.view(),
                    complaints,
                    timeline.simulated(),
                    timeline.confirmed(),
                    board.queue(link.slot).next(),
                    checksFrom(link.report == null ? timeline.confirmed() : link.report.confirmed()),
                    new Run<>(0, ack <= firstTick ? List.of(announcement()) : List.of()),
                    new Run<>(own.keptFrom(ack), own.from(ack))));
        }
    }

    private Run<Long> checksFrom(int wanted) {
        int from = Math.max(wanted, peer.ledger().oldest());
        List<Long> checks = new ArrayList<>();
        for (int tick = from; tick < timeline.settled() && checks.size() < PacketCodec.MAX_CHECKS; tick++) {
            checks.add(
                    tick < timeline.confirmed()
                            ? peer.ledger().get(tick).check()
                            : timeline.frame(tick).check());
        }
        return new Run<>(from, checks);
    }
}
