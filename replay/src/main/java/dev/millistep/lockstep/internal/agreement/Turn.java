package dev.millistep.lockstep.internal.agreement;

import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.internal.codec.WireReader;
import dev.millistep.lockstep.internal.codec.WireWriter;
import dev.millistep.lockstep.internal.rules.InputRow;
import dev.millistep.lockstep.internal.rules.Terms;
import org.jspecify.annotations.Nullable;

/** One tick's inputs, and who is in the match after it. It is {@code real} if none of it is predicted. */
public record Turn(InputRow row, Roster roster, boolean real) {

    /** Where a timeline gets its turns. */
    public interface Source {
        /** Returns the best that is known of a tick now, or null if it cannot even be predicted. */
        @Nullable
        Turn turn(int tick, Turn previous);
    }

    /** Returns the turn of a row that a server has closed. */
    public static Turn served(InputRow row) {
        return new Turn(row, Roster.of(row.present()), true);
    }

    /** Returns the turn before tick 0. */
    public static Turn opening(Match match) {
        return new Turn(InputRow.empty(match.slots()), Roster.starting(match), true);
    }

    public static Turn read(WireReader in, Terms terms) {
        return new Turn(terms.readRow(in), Roster.read(in, terms.slots()), true);
    }

    public void write(WireWriter out) {
        row.write(out);
        roster.write(out);
    }
}
