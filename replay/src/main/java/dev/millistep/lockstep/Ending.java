package dev.millistep.lockstep;

import dev.millistep.Difference;
import dev.millistep.lockstep.internal.rules.Conclusion;
import dev.millistep.lockstep.internal.rules.Played;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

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
        /** The match went on without this player, who fell silent or held it up. A new session may come back to the slot. */
        DROPPED,
        /** No more than half of the players are still in reach, so this side cannot know who left. It has no result. */
        NO_MAJORITY,
        /** The others or the server never answered, stopped answering a spectator, or answered without playing. */
        TIMED_OUT,
        /** A spectator or late joiner needs ticks that the others no longer keep. */
        FELL_BEHIND,
        /** Most players, or the server's operator, removed this player. */
        REMOVED,
        /** The server ended the match with no result: it shut down, its rules stalled, or the match passed a limit. */
        ABORTED
    }

    private final Conclusion conclusion;

    Ending(Conclusion conclusion) {
        this.conclusion = conclusion;
    }

    /** Returns why the match ended. */
    public Reason reason() {
        return conclusion.reason();
    }

    /** Returns the tick in which the rules ended the match or the peers parted, or else the first unconfirmed one. */
    public long tick() {
        return conclusion.tick();
    }

    /** Returns the cause in words. */
    public String message() {
        return conclusion.message();
    }

    /** Returns the rules' result, if the match is {@link Reason#FINISHED}. */
    public Optional<String> result() {
        return Optional.ofNullable(conclusion.last()).map(Played::result);
    }

    /** Returns what the rules threw, for {@link Reason#RULES_THREW}. */
    public Optional<Throwable> cause() {
        return Optional.ofNullable(conclusion.last()).map(Played::thrown);
    }

    /** Returns the entities and fields that differ in a {@link Reason#DESYNC}, with this side's values on the left. */
    public List<Difference> differences() {
        return conclusion.differences();
    }

    /** Returns the folder with each side's snapshot and a report, if the peers parted and it could be written. */
    public Optional<Path> evidence() {
        return Optional.ofNullable(conclusion.evidence());
    }

    @Override
    public String toString() {
        String pointer = evidence().map(folder -> "; see " + folder).orElse("");
        return reason() + " at tick " + tick() + ": " + message() + pointer;
    }
}
