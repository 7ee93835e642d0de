package dev.millistep.guides;

import static dev.millistep.BodyDef.body;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.Collider;
import dev.millistep.Entity;
import dev.millistep.Level;
import dev.millistep.Shape;
import dev.millistep.Snapshot;
import dev.millistep.World;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Runs the code of docs/levels.md. */
class ShapesGuideTest {
    private final World world = World.builder().gravity(0, -40000, 0).build();

    @Test
    void aWedgeLandsOnTheLandAndASavedGameLeavesTheLevelOut() {
        Shape wedge = Shape.hull(0, 0, 0, 900, 0, 0, 0, 600, 0, 0, 0, 500, 900, 0, 500, 0, 600, 500);
        Shape ramp = Shape.mesh(
                new int[] {0, 0, 0, 0, 0, 4000, 8000, 2000, 4000, 8000, 2000, 0}, new int[] {0, 1, 2, 0, 2, 3});
        Shape land = Shape.heightfield(5000, 3, new int[] {0, 0, 400, 0, 0, 0, 400, 0, Shape.NO_HEIGHT});

        world.staticBody(body().at(-10000, 0, 0).collider(Collider.of(land)));
        world.staticBody(body().collider(Collider.of(ramp)));
        Entity prop = world.dynamicBody(body().at(-7000, 2000, 3000).collider(Collider.of(wedge)));

        for (int tick = 0; tick < 60; tick++) world.step();
        assertThat(prop.y()).isBetween(-2, 2);
        assertThat(prop.sleeping()).isTrue();

        byte[] file = Level.of(List.of(new Level.Part("land", land), new Level.Part("ramp", ramp)))
                .toBytes();

        Level level = Level.fromBytes(file);
        world.staticBody(level.body());

        long hash = world.hash();
        byte[] saved = world.snapshot().toBytes(level.shapes());
        world.restore(Snapshot.fromBytes(saved, 1 << 30, level.shapes()));

        assertThat(world.hash()).isEqualTo(hash);
        assertThat(world.snapshot().toBytes()).hasSize(saved.length + land.toBytes().length + ramp.toBytes().length);
    }
}
