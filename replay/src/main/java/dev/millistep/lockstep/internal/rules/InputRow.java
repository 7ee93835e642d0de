package dev.millistep.lockstep.internal.rules;

import dev.millistep.internal.portable.Lists;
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

/**
 * All the players' inputs for one tick.
 *
 * @param before the slots that had a player in the tick before, one bit each
 * @param values each slot's input, which is empty if the slot has no player
 * @param timedOut the slots that are gone in this tick with no goodbye
 * @param payloads each slot's, or an empty list if no slot has one
 */
public record InputRow(int before, List<List<Integer>> values, int timedOut, List<Payload> payloads) {
    /** The most integers in one player's input. */
    public static final int MAX_WIDTH = 8;

    /** Where the slots with a payload are in a row's first number. */
    private static final int CARRYING_SHIFT = 2 * Match.MAX_SLOTS;

    public InputRow(int before, List<List<Integer>> values, int timedOut) {
        this(before, values, timedOut, List.of());
    }

    /** Returns the row before tick 0, when nobody is there. */
    public static InputRow empty(int slots) {
        return new InputRow(0, Collections.nCopies(slots, List.of()), 0);
    }

    public static InputRow read(WireReader in, int slots, int width) {
        int past = in.getInt(0, (1 << (CARRYING_SHIFT + slots)) - 1);
        int before = Checks.range("a set of slots", past % (1 << Match.MAX_SLOTS), 0, (1 << slots) - 1);
        int timedOut = (past >> Match.MAX_SLOTS) % (1 << Match.MAX_SLOTS);
        int carrying = past >> CARRYING_SHIFT;
        int present = in.getSlots(slots);
        List<List<Integer>> values = new ArrayList<>(slots);
        for (int slot = 0; slot < slots; slot++) values.add(readValues(in, has(present, slot) ? width : 0));
        if ((timedOut & ~(before & ~present)) != 0) {
            throw new IllegalArgumentException("a player times out without going");
        }
        InputRow row = new InputRow(before, values, timedOut);
        if (carrying == 0) return row;
        List<Payload> payloads = new ArrayList<>(slots);
        for (int slot = 0; slot < slots; slot++) payloads.add(has(carrying, slot) ? Payload.read(in) : Payload.NONE);
        row = row.carrying(payloads);
        if (!row.payloads.equals(payloads)) {
            throw new IllegalArgumentException("a slot has join data without joining, or commands without playing");
        }
        return row;
    }

    public static List<Integer> readValues(WireReader in, int count) {
        Integer[] values = new Integer[count];
        for (int i = 0; i < count; i++) values[i] = in.getInt();
        return List.of(values);
    }

    public static List<Integer> boxed(int... values) {
        return Arrays.stream(values).boxed().collect(Lists.unmodifiable());
    }

    /** Returns whether a set of slots, one bit each, has this one. */
    public static boolean has(int slots, int slot) {
        return (slots >> slot & 1) != 0;
    }

    /** Lists a set of slots that has one bit each. */
    public static List<Integer> slotsOf(int slots) {
        List<Integer> list = new ArrayList<>();
        for (int slot = 0; slot < Match.MAX_SLOTS; slot++) {
            if (has(slots, slot)) list.add(slot);
        }
        return Collections.unmodifiableList(list);
    }

    public void write(WireWriter out) {
        int carrying = 0;
        for (int slot = 0; slot < payloads.size(); slot++) {
            carrying |= payload(slot).isEmpty() ? 0 : 1 << slot;
        }
        out.putInt(before | timedOut << Match.MAX_SLOTS | carrying << CARRYING_SHIFT);
        out.putInt(present());
        for (List<Integer> input : values) {
            for (int value : input) out.putInt(value);
        }
        for (Payload payload : payloads) {
            if (!payload.isEmpty()) payload.write(out);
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
        return new InputRow(before, values, gone() & slots, payloads);
    }

    /** Returns this row with a payload for each slot. Commands count only for a player, and join data only for a joiner. */
    public InputRow carrying(List<Payload> offered) {
        List<Payload> kept = new ArrayList<>(offered.size());
        boolean any = false;
        for (int slot = 0; slot < offered.size(); slot++) {
            Payload payload = values.get(slot).isEmpty() ? Payload.NONE : offered.get(slot);
            kept.add(has(before, slot) ? Payload.of(payload.commands()) : payload);
            any |= !kept.get(slot).isEmpty();
        }
        return new InputRow(before, values, timedOut, any ? kept : List.of());
    }

    public Payload payload(int slot) {
        return payloads.isEmpty() ? Payload.NONE : payloads.get(slot);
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
        if (values.get(slot).isEmpty()) return status;
        return status + " " + values.get(slot) + (payload(slot).isEmpty() ? "" : " with " + payload(slot));
    }

    @Override
    public String toString() {
        StringJoiner words = new StringJoiner(", ");
        for (int slot = 0; slot < values.size(); slot++) words.add("slot " + slot + " " + describe(slot));
        return words.toString();
    }
}
