package dev.millistep.lockstep;

import dev.millistep.lockstep.internal.recording.RecordedMatch;
import dev.millistep.replay.Verdict;
import dev.millistep.replay.internal.verification.Outcome;
import java.util.List;
import java.util.Optional;

/** What a {@link MatchVerifier} found. It tells of the match and its players only if the replay is verified. */
public final class MatchVerdict {
    private final Outcome outcome;

    MatchVerdict(Outcome outcome) {
        this.outcome = outcome;
    }

    /** Returns whether the replay is true, and meets all that the verifier asks. */
    public boolean verified() {
        return outcome.verified();
    }

    /** Returns the status, its cause and the final world, which holds the game's state. */
    public Verdict replay() {
        return outcome;
    }

    /** Returns the match. Check that it is the one that was arranged, unless a digest was expected. */
    public Optional<Match> match() {
        return proven().map(RecordedMatch::match);
    }

    /** Returns the rules' result, if the match has one. */
    public Optional<String> result() {
        return proven().map(RecordedMatch::result);
    }

    /** Returns the SHA-256 of the match and its inputs, in hex. */
    public Optional<String> digest() {
        return proven().map(RecordedMatch::digest);
    }

    /** Returns the slots whose players left before the end by closing their session, in order. */
    public List<Integer> left() {
        return proven().map(RecordedMatch::left).orElse(List.of());
    }

    /** Returns the slots whose players {@linkplain Inputs#timedOut timed out}, in order. */
    public List<Integer> timedOut() {
        return proven().map(RecordedMatch::timedOut).orElse(List.of());
    }

    @Override
    public String toString() {
        return outcome.message();
    }

    private Optional<RecordedMatch> proven() {
        return verified() && outcome.game() instanceof RecordedMatch match ? Optional.of(match) : Optional.empty();
    }
}
