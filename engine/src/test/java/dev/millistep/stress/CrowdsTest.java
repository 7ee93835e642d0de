package dev.millistep.stress;

import static dev.millistep.BodyDef.body;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.BodyDef;
import dev.millistep.Collider;
import dev.millistep.Entity;
import dev.millistep.World;
import dev.millistep.internal.control.WorldControl;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Worlds with very many pairs: past the cap, and shared between threads. */
class CrowdsTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aThousandBodiesOf256CollidersAtOnePointAreOverloaded(boolean sensors) {
        World world = World.builder().gravity(0, -40000, 0).build();
        BodyDef def = body().mass(1000);
        for (int i = 0; i < 256; i++) {
            def.collider(Collider.ball(500).at(i, 0, 0).sensor(sensors));
        }
        for (int i = 0; i < 1000; i++) world.dynamicBody(def);
        WorldControl control = WorldControl.of(world);
        control.limitWork(control.work() + 200_000_000);
        control.limitMemory(300_000_000);
        for (int tick = 0; tick < 2; tick++) {
            world.step();
            assertThat(world.overloaded()).isTrue();
        }
    }

    @Test
    void pairsPastTheCapAreDroppedByIdAndFoundOnceThereIsRoom() {
        World world = World.builder().gravity(0, -40000, 0).maxPairs(2).build();
        world.staticBody(body().at(0, -5000, 0).collider(Collider.box(90000, 10000, 9000)));
        List<Entity> balls = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            balls.add(world.dynamicBody(body().at(i * 3000, 500, 0).collider(Collider.ball(500))));
        }
        world.step();
        assertThat(world.overloaded()).isTrue();
        assertThat(balls).map(Entity::grounded).containsExactly(true, true, false);
        world.destroy(balls.get(0));
        world.step();
        assertThat(world.overloaded()).isFalse();
        assertThat(balls.get(2).grounded()).isTrue();
    }

    @Test
    void anyNumberOfWorkersGivesTheSameHashes() {
        List<Long> alone = hashes(World.builder());
        ExecutorService threads = Executors.newFixedThreadPool(3);
        try {
            assertThat(hashes(World.builder().workers(2, threads))).isEqualTo(alone);
            assertThat(hashes(World.builder().workers(5, threads))).isEqualTo(alone);
        } finally {
            threads.shutdown();
        }
        assertThat(hashes(World.builder().workers(3, threads)))
                .as("with no thread to be had")
                .isEqualTo(alone);
        assertThat(hashes(World.builder().workers(3, Runnable::run))).isEqualTo(alone);
    }

    private static List<Long> hashes(World.Builder builder) {
        World world = builder.gravity(0, -40000, 0).build();
        world.staticBody(body().at(0, -500, 0).collider(Collider.box(90000, 1000, 90000)));
        Dice dice = new Dice(1);
        for (int i = 0; i < 500; i++) {
            world.dynamicBody(dice.turned(body().collider(dice.shape(300, 500).sensor(dice.oneIn(50))))
                    .at(i % 10 * 900, 500 + i / 100 * 900, i / 10 % 10 * 900)
                    .restitution(dice.oneIn(5) ? 800 : 0)
                    .velocity(0, -20000, 0));
        }
        List<Long> hashes = new ArrayList<>();
        for (int tick = 0; tick < 15; tick++) {
            world.step();
            hashes.add(world.hash());
            hashes.add(WorldControl.of(world).work());
        }
        return hashes;
    }
}
