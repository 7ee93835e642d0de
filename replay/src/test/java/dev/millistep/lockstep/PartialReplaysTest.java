package dev.millistep.lockstep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.World;
import dev.millistep.lockstep.internal.codec.Digest;
import dev.millistep.lockstep.internal.recording.MatchWriter;
import dev.millistep.lockstep.internal.rules.InputRow;
import dev.millistep.lockstep.internal.rules.Played;
import dev.millistep.lockstep.internal.rules.Referee;
import dev.millistep.replay.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A rejoiner's replay opens from a snapshot, which only the whole match's replay can prove. */
class PartialReplaysTest {
    private static final Match MATCH = Brawl.match(2, 700);
    private static final MatchVerifier VERIFIER = MatchVerifier.of(Brawl::new);

    @TempDir
    Path folder;

    /** Records the ticks of a match from one to another, after a change to the world, with bots shifted by some ticks. */
    private Path record(Match match, int from, int to, int shift, Consumer<World> change) throws IOException {
        Path file = Files.createTempFile(folder, "part", ".msr");
        Referee referee = Referee.start(new Brawl(), match);
        World world = referee.world();
        MatchWriter writer = new MatchWriter(Files.newOutputStream(file), referee.terms());
        Digest digest = referee.terms().firstDigest();
        InputRow row = InputRow.empty(2);
        for (int tick = 0; tick < to; tick++) {
            if (tick == from && from > 0) {
                change.accept(world);
                writer.openAt(world.snapshot(), digest);
            }
            int at = tick < from ? tick : tick + shift;
            row = row.followedBy(referee.terms(), new int[][] {Brawl.bot(0, at), Brawl.bot(1, at)});
            digest = digest.then(row.toBytes());
            Played played = referee.play(row);
            if (tick >= from) writer.tick(row, played, world.hash(), world::snapshot);
        }
        writer.close();
        return file;
    }

    private Path honest(int from, int to) throws IOException {
        return record(MATCH, from, to, 0, world -> {});
    }

    @Test
    void anHonestPartIsProven() throws IOException {
        Path whole = honest(0, 700);
        for (int from : new int[] {0, 1, 600, 650}) {
            MatchVerdict verdict = VERIFIER.verifyAgainst(honest(from, 700), whole);
            assertThat(verdict.digest())
                    .as("%s", verdict)
                    .isPresent()
                    .isEqualTo(VERIFIER.verify(whole).digest());
        }
        assertThat(VERIFIER.verifyAgainst(honest(200, 300), whole).replay().status())
                .isEqualTo(Status.UNFINISHED);
        assertThat(VERIFIER.allowingUnfinished()
                        .verifyAgainst(honest(200, 300), whole)
                        .verified())
                .isTrue();
    }

    @Test
    void aForgedPartIsRefusedThoughItVerifiesOnTrust() throws IOException {
        Path whole = honest(0, 700);
        Map<Path, String> forgeries = Map.of(
                record(MATCH, 650, 700, 0, world -> world.state().set("drops", 9999)),
                        "does not follow from the match's world",
                record(MATCH, 650, 700, 5, world -> {}), "are not those of the match",
                record(Match.of("other", 7, 2).withSettings(MATCH.settings()), 650, 700, 0, world -> {}),
                        "of another match");
        forgeries.forEach((part, reason) -> {
            assertThat(VERIFIER.allowingSnapshot().verify(part).verified()).isTrue();
            assertThat(VERIFIER.verifyAgainst(part, whole).toString())
                    .startsWith("refused")
                    .contains(reason);
        });
        assertThat(VERIFIER.verifyAgainst(honest(650, 700), honest(0, 680)).toString())
                .contains("past the match's last tick");
        assertThat(VERIFIER.verifyAgainst(honest(650, 700), honest(600, 700)).toString())
                .startsWith("the whole match's replay");
        assertThat(VERIFIER.verifyAgainst(folder.resolve("none"), whole)
                        .replay()
                        .status())
                .isEqualTo(Status.UNREADABLE);
    }
}
