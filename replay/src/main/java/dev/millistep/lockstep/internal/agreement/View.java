package dev.millistep.lockstep.internal.agreement;

import dev.millistep.lockstep.internal.codec.Checks;
import dev.millistep.lockstep.internal.codec.WireReader;
import dev.millistep.lockstep.internal.codec.WireWriter;
import dev.millistep.lockstep.internal.rules.InputRow;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The players that one peer has given up on, and the first tick that each is left out of.
 *
 * <p>Peers pass their views on and keep the lowest cut, so views only move one way and soon become equal. A peer never
 * cuts a player later than the inputs that it holds, so all have the inputs up to the final cut. And since a tick is
 * confirmed only when all hold its inputs, no cut reaches back into a confirmed tick.
 *
 * <p>A cut ends one {@linkplain Roster#stays stay} in a slot. Nobody votes for a slot before confirming the end of its
 * last stay, so only the cut of the latest stay is kept.
 */
public record View(List<Cut> cuts) {
    /**
     * A cause: the player said goodbye, so it cannot be playing on elsewhere. A goodbye from a slot that is already
     * dropped does not count, so this too is final once all views are equal.
     */
    public static final int DEPARTED = 1;
    /** A cause: a new session has spoken for the slot, so the one that played is gone. */
    public static final int REPLACED = 2;
    /** A cause: most players' games asked for it. */
    public static final int REMOVED = 4;
    /** A cause: most players found that it held them up. */
    public static final int SLOW = 8;

    private static final int ALL_CAUSES = DEPARTED | REPLACED | REMOVED | SLOW;

    /**
     * The end of a stay.
     *
     * @param causes one bit each. With none, the player fell silent or gave up.
     */
    public record Cut(int stay, int tick, int causes) {
        private static final Cut NONE = new Cut(-1, 0, 0);

        public static Cut read(WireReader in) {
            return new Cut(in.getTick(), in.getTick(), in.getInt(0, ALL_CAUSES));
        }

        public void write(WireWriter out) {
            out.putInt(stay).putInt(tick).putInt(causes);
        }

        private Cut merge(Cut other) {
            if (stay != other.stay) return stay > other.stay ? this : other;
            return new Cut(stay, Math.min(tick, other.tick), causes | other.causes);
        }
    }

    public static View whole(int slots) {
        return new View(Collections.nCopies(slots, Cut.NONE));
    }

    public static View read(WireReader in, int slots) {
        View view = whole(slots);
        for (int slot : InputRow.slotsOf(in.getSlots(slots))) view = view.with(slot, Cut.read(in));
        return view;
    }

    public void write(WireWriter out) {
        int everCut = 0;
        for (int slot = 0; slot < cuts.size(); slot++) everCut |= isCut(slot, 0) ? 1 << slot : 0;
        out.putInt(everCut);
        for (int slot : InputRow.slotsOf(everCut)) cuts.get(slot).write(out);
    }

    /** Returns whether a stay in a slot has been cut. */
    public boolean isCut(int slot, int stay) {
        return cuts.get(slot).stay >= stay;
    }

    /** Returns the slots whose stay in a roster has been cut. */
    public int dropped(Roster roster) {
        return droppedBy(Checks.MAX_TICK, roster);
    }

    /** Returns the slots of a roster that are left out of a tick. */
    public int droppedBy(int tick, Roster roster) {
        int slots = 0;
        for (int slot = 0; slot < cuts.size(); slot++) {
            Cut cut = cuts.get(slot);
            if (cut.stay == roster.stay(slot) && cut.tick <= tick) slots |= 1 << slot;
        }
        return slots;
    }

    /** Returns the slots whose stay in a roster has been cut for one of some causes. */
    public int droppedFor(int causes, Roster roster) {
        int slots = 0;
        for (int slot = 0; slot < cuts.size(); slot++) slots |= (cuts.get(slot).causes & causes) != 0 ? 1 << slot : 0;
        return slots & dropped(roster);
    }

    /** Returns this view with one more cut. */
    public View with(int slot, Cut cut) {
        List<Cut> merged = new ArrayList<>(cuts);
        merged.set(slot, cuts.get(slot).merge(cut));
        return new View(merged);
    }

    /**
     * Returns whether the members that are not dropped may go on: they are over half of those that have not said goodbye.
     * Two equal halves cannot know which of them left, so neither may, unless the other half is one only by a joiner that
     * has not played yet, or by a session that has been replaced.
     */
    public boolean hasMajority(Roster roster) {
        int electorate = roster.members() & ~droppedFor(DEPARTED, roster);
        int lost = electorate & dropped(roster);
        int margin = Integer.bitCount(electorate) - 2 * Integer.bitCount(lost);
        return margin > 0 || (margin == 0 && (lost & (roster.joining() | droppedFor(REPLACED, roster))) != 0);
    }
}
