package dev.millistep.stress;

import static dev.millistep.BodyDef.body;
import static dev.millistep.Collider.box;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.BodyDef;
import dev.millistep.BodyType;
import dev.millistep.Collider;
import dev.millistep.Entity;
import dev.millistep.Facing;
import dev.millistep.Hits;
import dev.millistep.QueryFilter;
import dev.millistep.Shape;
import dev.millistep.Snapshot;
import dev.millistep.World;
import dev.millistep.conformance.Surfaces;
import java.util.ArrayList;
import java.util.List;

/** Characters that roam a walled yard of rough ground, rubble, crates and a turning platform. */
final class Playground {
    private static final int HALF = 4000;

    private final long seed;
    private final Dice dice;
    private final World world;
    private final Entity platform;
    private final List<Entity> walkers = new ArrayList<>();
    private final List<int[]> paces = new ArrayList<>();

    Playground(long seed) {
        this.seed = seed;
        dice = new Dice(seed);
        world = World.builder()
                .gravity(0, -40000, 0)
                .tickRate(new int[] {20, 30, 60, 120}[dice.between(0, 3)])
                .build();
        int roughness = dice.magnitude(1, 500);
        world.staticBody(body().collider(Collider.of(Surfaces.sheet(10, 1000, (x, z) -> dice.between(0, roughness)))));
        world.staticBody(
                body().collider(Collider.of(Surfaces.skin(Shape.hull(Surfaces.boxCorners(HALF, 20000, HALF))))));
        for (int i = 0; i < 25; i++) {
            Collider piece = dice.oneIn(4) ? Collider.of(Surfaces.PRISM) : dice.shape(60, 900);
            world.staticBody(dice.turned(somewhere(dice.between(0, 600)).collider(piece.oneWay(dice.oneIn(8)))));
        }
        platform = world.kinematicBody(body().at(0, 2600, 0).collider(box(2500, 100, 2500)));
        for (int i = 0; i < 4; i++) {
            world.dynamicBody(somewhere(6000).collider(dice.shape(150, 400)).mass(dice.magnitude(50, 20000)));
            int r = dice.between(150, 400);
            Collider figure = dice.oneIn(4) ? Collider.cylinder(r, 500) : Collider.capsule(r, 400);
            walkers.add(world.dynamicBody(somewhere(4000)
                    .collider(figure)
                    .lockRotations(true)
                    .mass(1000)
                    .character(dice.between(0, 500), dice.between(250, 600))));
            paces.add(new int[3]);
        }
    }

    private BodyDef somewhere(int y) {
        return body().at(dice.within(HALF - 700), y, dice.within(HALF - 700));
    }

    /** None may leave the yard or end a step deep in its scenery, and a step must come out the same in a world that was loaded. */
    void check() {
        QueryFilter filter = new QueryFilter();
        for (int tick = 0; tick < 120; tick++) {
            world.setFacing(platform, 20 * tick, 0, 0);
            for (int i = 0; i < walkers.size(); i++) {
                if (dice.oneIn(15)) paces.set(i, dice.vector(dice.magnitude(500, 15000)));
                world.walk(walkers.get(i), paces.get(i)[0], paces.get(i)[2]);
                if (dice.oneIn(60)) world.jump(walkers.get(i), dice.between(0, 9000));
            }
            World twin = tick % 40 == 39
                    ? World.from(Snapshot.fromBytes(world.snapshot().toBytes()))
                    : null;
            world.step();
            if (twin != null) {
                twin.step();
                assertThat(twin.hash()).as("tick %d in a loaded world", tick).isEqualTo(world.hash());
            }
            for (Entity walker : walkers) checkPlace(walker, filter.ignore(walker), tick);
        }
    }

    private void checkPlace(Entity walker, QueryFilter filter, int tick) {
        boolean inside = Math.abs(walker.x()) < HALF && Math.abs(walker.z()) < HALF && walker.y() > 400;
        assertThat(inside)
                .as("seed %d, tick %d: %s is in the yard", seed, tick, walker)
                .isTrue();
        Shape figure = walker.definition().colliders().get(0).shape();
        Shape core =
                Shape.capsule(figure.r() / 2, figure.half() - (figure.type() == Shape.Type.CAPSULE ? 0 : figure.r()));
        Hits hits = world.overlapping(core, Facing.ZERO, walker.x(), walker.y(), walker.z(), filter, new Hits());
        for (Entity other : hits.entities()) {
            boolean solid = other.type() == BodyType.STATIC
                    && !other.definition().colliders().get(0).oneWay();
            assertThat(solid)
                    .as("seed %d, tick %d: %s is deep in %s", seed, tick, walker, other)
                    .isFalse();
        }
    }
}
