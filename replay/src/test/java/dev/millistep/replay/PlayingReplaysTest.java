package dev.millistep.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millistep.BodyDef;
import dev.millistep.Collider;
import dev.millistep.Entity;
import dev.millistep.Shape;
import dev.millistep.Snapshot;
import dev.millistep.World;
import dev.millistep.internal.control.WorldControl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlayingReplaysTest {
    @TempDir
    Path folder;

    private static Replay open(byte[] replay) {
        return Replays.open(replay, Limits.defaults());
    }

    private static byte[] withWrongHashAt(int tick) {
        return Forger.of(Yard.replay(100))
                .edit(entry -> entry.hash += entry.tick == tick - 1 ? 1 : 0)
                .toBytes();
    }

    @Test
    void theHeaderIsReadWithoutSimulating() throws IOException {
        Recorder.Builder options = Recorder.builder().metadata("map", "yard");
        byte[] unplayable = Forger.of(Yard.record(options, world -> Yard.playTo(world, 70)))
                .edit(entry -> entry.hash++)
                .toBytes();

        ReplayInfo info = Replays.info(Files.write(folder.resolve("a.msr"), unplayable));

        assertThat(List.of(info.firstTick(), info.lastTick())).containsExactly(0L, 70L);
        assertThat(info.metadata()).isEqualTo(Map.of("map", "yard"));
        assertThat(info.physicsRevision()).isEqualTo(World.newestPhysicsRevision());
        assertThat(info.rulesName()).isEmpty();
        assertThat(info.fault()).isEmpty();
    }

    @Test
    void steppingGivesEveryTickInOneWorldWhoseHandlesLast() {
        World game = Yard.at(0);
        try (Replay replay = open(Yard.replay(70))) {
            World world = replay.world();
            Entity hero = Yard.hero(world);
            while (replay.step()) {
                Yard.tick(game);
                assertThat(replay.world()).isSameAs(world);
                assertThat(List.of(replay.tick(), world.hash())).containsExactly(game.tick(), game.hash());
                assertThat(hero.x()).isEqualTo(Yard.hero(game).x());
            }
        }
        assertThat(game.tick()).isEqualTo(70);
    }

    /** The game rolls back, flushes in mid-tick and restores from afar, so the file has every kind of chunk in odd places. */
    @ParameterizedTest
    @ValueSource(ints = {7, 45, 600})
    void seeksInAnyOrderGiveTheWorldsThatTheGameHad(int keyframeInterval) throws IOException {
        List<Long> hashes = new ArrayList<>();
        World game = Yard.empty();
        Path file = folder.resolve("a.msr");
        try (Recorder recorder =
                Recorder.builder().keyframeInterval(keyframeInterval).start(game, file)) {
            Yard.setUp(game);
            for (int i = 1; i <= 400; i++) {
                if (i % 11 == 0) {
                    Snapshot before = game.snapshot();
                    Yard.playTo(game, game.tick() + 3);
                    game.restore(before);
                }
                if (i % 7 == 1) game.state().set("mark", i);
                if (i % 21 == 1) recorder.flush();
                if (i == 150 || i == 151) game.restore(Yard.at(i - 100).snapshot());
                else Yard.tick(game);
                hashes.add(game.hash());
            }
        }
        Random random = new Random(keyframeInterval);
        try (Replay replay = Replays.open(file)) {
            assertThat(replay.info().lastTick()).isEqualTo(400);
            for (int i = 0; i < 300; i++) {
                long near = replay.tick() + random.nextInt(9) - 4;
                long goal = Math.max(1, Math.min(400, i % 3 == 0 ? random.nextInt(401) : near));
                if (i % 50 == 0) replay.seek(0);
                replay.seek(goal);
                assertThat(replay.tick()).isEqualTo(goal);
                assertThat(replay.world().hash()).as("tick " + goal).isEqualTo(hashes.get((int) goal - 1));
            }
        }
    }

    @Test
    void shapesThatAGameMakesAsItGoesAreThereAfterAnySeek() {
        List<Long> hashes = new ArrayList<>();
        byte[] bytes = Yard.record(Recorder.builder().keyframeInterval(20), world -> {
            for (int tick = 0; tick < 100; tick++) {
                if (tick % 15 == 0) {
                    Shape rock = Shape.hull(0, 0, 0, 500 + tick, 0, 0, 0, 500, 0, 0, 0, 500);
                    world.dynamicBody(BodyDef.body().at(-3000, 900, 100 * tick).collider(Collider.of(rock)));
                }
                Yard.tick(world);
                hashes.add(world.hash());
            }
        });
        try (Replay replay = open(bytes)) {
            for (int tick : new int[] {25, 2, 35, 95, 50, 100, 17}) {
                replay.seek(tick);
                assertThat(replay.world().hash()).isEqualTo(hashes.get(tick - 1));
            }
        }
    }

    @Test
    void aSeekPastEitherEndStopsThere() {
        try (Replay replay = open(Yard.replay(30))) {
            replay.seek(Long.MAX_VALUE);
            assertThat(replay.tick()).isEqualTo(30);
            assertThat(replay.step()).isFalse();
            replay.seek(-5);
            assertThat(replay.world().tick()).isZero();
            assertThat(replay.world().entityCount()).isEqualTo(2);
        }
    }

    @Test
    void playingBackwardsSimulatesAtMostASecondForEachTick() {
        try (Replay replay = open(Yard.record(Recorder.builder(), world -> Yard.playTo(world, 590)))) {
            WorldControl control = WorldControl.of(replay.world());
            replay.seek(590);
            long forwards = control.work();
            for (int tick = 589; tick > 0; tick--) replay.seek(tick);
            assertThat(control.work() - forwards).isLessThan(30 * forwards);
        }
    }

    @Test
    void aRecordingThatBeganInMidGameStartsThere() {
        byte[] later = Yard.record(Yard.at(40), Recorder.builder(), world -> Yard.playTo(world, 60));
        try (Replay replay = open(later)) {
            replay.seek(60);
            replay.seek(0);
            assertThat(replay.tick()).isEqualTo(replay.info().firstTick()).isEqualTo(40);
            assertThat(replay.world().hash()).isEqualTo(Yard.at(40).hash());
        }
    }

    @Test
    void aWorldThatNeverSteppedHasItsBodies() {
        try (Replay replay = open(Yard.replay(0))) {
            assertThat(replay.world().hash()).isEqualTo(Yard.at(0).hash());
            assertThat(replay.step()).isFalse();
        }
    }

    @Test
    void aTickThatIsNotAsRecordedIsNamedAndTheReplayStaysWhereItWas() {
        try (Replay replay = open(withWrongHashAt(55))) {
            replay.seek(50);
            assertThatThrownBy(() -> replay.seek(58))
                    .isInstanceOfSatisfying(
                            PlaybackException.class, e -> assertThat(e.status()).isEqualTo(Status.MISMATCH))
                    .hasMessageContaining("at tick 55");
            assertThat(replay.tick()).isEqualTo(50);
            assertThat(replay.world().hash()).isEqualTo(Yard.at(50).hash());

            replay.seek(63);
            assertThat(replay.world().hash())
                    .as("past a keyframe")
                    .isEqualTo(Yard.at(63).hash());
        }
    }

    @Test
    void aFileCutAnywhereOpensAsFarAsItIsGoodOrSaysWhyNot() {
        byte[] whole = Yard.replay(60);
        int opened = 0;
        for (int length = 0; length < whole.length; length += 97) {
            try (Replay replay = open(Arrays.copyOf(whole, length))) {
                assertThat(replay.info().fault().orElseThrow().status()).isEqualTo(Status.UNFINISHED);
                replay.seek(60);
                if (replay.tick() == 0) continue;
                assertThat(replay.world().hash())
                        .isEqualTo(Yard.at(replay.tick()).hash());
                opened++;
            } catch (PlaybackException refused) {
                assertThat(refused.status()).isEqualTo(Status.UNFINISHED);
                assertThat(opened).isZero();
            }
        }
        assertThat(opened).isPositive();
    }

    @Test
    void whatIsNoReplayIsRefusedByCause() throws IOException {
        Path text = Files.writeString(folder.resolve("a.msr"), "not a replay at all, but long enough");
        assertThatThrownBy(() -> Replays.open(text)).hasMessageEndingWith("it is not a Millistep replay");
        assertThatThrownBy(() -> Replays.info(folder.resolve("b.msr"))).hasMessageEndingWith("no such file");
        assertThatThrownBy(() -> Replays.open(Yard.replay(30), Limits.defaults().withMaxTicks(20)))
                .hasMessageEndingWith("more than 20 ticks");
    }

    @Test
    void theLimitOnWorkBoundsEachSeekAndNotTheCallersQueries() {
        byte[] bytes = Yard.record(Recorder.builder(), world -> Yard.playTo(world, 200));
        long work = Yard.verify(bytes).work();
        try (Replay replay =
                Replays.open(bytes, Limits.defaults().withMaxWork(work / 2).withMaxTickWork(work / 8))) {
            assertThatThrownBy(() -> replay.seek(200)).hasMessageContaining("units of work");
            while (replay.step()) assertThat(replay.world().entities()).isNotEmpty();
            WorldControl control = WorldControl.of(replay.world());
            for (long until = control.work() + work; control.work() < until; ) {
                assertThat(replay.world().rayHit(0, 9000, 0, 0, -1, 0, 20000)).isNotNull();
            }
            assertThat(replay.tick()).isEqualTo(200);
        }
    }

    @Test
    void anOpenReplayOutlivesAnotherFileTakingItsName() throws IOException {
        Path file = Files.write(folder.resolve("a.msr"), Yard.replay(100));
        Replay replay = Replays.open(file);
        replay.seek(90);
        Files.move(Files.write(folder.resolve("b.msr"), Yard.replay(5)), file, StandardCopyOption.REPLACE_EXISTING);
        replay.seek(30);
        replay.close();
        assertThat(replay.world().hash()).isEqualTo(Yard.at(30).hash());
        assertThatThrownBy(replay::step).isInstanceOf(IllegalStateException.class);
    }
}
