package dev.millistep.server;

import dev.millistep.lockstep.Ending;
import dev.millistep.lockstep.Match;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** How a match on a {@link MatchServer} ended. Only Millistep implements this interface, which may gain methods. */
public interface MatchReport {
    /** One player's going, before the end. Only Millistep implements this interface, which may gain methods. */
    interface Departure {
        /** Returns the player's slot. */
        int slot();

        /** Returns the tick in which the rules saw it leave. */
        long tick();

        /** Returns {@code CLOSED} if its game quit, and otherwise why the server dropped it. */
        Ending.Reason reason();
    }

    /** Returns the match. */
    Match match();

    /**
     * Returns {@code FINISHED} or {@code RULES_THREW} if the server's rules ended the match, {@code CLOSED} if all players
     * went, {@code DESYNC} if those of a relayed match parted with no majority, or {@code ABORTED}.
     */
    Ending.Reason reason();

    /** Returns the cause in words. */
    String message();

    /** Returns how many ticks were played. */
    long ticks();

    /** Returns the result that counts. Only a server with rules has one. */
    Optional<String> result();

    /** Returns the SHA-256 of the match and its inputs in hex, if the server has rules. */
    Optional<String> digest();

    /** Returns who went before the end, in order. */
    List<Departure> departures();

    /** Returns the stored replay. Its result is beside it, in a file whose name ends with {@code .json}. */
    Optional<Path> replay();

    /** Returns why the replay or the result could not be stored, such as a full disk. */
    Optional<IOException> storeFailure();
}
