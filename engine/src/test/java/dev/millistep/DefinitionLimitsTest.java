package dev.millistep;

import static dev.millistep.BodyDef.body;
import static dev.millistep.Collider.ball;
import static dev.millistep.Collider.box;
import static dev.millistep.Collider.capsule;
import static dev.millistep.Collider.cylinder;
import static dev.millistep.Collider.segment;
import static dev.millistep.Worlds.cube;
import static dev.millistep.Worlds.refused;
import static dev.millistep.Worlds.space;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Contract 8 and the errors of 2 and 4: the last value inside each limit passes, and the first outside is refused. */
class DefinitionLimitsTest {
    private final World world = space();

    private void range(String argument, int min, int max, IntConsumer call) {
        call.accept(min);
        call.accept(max);
        for (int value : new int[] {min - 1, max + 1, Integer.MIN_VALUE, Integer.MAX_VALUE}) {
            refused(world, () -> call.accept(value), argument, value, max);
        }
    }

    private void dynamicRange(String argument, int min, int max, IntFunction<BodyDef> def) {
        range(argument, min, max, value -> world.dynamicBody(def.apply(value)));
    }

    private void colliderRange(String argument, int min, int max, IntFunction<Collider> collider) {
        range(
                "colliders[1]." + argument,
                min,
                max,
                v -> world.staticBody(cube(0, 0, 0).collider(collider.apply(v))));
    }

    /** A body at the limit reaches past it, which lifts it, so each is taken back. */
    private void positionRange(String argument, IntFunction<BodyDef> def) {
        Snapshot empty = world.snapshot();
        range(argument, -500_000, 500_000, value -> {
            world.dynamicBody(def.apply(value));
            world.restore(empty);
        });
    }

    @Test
    void aBodysNumbersHaveTheirRanges() {
        positionRange("at[0]", v -> cube(v, 0, 0));
        positionRange("at[1]", v -> cube(0, v, 0));
        positionRange("at[2]", v -> cube(0, 0, v));
        dynamicRange("mass", 1, 1_000_000_000, v -> cube(0, 0, 0).mass(v));
        dynamicRange("friction", 0, 10_000, v -> cube(0, 0, 0).friction(v));
        dynamicRange("restitution", 0, 1000, v -> cube(0, 0, 0).restitution(v));
        dynamicRange("damping", 0, 1_000_000, v -> cube(0, 0, 0).damping(v));
        dynamicRange("angularDamping", 0, 1_000_000, v -> cube(0, 0, 0).angularDamping(v));
        dynamicRange("gravityScale", -100_000, 100_000, v -> cube(0, 0, 0).gravityScale(v));
        dynamicRange(
                "acceleration[2]", -1_000_000, 1_000_000, v -> cube(0, 0, 0).acceleration(0, 0, v));
        dynamicRange("velocity", -200_000, 200_000, v -> cube(0, 0, 0).velocity(0, v, 0));
        dynamicRange("angularVelocity", -72_000, 72_000, v -> cube(0, 0, 0).angularVelocity(v, 0, 0));
    }

    @Test
    void speedsAreLimitedByLength() {
        world.dynamicBody(cube(0, 0, 0).velocity(120_000, 160_000, 0));
        refused(world, () -> world.dynamicBody(cube(0, 0, 0).velocity(120_000, 160_000, 1)), "velocity", 200_001);
        int least = Integer.MIN_VALUE;
        refused(
                world,
                () -> world.dynamicBody(cube(0, 0, 0).velocity(least, least, least)),
                "velocity",
                3_719_550_787L);
    }

