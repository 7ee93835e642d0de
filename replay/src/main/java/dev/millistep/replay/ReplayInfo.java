package dev.millistep.replay;

import java.util.Map;
import java.util.Optional;

/**
 * What a replay says of itself, read without simulating it. Nothing checks that it is true, and its text is the file's
 * own. Only Millistep implements this interface, which may gain methods.
 */
public interface ReplayInfo {
    /** Returns the tick at which it starts: 0, unless the recording began in mid-game. */
    long firstTick();

    /** Returns the last tick that can be played.  */
    long lastTick();

    /** Returns how many ticks make a second. */
    int tickRate();

    /** Returns the physics revision that it was recorded under. */
    int physicsRevision();

    /** Returns the name of its rules if it is a match replay, and nothing if it is a replay of calls. */
    Optional<String> rulesName();

    /** Returns the version of its rules if it is a match replay. */
    Optional<String> rulesVersion();

    /** Returns what the recorder was given as metadata, in key order. */
    Map<String, String> metadata();

    /**
     * Returns why the file stops at {@link #lastTick()} if it is damaged there, was cut short or is still being
     * written. A whole file has no fault.
     */
    Optional<PlaybackException> fault();
}
