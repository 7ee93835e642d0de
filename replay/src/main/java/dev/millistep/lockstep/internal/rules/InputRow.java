package dev.millistep.lockstep.internal.rules;

import dev.millistep.lockstep.Inputs.Status;
import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.internal.codec.Checks;
import dev.millistep.lockstep.internal.codec.WireReader;
import dev.millistep.lockstep.internal.codec.WireWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * All the players' inputs for one tick.
 *
 * @param before the slots that had a player in the tick before, one bit each
 * @param values each slot's input, which is empty if the slot has no player
 * @param timedOut the slots that are gone in this tick with no goodbye
 */
public record InputRow(int before, List<List<Integer>> values, int timedOut) {
    /** The most integers in one player's input. */
    public static final int MAX_WIDTH = 8;

    /** The most bytes that {@link #write} takes. */
    public static final int MAX_BYTES = 5 + Match.MAX_SLOTS * MAX_WIDTH * 5;

    /** Returns the row before tick 0, when nobody is there. */
    public static InputRow empty(int slots) {
        return new InputRow(0, Collections.nCopies(slots, List.of()), 0);
    }

    public static InputRow read(WireReader in, int slots, int width) {
        int past = in.getInt(0, Integer.MAX_VALUE);
        int before = Checks.range("a set of slots", past % (1 << Match.MAX_SLOTS), 0, (1 << slots) - 1);
        int timedOut = past >> Match.MAX_SLOTS;
        int present = in.getSlots(slots);
        List<List<Integer>> values = new ArrayList<>(slots);
        for (int slot = 0; slot < slots; slot++) values.add(readValues(in, has(present, slot) ? width : 0));
        if ((timedOut & ~(before & ~present)) != 0) {
            throw new IllegalArgumentException("a player times out without going");
        }
        return new InputRow(before, values, timedOut);
    }

    public static List<Integer> readValues(WireReader in, int count) {
        Integer[] values = new Integer[count];
        for (int i = 0; i < count; i++) values[i] = in.getInt();
        return List.of(values);
    }

    public static List<Integer> boxed(int... values) {
        return Arrays.stream(values).boxed().toList();
    }

    /** Returns whether a set of slots, one bit each, has this one. */
    public static boolean has(int slots, int slot) {
        return (slots >> slot & 1) != 0;
    }

    /** Lists a set of slots that has one bit each. */
    public static List<Integer> slotsOf(int slots) {
        return IntStream.range(0, Match.MAX_SLOTS)
                .filter(slot -> has(slots, slot))
                .boxed()
                .toList();
    }

    public void write(WireWriter out) {
        out.putInt(before | timedOut << Match.MAX_SLOTS);
        out.putInt(present());
        for (List<Integer> input : values) {
            for (int value : input) out.putInt(value);
        }
    }

    public byte[] toBytes() {
        return WireWriter.toBytes(this::write);
    }

    public InputRow followedBy(List<List<Integer>> next) {
        return new InputRow(present(), next, 0);
    }

    /** Returns this row, in which those of some slots that are gone have timed out. */
    public InputRow timingOut(int slots) {
        return new InputRow(before, values, gone() & slots);
    }

    /** Returns the slots that had a player in the tick before and have none now. */
    public int gone() {
        return before & ~present();
    }

    /** Returns the next row from a game's arrays, in which null or a missing slot stands for no player. */
    public InputRow followedBy(Terms terms, int[][] inputs) {
        Checks.range("the number of inputs", inputs.length, 0, values.size());
        List<List<Integer>> next = new ArrayList<>(Collections.nCopies(values.size(), List.of()));
        for (int slot = 0; slot < inputs.length; slot++) {
            if (inputs[slot] != null) next.set(slot, terms.check(boxed(inputs[slot])));
        }
        return followedBy(next);
    }

    /** Returns the slots that have a player, one bit each. */
    public int present() {
        int present = 0;
        for (int slot = 0; slot < values.size(); slot++) {
            if (!values.get(slot).isEmpty()) present |= 1 << slot;
        }
        return present;
    }

    public Status status(int slot) {
        if (values.get(slot).isEmpty()) return has(before, slot) ? Status.LEFT : Status.ABSENT;
        return has(before, slot) ? Status.PLAYING : Status.JOINED;
    }

    public String describe(int slot) {
        if (has(timedOut, slot)) return "timed out";
        String status = status(slot).name().toLowerCase(Locale.ROOT);
        return values.get(slot).isEmpty() ? status : status + " " + values.get(slot);
    }

    @Override
    public String toString() {
        StringJoiner words = new StringJoiner(", ");
        for (int slot = 0; slot < values.size(); slot++) words.add("slot " + slot + " " + describe(slot));
        return words.toString();
    }
}
