package dev.millistep.server.internal;

import dev.millistep.lockstep.internal.rules.InputRow;
import dev.millistep.lockstep.internal.wire.Packet.Run;

/** Settles which check counts for each tick, the judge's or else most players', and finds the players who differ from it. */
final class Tally {
    /** With no judge, a tick waits this many ticks for a player's check, unless a majority has agreed without it. */
    private static final int PATIENCE_TICKS = 40;

    /** Hears of a session whose check of a tick is not the one that counts. */
    interface Dissent {
        void found(Seat seat, int tick);
    }

    private final Seating seating;
    private final TurnLog log;
    private final Dissent dissent;

    Tally(Seating seating, TurnLog log, Dissent dissent) {
        this.seating = seating;
        this.log = log;
        this.dissent = dissent;
    }

    /** Takes in a session's checks. It may skip those that it has confirmed itself. */
    void take(Seat seat, Run<Long> checks) {
        if (checks.from() > Math.max(seat.nextCheck, log.agreed())) return;
        int end = Math.min(
                checks.from() + checks.items().size(), Math.min(log.closed(), log.agreed() + Seat.CHECKS_AHEAD));
        for (int tick = Math.max(Math.max(checks.from(), seat.nextCheck), log.oldest()); tick < end; tick++) {
            long check = checks.items().get(tick - checks.from());
            if (tick < log.agreed() && check != log.check(tick)) {
                dissent.found(seat, tick);
                return;
            }
            seat.putCheck(tick, check);
        }
    }

    void agree(long check) {
        int tick = log.agreed();
        log.agree(check);
        for (Seat seat : seating.all()) {
            if (seat.nextCheck > tick && seat.check(tick) != check) dissent.found(seat, tick);
        }
    }

    /** Agrees on as many ticks as some slots' checks allow. Returns false if they differ with no majority. */
    boolean countVotes(int slots) {
        while (log.agreed() < log.closed()) {
            int tick = log.agreed();
            int voters = 0;
            int cast = 0;
            int best = 0;
            long leading = 0;
            for (Seat seat : seating.all()) {
                if (!seat.plays() || !InputRow.has(slots, seat.slot)) continue;
                voters++;
                if (seat.nextCheck <= tick) continue;
                cast++;
                int votes = votesFor(seat.check(tick), tick, slots);
                if (votes > best) leading = seat.check(tick);
                best = Math.max(best, votes);
            }
            boolean waits = cast < voters && log.closed() - tick <= PATIENCE_TICKS;
            if (cast == 0 || (2 * best <= voters && waits)) return true;
            if (2 * best <= cast) return false;
            agree(leading);
        }
        return true;
    }

    private int votesFor(long check, int tick, int slots) {
        int votes = 0;
        for (Seat seat : seating.all()) {
            boolean counts = seat.plays() && InputRow.has(slots, seat.slot) && seat.nextCheck > tick;
            if (counts && seat.check(tick) == check) votes++;
        }
        return votes;
    }
}
