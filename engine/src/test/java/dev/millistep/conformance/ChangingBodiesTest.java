package dev.millistep.conformance;

import static dev.millistep.Collider.ball;
import static dev.millistep.Collider.box;
import static dev.millistep.Collider.capsule;
import static dev.millistep.conformance.Course.hero;
import static dev.millistep.conformance.Course.walk;
import static dev.millistep.conformance.Kit.at;
import static dev.millistep.conformance.Kit.atOrigin;
import static dev.millistep.conformance.Kit.cube;
import static dev.millistep.conformance.Kit.floor;
import static dev.millistep.conformance.Kit.near;
import static dev.millistep.conformance.Kit.refused;
import static dev.millistep.conformance.Kit.same;
import static dev.millistep.conformance.Kit.within;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.BodyType;
import dev.millistep.CharacterDef;
import dev.millistep.Collider;
import dev.millistep.Entity;
import dev.millistep.Joint;
import dev.millistep.JointDef;
import dev.millistep.Shape;
import dev.millistep.Snapshot;
import dev.millistep.Vec;
import dev.millistep.World;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Contract 11: a body's shapes and type change in play. Contract 6.1: its position is accepted wherever it has got to. */
class ChangingBodiesTest {
    private static final Shape TALL = Shape.capsule(300, 500);
    private static final Shape LOW = Shape.capsule(300, 100);

