package dev.millistep.server.internal;

import dev.millistep.lockstep.internal.rollback.Timeline;
import dev.millistep.lockstep.internal.rules.InputRow;
import dev.millistep.lockstep.internal.rules.Payload;
import dev.millistep.lockstep.internal.rules.Terms;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Closes a match's ticks. A tick closes as soon as every punctual player's input has come, and at the latest when it is
 * due, with the missing inputs filled in. So the server adds no delay of its own, and nobody waits for a late player.
 */
final class MatchClock {
    /** From the start to tick 1, so that the first inputs are in time on round trips of up to 400 ms. */
    private static final int LEAD_IN_MILLIS = 500;

    /** No tick closes longer than this before it is due, however fast its players run. */
    private static final int MAX_EARLY_MILLIS = 400;

    /** The clock stands still while the agreed checks are this many ticks behind, which is half of a client's lead. */
    private static final int MAX_UNAGREED = Timeline.MAX_LEAD / 2;

    private final Terms terms;
    private final Seating seating;
    private final TurnLog log;
    private final ServerCounters counters;
    private InputRow row;
    /** The server's time at which the match's is 0. */
    private long origin;

    MatchClock(Terms terms, Seating seating, TurnLog log, ServerCounters counters, long now) {
        this.terms = terms;
        this.seating = seating;
        this.log = log;
        this.counters = counters;
        this.row = InputRow.empty(terms.slots());
        this.origin = now + LEAD_IN_MILLIS;
        for (Seat seat : seating.all()) seat.punctualAt = origin;
    }

    /** Returns the match's time at some time of the server's. A tick's inputs are due at that tick's time. */
    long time(long serverTime) {
        return serverTime - origin;
    }

    int firstNotDue(long now) {
        return (int) Math.max(0, (time(now) * terms.tickRate() + 999) / 1000);
    }

    /** Returns the slots that played in the last row. */
    int present() {
        return row.present();
    }

    /** Returns the slots whose inputs it no longer waits for. */
    int late(long now) {
        int slots = 0;
        for (Seat seat : seating.all()) slots |= seat.plays() && !seat.punctual(now) ? 1 << seat.slot : 0;
        return slots & present();
    }

    /** Closes the next tick and returns its row, or returns null if it is not time yet. */
    @Nullable
    InputRow next(long now) {
        int tick = log.closed();
        long early = terms.millisOf(tick) - time(now);
        if (tick - log.agreed() >= MAX_UNAGREED) {
            origin += Math.max(0, -early);
            return null;
        }
        if (tick > 0 && early > 0 && (early > MAX_EARLY_MILLIS || !allHaveCome(tick, now))) return null;
        List<List<Integer>> values = new ArrayList<>(Collections.nCopies(terms.slots(), List.of()));
        List<Payload> payloads = new ArrayList<>(Collections.nCopies(terms.slots(), Payload.NONE));
        int before = present();
        for (Seat seat : seating.all()) {
            if (!seat.plays()) continue;
            boolean came = seat.hasInput(tick);
            List<Integer> input = seat.takeInput(tick, now);
            boolean stays = InputRow.has(before, seat.slot);
            boolean joins = !stays && (tick == 0 ? seat.slot < terms.match().players() : came);
            if (InputRow.has(seating.leaving, seat.slot) || !(stays || joins)) continue;
            if (stays && !came) counters.filledInputs.incrementAndGet();
            values.set(seat.slot, input);
            List<byte[]> commands = seat.commands.take(tick);
            payloads.set(seat.slot, joins ? new Payload(seat.joinData, commands) : Payload.of(commands));
        }
        row = row.followedBy(values).timingOut(~seating.goodbyes).carrying(payloads);
        seating.leaving = seating.goodbyes = 0;
        log.close(row);
        counters.ticks.incrementAndGet();
        return row;
    }

    private boolean allHaveCome(int tick, long now) {
        boolean any = false;
        for (Seat seat : seating.all()) {
            if (!seat.plays() || !seat.punctual(now)) continue;
            if (!seat.isPast(tick)) return false;
            any = true;
        }
        return any;
    }
}
