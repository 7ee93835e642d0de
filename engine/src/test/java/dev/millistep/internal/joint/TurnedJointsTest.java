package dev.millistep.internal.joint;

import static dev.millistep.BodyDef.body;
import static dev.millistep.Collider.box;
import static dev.millistep.Collider.capsule;
import static dev.millistep.JointDef.fixed;
import static dev.millistep.internal.joint.Rigs.cube;
import static dev.millistep.internal.joint.Rigs.earth;
import static dev.millistep.internal.joint.Rigs.run;
import static dev.millistep.internal.joint.Rigs.space;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.millistep.ContractException;
import dev.millistep.Entity;
import dev.millistep.JointDef;
import dev.millistep.JointType;
import dev.millistep.World;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Joints whose bodies a game turns or moves by command. */
class TurnedJointsTest {
    private static Entity hero(World world) {
        Rigs.floor(world);
        return world.dynamicBody(body().at(0, 500, 0)
                .collider(capsule(300, 200))
                .lockRotations(true)
                .mass(1000)
                .friction(0));
    }

    private static Entity crate(World world, int x, int y) {
        return world.dynamicBody(body().at(x, y, 0).mass(300).collider(box(500, 500, 500)));
    }

    @ParameterizedTest
    @CsvSource({
        "FIXED, 1800, 0",
        "FIXED, 0, 1800",
        "FIXED, 1799, 0",
        "SLIDER, 1800, 0",
        "SLIDER, 0, 1800",
        "HINGE, 1800, 0",
        "HINGE, 1800, 1800"
    })
    void aJointThatIsTurnedByHalfATurnComesBack(JointType type, int yaw, int roll) {
        World world = space().build();
        Entity e = world.dynamicBody(cube(0, 0, 0));
        JointDef def = JointDef.of(type, e, null);
        world.joint(type == JointType.FIXED ? def : def.axis(0, 0, 1));
        world.step();
        world.setFacing(e, yaw, 0, roll);
        run(world, 30);
        assertThat(List.of(e.yaw(), e.pitch(), type == JointType.HINGE ? 0 : e.roll()))
                .containsOnly(0);
    }

    @ParameterizedTest
    @CsvSource({
        "FIXED, 900, true",
        "FIXED, 1800, true",
        "FIXED, 1800, false",
        "SLIDER, -1350, true",
        "SLIDER, 1800, false"
    })
    void aHeldCrateFollowsItsHolderWithoutShovingHim(JointType type, int yaw, boolean crateFirst) {
        World world = earth().build();
        Entity hero = hero(world);
        Entity crate = crate(world, 700, 800);
        JointDef def = crateFirst ? JointDef.of(type, crate, hero) : JointDef.of(type, hero, crate);
        world.joint(type == JointType.FIXED ? def : def.axis(0, 1, 0).limits(-100, 100));
        run(world, 10);
        int height = crate.y();
        world.setFacing(hero, yaw, 0, 0);
        world.step();
        assertThat(Math.floorMod(crate.yaw() - yaw, 3600)).isZero();
        assertThat((double) crate.x()).isCloseTo(700 * Math.cos(Rigs.radians(yaw)), within(1.0));
        assertThat((double) crate.z()).isCloseTo(-700 * Math.sin(Rigs.radians(yaw)), within(1.0));
        assertThat(crate.y()).isEqualTo(height);
        run(world, 30);
        assertThat(List.of(hero.x(), hero.z())).containsOnly(0);
    }

    @Test
    void aBodyThatTheGamePlacesItselfIsNotCarried() {
        World world = space().build();
        Entity one = world.dynamicBody(cube(0, 0, 0));
        Entity other = world.dynamicBody(cube(2000, 0, 0));
        world.joint(fixed(other, one));
        world.teleport(one, 0, 9000, 0);
        world.setFacing(one, 0, 0, 900);
        world.teleport(other, 0, 11_000, 0);
        world.setFacing(other, 0, 0, 900);
        run(world, 5);
        assertThat(List.of(one.x(), one.y(), other.x(), other.y())).containsExactly(0, 9000, 0, 11_000);
    }

    @Test
    void aCrateIsPickedUpInOneTick() {
        World world = earth().build();
        Entity hero = hero(world);
        Entity crate = crate(world, 3000, 250);
        run(world, 10);
        world.teleport(crate, 700, 900, 0);
        world.setFacing(crate, 300, 0, 0);
        world.joint(fixed(crate, hero));
        assertThat(crate.x()).as("the command waits for the step").isEqualTo(3000);
        run(world, 20);
        assertThat(List.of(crate.x(), crate.yaw(), hero.x(), hero.z())).containsExactly(700, 300, 0, 0);
        assertThat(crate.y()).isCloseTo(900, within(1));
    }

    @Test
    void aJointThatIsRefusedLeavesATeleportedBodyAsItWas() {
        World world = earth().build();
        Entity crate = crate(world, 3000, 250);
        world.teleport(crate, 700, 900, 0);
        long hash = world.hash();
        assertThatThrownBy(() -> world.joint(fixed(crate, crate))).isInstanceOf(ContractException.class);
        assertThat(world.hash()).isEqualTo(hash);
    }
}
