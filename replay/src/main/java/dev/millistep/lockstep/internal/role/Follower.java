package dev.millistep.lockstep.internal.role;

import dev.millistep.internal.portable.Lists;
import dev.millistep.lockstep.Ending.Reason;
import dev.millistep.lockstep.internal.agreement.Ledger;
import dev.millistep.lockstep.internal.joining.Download;
import dev.millistep.lockstep.internal.joining.Parcel;
import dev.millistep.lockstep.internal.peer.Clock;
import dev.millistep.lockstep.internal.peer.Peer;
import dev.millistep.lockstep.internal.peer.PeerLink;
import dev.millistep.lockstep.internal.rollback.Timeline;
import dev.millistep.lockstep.internal.rules.Conclusion;
import dev.millistep.lockstep.internal.rules.InputRow;
import dev.millistep.lockstep.internal.wire.Packet;
import dev.millistep.lockstep.internal.wire.Packet.Dropped;
import dev.millistep.lockstep.internal.wire.Packet.Fetch;
import dev.millistep.lockstep.internal.wire.Packet.Follow;
import dev.millistep.lockstep.internal.wire.Packet.Piece;
import dev.millistep.lockstep.internal.wire.Packet.Turns;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Plays the confirmed ticks that one player sends, and turns to another player if that one falls silent. */
public final class Follower implements Role {
    /** A match younger than this is played from its start, so that the recording needs no snapshot. */
    private static final int SNAPSHOT_AFTER = 150;

    /** A spectator lets this many ticks queue before it hurries, which smooths out their arrival. */
    private static final int BACKLOG = 15;

    private static final int SILENT_MILLIS = 1000;
    private static final int FRAMES_A_PING = 4;

    private final Peer peer;
    private final Clock clock;
    private final Timeline timeline;
    private final ArrayDeque<Ledger.Entry> backlog = new ArrayDeque<>();
    private @Nullable PeerLink host;
    private @Nullable Download download;
    private @Nullable Conclusion dropped;
    private boolean opened;
    private long waitingSince;

    public Follower(Peer peer) {
        this.peer = peer;
        this.clock = peer.clock();
        this.timeline = peer.timeline();
        this.waitingSince = clock.now();
    }

    @Override
    public boolean running() {
        return opened;
    }

    @Override
    public void receive(PeerLink from, Packet packet) {
        if (from.slot == PeerLink.SPECTATOR) return;
        if (packet instanceof Turns turns) {
            from.answer = turns;
            from.connection.pin();
            from.heardAt = clock.now();
            while (opened && backlog.size() < Ledger.KEPT_SECONDS * peer.terms().tickRate()) {
                Ledger.Entry entry = turns.entries().at(next());
                if (entry == null) break;
                backlog.add(entry);
            }
        } else if (packet instanceof Piece piece && download != null && from.equals(host)) {
            download.receive(piece);
        } else if (packet instanceof Dropped notice && !notice.mayReturn()) {
            dropped = Player.endingOf(peer, from, notice.cut());
        }
    }

    @Override
    public Role advance(List<Integer> input) {
        Conclusion failure = dropped;
        if (failure == null && !opened) failure = open();
        if (failure != null) return Farewell.atOnce(peer, failure, null);
        Role next = opened ? play() : null;
        if (next != null) return next;
        failure = chooseHost();
        if (failure != null) return Farewell.atOnce(peer, failure, null);
        ask();
        return this;
    }

    private int next() {
        return timeline.confirmed() + backlog.size();
    }

    /** Starts from tick 0 or from a snapshot, as soon as it can. Returns an ending if it never will. */
    private @Nullable Conclusion open() {
        if (host == null || host.answer == null) return peer.links().refusal(-1);
        if (download == null) {
            opened = host.answer.oldest() == 0 && host.answer.confirmed() < SNAPSHOT_AFTER;
            if (!opened) download = new Download(host::send, Fetch.LATEST, Parcel.MAX_BYTES);
            return null;
        }
        try {
            Parcel parcel = download.parcel(timeline.referee());
            if (parcel == null) return null;
            timeline.openAt(parcel.opening());
        } catch (IllegalArgumentException unusable) {
            return peer.ending(Reason.REFUSED, "the snapshot from " + host + " is no use: " + unusable.getMessage());
        }
        download = null;
        opened = true;
        waitingSince = clock.now();
        return null;
    }

