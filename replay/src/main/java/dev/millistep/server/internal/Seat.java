package dev.millistep.server.internal;

import dev.millistep.lockstep.internal.rollback.Timeline;
import dev.millistep.lockstep.internal.rules.CommandBacklog;
import dev.millistep.lockstep.internal.rules.Terms;
import dev.millistep.lockstep.internal.wire.Credentials;
import dev.millistep.lockstep.internal.wire.Packet.Run;
import dev.millistep.lockstep.internal.wire.ServedPacket.Enter;
import dev.millistep.lockstep.internal.wire.ServedPacket.Offer;
import dev.millistep.lockstep.internal.wire.ServedPacket.Order;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One session in a room, and what it has sent that the match has not used yet. */
final class Seat {
    /** How far ahead of the match an input may be. */
    private static final int INPUTS_AHEAD = 128;

    /** A client plays at most {@link Timeline#MAX_LEAD} ticks past the last agreed check. */
    static final int CHECKS_AHEAD = 2 * Timeline.MAX_LEAD;

    /**
     * For this long the server waits for a player's inputs until they are due, and fills a gap with the last one. After
     * that it waits no more, and the player presses nothing.
     */
    static final int GRACE_MILLIS = 500;

    /** About a megabyte a second. */
    private static final int PIECES_A_SECOND = 1000;

    final Room room;
    final int slot;
    final long session;
    final Terms terms;
    final byte[] joinData;
    final CommandBacklog commands;
    final RateLimit pieces = new RateLimit(PIECES_A_SECOND);
    Line line;

    /** Its latest offer, and when that came. */
    @Nullable
    Offer offer;

    long offeredAt;
    boolean offerAnswered;
    long updatedAt;
    int nextOrder;
    int nextCheck;
    /** When an input last came before it was due. */
    long punctualAt = Long.MIN_VALUE / 2;

    private final long[] checks = new long[CHECKS_AHEAD];
    private final List<@Nullable List<Integer>> inputs = new ArrayList<>(Collections.nCopies(INPUTS_AHEAD, null));
    private int newestInput = -1;
    private long newestInputAt;
    private List<Integer> held;

    /** A session that takes a slot over also takes its commands, and with them the rate that they have used up. */
    Seat(Room room, Line line, Enter enter, @Nullable Seat earlier) {
        this.room = room;
        this.line = line;
        this.slot = enter.slot();
        this.session = enter.session();
        this.terms = enter.terms();
        this.joinData = enter.joining().joinData();
        this.commands = earlier == null ? new CommandBacklog(terms.tickRate()) : earlier.commands;
        this.held = terms.idle();
    }

    boolean plays() {
        return slot != Credentials.SPECTATOR;
    }

    /** Goes on over a new link of the same session. */
    void moveTo(Line newer) {
        line.seat = null;
        line = newer;
        newer.seat = this;
    }

    /** Takes in an offer's inputs and commands, given the first open tick and the first that is not yet due. */
    void take(Offer offered, int open, int firstNotDue, long now) {
        for (Order order; (order = offered.orders().at(nextOrder)) != null; nextOrder++) {
            int tick = Math.min(order.tick(), open + INPUTS_AHEAD);
            if (!commands.offer(tick, order.command().array())) break;
        }
        Run<List<Integer>> run = offered.inputs();
        for (int i = 0; i < run.items().size(); i++) {
            int tick = run.from() + i;
            if (tick <= newestInput || tick >= open + INPUTS_AHEAD) continue;
            newestInput = tick;
            newestInputAt = now;
            if (tick >= firstNotDue) punctualAt = now;
            if (tick < open) {
                held = run.items().get(i);
            } else {
                inputs.set(tick % INPUTS_AHEAD, run.items().get(i));
            }
        }
    }

    boolean punctual(long now) {
        return now - punctualAt < GRACE_MILLIS;
    }

    /** Returns whether nothing more will come for the first open tick. */
    boolean isPast(int open) {
        return newestInput >= open;
    }

    boolean hasInput(int open) {
        return inputs.get(open % INPUTS_AHEAD) != null;
    }

    /** Returns its input for the first open tick, which is about to close, or what to fill in. */
    List<Integer> takeInput(int open, long now) {
        List<Integer> given = inputs.set(open % INPUTS_AHEAD, null);
        if (given != null) held = given;
        return given != null || now - newestInputAt < GRACE_MILLIS ? held : terms.idle();
    }

    void putCheck(int tick, long check) {
        checks[tick % CHECKS_AHEAD] = check;
        nextCheck = tick + 1;
    }

    /** Returns its check of a tick that is below {@link #nextCheck}, and not agreed. */
    long check(int tick) {
        return checks[tick % CHECKS_AHEAD];
    }
}
