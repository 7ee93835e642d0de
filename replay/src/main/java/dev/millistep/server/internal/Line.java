package dev.millistep.server.internal;

import dev.millistep.lockstep.Ending.Reason;
import dev.millistep.lockstep.internal.rules.Terms;
import dev.millistep.lockstep.internal.wire.Knock;
import dev.millistep.lockstep.internal.wire.Packet;
import dev.millistep.lockstep.internal.wire.ServedPacket.Dismissal;
import dev.millistep.lockstep.internal.wire.ServedSeals;
import org.jspecify.annotations.Nullable;

/** The server's end of a link to a session whose address and ticket are proven. */
final class Line {
    /** Covers an offer in every frame at 120 Hz with its attachments, or the pieces of a snapshot at 30 Hz. */
    private static final int DATAGRAMS_A_SECOND = 2000;

    /** The last word goes out this often at once, and then again for each packet that still comes. */
    static final int LAST_WORDS = 3;

    final Route<?> route;
    final Knock knock;
    final Knock.Welcome welcome;
    final ServedSeals seals;
    final @Nullable TicketClaims ticket;
    final long openedAt;
    final RateLimit rate = new RateLimit(DATAGRAMS_A_SECOND);

    long heardAt;
    /** The session's own, once it has said them. */
    @Nullable
    Terms terms;

    /** Set once it has entered a match. */
    @Nullable
    Seat seat;

    @Nullable
    Dismissal dismissal;

    Line(Route<?> route, Knock knock, Knock.Welcome welcome, byte[] key, @Nullable TicketClaims ticket, long now) {
        this.route = route;
        this.knock = knock;
        this.welcome = welcome;
        this.seals = knock.seals(welcome, key, true);
        this.ticket = ticket;
        this.openedAt = now;
        this.heardAt = now;
    }

    void send(Packet packet) {
        seals.send(packet, route::send);
    }

    void dismiss(Reason reason, int tick, String message) {
        seat = null;
        dismissal = new Dismissal(reason, tick, message);
        for (int i = 0; i < LAST_WORDS; i++) send(dismissal);
    }
}