    @Test
    void aCollidersNumbersHaveTheirRanges() {
        colliderRange("shape.size[0]", 10, 1_000_000, v -> box(v, 10, 10));
        colliderRange("shape.size[2]", 10, 1_000_000, v -> box(10, 10, v));
        colliderRange("shape.r", 10, 1_000_000, Collider::ball);
        colliderRange("shape.r", 10, 1_000_000, v -> capsule(v, 0));
        colliderRange("shape.half", 10, 1_000_000, v -> capsule(10, v));
        colliderRange("shape.r", 10, 1_000_000, v -> cylinder(v, 1_000_000));
        colliderRange("shape.half", 10, 1_000_000, v -> cylinder(10, v));
        colliderRange(
                "shape.from[0]", -500_000, 500_000, v -> segment(v, -500_000, -500_000, 500_000, 500_000, 500_000, 0));
        colliderRange("shape.to[1]", -500_000, 500_000, v -> segment(0, 0, 0, 0, v, 0, 0));
        colliderRange("shape.r", 10, 1_000_000, v -> segment(0, 0, 0, 0, 0, 0, v));
        colliderRange("at[1]", -500_000, 500_000, v -> ball(10).at(0, v, 0));
        colliderRange("friction", 0, 10_000, v -> ball(10).friction(v));
        colliderRange("restitution", 0, 1000, v -> ball(10).restitution(v));
        refused(world, () -> world.staticBody(body().collider(cylinder(10, 0))), "colliders[0].shape.half");
        refused(world, () -> world.dynamicBody(body().collider(segment(0, 0, 0, 90, 0, 0, 0))), "colliders[0].shape.r");
    }

    @Test
    void theLargestStaticBodyAtTheFarthestPlaceSurvivesASnapshot() {
        Collider far = segment(500_000, 500_000, 500_000, 500_000, 500_000, 400_000, 1_000_000);
        world.staticBody(body().at(500_000, 500_000, 500_000)
                .facing(450, 300, 100)
                .collider(far.at(500_000, 500_000, 500_000).facing(-450, 352, 450)));
        world.step();
        assertThat(Snapshot.fromBytes(world.snapshot().toBytes()).hash()).isEqualTo(world.hash());
    }

    @Test
    void aBodyHasFromOneTo256Colliders() {
        BodyDef def = body();
        refused(world, () -> world.dynamicBody(def), "colliders", 256);
        IntStream.range(0, 256).forEach(i -> def.collider(ball(10).at(i, 0, 0)));
        assertThat(world.dynamicBody(def).definition().colliders()).hasSize(256);
        refused(world, () -> world.dynamicBody(def.collider(ball(10))), "colliders", 257);
    }

    @Test
    void aDynamicBodyIsLimitedInReachAndDerivedMass() {
        world.dynamicBody(body().collider(ball(1000).at(0, 99_000, 0)));
        refused(world, () -> world.dynamicBody(body().collider(ball(1000).at(0, 99_001, 0))), "colliders", 100_001);
        assertThat(world.dynamicBody(body().collider(box(100_000, 100_000, 100_000)))
                        .mass())
                .isEqualTo(1_000_000_000);
        refused(world, () -> world.dynamicBody(body().collider(ball(70_000))), "mass", "Give it a mass");
        assertThat(world.dynamicBody(body().mass(5).collider(ball(70_000))).mass())
                .isEqualTo(5);
        assertThat(world.dynamicBody(body().collider(ball(10))).mass()).isEqualTo(1);
    }

    @Test
    void onlyADynamicBodyTakesDynamicKeys() {
        List<String> keys = List.of(
                "mass", "damping", "angularDamping", "gravityScale", "acceleration", "velocity", "angularVelocity");
        List<BodyDef> defs = List.of(
                cube(0, 0, 0).mass(1000),
                cube(0, 0, 0).damping(0),
                cube(0, 0, 0).angularDamping(0),
                cube(0, 0, 0).gravityScale(1000),
                cube(0, 0, 0).acceleration(0, 0, 0),
                cube(0, 0, 0).velocity(0, 0, 0),
                cube(0, 0, 0).angularVelocity(0, 0, 0));
        for (int i = 0; i < keys.size(); i++) {
            BodyDef def = defs.get(i);
            refused(world, () -> world.staticBody(def), keys.get(i), "static");
            refused(world, () -> world.kinematicBody(def), keys.get(i), "kinematic");
        }
        refused(
                world,
                () -> world.dynamicBody(cube(0, 0, 0).lockRotations(true).angularVelocity(0, 1, 0)),
                "angularVelocity");
    }

