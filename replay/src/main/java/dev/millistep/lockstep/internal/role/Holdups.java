package dev.millistep.lockstep.internal.role;

import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.internal.peer.Clock;
import dev.millistep.lockstep.internal.rules.InputRow;

/**
 * How long each other player has lately kept this one waiting. Waiting adds to a slot's debt, and play pays it off at a
 * quarter of the rate, so a player who costs the others less than a fifth of their time is never found slow.
 */
final class Holdups {
    private static final int PAYBACK_DIVISOR = 4;

    private final Clock clock;
    private final long[] debts = new long[Match.MAX_SLOTS];
    private long countedAt;
    private int awaited;
    /** When the present unbroken wait began. */
    private long waitingSince;

    Holdups(Clock clock) {
        this.clock = clock;
        this.countedAt = clock.now();
    }

    /** Ends a frame that waited for some slots, or for none. */
    void frame(int slots) {
        long elapsed = clock.since(countedAt);
        countedAt = clock.now();
        awaited = slots;
        if (slots == 0) waitingSince = clock.now();
        // A long wait may be for a player who waits for a third. The timeout finds the one at fault, so it gets to act
        // first.
        long wait = clock.since(waitingSince);
        long charge = wait < clock.timeout() / 2 || wait > 3L * clock.timeout() / 2 ? elapsed : 0;
        for (int slot = 0; slot < debts.length; slot++) {
            long debt = debts[slot] + (InputRow.has(slots, slot) ? charge : -elapsed / PAYBACK_DIVISOR);
            debts[slot] = Math.max(0, Math.min(debt, 2L * clock.timeout()));
        }
    }

    int awaited() {
        return awaited;
    }

    /**
     * Returns the members whose debt is over the timeout. If half of the members are well in debt it returns none, since
     * then the fault is the network's, or this peer's.
     */
    int slow(int members) {
        return 2 * Integer.bitCount(owing(clock.timeout() / 4) & members) < Integer.bitCount(members)
                ? owing(clock.timeout()) & members
                : 0;
    }

    void forgive(int slot) {
        debts[slot] = 0;
    }

    private int owing(int millis) {
        int slots = 0;
        for (int slot = 0; slot < debts.length; slot++) slots |= debts[slot] > millis ? 1 << slot : 0;
        return slots;
    }
}
