package dev.millistep.replay.internal.playback;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millistep.Snapshot;
import dev.millistep.World;
import dev.millistep.replay.Forger;
import dev.millistep.replay.Limits;
import dev.millistep.replay.Recorder;
import dev.millistep.replay.Yard;
import dev.millistep.replay.internal.format.ReplayException;
import dev.millistep.replay.internal.reading.Games;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlaybackTest {
    @TempDir
    Path folder;

    private Playback open(byte[] replay) throws IOException {
        return Playback.open(Files.write(folder.resolve("a.msr"), replay), Limits.defaults(), Games.NONE);
    }

    private static byte[] withWrongHashAt(int tick) {
        return Forger.of(Yard.replay(100))
                .edit(entry -> entry.hash += entry.tick == tick - 1 ? 1 : 0)
                .toBytes();
    }

    @Test
    void everyFrameIsTheWorldAfterThatManySteps() throws IOException {
        World game = Yard.at(0);
        try (Playback playback = open(Yard.replay(70))) {
            assertThat(playback.world().entityCount()).isEqualTo(2);
            World first = playback.world();
            while (playback.next()) {
                Yard.tick(game);
                assertThat(playback.tick()).isEqualTo(game.tick());
                assertThat(playback.world()).isSameAs(first);
                assertThat(playback.world().hash()).isEqualTo(game.hash());
            }
        }
        assertThat(game.tick()).isEqualTo(70);
    }

    @Test
    void seekingReachesAnyTick() throws IOException {
        byte[] replay = Yard.replay(100);
        for (int tick : new int[] {1, 19, 20, 21, 60, 100}) {
            try (Playback playback = open(replay)) {
                playback.world();
                assertThat(playback.seek(tick)).isTrue();
                assertThat(playback.world().hash()).isEqualTo(Yard.at(tick).hash());
                assertThat(playback.seek(101)).isFalse();
            }
        }
    }

    @Test
    void seekingSimulatesNothingBeforeTheNearestKeyframe() throws IOException {
        try (Playback playback = open(withWrongHashAt(55))) {
            playback.seek(63);
            assertThat(playback.world().hash()).isEqualTo(Yard.at(63).hash());
        }
        try (Playback playback = open(withWrongHashAt(61))) {
            playback.seek(63);
            assertThatThrownBy(playback::world)
                    .isInstanceOf(ReplayException.class)
                    .hasMessageStartingWith("at tick 61, ");
        }
    }

    @Test
    void aMismatchCanBeTolerated() throws IOException {
        try (Playback playback = open(withWrongHashAt(61))) {
            playback.tolerateMismatch();
            playback.seek(63);
            assertThat(playback.world().hash()).isEqualTo(Yard.at(63).hash());
        }
    }

    @Test
    void rollbacksAreLeftOutAndADistantRestoreIsAFrame() throws IOException {
        byte[] replay = Yard.record(Recorder.builder(), world -> {
            Yard.playTo(world, 2);
            Snapshot second = world.snapshot();
            Yard.playTo(world, 9);
            world.restore(second);
            Yard.playTo(world, 4);
            world.restore(Yard.at(50).snapshot());
            Yard.playTo(world, 52);
        });
        List<Long> ticks = new ArrayList<>();
        try (Playback playback = open(replay)) {
            do {
                ticks.add(playback.world().tick());
            } while (playback.next());
        }
        assertThat(ticks).containsExactly(0L, 1L, 2L, 3L, 4L, 50L, 51L, 52L);
    }
}