    @Test
    void aBodyNeedsGravityAndASpawnNeedsNone() {
        World bare = World.builder().build();
        refused(bare, () -> bare.staticBody(cube(0, 0, 0)), "", "gravity");
        refused(bare, () -> bare.setGravity(0, 0, 0), "", "gravity");
        refused(bare, () -> bare.spawn(body().at(1, 0, 0)), "at", "spawn");
        Entity card = bare.spawn(body().kind("card").owner(2).field("rank", 7));
        bare.step();
        assertThat(List.of(card.type(), card.kind(), card.owner(), bare.tick()))
                .containsExactly(BodyType.NONE, "card", 2, 1L);
        refused(bare, card::x, "", "no body");
    }

    @Test
    void namesAreUniqueAmongTheLivingAndLayersAreDeclared() {
        Entity hero = world.spawn(body().name("hero"));
        refused(world, () -> world.dynamicBody(cube(0, 0, 0).name("hero")), "name", "taken");
        world.step();
        world.destroy(hero);
        assertThat(world.spawn(body().name("hero"))).isEqualTo(world.named("hero"));
        refused(world, () -> world.spawn(body().name("#1")), "name");
        refused(world, () -> world.spawn(body().name("")), "name");
        refused(world, () -> world.spawn(body().name("n".repeat(4097))), "name", 4096);
        refused(world, () -> world.spawn(body().kind("k".repeat(4097))), "kind", 4096);
        refused(
                world,
                () -> world.staticBody(body().collider(ball(10).layer("water"))),
                "colliders[0].layer",
                "water",
                "bullet");
        refused(
                world,
                () -> world.staticBody(body().collider(ball(10).hits("body", "air"))),
                "colliders[0].hits",
                "air");
        World unfiltered = World.builder().gravity(0, 0, 0).build();
        refused(
                unfiltered,
                () -> unfiltered.staticBody(body().collider(ball(10).hits(List.of()))),
                "colliders[0].hits");
    }

    @Test
    void aPlaneRefusesYawAndPitch() {
        World plane = Worlds.weightless().plane(true).build();
        refused(plane, () -> plane.staticBody(cube(0, 0, 0).facing(1, 0, 0)), "facing[0]", "turn the collider");
        refused(plane, () -> plane.staticBody(cube(0, 0, 0).facing(0, 1800, 0)), "facing[1]");
        Entity wheel = plane.dynamicBody(cube(0, 0, 0).facing(3600, 0, 450));
        refused(plane, () -> plane.setFacing(wheel, 0, 5, 0), "pitch");
    }

    @Test
    void aBuildersOptionsHaveTheirRanges() {
        World.Builder builder = World.builder();
        range("y", -1_000_000, 1_000_000, v -> builder.gravity(0, v, 0));
        range("revision", 1, World.newestPhysicsRevision(), builder::physicsRevision);
        range("pairs", 0, 16_777_216, builder::maxPairs);
        range("count", 1, 64, v -> builder.workers(v, Runnable::run));
        range("max[1]", 5, 1_000_000_000, v -> builder.bounds(0, 5, 0, 0, v, 0));
        builder.layers(IntStream.range(0, 32).mapToObj(i -> "l" + i).toArray(String[]::new));
        refused(
                world,
                () -> builder.layers(
                        IntStream.range(0, 33).mapToObj(i -> "l" + i).toArray(String[]::new)),
                "layers",
                32);
        refused(world, () -> builder.layers("a", "b", "a"), "layers[2]", "twice");
        World built = builder.build();
        Entity last = built.staticBody(body().collider(ball(10).layer("l31").hits("l31")));
        assertThat(last.definition().colliders().get(0).hits()).containsExactly("l31");
        assertThat(built.bounds()).isEqualTo(new Bounds(new Vec(0, 5, 0), new Vec(0, 1_000_000_000, 0)));
        assertThat(built.gravity()).isEqualTo(new Vec(0, 1_000_000, 0));
    }

    @Test
    void aWorldHoldsAtMost262144LiveEntities() {
        for (int i = 0; i < 262_144; i++) {
            world.spawn();
        }
        refused(world, world::spawn, "", 262_144);
        world.destroy(world.entity(7));
        assertThat(world.spawn().id()).isEqualTo(262_145);
    }
}
