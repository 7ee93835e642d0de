package dev.millistep.lockstep.internal.recording;

import dev.millistep.replay.Status;
import dev.millistep.replay.internal.verification.Outcome;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a server asks of a replay, beyond its simulation being right.
 *
 * @param digest the one expected, in hex, or null for any
 */
public record Demands(@Nullable String digest, boolean allowCalls, boolean allowUnfinished) {
    /** A whole match, from its setup to its result. */
    public static final Demands STRICT = new Demands(null, false, false);

    public Demands {
        if (digest != null) {
            digest = digest.replaceAll("^\\p{javaWhitespace}+|\\p{javaWhitespace}+$", "")
                    .toLowerCase(Locale.ROOT);
            if (!digest.matches("[0-9a-f]{64}")) {
                throw new IllegalArgumentException("the expected digest must be 64 hexadecimal digits");
            }
        }
    }

    /** Returns the outcome, or a refusal of it. */
    public Outcome judge(Outcome outcome) {
        if (!outcome.verified()) return outcome;
        RecordedMatch match = outcome.game() instanceof RecordedMatch recorded ? recorded : null;
        if (match == null && (!allowCalls || digest != null)) {
            return refuse(outcome, Status.MISMATCH, "it holds calls and no inputs, so the rules never judged it");
        }

        if (match == null) return outcome;
        if (digest != null && !digest.equals(match.digest())) {
            return refuse(outcome, Status.MISMATCH, "its digest is " + match.digest() + ", and not " + digest);
        }
        if (match.result() == null && !allowUnfinished) {
            return refuse(outcome, Status.UNFINISHED, "its match stops at tick " + outcome.tick() + " with no result");
        }
        return outcome;
    }

    private static Outcome refuse(Outcome outcome, Status status, String reason) {
        return outcome.refused(status, "refused: " + reason);
    }
}
