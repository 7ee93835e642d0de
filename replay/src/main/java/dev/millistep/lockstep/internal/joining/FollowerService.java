package dev.millistep.lockstep.internal.joining;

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
import dev.millistep.lockstep.internal.wire.PacketCodec;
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

    /** The bytes of entries that surely fit one datagram: see how {@link PacketCodec} ends a list. */
    private static final int ENTRY_BYTES_A_PACKET = Connection.MAX_PACKET - Ledger.Entry.MAX_BYTES - 67;

    /** What one link has asked for. */
    private static final class Order {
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
    private final Map<PeerLink, Order> orders = new HashMap<>();

    public FollowerService(Peer peer) {
        this.peer = peer;
        this.clock = peer.clock();
        this.timeline = peer.timeline();
    }

    public void receive(PeerLink from, Follow follow) {
        Order order = orderOf(from);
        order.follow = follow;
        order.followedAt = clock.now();
        order.answered = false;
        if (follow.wantsTurns()) order.upload = null;
    }

    public void receive(PeerLink from, Fetch fetch) {
        Order order = orderOf(from);
        order.fetchedAt = clock.now();
        if (order.upload == null || order.upload.subject() != fetch.subject()) {
            if (clock.now() < order.packAgainAt) return;
            order.upload = pack(fetch.subject());
            if (order.upload == null) return;
            order.packAgainAt = clock.now() + FRESH_MILLIS;
        }
        for (int index : fetch.pieces()) {
            if (order.piecesSent++ >= 2 * Download.PIECES_A_FRAME) return;
            from.send(order.upload.piece(index));
        }
    }

    /** Ends a frame by answering each follower that asked in it. */
    public void serve(View view) {
        orders.keySet().retainAll(peer.links().all());
        for (PeerLink link : peer.links().all()) {
            Order order = orderOf(link);
            if (order.follow != null && !order.answered) answer(link, order.follow, view);
            order.answered = true;
            order.piecesSent = 0;
            if (clock.since(order.fetchedAt) > clock.timeout()) order.upload = null;
        }
    }

    /** Returns the slots whose joiners have caught up and ask to be voted in. */
    public int ready() {
        int slots = 0;
        for (PeerLink link : peer.links().all()) {
            Follow follow = current(orderOf(link));
            if (follow != null && follow.ready()) slots |= link.bit();
        }
        return slots;
    }

    /** Returns whether a follower still waits for confirmed ticks. */
    public boolean owesTurns() {
        return peer.links().all().stream()
                .map(link -> current(orderOf(link)))
                .anyMatch(follow -> follow != null && follow.next() < timeline.confirmed());
    }

    private Order orderOf(PeerLink link) {
        return orders.computeIfAbsent(link, unused -> new Order());
    }

    private @Nullable Follow current(Order order) {
        return clock.since(order.followedAt) < FRESH_MILLIS ? order.follow : null;
    }

    private @Nullable Upload pack(int subject) {
        if (subject == Fetch.LATEST) {
            return timeline.base().played().ends() ? null : new Upload(subject, Parcel.of(timeline.base()));
        }
        boolean disputable = subject == timeline.confirmed() && subject < timeline.settled();
        return disputable ? new Upload(subject, Parcel.of(timeline.frame(subject))) : null;
    }

    private void answer(PeerLink link, Follow follow, View view) {
        Ledger ledger = peer.ledger();
        int tick = follow.next();
        boolean kept = follow.wantsTurns() && tick >= ledger.oldest();
        int end = kept ? Math.min(timeline.confirmed(), tick + TURNS_AN_ANSWER) : tick;
        do {
            List<Ledger.Entry> entries = new ArrayList<>();
            int from = tick;
            for (int bytes = 0; tick < end && bytes < ENTRY_BYTES_A_PACKET; tick++) {
                entries.add(ledger.get(tick));
                bytes += ledger.get(tick).size();
            }
            link.send(new Turns(view, ledger.oldest(), timeline.confirmed(), new Run<>(from, entries)));
        } while (tick < end);
    }
}
