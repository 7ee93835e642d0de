package dev.millistep.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.Snapshot;
import dev.millistep.World;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class RecordedRestoresTest {
    /** Guesses wrongly for some ticks after each true one, and takes them back. */
    private static void predictAndRollBack(World world, int ticks, int window) {
        Snapshot confirmed = new Snapshot();
        while (world.tick() < ticks) {
            world.snapshot(confirmed);
            world.applyImpulse(Yard.hero(world), 0, 3000, 0);
            Yard.playTo(world, world.tick() + window);
            world.restore(confirmed);
            Yard.tick(world);
        }
    }

    private static void assertProven(byte[] replay, World end) {
        Verdict verdict = Yard.verify(replay);
        assertThat(verdict).hasToString("verified, ticks 0 to " + end.tick());
        assertThat(verdict.world().orElseThrow().hash()).isEqualTo(end.hash());
    }

    @Test
    void aRollbackOnEveryTickNeedsNoSnapshotAndStillGetsKeyframes() {
        byte[] replay =
                Yard.record(Recorder.builder().keyframeInterval(200), world -> predictAndRollBack(world, 100, 8));
        assertProven(replay, Yard.at(100));
        Forger parts = Forger.of(replay);
        assertThat(parts.parts('S')).hasSize(1);
        // 900 steps at one in 200, and the closing one.
        assertThat(parts.parts('K')).hasSize(5);
        // A step's hash takes 9 bytes and its one call under 20.
        assertThat(parts.parts('R').stream()
                        .mapToInt(part -> part.content.length)
                        .sum())
                .isLessThan(900 * 35);
    }

    @Test
    void theWindowIsHonouredToItsLastTickAndCanBeWidened() {
        assertProven(Yard.record(Recorder.builder(), world -> predictAndRollBack(world, 40, 16)), Yard.at(40));
        assertProven(
                Yard.record(Recorder.builder().rollbackWindow(120), world -> predictAndRollBack(world, 20, 120)),
                Yard.at(20));
    }

    @Test
    void aSnapshotTakenBetweenTwoCallsIsReturnedToWithoutTrust() {
        World world = Yard.empty();
        byte[] replay = Yard.record(world, Recorder.builder(), unused -> {
            Yard.playTo(Yard.setUp(world), 10);
            world.applyImpulse(Yard.hero(world), 0, 9000, 0);
            Snapshot midTick = world.snapshot();
            Yard.playTo(world, 15);
            world.restore(midTick);
            Yard.playTo(world, 30);
        });
        assertProven(replay, world);
    }

    @Test
    void rollbacksNest() {
        byte[] replay = Yard.record(Recorder.builder(), world -> {
            List<Snapshot> ticks = new ArrayList<>();
            for (int i = 0; i < 12; i++) {
                ticks.add(0, world.snapshot());
                Yard.tick(world);
            }
            ticks.forEach(world::restore);
            Yard.playTo(world, 5);
        });
        assertProven(replay, Yard.at(5));
    }

    @Test
    void aDistantRestoreIsRecordedWholeAndTheVerdictSaysSo() {
        byte[] replay = Yard.record(Recorder.builder(), world -> {
            Yard.playTo(world, 10);
            Snapshot savedGame = world.snapshot();
            Yard.playTo(world, 80);
            world.restore(savedGame);
            Yard.playTo(world, 30);
        });
        assertThat(Yard.verify(replay).verified()).isFalse();
        Verdict verdict = Yard.verify(replay, Trust.of(Yard.at(10).snapshot()));
        assertThat(verdict).hasToString("verified, ticks 0 to 30, but nothing proves its snapshot of tick 10");
        assertThat(verdict.world().orElseThrow().hash()).isEqualTo(Yard.at(30).hash());
    }

    @Test
    void aWrongHashInTicksThatWereRolledBackIsAMismatch() {
        Forger forger = Forger.of(Yard.record(Recorder.builder(), world -> predictAndRollBack(world, 10, 3)));
        forger.edit(entry -> entry.hash += entry.depth == 1 && entry.tick == 7 ? 1 : 0);
        Verdict verdict = Yard.verify(forger.toBytes());
        assertThat(verdict.status()).isEqualTo(Status.MISMATCH);
        assertThat(verdict.tick()).isEqualTo(8);
        assertThat(verdict.message()).contains("rolled back");
    }

    @Test
    void moreSnapshotsInOneTickThanCanBeRememberedStillRecordRightly() {
        World world = Yard.empty();
        byte[] replay = Yard.record(world, Recorder.builder().keyframeInterval(1), unused -> {
            world.step();
            List<Snapshot> newestFirst = new ArrayList<>();
            for (int i = 0; i < 300; i++) {
                world.state().set("i", i);
                newestFirst.add(0, world.snapshot());
            }
            newestFirst.forEach(world::restore);
        });
        Verdict verdict = Yard.verify(replay, Trust.any());
        assertThat(verdict.status()).as(verdict.message()).isEqualTo(Status.VERIFIED);
        assertThat(verdict.world().orElseThrow().state().getInt("i")).isZero();
    }

    @Property(tries = 30, seed = "5")
    void anyMixOfCallsStepsSnapshotsRestoresAndFlushesVerifies(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 40) int interval,
            @ForAll @IntRange(max = 20) int window)
            throws IOException {
        Random random = new Random(seed);
        World world = Yard.empty();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (Recorder recorder = Recorder.builder()
                .keyframeInterval(interval)
                .rollbackWindow(window)
                .start(world, out)) {
            List<Snapshot> newestFirst =
                    new ArrayList<>(List.of(Yard.setUp(world).snapshot()));
            for (int i = 0; i < 250; i++) {
                int pick = random.nextInt(100);
                if (pick < 55) {
                    Yard.tick(world);
                } else if (pick < 70) {
                    Yard.hero(world).fields().set("hp", world.random().nextInt(100));
                } else if (pick < 88) {
                    newestFirst.add(0, world.snapshot());
                } else if (pick < 99) {
                    world.restore(newestFirst.get(random.nextInt(Math.min(4, newestFirst.size()))));
                } else {
                    recorder.flush();
                }
            }
        }
        Verdict verdict = Yard.verify(out.toByteArray(), Trust.any());
        assertThat(verdict.status()).as(verdict.message()).isEqualTo(Status.VERIFIED);
        assertThat(verdict.world().orElseThrow().hash()).isEqualTo(world.hash());
    }
}
