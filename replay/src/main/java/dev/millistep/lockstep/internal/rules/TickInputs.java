package dev.millistep.lockstep.internal.rules;

import dev.millistep.lockstep.Inputs;
import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.internal.codec.Checks;
import dev.millistep.replay.Status;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows the rules one row, and collects what they say. */
final class TickInputs implements Inputs {
    private static final int MAX_EVENTS = 256;
    private static final int MAX_VALUES = 8;

    private final Terms terms;
    private final InputRow row;
    private final List<Emitted> events = new ArrayList<>();
    private @Nullable String result;
    private boolean expired;

    TickInputs(Terms terms, InputRow row) {
        this.terms = terms;
        this.row = row;
    }

    void expire() {
        expired = true;
    }

    Played played() {
        return new Played(events, result, null);
    }

    @Override
    public Match match() {
        return terms.match();
    }

    @Override
    public Status status(int slot) {
        return row.status(checkSlot(slot));
    }

    @Override
    public boolean timedOut(int slot) {
        return InputRow.has(row.timedOut(), checkSlot(slot));
    }

    @Override
    public int get(int slot, int index) {
        List<Integer> input = row.values().get(checkSlot(slot));
        Checks.range("an input's index", index, 0, terms.width() - 1);
        return input.isEmpty() ? 0 : input.get(index);
    }

    @Override
    public byte[] joinData(int slot) {
        return row.payload(checkSlot(slot)).joinData().clone();
    }

    @Override
    public List<byte[]> commands(int slot) {
        List<byte[]> copies = new ArrayList<>();
        for (byte[] command : row.payload(checkSlot(slot)).commands()) copies.add(command.clone());
        return copies;
    }

    @Override
    public void emit(String kind, int... values) {
        requireCurrent();
        Checks.text("an event's kind", kind, Checks.MAX_NAME);
        Checks.range("the number of an event's values", values.length, 0, MAX_VALUES);
        Checks.range("the number of events in this tick", events.size() + 1, 0, MAX_EVENTS);
        events.add(new Emitted(kind, InputRow.boxed(values)));
    }

    @Override
    public void end(String outcome) {
        requireCurrent();
        Checks.text("the result", outcome, Played.Fate.MAX_RESULT);
        if (result == null) result = outcome;
    }

    private int checkSlot(int slot) {
        requireCurrent();
        return Checks.range("slot", slot, 0, terms.slots() - 1);
    }

    private void requireCurrent() {
        if (expired) throw new IllegalStateException("these inputs are of an earlier tick; keep values in the world");
    }
}
