package dev.millistep.lockstep;

import dev.millistep.lockstep.internal.recording.Demands;
import dev.millistep.lockstep.internal.recording.RuleBook;
import dev.millistep.lockstep.internal.recording.WholeMatch;
import dev.millistep.lockstep.internal.rules.ScopedRules;
import dev.millistep.replay.Limits;
import dev.millistep.replay.Trust;
import dev.millistep.replay.internal.verification.Outcome;
import dev.millistep.replay.internal.verification.Verification;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/**
 * Plays recorded matches through the rules that it was given, and never through anything from a file. It is immutable,
 * and may be shared between threads. The bytes need not be trusted: see {@link dev.millistep.replay.Replays}.
 *
 * <pre>{@code
 * MatchVerdict verdict = MatchVerifier.of(Tag::new).expectingDigest(reported).verify(upload);
 * }</pre>
 *
 * <p>A verified replay proves that its inputs give its result. It does not prove that the players made those inputs:
 * for that, expect the {@link Session#digest()} that the other peers report. Unless told otherwise, it accepts only a
 * whole match from its setup to its result.
 */
public final class MatchVerifier {
    private final RuleBook rules;
    private final Demands demands;
    private final Limits limits;
    private final Trust trust;

    private MatchVerifier(RuleBook rules, Demands demands, Limits limits, Trust trust) {
        this.rules = rules;
        this.demands = demands;
        this.limits = limits;
        this.trust = trust;
    }

    /** Returns a verifier for one game. The supplier makes a new instance at each call, on any thread. */
    public static MatchVerifier of(Supplier<? extends Rules> rules) {
        return of(List.of(rules));
    }

    /**
     * Returns a verifier for several games or versions.
     *
     * @throws IllegalArgumentException if two have the same name and version
     */
    public static MatchVerifier of(List<? extends Supplier<? extends Rules>> rules) {
        List<Supplier<Rules>> scoped = new ArrayList<>();
        for (Supplier<? extends Rules> one : rules) {
            scoped.add(ScopedRules.of(one, one.get().getClass().getClassLoader()));
        }
        return new MatchVerifier(new RuleBook(scoped), Demands.STRICT, Limits.defaults(), Trust.none());
    }

    /** Returns a verifier with other limits than {@link Limits#defaults()}. */
    public MatchVerifier withLimits(Limits other) {
        return new MatchVerifier(rules, demands, other, trust);
    }

    /**
     * Returns a verifier for which any other digest is a mismatch.
     *
     * @throws IllegalArgumentException if it is not 64 hexadecimal digits
     */
    public MatchVerifier expectingDigest(String digest) {
        return demanding(new Demands(Objects.requireNonNull(digest, "digest"), false, demands.allowUnfinished()));
    }

    /** Returns a verifier that accepts a whole file whose match has no result, such as that of a player who left. */
    public MatchVerifier allowingUnfinished() {
        return demanding(new Demands(demands.digest(), false, true));
    }

    /**
     * Returns a verifier that accepts a late joiner's replay. Its opening snapshot and the digest up to there are taken
     * on trust, so a forger can give it any result. {@link #verifyAgainst} proves them.
     */
    public MatchVerifier allowingSnapshot() {
        return new MatchVerifier(rules, demands, limits, Trust.any());
    }

    /**
     * Verifies a file on the calling thread.
     *
     * @throws java.util.concurrent.CancellationException if the thread is interrupted, which it then stays
     */
    public MatchVerdict verify(Path file) {
        return judge(Verification.verify(file, limits, rules, trust));
    }

    /**
     * Verifies the replay of a player who joined late or came back, against the replay of the whole match, such as a
     * server's. Its opening snapshot must be the match's world at that tick, and its inputs must be the match's. It verifies
     * both files, on the calling thread.
     *
     * @throws java.util.concurrent.CancellationException if the thread is interrupted, which it then stays
     */
    public MatchVerdict verifyAgainst(Path part, Path wholeMatch) {
        WholeMatch whole = new WholeMatch(wholeMatch, limits, rules);
        Outcome fault = whole.fault();
        return judge(
                fault != null ? fault : whole.judge(Verification.verify(part, limits, rules, whole.trustFor(part))));
    }

    /**
     * Verifies a stream on the calling thread, and leaves it open.
     *
     * @throws java.util.concurrent.CancellationException if the thread is interrupted, which it then stays
     */
    public MatchVerdict verify(InputStream in) {
        return judge(Verification.verify(in, limits, rules, trust));
    }

    /**
     * Verifies a stream on the executor, its stretches between keyframes at once. Cancelling the result stops it, and
     * frees the executor even if the stream has stalled.
     *
     * @throws java.util.concurrent.RejectedExecutionException if the executor refuses the first task
     */
    public CompletableFuture<MatchVerdict> verifyAsync(InputStream in, Executor executor) {
        return Verification.map(Verification.start(in, limits, rules, trust, executor), this::judge);
    }

    private MatchVerifier demanding(Demands other) {
        return new MatchVerifier(rules, other, limits, trust);
    }

    private MatchVerdict judge(Outcome outcome) {
        return new MatchVerdict(demands.judge(outcome));
    }
}
