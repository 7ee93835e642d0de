package dev.millistep.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.World;
import java.io.ByteArrayInputStream;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** A snapshot that a replay starts from can hold any score, so it counts only if the caller vouches for it. */
class UnprovenSnapshotsTest {
    private static World scored(int score) {
        World world = Yard.empty();
        world.state().set("score", score);
        return world;
    }

    private static byte[] startingWith(int score) {
        return Yard.record(scored(score), Recorder.builder(), World::step);
    }

    @Test
    void itIsRefusedWithNoWorldAndWithBothWaysOut() {
        Verdict verdict = Yard.verify(startingWith(999));
        assertThat(verdict.status()).isEqualTo(Status.MISMATCH);
        assertThat(verdict.world()).isEmpty();
        assertThat(verdict.unprovenSnapshots()).isOne();
        assertThat(verdict.message()).contains("nothing proves", "Start recording before", "Trust");
    }

    @Test
    void cuttingTheFileShortDoesNotGetItsWorldThrough() {
        byte[] replay = startingWith(999);
        Verdict verdict = Yard.verify(Arrays.copyOf(replay, replay.length - 1));
        assertThat(verdict.status()).isEqualTo(Status.UNFINISHED);
        assertThat(verdict.world()).isEmpty();
    }

    @Test
    void trustInOneSnapshotIsNoTrustInAnother() {
        Trust level = Trust.of(scored(1).snapshot());
        assertThat(Yard.verify(startingWith(1), level).verified()).isTrue();
        assertThat(Yard.verify(startingWith(999), level).verified()).isFalse();
        byte[] swapped = Yard.record(
                scored(1),
                Recorder.builder(),
                world -> world.restore(scored(999).snapshot()));
        assertThat(Yard.verify(swapped, level).verified()).isFalse();
    }

    @Test
    void anUploadIsJudgedTheSame() {
        byte[] replay = startingWith(1);
        assertThat(Replays.verifyAsync(new ByteArrayInputStream(replay), Limits.defaults(), Runnable::run)
                        .join()
                        .verified())
                .isFalse();
        assertThat(Replays.verifyAsync(new ByteArrayInputStream(replay), Limits.defaults(), Trust.any(), Runnable::run)
                        .join()
                        .verified())
                .isTrue();
    }
}
