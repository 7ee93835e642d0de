package dev.millistep.fuzz;

import dev.millistep.lockstep.Brawl;
import dev.millistep.lockstep.LocalMatch;
import dev.millistep.lockstep.MatchReplay;
import dev.millistep.lockstep.MatchVerdict;
import dev.millistep.lockstep.MatchVerifier;
import dev.millistep.lockstep.Recordings;
import dev.millistep.replay.PlaybackException;
import dev.millistep.replay.Status;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.List;

/**
 * Any match replay gets a verdict, and playing it ends in a {@link PlaybackException} at worst. An input is a loose list of chunks,
 * as for {@link ReplayFuzzer}.
 */
public final class MatchFuzzer {
    private static final MatchVerifier VERIFIER = MatchVerifier.of(Brawl::new)
            .withLimits(ReplayFuzzer.LIMITS)
            .allowingUnfinished()
            .allowingSnapshot();

    private MatchFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        byte[] bytes = ReplayFuzzer.sealed(input);
        MatchVerdict verdict = VERIFIER.verify(new ByteArrayInputStream(bytes));
        ReplayFuzzer.requireNoCrash(verdict.replay().message());
        try (MatchReplay replay = MatchReplay.open(bytes, Brawl::new, ReplayFuzzer.LIMITS)) {
            MatchReplay.matchOf(replay.info());
            replay.step();
            replay.seek(Long.MAX_VALUE);
            if (verdict.verified() && !verdict.digest().orElseThrow().equals(replay.digest())) {
                throw new AssertionError("two digests");
            }
            replay.seek(replay.tick() - 1);
        } catch (PlaybackException refused) {
            ReplayFuzzer.requireNoCrash(refused.getMessage());
            if (verdict.verified() && refused.status() != Status.OVER_LIMIT) throw refused;
        }
    }

    static List<byte[]> seeds() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (LocalMatch local = new LocalMatch(new Brawl(), Brawl.match(2, 6).withSlots(3)).record(bytes)) {
            local.joinData(2, new byte[] {1, 2, 3});
            for (int tick = 0; local.ending().isEmpty(); tick++) {
                if (tick == 1) local.command(0, new byte[] {4, 5});
                if (tick == 3) local.timeOut(1);
                local.step(
                        Brawl.bot(0, tick),
                        tick == 3 ? null : Brawl.bot(1, tick),
                        tick < 2 ? null : Brawl.bot(2, tick));
            }
        }
        return List.of(ReplayFuzzer.loose(bytes.toByteArray()), ReplayFuzzer.loose(Recordings.fromASnapshot()));
    }
}
