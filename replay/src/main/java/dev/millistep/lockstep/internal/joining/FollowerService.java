package dev.millistep.lockstep.internal.joining;

import dev.millistep.lockstep.internal.agreement.Frame;
import dev.millistep.lockstep.internal.agreement.Ledger;
import dev.millistep.lockstep.internal.agreement.View;
import dev.millistep.lockstep.internal.peer.Clock;
import dev.millistep.lockstep.internal.peer.Peer;
import dev.millistep.lockstep.internal.peer.PeerLink;
import dev.millistep.lockstep.internal.rollback.Timeline;
import dev.millistep.lockstep.internal.wire.Connection;
import dev.millistep.lockstep.internal.wire.Packet.Fetch;
import dev.millistep.lockstep.internal.wire.Packet.Follow;
import dev.millistep.lockstep.internal.wire.Packet.Run;
import dev.millistep.lockstep.internal.wire.Packet.Turns;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A player's service to those who follow the match or want its evidence. It answers and never pushes, and keeps nothing
 * back for anyone, so a follower that is slow or silent costs the match nothing.
 */
public final class FollowerService {
    /** How long a request shows that its sender is still there. */
    private static final int FRESH_MILLIS = 1000;

    /** Twice the ticks of a round trip of a second, so that a follower that far away still catches up. */
    private static final int TURNS_AN_ANSWER = 64;

    /** The bytes of entries that surely fit one datagram, beside a view and the packet's own numbers. */
    private static final int ENTRY_BYTES_A_PACKET = Connection.MAX_PACKET - 120;

    /** What one link has asked for. */
    private static final class Request {
        private @Nullable Follow follow;
        private long followedAt;
        private boolean answered;
        private @Nullable Upload upload;
        private long fetchedAt;
        private int piecesSent;

        /** Packing a world is costly, so nobody can have it done in every frame. */
        private long packAgainAt;
    }

    private final Peer peer;
    private final Clock clock;
    private final Timeline timeline;
    private final Map<PeerLink, Request> requests = new HashMap<>();
    /** The latest tick at which another player differed, kept since this one may go on and that one will ask for it. */
    private @Nullable Upload evidence;

    public FollowerService(Peer peer) {
        this.peer = peer;
        this.clock = peer.clock();
        this.timeline = peer.timeline();
    }

    public void receive(PeerLink from, Follow follow) {
        Request request = requestOf(from);
        request.follow = follow;
        request.followedAt = clock.now();
        request.answered = false;
        if (follow.wantsTurns()) request.upload = null;
    }

    public void receive(PeerLink from, Fetch fetch) {
        Request request = requestOf(from);
        request.fetchedAt = clock.now();
        if (request.upload == null || request.upload.subject() != fetch.subject()) {
            if (clock.now() < request.packAgainAt) return;
            request.upload = pack(fetch.subject());
            if (request.upload == null) return;
            request.packAgainAt = clock.now() + FRESH_MILLIS;
        }
        for (int index : fetch.pieces()) {
            if (request.piecesSent++ >= 2 * Download.PIECES_A_FRAME) return;
            from.send(request.upload.piece(index));
        }
    }

    /** Keeps this peer's side of its first unconfirmed tick. */
    public void keepEvidence() {
        if (evidence == null || evidence.subject() != timeline.confirmed()) evidence = pack(timeline.confirmed());
    }

    /** Ends a frame by answering each follower that asked in it. */
    public void serve(View view) {
        requests.keySet().retainAll(peer.links().all());
        for (PeerLink link : peer.links().all()) {
            Request request = requestOf(link);
            // A session that has confirmed nothing may be a restarted one, with nothing to pass on.
            if (request.follow != null && !request.answered && timeline.confirmed() > 0) {
                answer(link, request.follow, view);
            }
            request.answered = true;
            request.piecesSent = 0;
            if (clock.since(request.fetchedAt) > clock.timeout()) request.upload = null;
        }
    }

    /** Returns the slots whose joiners have caught up and ask to be voted in. */
    public int ready() {
        int slots = 0;
        for (PeerLink link : peer.links().all()) {
            Follow follow = current(requestOf(link));
            if (follow != null && follow.ready() && !link.barred) slots |= link.bit();
        }
        return slots;
    }

    /** Returns whether a follower still waits for confirmed ticks. */
    public boolean owesTurns() {
        return peer.links().all().stream()
                .map(link -> current(requestOf(link)))
                .anyMatch(follow -> follow != null && follow.next() < timeline.confirmed());
    }

    private Request requestOf(PeerLink link) {
        return requests.computeIfAbsent(link, unused -> new Request());
    }

    private @Nullable Follow current(Request request) {
        return clock.since(request.followedAt) < FRESH_MILLIS ? request.follow : null;
    }

    private @Nullable Upload pack(int subject) {
        if (subject == Fetch.LATEST) {
            return timeline.base().played().ends() ? null : upload(subject, timeline.base());
        }
        if (evidence != null && evidence.subject() == subject) return evidence;
        boolean disputable = subject == timeline.confirmed() && subject < timeline.settled();
        return disputable ? upload(subject, timeline.frame(subject)) : null;
    }

    private Upload upload(int subject, Frame frame) {
        return new Upload(subject, Parcel.of(frame).toBytes(timeline.referee()));
    }

    private void answer(PeerLink link, Follow follow, View view) {
        Ledger ledger = peer.ledger();
        int tick = follow.next();
        boolean kept = follow.wantsTurns() && tick >= ledger.oldest();
        int end = kept ? Math.min(timeline.confirmed(), tick + TURNS_AN_ANSWER) : tick;
        do {
            List<Ledger.Entry> entries = new ArrayList<>();
            int from = tick;
            for (int bytes = 0; tick < end; tick++) {
                bytes += ledger.get(tick).size() + Short.BYTES;
                if (bytes > ENTRY_BYTES_A_PACKET && tick > from) break;
                entries.add(ledger.get(tick));
            }
            link.send(new Turns(view, ledger.oldest(), timeline.confirmed(), new Run<>(from, entries)));
        } while (tick < end);
    }
}
