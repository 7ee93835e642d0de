package dev.millistep.lockstep.internal.rules;

import dev.millistep.lockstep.InputRange;
import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.Rules;
import dev.millistep.lockstep.internal.codec.Checks;
import dev.millistep.lockstep.internal.codec.Digest;
import dev.millistep.lockstep.internal.codec.WireReader;
import dev.millistep.lockstep.internal.codec.WireWriter;
import java.util.List;

/** All that decides a match, apart from the players' inputs. */
public record Terms(String name, String version, int physicsRevision, Match match, List<InputRange> ranges) {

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
        ranges = List.copyOf(ranges);
    }

    public static Terms of(Rules rules, int physicsRevision, Match match) {
        return new Terms(rules.name(), rules.version(), physicsRevision, match, rules.inputs());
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

    /** Returns one player's input, or throws {@link IllegalArgumentException} if the rules do not allow it. */
    public List<Integer> check(List<Integer> input) {
        if (input.size() != width()) {
            List<String> names = ranges.stream().map(InputRange::name).toList();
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