    private static void assertReloads(World world) {
        assertThat(Snapshot.fromBytes(world.snapshot().toBytes()).hash()).isEqualTo(world.hash());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCharacterCrouchesThroughATunnelAndStandsWhenThereIsRoom(boolean ofMesh) {
        Stage s = Stage.earth();
        s.fixed(floor());
        Shape roof = Shape.hull(Surfaces.boxCorners(1000, 500, 2000));
        s.fixed(at(3000, 1500, 0, Collider.of(ofMesh ? Surfaces.skin(roof) : roof)));
        Entity hero = s.dynamic(hero(0, 0, 0));
        walk(s, hero, 30, 3000, 0);
        near("stopped", hero.x(), 1700, 2);
        s.world.setShape(hero, 0, LOW, 0, -400, 0);
        assertReloads(s.world);
        s.runTo(60, tick -> {
            boolean inTunnel = hero.x() > 1703 && hero.x() < 4297;
            if (Math.abs(hero.x() - 4300) > 5) {
                assertThat(s.world.hasRoom(hero, 0, TALL, 0, 0, 0)).isNotEqualTo(inTunnel);
            }
            s.world.walk(hero, 3000, 0);
        });
        s.world.setShape(hero, 0, TALL, 0, 0, 0);
        s.runTo(70);
        near("past it", hero.x(), 4700, 40);
        assertThat(s.pathFrom(3, hero)).allMatch(read -> read.grounded() && Math.abs(read.y() - 800) <= 1);
        assertThat(s.contactsOf(hero)).as("the floor and the roof").hasSize(2);
        same("mass", hero.mass(), 1000);
    }

    @Test
    void onlyWhatIsSolidToAColliderTakesItsRoom() {
        World world = Stage.earth(options -> options.layers("a", "b")).world;
        Entity hero =
                world.dynamicBody(at(0, 800, 0, Collider.of(LOW).at(0, -400, 0).hits("a")));
        world.staticBody(at(
                0,
                1400,
                0,
                ball(100).sensor(true),
                ball(100).oneWay(true),
                ball(100).layer("b"),
                ball(100).enabled(false)));
        Entity ignored = world.staticBody(at(0, 1400, 0, ball(100)));
        assertThat(world.hasRoom(hero, 0, TALL, 0, 0, 0)).isFalse();
        world.ignorePair(hero, ignored, true);
        world.step();
        assertThat(world.hasRoom(hero, 0, TALL, 0, 0, 0)).isTrue();
        refused(() -> world.hasRoom(hero, 1, TALL, 0, 0, 0), "collider", "0 to 0");
        refused(() -> world.setShape(hero, 0, Shape.ball(1), 0, 0, 0), "shape.r", "10 to");
        refused(() -> world.setShape(hero, 0, Surfaces.sheet(2, 100), 0, 0, 0), "hull");
    }

    @Test
    void aShrinkingFloorDropsWhatSleepsOnItAndQueriesSeeItAtOnce() {
        Stage s = Stage.earth();
        Entity slab = s.fixed(at(0, -500, 0, box(9000, 1000, 9000)));
        Entity crate = s.dynamic(cube(0, 500, 0));
        s.runTo(30);
        s.world.setShape(slab, 0, Surfaces.sheet(4, 1000), 0, -200, 0);
        same("ray", s.world.rayHit(1500, 0, 0, 0, -1, 0, 9000).dist(), 700);
        assertReloads(s.world);
        s.runTo(60);
        near("y", crate.y(), -200, 1);
        s.world.setShape(slab, 0, Shape.box(9000, 1000, 9000), 0, -1000, 0);
        assertThat(s.world.shapes()).isEmpty();
        s.runTo(90);
        near("y", crate.y(), -500, 1);
    }

    @Test
    void kinematicLimbsFallAsARagdollWithTheirVelocityMassAndJoints() {
        Stage s = Stage.earth();
        s.fixed(floor());
        Entity trunk =
                s.dynamic(at(0, 3000, 0, box(400, 800, 300).at(0, 400, 0)).mass(7000));
        Entity leg = s.dynamic(
                at(0, 3000, 0, capsule(100, 300).at(0, -400, 0)).mass(2000).damping(100));
        Joint hip = s.world.joint(JointDef.ball(trunk, leg).at(0, 3000, 0));
        List<Entity> limbs = List.of(trunk, leg);
        limbs.forEach(limb -> s.world.setType(limb, BodyType.KINEMATIC));
        s.runTo(10, tick -> limbs.forEach(limb -> s.world.setNextPosition(limb, limb.x() + 100, 3000, 0)));
        assertReloads(s.world);
        same("mass while kinematic", trunk.mass(), 0);

        s.world.setNextPosition(trunk, 0, 0, 0);
        limbs.forEach(limb -> s.world.setType(limb, BodyType.DYNAMIC));
        assertThat(Kit.position(trunk)).isEqualTo(new Vec(1000, 3000, 0));
        assertThat(List.of(trunk.vx(), trunk.mass(), leg.definition().damping().getAsInt()))
                .containsExactly(3000, 7000, 100);
        s.world.applyImpulse(trunk, 0, 0, 7000);
        assertReloads(s.world);
        s.runTo(120);
        within("y", trunk.y(), 90, 400);
        near("hip", Kit.distance(trunk, leg), 0, 3);
        assertThat(hip.isAlive()).isTrue();
    }

    @Test
    void aSpinningKinematicBodyGivesItsCentreTheVelocityOfThatPoint() {
        Stage s = Stage.space();
        Entity arm = s.kinematic(atOrigin(ball(100).at(2000, 0, 0)));
        s.runTo(1, tick -> s.world.setFacing(arm, 0, 0, 30));
        s.world.setType(arm, BodyType.DYNAMIC);
        near("speed", Kit.speed(arm), 2000 * Math.PI / 2, 2);
        near("vy", arm.vy(), 2000 * Math.PI / 2 * Math.cos(Math.toRadians(3)), 2);
        near("spin", arm.wz(), 900, 1);
    }

    @Test
    void aFrozenBodyBearsOthersAndRepeatsNoEvent() {
        Stage s = Stage.earth();
        s.fixed(floor());
        s.fixed(at(0, 500, 0, ball(100).sensor(true)));
        Entity lower = s.dynamic(cube(0, 500, 0));
        Entity upper = s.dynamic(at(0, 1250, 0, Kit.block(500)));
        s.runTo(30);
        for (BodyType type : List.of(BodyType.STATIC, BodyType.KINEMATIC, BodyType.DYNAMIC)) {
            s.world.setType(lower, type);
            assertReloads(s.world);
            s.runTo((int) s.world.tick() + 20);
            assertThat(lower.type()).isEqualTo(type);
        }
        near("upper", upper.y(), 1250, 2);
        assertThat(s.contactsOf(upper)).hasSize(1);
        assertThat(s.visitsOf(lower)).containsExactly(true);
    }

    @Test
    void aCharacterThatStopsBeingOneFallsOverWithItsFriction() {
        Stage s = Stage.earth();
        s.fixed(floor());
        Entity hero = s.dynamic(hero(0, 0, 0));
        walk(s, hero, 10, 4000, 0);
        s.world.walk(hero, 4000, 0);
        s.world.setCharacter(hero, null);
        s.world.lockRotations(hero, false);
        assertReloads(s.world);
        s.runTo(120);
        near("lying", hero.y(), 300, 2);
        s.world.setCharacter(hero, new CharacterDef(100, 300));
        s.world.setFacing(hero, 0, 0, 0);
        s.world.teleport(hero, 0, 800, 0);
        s.world.setVelocity(hero, 0, 0, 0);
        walk(s, hero, 150, 0, 2000);
        near("walking", Kit.position(hero), new Vec(0, 800, 2000), 2);
    }

    @Test
    void aTypeThatTheCollidersDoNotSuitChangesNothing() {
        World world = Stage.earth().world;
        Entity level = world.staticBody(atOrigin(Collider.of(Surfaces.sheet(2, 1000))));
        long hash = world.hash();
        refused(() -> world.setType(level, BodyType.DYNAMIC), "setType", "hull");
        refused(() -> world.setType(level, BodyType.NONE), "dynamic, kinematic or static");
        refused(() -> world.setCharacter(level, new CharacterDef(1, 1)), "dynamic");
        same("hash", world.hash(), hash);
    }

    @ParameterizedTest
    @ValueSource(ints = {160, 3000, 32000})
    void aPositionThatABodyHasFallenToIsAcceptedBack(int ticks) {
        World world = Stage.earth().world;
        Entity e = world.dynamicBody(cube(0, 0, 0));
        Entity lift = world.kinematicBody(cube(9000, 0, 0));
        refused(() -> world.teleport(e, 0, -500_001, 0), "500000");
        for (int tick = 0; tick < ticks; tick++) {
            if (tick < 200) world.applyImpulseAt(e, 0, 0, 0, e.x(), e.y(), e.z());
            world.step();
        }
        int y = e.y();
        within("y", y, -1_000_000_000, -500_001);
        world.applyImpulseAt(e, 1000, 0, 0, e.x(), y, e.z());
        world.teleport(e, e.x(), y, e.z());
        Entity debris = world.dynamicBody(cube(3000, y, 0));
        Entity hung = world.dynamicBody(cube(-3000, y, 0));
        world.joint(JointDef.ball(e, debris).at(e.x(), y, e.z()));
        world.joint(JointDef.ball(hung).at(-3000, y, 0));
        world.staticBody(cube(20000, y, 0));
        refused(() -> world.setNextPosition(lift, 9000, y, 0), "teleport");
        world.teleport(lift, 9000, y, 0);
        world.setNextPosition(lift, 9100, y, 0);
        assertReloads(world);
        world.step();
        assertReloads(world);
        assertThat(Kit.position(lift)).isEqualTo(new Vec(9100, y, 0));
        near("hung", hung.y(), y, 1);
        refused(() -> world.teleport(e, 0, -1_000_000_001, 0), "1000000000");
    }
}
