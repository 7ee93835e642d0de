package dev.millistep.lockstep.internal.rollback;

import dev.millistep.lockstep.internal.agreement.Roster;
import dev.millistep.lockstep.internal.agreement.Turn;
import dev.millistep.lockstep.internal.agreement.View;
import dev.millistep.lockstep.internal.agreement.View.Cut;
import dev.millistep.lockstep.internal.rollback.InputQueue.Input;
import dev.millistep.lockstep.internal.rules.InputRow;
import dev.millistep.lockstep.internal.rules.Payload;
import dev.millistep.lockstep.internal.rules.Terms;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a player's turns from the inputs that have arrived, predictions of the rest, and its {@link View}. */
public final class InputBoard implements Turn.Source {
    /** Time for a joiner to learn of the vote, catch up and send its first input, on round trips of up to 600 ms. */
    private static final int JOIN_NOTICE_MILLIS = 1500;

    /** In ticks: more than the widest window, so that no prediction reaches a join that it cannot know of. */
    private static final int MIN_JOIN_NOTICE = 45;

    private final List<InputQueue> queues = new ArrayList<>();
    private final int joinNotice;
    private View view;

    public InputBoard(Terms terms) {
        for (int slot = 0; slot < terms.slots(); slot++) queues.add(new InputQueue());
        joinNotice = Math.max(MIN_JOIN_NOTICE, terms.ticksIn(JOIN_NOTICE_MILLIS));
        view = View.whole(terms.slots());
    }

    public InputQueue queue(int slot) {
        return queues.get(slot);
    }

    /** Empties the queue of a slot whose player is gone, for the slot's next stay. */
    public void vacate(int slot) {
        queues.set(slot, new InputQueue());
    }

    public View view() {
        return view;
    }

    /** Returns the view in which a stay is cut too, after the last input that it has sent here. */
    public View without(int slot, int stay, int causes) {
        return view.with(slot, new Cut(stay, queue(slot).next(), causes));
    }

    /** Returns the view in which some slots of a roster are cut too. */
    public View without(int slots, Roster roster, int causes) {
        View next = view;
        for (int slot : InputRow.slotsOf(slots)) {
            next = next.with(slot, new Cut(roster.stay(slot), queue(slot).next(), causes));
        }
        return next;
    }

    /** Takes on another view beside this one. Returns whether that changed it, and so maybe past turns. */
    public boolean merge(View other) {
        if (other.equals(view)) return false;
        View before = view;
        for (int slot = 0; slot < queues.size(); slot++) {
            Cut cut = other.cuts().get(slot);
            if (!view.isCut(slot, cut.stay())) view = without(slot, cut.stay(), 0);
            view = view.with(slot, cut);
        }
        return !view.equals(before);
    }

    public void forgetBefore(int tick) {
        for (InputQueue queue : queues) queue.forgetBefore(tick);
    }

    /** Returns the slots that play in a tick, and whose input for it has not arrived. */
    public int missing(int tick, Roster roster) {
        int slots = 0;
        for (int slot = 0; slot < queues.size(); slot++) slots |= queue(slot).at(tick) == null ? 1 << slot : 0;
        return slots & present(tick, roster);
    }

    /** Returns the starting slots that are not dropped, and have not been heard from. */
    public int unannounced(Roster starting) {
        int slots = 0;
        for (int slot = 0; slot < queues.size(); slot++) slots |= queue(slot).announced() ? 0 : 1 << slot;
        return slots & present(0, starting);
    }

    @Override
    public @Nullable Turn turn(int tick, Turn previous) {
        int present = present(tick, previous.roster());
        int votes = present == 0 ? 0 : -1;
        boolean real = true;
        List<List<Integer>> values = new ArrayList<>(Collections.nCopies(queues.size(), List.of()));
        List<Payload> payloads = new ArrayList<>(Collections.nCopies(queues.size(), Payload.NONE));
        for (int slot = 0; slot < queues.size(); slot++) {
            if (!InputRow.has(present, slot)) continue;
            Input input = queue(slot).at(tick);
            if (input == null) {
                input = queue(slot).latest();
                // The rules never see a join without its data, not even in a prediction.
                if (input == null) return null;
                payloads.set(slot, queue(slot).joining());
                real = false;
            } else {
                payloads.set(slot, input.payload());
            }
            values.set(slot, input.values());
            votes &= input.votes();
        }
        InputRow row = previous.row()
                .followedBy(values)
                .timingOut(~view.droppedFor(View.DEPARTED, previous.roster()))
                .carrying(payloads);
        return new Turn(row, previous.roster().after(tick, present, real ? votes : 0, joinNotice), real);
    }

    private int present(int tick, Roster roster) {
        return roster.expected(tick) & ~view.droppedBy(tick, roster);
    }
}
