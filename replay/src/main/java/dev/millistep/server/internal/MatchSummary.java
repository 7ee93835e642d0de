package dev.millistep.server.internal;

import dev.millistep.lockstep.Ending.Reason;
import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.internal.codec.Digest;
import dev.millistep.lockstep.internal.rules.Conclusion;
import dev.millistep.lockstep.internal.rules.Played;
import dev.millistep.server.MatchReport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The values behind a {@link MatchReport}. */
record MatchSummary(
        Match match,
        Reason reason,
        String message,
        long ticks,
        Optional<String> result,
        Optional<String> digest,
        List<Departure> departures,
        Optional<Path> replay,
        Optional<IOException> storeFailure)
        implements MatchReport {

    record Gone(int slot, long tick, Reason reason) implements Departure {}

    /** Returns the report of a match that nothing was stored of. */
    static MatchSummary of(Match match, Conclusion ending, long ticks, @Nullable Digest digest, List<Departure> gone) {
        return new MatchSummary(
                match,
                ending.reason(),
                ending.message(),
                ticks,
                Optional.ofNullable(ending.last()).map(Played::result),
                Optional.ofNullable(digest).map(Digest::hex),
                gone.stream().filter(departure -> departure.tick() < ticks).toList(),
                Optional.empty(),
                Optional.empty());
    }

    MatchSummary stored(@Nullable Path file, @Nullable IOException failure) {
        return new MatchSummary(
                match,
                reason,
                message,
                ticks,
                result,
                digest,
                departures,
                Optional.ofNullable(file),
                Optional.ofNullable(failure));
    }
}
