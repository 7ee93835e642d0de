package dev.millistep.replay;

import static dev.millistep.BodyDef.body;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.Collider;
import dev.millistep.Shape;
import dev.millistep.Snapshot;
import dev.millistep.World;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Replays of worlds with hulls, meshes and many static bodies. */
class RecordedLevelsTest {
    private static final Shape LAND =
            Shape.heightfield(300, 101, new Random(1).ints(101 * 101, 0, 90).toArray());
    private static final Shape ROCK =
            Shape.hull(new Random(2).ints(3 * 12, -400, 400).toArray());

    private static void addLevel(World world) {
        world.staticBody(body().at(5000, 0, 5000).collider(Collider.of(LAND)));
        world.dynamicBody(body().at(9000, 900, 9000).collider(Collider.of(ROCK)));
    }

    /** The level comes in the middle of the game, is rolled back, and comes again. */
    private static byte[] replay() {
        return Yard.replayWith(30, world -> {
            Snapshot before = world.snapshot();
            addLevel(world);
            Yard.playTo(world, 34);
            world.restore(before);
            addLevel(world);
        });
    }

    private static byte[] tiledReplay(int ticks) {
        return Yard.record(Recorder.builder().keyframeInterval(20), world -> {
            for (int i = 0; i < 900; i++) {
                world.staticBody(body().at(9000 + i % 30 * 700, 0, i / 30 * 700).collider(Collider.box(600, 600, 600)));
            }
            Yard.playTo(world, ticks / 2);
            world.destroy(world.entity(400));
            Yard.playTo(world, ticks);
        });
    }

    @Test
    void eachShapeIsStoredOnceAndInNoKeyframe() {
        byte[] replay = replay();
        Verdict verdict = Yard.verify(replay);
        assertThat(verdict.verified()).as(verdict.message()).isTrue();
        assertThat(verdict.world().orElseThrow().shapes()).containsExactlyInAnyOrder(LAND, ROCK);
        Forger parts = Forger.of(replay);
        assertThat(parts.parts('G')).map(part -> Shape.fromBytes(part.content)).containsExactly(LAND, ROCK);
        assertThat(parts.parts('K'))
                .hasSizeGreaterThan(4)
                .allMatch(part -> part.content.length < LAND.toBytes().length / 3);
        try (Replay playback = Replays.open(replay, Limits.defaults())) {
            playback.seek(100);
            playback.seek(31);
            playback.seek(100);
            assertThat(playback.world().hash())
                    .isEqualTo(verdict.world().orElseThrow().hash());
        }
    }

    @Test
    void aRecordingThatStartsInALevelIsTrustedByItsSnapshot() {
        World world = Yard.setUp(Yard.empty());
        addLevel(world);
        Snapshot start = world.snapshot();
        Trust trust = Trust.of(start);
        byte[] replay = Yard.record(world, Recorder.builder(), game -> Yard.playTo(game, 10));
        assertThat(Yard.verify(replay).status()).isEqualTo(Status.MISMATCH);
        assertThat(Yard.verify(replay, trust).verified()).isTrue();

        Forger forger = Forger.of(replay);
        forger.parts('S').get(0).content = start.toBytes();
        assertThat(Yard.verify(forger.toBytes(), trust).message()).contains("holds a shape");
    }

    @Test
    void aShapeThatIsAlteredMissingOrLateIsDamage() {
        List<Consumer<Forger>> forgeries = List.of(
                forger -> forger.parts('G').get(0).content[500] ^= 2,
                forger -> forger.parts('G').get(1).content[1] = 3,
                forger -> forger.parts('G').get(1).content[0] = 9,
                forger -> forger.parts.remove(forger.parts('G').get(1)),
                forger -> {
                    Forger.Part land = forger.parts('G').get(0);
                    forger.parts.remove(land);
                    forger.parts.add(forger.parts.indexOf(forger.parts('K').get(1)), land);
                });
        for (Consumer<Forger> forgery : forgeries) {
            Forger forger = Forger.of(replay());
            forgery.accept(forger);
            Verdict verdict = Yard.verify(forger.toBytes());
            assertThat(verdict.status()).as(verdict.message()).isEqualTo(Status.DAMAGED);
            assertThat(verdict.message()).contains("shape");
        }
    }

    @Test
    void aStrangersShapesCountAsWorkAndMemoryEvenIfNothingUsesThem() {
        Forger forger = Forger.of(Yard.replay(10));
        long plain = Yard.verify(forger.toBytes()).work();
        forger.parts.add(2, new Forger.Part('G', 0, LAND.toBytes()));
        assertThat(Yard.verify(forger.toBytes()).work()).isGreaterThan(plain + 2 * 100 * 100);
        assertThat(Yard.verify(forger.toBytes(), Limits.defaults().withMaxWork(plain))
                        .status())
                .isEqualTo(Status.OVER_LIMIT);

        // The largest heightfield packs to a few kilobytes if it is flat.
        byte[] flat = Arrays.copyOf(new byte[] {7, (byte) 0x81, 0x10, (byte) 0x81, 0x10, 10}, 6 + 2049 * 2049);
        forger.parts.add(2, new Forger.Part('G', 0, flat));
        assertThat(Yard.verify(forger.toBytes(), Limits.defaults().withMaxMemory(50 << 20))
                        .message())
                .contains("memory");
    }

    @Test
    void staticBodiesAreWrittenInTheTickThatMadeThemAndLaterKeyframesHaveOnlyChanges() {
        byte[] replay = tiledReplay(100);
        Forger parts = Forger.of(replay);
        assertThat(parts.parts('K')).map(part -> part.tick).containsExactly(1L);
        int whole = parts.parts('K').get(0).content.length;
        assertThat(parts.parts('D')).hasSize(5).allMatch(part -> part.content.length < whole / 100);
        Verdict verdict = Yard.verify(replay);
        assertThat(verdict.verified()).as(verdict.message()).isTrue();
        assertThat(Yard.verify(replay, Limits.defaults().withMaxUnpacked(4L * whole))
                        .status())
                .isEqualTo(Status.OVER_LIMIT);
    }

    @Test
    void forgedChangesNeverVerify() {
        Forger forger = Forger.of(tiledReplay(22));
        byte[] changes = forger.parts('D').get(0).content;
        for (int at = 0; at < changes.length; at += at < 8 ? 1 : 37) {
            changes[at] ^= 0x41;
            assertThat(Yard.verify(forger.toBytes()).status()).isIn(Status.DAMAGED, Status.MISMATCH);
            changes[at] ^= 0x41;
        }
    }
}
