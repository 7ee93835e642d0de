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
 * @param cuts for each slot its cut, or {@link #UNCUT}
 * @param departed the dropped slots that said goodbye, one bit each. They cannot be playing on elsewhere. The other
 *     dropped slots have timed out. A goodbye from a slot that is already dropped does not count, so this set too is
 *     final once all views are equal.
 */
public record View(List<Integer> cuts, int departed) {
    private static final int UNCUT = Integer.MAX_VALUE;

    public static View whole(int slots) {
        return new View(Collections.nCopies(slots, UNCUT), 0);
    }

    public static View read(WireReader in, int slots) {
        View view = whole(slots);
        int dropped = in.getSlots(slots);
        for (int slot : InputRow.slotsOf(dropped)) view = view.cut(slot, in.getTick());
        return view.withDeparted(in.getSlots(slots) & dropped);
    }

    public void write(WireWriter out) {
        out.putInt(dropped());
        for (int slot : InputRow.slotsOf(dropped())) out.putInt(cuts.get(slot));
        out.putInt(departed);
    }

    public int dropped() {
        return droppedBy(Checks.MAX_TICK);
    }

    /** Returns the slots that are left out of a tick. */
    public int droppedBy(int tick) {
        int slots = 0;
        for (int slot = 0; slot < cuts.size(); slot++) {
            if (cuts.get(slot) <= tick) slots |= 1 << slot;
        }
        return slots;
    }

    /** Leaves a slot out from this tick on, unless it is already left out sooner. */
    public View cut(int slot, int tick) {
        List<Integer> lowered = new ArrayList<>(cuts);
        lowered.set(slot, Math.min(tick, cuts.get(slot)));
        return new View(lowered, departed);
    }

    public View withDeparted(int slots) {
        return new View(cuts, departed | slots);
    }

    /**
     * Returns whether the members that are not dropped may go on: they are over half of those that have not said goodbye.
     * Two equal halves cannot know which of them left, so neither may, unless one is a half only by a joiner that has not
     * played yet.
     */
    public boolean hasMajority(Roster roster) {
        int electorate = roster.members() & ~departed;
        int remaining = electorate & ~dropped();
        int margin = 2 * Integer.bitCount(remaining) - Integer.bitCount(electorate);
        return margin > 0 || (margin == 0 && (electorate & dropped() & roster.joining()) != 0);
    }
}
