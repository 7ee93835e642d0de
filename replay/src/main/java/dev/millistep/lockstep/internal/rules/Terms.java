package dev.millistep.lockstep.internal.rules;

import dev.millistep.internal.portable.Lists;
import dev.millistep.lockstep.InputRange;
import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.Rules;
import dev.millistep.lockstep.internal.codec.Checks;
import dev.millistep.lockstep.internal.codec.Digest;
import dev.millistep.lockstep.internal.codec.WireReader;
import dev.millistep.lockstep.internal.codec.WireWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * All that decides a match, apart from the players' inputs.
 *
 * @param tickRate in ticks a second. The server's clock, and all that is timed in seconds, take it from here.
 */
public record Terms(
        String name, String version, int physicsRevision, int tickRate, Match match, List<InputRange> ranges) {
    private static final int MIN_TICK_RATE = 20;
    private static final int MAX_TICK_RATE = 120;

    /** An input of the right length with a value that the rules do not allow. */
    public static final class OutOfRange extends IllegalArgumentException {
        private static final long serialVersionUID = 1;

        OutOfRange(InputRange range, int value) {
            super("input " + range.name() + " is " + value + ", and must be " + range.min() + " to " + range.max());
        }
    }

    public Terms {
        Checks.name("the rules' name", name);
        Checks.name("the rules' version", version);
        Checks.range("the number of the rules' inputs", ranges.size(), 1, InputRow.MAX_WIDTH);
        Checks.range("the tick rate", tickRate, MIN_TICK_RATE, MAX_TICK_RATE);
        ranges = List.copyOf(ranges);
    }

    public static Terms of(Rules rules, int physicsRevision, int tickRate, Match match) {
        return new Terms(rules.name(), rules.version(), physicsRevision, tickRate, match, rules.inputs());
    }

    public static Terms read(WireReader in) {
        String name = in.getText();
        String version = in.getText();
        int physicsRevision = in.getInt();
        int tickRate = in.getInt();
        Match match = readMatch(in);
        List<InputRange> ranges = new ArrayList<>();
        for (int left = in.getInt(1, InputRow.MAX_WIDTH); left > 0; left--) {
            ranges.add(new InputRange(in.getText(), in.getInt(), in.getInt()));
        }
        return new Terms(name, version, physicsRevision, tickRate, match, ranges);
    }

    public void write(WireWriter out) {
        out.putText(name).putText(version).putInt(physicsRevision).putInt(tickRate);
        write(out, match);
        out.putInt(ranges.size());
        for (InputRange range : ranges) {
            out.putText(range.name()).putInt(range.min()).putInt(range.max());
        }
    }

    public static void write(WireWriter out, Match match) {
        out.putText(match.id());
        out.putLong(match.seed());
        out.putInt(match.players());
        out.putInt(match.slots());
        out.putBytes(match.settings());
    }

    public static Match readMatch(WireReader in) {
        return Match.of(in.getText(), in.getLong(), in.getInt())
                .withSlots(in.getInt())
                .withSettings(in.getBytes());
    }

    /** Returns the digest of a match before its first tick. */
    public static Digest firstDigest(String name, String version, int physicsRevision, Match match) {
        return Digest.of(WireWriter.toBytes(out -> {
            out.putText(name);
            out.putText(version);
            out.putInt(physicsRevision);
            write(out, match);
        }));
    }

    public Digest firstDigest() {
        return firstDigest(name, version, physicsRevision, match);
    }

    public int slots() {
        return match.slots();
    }

    /** Returns how many integers one player's input has. */
    public int width() {
        return ranges.size();
    }

    /** Returns the input of a player who presses nothing. */
    public List<Integer> idle() {
        return Collections.nCopies(width(), 0);
    }

    /** Returns how long some ticks last. */
    public long millisOf(long ticks) {
        return ticks * 1000 / tickRate;
    }

    /** Returns the whole ticks in some milliseconds. */
    public int ticksIn(int millis) {
        return (int) ((long) millis * tickRate / 1000);
    }

    public List<Integer> readInput(WireReader in) {
        return check(InputRow.readValues(in, width()));
    }

    /** Returns one player's input, or throws {@link IllegalArgumentException} if the rules do not allow it. */
    public List<Integer> check(List<Integer> input) {
        if (input.size() != width()) {
            List<String> names = ranges.stream().map(InputRange::name).collect(Lists.unmodifiable());
            throw new IllegalArgumentException("an input has " + input.size() + " values, and the rules take " + names);
        }
        for (int i = 0; i < input.size(); i++) {
            InputRange range = ranges.get(i);
            int value = input.get(i);
            if (value < range.min() || value > range.max()) throw new OutOfRange(range, value);
        }
        return input;
    }

    public InputRow check(InputRow row) {
        for (List<Integer> input : row.values()) {
            if (!input.isEmpty()) check(input);
        }
        return row;
    }

    public InputRow readRow(WireReader in) {
        return check(InputRow.read(in, slots(), width()));
    }
}
