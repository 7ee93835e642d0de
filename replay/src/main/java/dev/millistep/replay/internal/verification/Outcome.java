package dev.millistep.replay.internal.verification;

import dev.millistep.Difference;
import dev.millistep.World;
import dev.millistep.replay.Status;
import dev.millistep.replay.Verdict;
import dev.millistep.replay.internal.format.Header;
import dev.millistep.replay.internal.format.Limit;
import dev.millistep.replay.internal.reading.Game;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A verdict, with what the commands and the verifier of matches also need.
 *
 * @param header null if it could not be read
 * @param game the match of a replay of inputs, which has read all of them if the replay is verified
 * @param limit the one that was passed, if any
 */
public record Outcome(
        Status status,
        String message,
        long tick,
        Optional<World> world,
        int unprovenSnapshots,
        List<Difference> differences,
        long work,
        @Nullable Header header,
        @Nullable Game game,
        @Nullable Limit limit)
        implements Verdict {

    @Override
    public Map<String, String> metadata() {
        return header == null ? Map.of() : header.metadata();
    }

    /** The same findings, turned down for a reason of the caller's. */
    public Outcome refused(Status why, String words) {
        return new Outcome(
                why, words, tick, Optional.empty(), unprovenSnapshots, differences, work, header, game, limit);
    }

    @Override
    public String toString() {
        return message;
    }
}
