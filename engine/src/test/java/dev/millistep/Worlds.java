package dev.millistep;

import static dev.millistep.BodyDef.body;
import static dev.millistep.Collider.ball;
import static dev.millistep.Collider.box;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** The worlds, bodies and checks that the tests of the API share. */
final class Worlds {
    private Worlds() {}

    static World.Builder weightless() {
        return World.builder().gravity(0, 0, 0).layers("ground", "body", "bullet");
    }

    static World space() {
        return weightless().build();
    }

    /** Returns a world with gravity and a floor called "floor", whose top is y = 0. */
    static World earth() {
        World world = weightless().gravity(0, -40000, 0).build();
        world.staticBody(body().name("floor").at(0, -1000, 0).collider(box(400000, 2000, 400000)));
        return world;
    }

    /** Returns a world with a row in every table. */
    static World full() {
        World world = weightless()
                .gravity(0, -40000, 0)
                .bounds(-9000, -9000, -9000, 9000, 9000, 9000)
                .build();
        world.staticBody(body().at(0, -500, 0).collider(box(9000, 1000, 9000)));
        world.staticBody(body().at(3000, 0, 0).collider(ball(900).sensor(true)));
        Entity crate = world.dynamicBody(
                cube(0, 500, 0).name("crate").velocity(0, -900, 0).field("hp", 3));
        Entity lift = world.kinematicBody(cube(0, 1490, 0));
        Entity visitor = world.dynamicBody(cube(3000, 500, 0));
        Entity stray = world.dynamicBody(cube(0, 20000, 0));
        world.staticBody(body().at(-6000, 2000, 0).collider(Collider.heightfield(2000, 2, new int[4])));
        world.dynamicBody(
                body().at(-5500, 2000, 200).collider(Collider.hull(0, 0, 0, 500, 0, 0, 0, 500, 0, 0, 0, 500)));
        world.dynamicBody(cube(-2000, 500, -3000).lockRotations(true).character(300, 450));
        world.ignorePair(crate, lift, true);
        world.joint(JointDef.hinge(crate)
                .name("pin")
                .at(0, 500, 0)
                .axis(0, 1, 0)
                .limits(-90, 90)
                .motor(10, 900));
        world.step();
        world.destroy(visitor);
        world.state().set("lost", stray);
        world.applyForce(crate, 1, 2, 3);
        return world;
    }

    /** Returns a cube of size 1000, and so of mass 1000. */
    static BodyDef cube(int x, int y, int z) {
        return body().at(x, y, z).collider(box(1000, 1000, 1000));
    }

    static void run(World world, int ticks) {
        for (int i = 0; i < ticks; i++) {
            world.step();
        }
    }

    static Vec position(Entity e) {
        return new Vec(e.x(), e.y(), e.z());
    }

    static Vec velocity(Entity e) {
        return new Vec(e.vx(), e.vy(), e.vz());
    }

    static Vec spin(Entity e) {
        return new Vec(e.wx(), e.wy(), e.wz());
    }

    /** Checks that a call is refused, blames this argument, has these words in its message and changes nothing. */
    static void refused(World world, ThrowingCallable call, String argument, Object... words) {
        long before = world.hash();
        ContractException refusal = catchThrowableOfType(ContractException.class, call);
        assertThat(refusal).as("a refusal of %s", argument).isNotNull();
        assertThat(refusal.argument()).isEqualTo(argument);
        assertThat(refusal.getMessage()).startsWith(refusal.call()).endsWith(refusal.problem());
        for (Object word : words) {
            assertThat(refusal.getMessage()).contains(word.toString());
        }
        assertThat(world.hash()).isEqualTo(before);
    }

    /** Returns everything that a game can read, as text. */
    static String readout(World world) {
        StringBuilder text = new StringBuilder();
        text.append(List.of(world.tick(), world.overloaded(), world.entityCount(), "" + world.gravity()));
        text.append(world.contacts()).append(world.sensorEvents()).append(world.leftBounds());
        text.append(world.state().keys());
        for (Entity e : world.entities()) {
            text.append('\n').append(e).append(e.definition());
            if (e.type() != BodyType.NONE) {
                text.append(List.of(e.grounded(), e.sleeping(), e.groundVelocity(), e.pose(400, new Pose())));
                text.append(world.touching(e));
            }
        }
        world.joints()
                .forEach(joint -> text.append(joint).append(joint.anchorA()).append(joint.force()));
        text.append(world.brokenJoints());
        for (SensorEvent event : world.sensorEvents()) {
            text.append(position(event.sensor())).append(event.other().definition());
        }
        return text.toString();
    }
}
