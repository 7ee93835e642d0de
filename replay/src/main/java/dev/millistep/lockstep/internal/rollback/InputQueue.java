package dev.millistep.lockstep.internal.rollback;

import dev.millistep.lockstep.internal.codec.WireReader;
import dev.millistep.lockstep.internal.codec.WireWriter;
import dev.millistep.lockstep.internal.rules.Payload;
import dev.millistep.lockstep.internal.rules.Terms;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One player's inputs for an unbroken run of ticks. */
public final class InputQueue {
    /** An honest peer is never further past our confirmed tick than twice the timeline's lead, plus its delay. */
    private static final int CAPACITY = 4 * Timeline.MAX_LEAD;

    /** A player's input for one tick, with the free slots that it would let in, one bit each. */
    public record Input(List<Integer> values, int votes, Payload payload) {
        public static Input read(WireReader in, Terms terms) {
            return new Input(
                    terms.readInput(in),
                    in.getSlots(terms.slots()),
                    in.remaining() > 0 ? Payload.read(in) : Payload.NONE);
        }

        public void write(WireWriter out) {
            for (int value : values) out.putInt(value);
            out.putInt(votes);
            if (!payload.isEmpty()) payload.write(out);
        }
    }

    private final List<Input> inputs = new ArrayList<>();
    private @Nullable Input latest;
    private Payload joining = Payload.NONE;
    private int first;

    /** Returns the first tick that has no input yet. */
    public int next() {
        return first + inputs.size();
    }

    /** Skips the ticks before a late start. */
    public void startAt(int tick) {
        assert inputs.isEmpty();
        first = tick;
    }

    /** Takes the player's word of what it joins with, which comes ahead of its first input. */
    public void announce(Input idle) {
        joining = new Payload(idle.payload().joinData(), List.of());
        if (latest == null) latest = idle;
    }

    /** Returns the prediction of what the player joins with. Its first input has the last word. */
    Payload joining() {
        return joining;
    }

    public boolean announced() {
        return latest != null;
    }

    /** Takes an input if it is the next one and there is room. The sender repeats the others. */
    public void offer(int tick, Input input) {
        if (tick != next() || inputs.size() == CAPACITY) return;
        inputs.add(input);
        latest = input;
    }

    @Nullable
    Input at(int tick) {
        return tick >= first && tick < next() ? inputs.get(tick - first) : null;
    }

    /** Returns the prediction for the ticks to come: that the player keeps doing the same. It is null until it is announced. */
    @Nullable
    Input latest() {
        return latest;
    }

    /** Returns the first tick from this one on that is still kept, or else {@link #next}. */
    public int keptFrom(int tick) {
        return Math.min(Math.max(tick, first), next());
    }

    public List<Input> from(int tick) {
        return inputs.subList(keptFrom(tick) - first, inputs.size());
    }

    void forgetBefore(int tick) {
        int kept = keptFrom(tick);
        inputs.subList(0, kept - first).clear();
        first = kept;
    }
}
