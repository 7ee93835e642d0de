package dev.millistep.internal.joint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.Entity;
import dev.millistep.Shape;
import dev.millistep.Snapshot;
import dev.millistep.World;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** With assertions on, every product checks for overflow. {@code -Dmillistep.jointWorlds=N} makes the run longer. */
class RandomJointsTest {
    private static final int TICKS = 20;

    static LongStream seeds() {
        // Spins past the cap, a flipping arm, a slipping row's scale, and joints that break against each other.
        // From 139 on, arms whirl too fast for their rows.
        LongStream hard = LongStream.of(437, 633, 765, 1173, 1877, 1907, 139, 390, 713, 935, 2020, 2099, 5809, 6942);
        return LongStream.concat(hard, LongStream.range(0, Long.getLong("millistep.jointWorlds", 60)));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void nothingOverflowsAndSavedBytesGiveTheSameFuture(long seed) {
        RandomJoints scene = new RandomJoints(seed, false);
        for (int tick = 0; tick < TICKS; tick++) {
            if (tick % 2 == 1) scene.meddle();
            World loaded = tick % 7 == 6
                    ? World.from(Snapshot.fromBytes(scene.world.snapshot().toBytes()))
                    : null;
            scene.world.step();
            if (loaded != null) {
                loaded.step();
                assertThat(loaded.hash()).isEqualTo(scene.world.hash());
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void jointsMakeNoEnergy(long seed) {
        assertThat(energyGrowth(seed)).isLessThan(1.02);
    }

    /** The most that a passive world's energy reaches, over what it began with. */
    static double energyGrowth(long seed) {
        World world = new RandomJoints(seed, true).world;
        double start = Math.sqrt(Rigs.energy(world));
        double rounding = Math.sqrt(world.entities().stream()
                .mapToDouble(RandomJointsTest::roundingEnergy)
                .sum());
        double most = 0;
        for (int tick = 0; tick < TICKS; tick++) {
            world.step();
            most = Math.max(most, Rigs.energy(world));
        }
        return most / Math.pow(start + rounding, 2);
    }

    /** The energy of a speed and a spin too small to read. */
    private static double roundingEnergy(Entity e) {
        Shape shape = e.definition().colliders().get(0).shape();
        double size = shape.type() == Shape.Type.BALL ? shape.r() : shape.size().x();
        return e.mass() * (1 + Math.pow(Rigs.radians(size), 2));
    }
}