    /** Plays this frame's share of the backlog, and returns the next role if it changes. */
    private @Nullable Role play() {
        peer.counters().frames++;
        if (backlog.isEmpty()) peer.counters().stalls++;
        boolean joiner = peer.slot() != PeerLink.SPECTATOR;
        int share = joiner ? Stepper.CATCH_UP : Math.min(1 + backlog.size() / BACKLOG, Stepper.CATCH_UP);
        for (; share > 0 && !backlog.isEmpty() && !votedIn(); share--) {
            Ledger.Entry entry = backlog.remove();
            timeline.play(entry.turn());
            if (timeline.frame(timeline.confirmed()).check() != entry.check()) {
                return Farewell.atOnce(
                        peer,
                        new Evidence(peer).alone("the world here differs from the one that the players confirmed"),
                        null);
            }
            Conclusion ending = timeline.confirm();
            if (ending != null) return Farewell.atOnce(peer, ending, null);
            // A joiner's wait ends only with the vote.
            if (!joiner || !caughtUp()) waitingSince = clock.now();
        }
        // Only the view of a player that has confirmed the vote is sure to cut nobody from a confirmed tick.
        Turns answer = host == null ? null : host.answer;
        if (answer == null || answer.confirmed() < timeline.confirmed() || !votedIn()) return null;
        return Player.votedIn(peer, answer.view());
    }

    /** A vote for a stay that has been cut was for an earlier session in this slot. */
    private boolean votedIn() {
        Turns answer = host == null ? null : host.answer;
        return (peer.roster().joining() & peer.bit()) != 0
                && !(answer != null
                        && answer.view().isCut(peer.slot(), peer.roster().stay(peer.slot())));
    }

    private boolean caughtUp() {
        return opened
                && host != null
                && host.answer != null
                && host.answer.confirmed() - timeline.confirmed() < Stepper.CATCH_UP;
    }

    /** Keeps its host while that one answers and has what is needed. Returns an ending if none will do. */
    private @Nullable Conclusion chooseHost() {
        List<PeerLink> answering = players().stream()
                .filter(link -> link.answer != null && clock.since(link.heardAt) < SILENT_MILLIS)
                .collect(Lists.unmodifiable());
        List<PeerLink> useful = answering.stream()
                .filter(link -> !opened || (link.answer != null && link.answer.oldest() <= next()))
                .collect(Lists.unmodifiable());
        if (!useful.isEmpty() && (host == null || !useful.contains(host))) {
            host = Collections.min(useful, Comparator.comparingInt(link -> link.slot));
            download = null;
        }
        if (!backlog.isEmpty()) return null;
        if (useful.isEmpty() && !answering.isEmpty() && host != null && answering.contains(host)) {
            return peer.ending(Reason.FELL_BEHIND, "the players keep only their last " + Ledger.KEPT_SECONDS + " s");
        }
        if (host != null && players().stream().allMatch(link -> clock.since(link.heardAt) > clock.timeout())) {
            return peer.ending(Reason.TIMED_OUT, "no player has answered for " + clock.timeout() + " ms");
        }
        return clock.since(waitingSince) > clock.patience() ? outOfPatience() : null;
    }

    private Conclusion outOfPatience() {
        int missing = (opened ? peer.roster().playing() & ~peer.bit() : -1)
                & ~peer.links().greeted();
        String cause = "the match did not go on";
        if (!opened) cause = host == null ? "no player admitted this peer" : "the snapshot did not arrive";
        if (opened && peer.slot() != PeerLink.SPECTATOR && missing != 0) {
            cause = "slots " + InputRow.slotsOf(missing) + " did not admit this player";
        }
        return peer.ending(
                Reason.TIMED_OUT,
                cause + " in " + clock.patience() + " ms" + peer.links().doubts());
    }

    private void ask() {
        boolean ready = peer.slot() != PeerLink.SPECTATOR && caughtUp();
        for (PeerLink link : players()) {
            boolean wantsTurns = opened && link.equals(host);
            if (wantsTurns || clock.every(FRAMES_A_PING)) link.send(new Follow(next(), wantsTurns, ready));
        }
        if (download != null) download.ask(clock.now());
    }

    private List<PeerLink> players() {
        return peer.links().to(peer.links().greeted());
    }
}
