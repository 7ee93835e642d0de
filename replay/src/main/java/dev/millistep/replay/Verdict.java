package dev.millistep.replay;

import dev.millistep.Difference;
import dev.millistep.World;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What verifying a replay found. It is the same however many threads did the work. Only Millistep implements this
 * interface, which may gain methods.
 */
public interface Verdict {
    /** Returns whether the status is {@link Status#VERIFIED}. */
    default boolean verified() {
        return status() == Status.VERIFIED;
    }

    /** Returns how the verification ended. */
    Status status();

    /** Returns a sentence for people, which may quote text from the file. */
    String message();

    /**
     * Returns, for a {@link Status#MISMATCH} or {@link Status#RULES_THREW}, the first tick that is not as claimed: a
     * wrong call made at tick 20 shows at tick 21. For a snapshot that nothing proves, it is that of the snapshot.
     * Otherwise returns the last tick that was verified, or -1 if none was.
     */
    long tick();

    /**
     * Returns the final world, which is the caller's to use, if the status is {@link Status#VERIFIED} or, as far as the
     * file goes, {@link Status#UNFINISHED}. There is none that relies on a snapshot which the caller does not trust.
     */
    Optional<World> world();

    /**
     * Returns how many snapshots the simulation did not reach by itself: one if the recording began in a world that was
     * not empty, and one for each restore from beyond the rollback window. Each needs the caller's {@link Trust}.
     */
    int unprovenSnapshots();

    /**
     * Returns how the simulation (left) differs from a keyframe (right). It is empty for a wrong hash, which names
     * nothing, and for a world that takes over a quarter of {@link Limits#maxMemory()}.
     */
    List<Difference> differences();

    /** Returns the work that was done, in the units of {@link Limits#maxWork()}. */
    long work();

    /** Returns what the recorder was given as metadata, in key order. Nothing checks that it is true. */
    Map<String, String> metadata();
}
