package dev.millistep;

import static dev.millistep.BodyDef.body;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.internal.physics.Tuning;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A light body under one that no number of solves can hold up. */
class CrushingTest {
    @ParameterizedTest
    @ValueSource(ints = {100_000, 1_000_000_000})
    void theSolverGivesUpEarlyAndNothingIsPushedThrough(int mass) {
        World world = World.builder().gravity(0, -40000, 0).sleep(false).build();
        world.staticBody(body().at(0, -5, 0).collider(Collider.box(900000, 10, 900000)));
        Entity light = world.dynamicBody(body().at(0, 500, 0).mass(1).collider(Collider.box(1000, 1000, 1000)));
        world.dynamicBody(body().at(0, 1500, 0).mass(mass).collider(Collider.box(1000, 1000, 1000)));
        for (int tick = 0; tick < 30; tick++) {
            long before = world.state.work.done();
            world.step();
            assertThat(world.state.work.done() - before)
                    .as("a whole tick, against what one substep may take")
                    .isLessThan(Tuning.IMPACT_WORK);
            assertThat(light.y()).isPositive();
        }
    }
}
