package dev.millistep.stress;

import static dev.millistep.BodyDef.body;
import static dev.millistep.Collider.box;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.Entity;
import dev.millistep.World;
import dev.millistep.internal.control.WorldControl;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Bodies with restitution fall into a bin, where their bounces are solved roughly. */
class LivelyHeapTest {
    private static final int GRAVITY = 40_000;
    private static final int TICKS = 60;

    private final List<Entity> bodies = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(ints = {300, 700, 900})
    void itGainsNoEnergy(int restitution) {
        World world = heap(restitution);
        double start = energy();
        double least = start;
        for (int tick = 1; tick <= TICKS; tick++) {
            world.step();
            // Contacts are springs, and give back the little that they hold.
            assertThat(energy()).as("tick %d", tick).isLessThan(least + start / 100);
            least = Math.min(least, energy());
        }
    }

    @Test
    void itTakesLittleMoreWorkThanADullOne() {
        assertThat(work(heap(300))).isLessThan(2 * work(heap(0)));
    }

    private World heap(int restitution) {
        World world = World.builder().gravity(0, -GRAVITY, 0).build();
        world.staticBody(body().at(0, -500, 0).collider(box(9000, 1000, 9000)));
        for (int side = -4000; side <= 4000; side += 8000) {
            world.staticBody(body().at(side, 15_000, 0).collider(box(1000, 30_000, 9000)));
            world.staticBody(body().at(0, 15_000, side).collider(box(9000, 30_000, 1000)));
        }
        Dice dice = new Dice(1);
        for (int i = 0; i < 200; i++) {
            bodies.add(world.dynamicBody(dice.turned(body().collider(dice.shape(250, 350)))
                    .at(i % 5 * 1400 - 2800, 800 + i / 25 * 1400, i / 5 % 5 * 1400 - 2800)
                    .restitution(restitution)));
        }
        return world;
    }

    private double energy() {
        return bodies.stream().mapToDouble(e -> Energy.of(e, GRAVITY)).sum();
    }

    private static long work(World world) {
        while (world.tick() < TICKS) world.step();
        return WorldControl.of(world).work();
    }
}
