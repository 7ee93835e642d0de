package dev.millistep.lockstep.internal.rules;

import dev.millistep.Difference;
import dev.millistep.lockstep.Ending.Reason;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a match ended on this machine. Games see it as an {@link dev.millistep.lockstep.Ending}, which they cannot make.
 *
 * @param last the tick in which the rules ended the match, if they did
 * @param evidence the folder that was written, if the peers parted
 */
public record Conclusion(
        Reason reason,
        long tick,
        String message,
        @Nullable Played last,
        List<Difference> differences,
        @Nullable Path evidence) {
    public Conclusion {
        differences = List.copyOf(differences);
    }

    public static Conclusion of(Reason reason, long tick, String message) {
        return new Conclusion(reason, tick, message, null, List.of(), null);
    }

    public static Conclusion closed(long tick) {
        return of(Reason.CLOSED, tick, "the game closed the match");
    }

    /** Returns the ending that the rules made in a tick, or null if the match goes on. */
    public static @Nullable Conclusion byRules(long tick, Played played) {
        if (!played.ends()) return null;
        return played.thrown() == null
                ? new Conclusion(Reason.FINISHED, tick, "the result is " + played.result(), played, List.of(), null)
                : new Conclusion(
                        Reason.RULES_THREW, tick, "the rules threw " + played.thrown(), played, List.of(), null);
    }

    public Conclusion withEvidence(List<Difference> found, @Nullable Path folder) {
        return new Conclusion(reason, tick, message, last, found, folder);
    }
}
