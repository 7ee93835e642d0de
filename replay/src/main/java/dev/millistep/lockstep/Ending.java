package dev.millistep.lockstep;

import dev.millistep.Difference;
import dev.millistep.lockstep.internal.Played;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a match ended on this machine. */
public final class Ending {
    /** Why a match ended. Later versions may add reasons. */
    public enum Reason {
        /** The rules gave a result. */
        FINISHED,
        /** The game closed the match. */
        CLOSED,
        /** The rules threw an exception on real inputs. The recording reproduces it. */
        RULES_THREW,
        /** The same inputs gave different worlds. */
        DESYNC,
        /** A player sent different inputs to different peers. */
        INPUTS_DIFFER,
        /** A peer has other rules, another physics revision or another idea of the match. */
        REFUSED,
        /** The other players stopped hearing this one, and went on without it. */
        DROPPED,
        /** No more than half of the players are still in reach, so this side cannot know who left. It has no result. */
        NO_MAJORITY,
        /** The others never answered, stopped answering a spectator, or answered without playing. */
        TIMED_OUT,
        /** A spectator or late joiner needs ticks that the players no longer keep. */
        FELL_BEHIND
    }

    private final Reason reason;
    private final long tick;
    private final String message;
    private final @Nullable Played last;
    private final List<Difference> differences;
    private final @Nullable Path evidence;

    private Ending(
            Reason reason,
            long tick,
            String message,
            @Nullable Played last,
            List<Difference> differences,
            @Nullable Path evidence) {
        this.reason = reason;
        this.tick = tick;
        this.message = message;
        this.last = last;
        this.differences = List.copyOf(differences);
        this.evidence = evidence;
    }

    static Ending of(Reason reason, long tick, String message) {
        return new Ending(reason, tick, message, null, List.of(), null);
    }

    static Ending closed(long tick) {
        return of(Reason.CLOSED, tick, "the game closed the match");
    }

    /** Returns the ending that the rules made in a tick, or null if the match goes on. */
    static @Nullable Ending byRules(long tick, Played played) {
        if (!played.ends()) return null;
        return played.thrown() == null
                ? new Ending(Reason.FINISHED, tick, "the result is " + played.result(), played, List.of(), null)
                : new Ending(Reason.RULES_THREW, tick, "the rules threw " + played.thrown(), played, List.of(), null);
    }

    Ending withEvidence(List<Difference> found, @Nullable Path folder) {
        return new Ending(reason, tick, message, last, found, folder);
    }

    /** Returns why the match ended. */
    public Reason reason() {
        return reason;
    }

    /** Returns the tick in which the rules ended the match or the peers parted, or else the first unconfirmed one. */
    public long tick() {
        return tick;
    }

    /** Returns the cause in words. */
    public String message() {
        return message;
    }

    /** Returns the rules' result, if the match is {@link Reason#FINISHED}. */
    public Optional<String> result() {
        return Optional.ofNullable(last == null ? null : last.result());
    }

    /** Returns what the rules threw, for {@link Reason#RULES_THREW}. */
    public Optional<Throwable> cause() {
        return Optional.ofNullable(last == null ? null : last.thrown());
    }

    /** Returns the entities and fields that differ in a {@link Reason#DESYNC}, with this side's values on the left. */
    public List<Difference> differences() {
        return differences;
    }

    /** Returns the folder with each side's snapshot and a report, if the peers parted and it could be written. */
    public Optional<Path> evidence() {
        return Optional.ofNullable(evidence);
    }

    @Override
    public String toString() {
        return reason + " at tick " + tick + ": " + message + (evidence == null ? "" : "; see " + evidence);
    }
}
