package dev.millistep.lockstep.internal.rollback;

import dev.millistep.lockstep.internal.agreement.Roster;
import dev.millistep.lockstep.internal.agreement.Turn;
import dev.millistep.lockstep.internal.agreement.View;
import dev.millistep.lockstep.internal.rollback.InputQueue.Input;
import dev.millistep.lockstep.internal.rules.InputRow;
import dev.millistep.lockstep.internal.rules.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Makes a player's turns from the inputs that have arrived, predictions of the rest, and its {@link View}. */
public final class InputBoard implements Turn.Source {
    private final List<InputQueue> queues;
    private View view;

    public InputBoard(Terms terms) {
        queues = Stream.generate(() -> new InputQueue(terms.width()))
                .limit(terms.slots())
                .toList();
        view = View.whole(terms.slots());
    }

    public InputQueue queue(int slot) {
        return queues.get(slot);
    }

    public View view() {
        return view;
    }

    /** Returns the view in which these slots are dropped too, after the last input that each has sent here. */
    public View without(int slots) {
        View next = view;
        for (int slot : InputRow.slotsOf(slots)) {
            next = next.cut(slot, queue(slot).next());
        }
        return next;
    }

    /** Takes on another view beside this one. Returns whether that changed it, and so maybe past turns. */
    public boolean merge(View other) {
        if (other.equals(view)) return false;
        View before = view;
        view = without(other.dropped()).withDeparted(other.departed());
        for (int slot : InputRow.slotsOf(other.dropped())) {
            view = view.cut(slot, other.cuts().get(slot));
        }
        return !view.equals(before);
    }

    public void forgetBefore(int tick) {
        for (InputQueue queue : queues) queue.forgetBefore(tick);
    }

    @Override
    public Turn turn(int tick, Turn previous) {
        int present = previous.roster().expected(tick) & ~view.droppedBy(tick);
        int votes = present == 0 ? 0 : -1;
        boolean real = true;
        List<List<Integer>> values = new ArrayList<>(queues.size());
        for (int slot = 0; slot < queues.size(); slot++) {
            if (!InputRow.has(present, slot)) {
                values.add(List.of());
                continue;
            }
            Input input = queue(slot).at(tick);
            if (input == null) {
                input = queue(slot).latest();
                real = false;
            }
            values.add(input.values());
            votes &= input.votes();
        }
        Roster roster = previous.roster().after(tick, present, real ? votes : 0);
        return new Turn(previous.row().followedBy(values).timingOut(~view.departed()), roster, real);
    }
}
