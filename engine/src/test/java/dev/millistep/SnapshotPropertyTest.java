package dev.millistep;

import static dev.millistep.Worlds.readout;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.internal.snapshot.SnapshotFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;

/** Contract 9.7, in random worlds under random calls. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF)
class SnapshotPropertyTest {
    private static final int SCALE = Integer.getInteger("millistep.scale", 1);

    @Property(tries = 30, seed = "5")
    void aRestoredWorldHasTheSameFuture(@ForAll int firstSeed, @ForAll @IntRange(max = 250) int callsBefore) {
        for (long seed = firstSeed; seed < (long) firstSeed + SCALE; seed++) {
            World world = RandomGame.played(seed, callsBefore);
            Snapshot snapshot = world.snapshot();
            byte[] bytes = snapshot.toBytes();
            List<Moment> future = future(world, seed);

            world.restore(snapshot);
            assertFuture(world, seed, future, "the same world");

            World fresh = World.from(Snapshot.fromBytes(bytes));
            assertThat(fresh.snapshot().toBytes()).isEqualTo(bytes);
            assertFuture(fresh, seed, future, "a fresh world");

            World other = RandomGame.played(seed + 1, 60);
            other.restore(snapshot);
            assertFuture(other, seed, future, "a used world");
            assertThat(other.snapshot().toBytes()).isEqualTo(world.snapshot().toBytes());
        }
    }

    private record Moment(Snapshot snapshot, String reads) {}

    private static List<Moment> future(World world, long seed) {
        RandomGame game = new RandomGame(world, ~seed);
        List<Moment> moments = new ArrayList<>();
        for (int call = 0; call < 100; call++) {
            moments.add(new Moment(world.snapshot(), call % 10 == 0 ? readout(world) : ""));
            game.call();
        }
        return moments;
    }

    private static void assertFuture(World world, long seed, List<Moment> expected, String where) {
        List<Moment> actual = future(world, seed);
        for (int call = 0; call < expected.size(); call++) {
            Snapshot got = actual.get(call).snapshot;
            Snapshot wanted = expected.get(call).snapshot;
            assertThat(got.hash())
                    .withFailMessage(() -> where + ", seed " + seed + ", " + wanted + ": " + got.diff(wanted))
                    .isEqualTo(wanted.hash());
            assertThat(actual.get(call).reads).isEqualTo(expected.get(call).reads);
        }
    }

    /** Snapshots share pages and are filled again in any order, and none may disturb another. */
    @Property(tries = 10, seed = "7")
    void everySnapshotOfARingKeepsItsMoment(@ForAll int seed) {
        World world = RandomGame.played(seed, 20);
        RandomGame game = new RandomGame(world, seed + 1L);
        SplittableRandom random = new SplittableRandom(seed);
        List<Snapshot> ring = new ArrayList<>();
        List<byte[]> expected = new ArrayList<>();
        for (int i = 0; i < 5; i++) {
            ring.add(world.snapshot());
            expected.add(ring.get(i).toBytes());
        }
        for (int round = 0; round < 60 * SCALE; round++) {
            game.play(random.nextInt(8));
            int slot = random.nextInt(ring.size());
            if (random.nextInt(4) == 0) {
                world.restore(ring.get(slot));
                assertThat(SnapshotFormat.write(world.state)).isEqualTo(expected.get(slot));
            } else {
                world.snapshot(ring.get(slot));
                expected.set(slot, SnapshotFormat.write(world.state));
                // Loading hashes every row afresh, and refuses bytes whose running hash was wrong.
                assertThat(Snapshot.fromBytes(expected.get(slot)).hash()).isEqualTo(world.hash());
            }
        }
        for (int i = 0; i < ring.size(); i++) {
            assertThat(ring.get(i).toBytes()).isEqualTo(expected.get(i));
        }
    }
}
