package dev.millistep.replay;

import static dev.millistep.BodyDef.body;
import static dev.millistep.Collider.ball;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.Entity;
import dev.millistep.Snapshot;
import dev.millistep.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayLimitsTest {
    private static final byte[] REPLAY = Yard.replay(100);
    private static final Limits USUAL = Limits.defaults();

    private static Verdict assertOver(byte[] replay, Limits limits, String words) {
        Verdict verdict = Yard.verify(replay, limits);
        assertThat(verdict.message()).contains(words);
        assertThat(verdict.status()).isEqualTo(Status.OVER_LIMIT);
        return verdict;
    }

    private static void assertNeedsExactly(long needed, LongFunction<Limits> limits, String words) {
        assertThat(Yard.verify(REPLAY, limits.apply(needed)).status()).isEqualTo(Status.VERIFIED);
        assertOver(REPLAY, limits.apply(needed - 1), words);
    }

    @Test
    void eachLimitAllowsItsOwnValueAndNoMore() {
        long unpacked = 32
                + Forger.of(REPLAY).parts.stream()
                        .mapToLong(part -> part.content.length)
                        .sum();
        assertNeedsExactly(REPLAY.length, USUAL::withMaxSize, "is larger than");
        assertNeedsExactly(unpacked, USUAL::withMaxUnpacked, "unpacks to more than");
        // 100 steps, the opening snapshot and five keyframes.
        assertNeedsExactly(106, USUAL::withMaxTicks, "more than 105 ticks");
        assertNeedsExactly(3, USUAL::withMaxEntities, "more than 2 entities");
        assertNeedsExactly(Yard.verify(REPLAY).work(), USUAL::withMaxWork, "units of work");
    }

    @Test
    void theDefaultsAllowAnHourOfTwoThousandUnitsThatAreAllCommandedInACrowd() {
        int ticks = 30;
        byte[] replay = Yard.record(Recorder.builder().keyframeInterval(Integer.MAX_VALUE), world -> {
            List<Entity> units = new ArrayList<>();
            for (int i = 0; i < 2000; i++) {
                units.add(world.dynamicBody(body().at(i % 45 * 600 + 2000, 300, i / 45 * 600)
                        .lockRotations(true)
                        .collider(ball(300))));
            }
            for (int tick = 0; tick < ticks; tick++) {
                for (Entity unit : units) world.setVelocityXZ(unit, (15_000 - unit.x()) / 4, (13_000 - unit.z()) / 4);
                world.step();
            }
        });
        long hour = 3600L * World.TICKS_PER_SECOND;
        Forger parts = Forger.of(replay);
        long records =
                parts.parts('R').stream().mapToLong(part -> part.content.length).sum();
        long keyframe = parts.parts('K').get(0).content.length;
        assertThat(Yard.verify(replay).work() * hour / ticks).isLessThan(USUAL.maxWork());
        assertThat(records * hour / ticks + keyframe * hour / 600).isLessThan(USUAL.maxUnpacked());
        // A rollback of eight in each tick counts as ten ticks.
        assertThat(10 * hour).isLessThan(USUAL.maxTicks());
    }

    @Test
    void withNoLimitsNothingOverflows() {
        assertThat(Yard.verify(REPLAY, Limits.none()).work())
                .isEqualTo(Yard.verify(REPLAY).work());
        assertThat(Yard.verify(REPLAY, Limits.none()).verified()).isTrue();
    }

    @Test
    void aFileThatIsTooLongIsRefusedBeforeAnyOfItIsSimulated(@TempDir Path folder) throws IOException {
        Verdict verdict = Replays.verify(Files.write(folder.resolve("long.msr"), REPLAY), USUAL.withMaxTicks(90));
        assertThat(verdict.status()).isEqualTo(Status.OVER_LIMIT);
        assertThat(verdict.tick()).isEqualTo(-1);
    }

    @Test
    void workIsStoppedInsideAStep() {
        byte[] crowd = Yard.record(Yard.empty(), Recorder.builder(), world -> {
            for (int i = 0; i < 150; i++) world.dynamicBody(body().at(i, 0, 0).collider(ball(500)));
            world.step();
        });
        long whole = Yard.verify(crowd).work();
        Verdict verdict = assertOver(crowd, USUAL.withMaxTickWork(whole / 20), "one tick takes");
        assertThat(verdict.tick()).isZero();
        assertThat(verdict.work()).isLessThan(whole / 4);
    }

    @Test
    void aWorldThatGrowsPastTheMemoryLimitIsStopped() {
        byte[] hoard = Yard.record(Recorder.builder(), world -> {
            for (int i = 0; i < 40; i++) {
                world.state().set("key" + i, new int[16_384]);
                world.step();
            }
        });
        assertThat(assertOver(hoard, USUAL.withMaxMemory(2 << 20), "memory").tick())
                .isBetween(1L, 32L);
        assertThat(Yard.verify(hoard).verified()).isTrue();
    }

    @Test
    void theSnapshotsOfNestedRollbacksCountAsMemory() {
        byte[] nested = Yard.record(Recorder.builder(), world -> {
            world.state().set("ballast", new int[65_536]);
            List<Snapshot> newestFirst = new ArrayList<>();
            for (int i = 0; i < 15; i++) {
                newestFirst.add(0, world.snapshot());
                world.step();
            }
            newestFirst.forEach(world::restore);
        });
        assertOver(nested, USUAL.withMaxMemory(2 << 20), "memory");
        assertThat(Yard.verify(nested).verified()).isTrue();
    }

    @Test
    void theFinalWorldIsFreeOfTheLimits() {
        Limits tight =
                USUAL.withMaxWork(Yard.verify(REPLAY).work()).withMaxEntities(3).withMaxMemory(1 << 20);
        World world = Yard.verify(REPLAY, tight).world().orElseThrow();
        for (int i = 0; i < 8; i++) world.spawn().fields().set("ballast", new int[65_536]);
        Yard.playTo(world, 400);
        assertThat(world.entityCount()).isEqualTo(10);
    }
}
