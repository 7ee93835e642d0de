package dev.millistep.internal.joint;

import static dev.millistep.JointDef.ball;
import static dev.millistep.JointDef.distance;
import static dev.millistep.JointDef.fixed;
import static dev.millistep.JointDef.hinge;
import static dev.millistep.JointDef.slider;
import static dev.millistep.internal.joint.Rigs.cube;
import static dev.millistep.internal.joint.Rigs.earth;
import static dev.millistep.internal.joint.Rigs.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millistep.ContractException;
import dev.millistep.Entity;
import dev.millistep.Joint;
import dev.millistep.JointDef;
import dev.millistep.Snapshot;
import dev.millistep.SnapshotException;
import dev.millistep.World;
import dev.millistep.internal.control.WorldControl;
import dev.millistep.internal.spi.WorldListener;
import java.io.ByteArrayOutputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What calls on joints refuse, and how joints pass through snapshots and recordings. */
class JointCallsTest {
    private final World world = earth().build();
    private final Entity a = world.dynamicBody(cube(0, 0, 0));
    private final Entity b = world.dynamicBody(cube(3000, 0, 0));

    private void refused(Runnable call, String argument, String words) {
        long before = world.hash();
        assertThatThrownBy(call::run)
                .hasMessageContaining(words)
                .isInstanceOfSatisfying(
                        ContractException.class, e -> assertThat(e.argument()).isEqualTo(argument));
        assertThat(world.hash()).isEqualTo(before);
    }

    private void refused(JointDef def, String argument, String words) {
        refused(() -> world.joint(def), argument, words);
    }

    @Test
    void aJointNeedsTwoLiveBodiesOfThisWorldAndOneDynamic() {
        Entity wall = world.staticBody(cube(0, 9000, 0));
        Entity gone = world.dynamicBody(cube(0, -9000, 0));
        world.destroy(gone);
        refused(ball(a, a), "b", "one body");
        refused(ball(wall), "a", "dynamic");
        refused(ball(wall, world.kinematicBody(cube(0, 0, 9000))), "a", "dynamic");
        refused(ball(a, world.spawn()), "b", "no body");
        refused(ball(a, gone), "b", "destroyed");
        refused(ball(earth().build().dynamicBody(cube(0, 0, 0))), "a", "another world");
    }

    @Test
    void aValueThatTheTypeLacksIsRefused() {
        refused(fixed(a).axis(0, 1, 0), "axis", "only for a ball, a hinge, a slider or a wheel");
        refused(fixed(a).limits(0, 1), "limits", "this is a fixed joint");
        refused(distance(a, b).motor(1, 1), "motor", "only for");
        refused(distance(a, b).breakTorque(5), "breakTorque", "only for");
        refused(hinge(a).axis(0, 1, 0).spring(1000, 0), "spring", "only for a distance");
        refused(ball(a).to(0, 0, 0), "to", "only for");
        refused(ball(a).min(0), "min", "only for");
        refused(ball(a).max(10), "max", "only for");
    }

    @Test
    void aValueOutOfRangeIsRefused() {
        world.joint(ball(a).name("pin"));
        refused(ball(b).name("pin"), "name", "already has");
        refused(ball(b).name("#1"), "name", "start with #");
        refused(ball(a).at(0, 500_001, 0), "at[1]", "500000");
        refused(distance(a), "to", "missing");
        refused(distance(a, b).max(2000), "max", "min is 3000 (the starting distance) and max is 2000");
        refused(distance(a, b).min(-1), "min", "from 0");
        refused(distance(a, b).max(2_000_001), "max", "2000000");
        refused(distance(a).to(0, 0, 0), "max", "use a ball joint");
        refused(distance(a, b).spring(2, 0), "spring.frequency", "from 10 to 30000");
        refused(distance(a, b).spring(2000, -1), "spring.dampingRatio", "from 0");
        refused(hinge(a), "axis", "missing");
        refused(slider(a).axis(0, 0, 0), "axis", "needs a length");
        refused(hinge(a).axis(1, 0, 0).limits(5, 4), "limits", "[5, 4]");
        refused(hinge(a).axis(1, 0, 0).motor(72_001, 1), "motor.speed", "72000");
        refused(slider(a).axis(1, 0, 0).motor(200_000, Long.MAX_VALUE), "motor.maxForce", "10000000000000");
        refused(ball(a).breakForce(0), "breakForce", "from 1");
    }

    @Test
    void anAnchorFarFromARunawayBodyIsRefused() {
        run(world, 330);
        refused(ball(a).at(0, 0, 0), "at", "at most 2000000");
    }

    @Test
    void aPlaneRefusesAxesThatLeaveIt() {
        World plane = earth().plane(true).build();
        Entity e = plane.dynamicBody(cube(0, 0, 0));
        assertThatThrownBy(() -> plane.joint(hinge(e).axis(0, 1, 0))).hasMessageContaining("turns about z");
        assertThatThrownBy(() -> plane.joint(slider(e).axis(0, 0, 1))).hasMessageContaining("in the plane");
    }

    @Test
    void aMotorCommandNeedsALiveMotorAndWaitsForTheStep() {
        Joint plain = world.joint(hinge(a).axis(0, 1, 0));
        Joint driven = world.joint(hinge(b).axis(0, 1, 0).motor(0, 0));
        refused(() -> world.setMotorSpeed(plain, 1), "joint", "with a motor");
        refused(() -> world.setMotorSpeed(driven, -72_001), "speed", "-72000");
        refused(() -> world.setMotor(driven, 0, -1), "maxForce", "from 0");
        assertThatThrownBy(() -> earth().build().setMotorSpeed(driven, 1)).hasMessageContaining("another world");
        world.setMotor(driven, 100, 5_000_000_000L);
        world.setMotorSpeed(driven, 900);
        assertThat(driven.definition().motor()).isEqualTo(new JointDef.Motor(0, 0));
        world.step();
        assertThat(driven.definition().motor()).isEqualTo(new JointDef.Motor(900, 5_000_000_000L));
        assertThat(b.wy()).isEqualTo(900);
        world.destroy(driven);
        refused(() -> world.setMotorSpeed(driven, 1), "joint", "destroyed");
    }

    @Test
    void aWorldHoldsItsCapOfJointsAndNoMore() {
        JointDef def = ball(a, b);
        for (int i = 0; i < 262_144; i++) {
            world.joint(def);
        }
        assertThatThrownBy(() -> world.joint(def)).hasMessageContaining("262144 joints");
        world.destroy(a);
        assertThat(world.joint(ball(b)).id()).isEqualTo(262_145);
    }

    private List<JointDef> oneOfEach() {
        return List.of(
                distance(a, b)
                        .name("spring")
                        .at(0, 100, 0)
                        .to(3000, 0, 50)
                        .min(0)
                        .max(2500)
                        .spring(2000, 300),
                ball(a).at(0, 500, 0).breakForce(5_000_000_000L),
                hinge(b, a)
                        .name("axle")
                        .at(1, 2, 3)
                        .axis(4, 5, 6)
                        .limits(-7000, 8000)
                        .motor(-90, 6_000_000_000L),
                slider(b)
                        .name("rail")
                        .at(7, 8, 9)
                        .axis(0, -1, 0)
                        .motor(0, 10)
                        .breakTorque(1)
                        .collide(true),
                fixed(b).at(0, 0, 0).breakForce(1));
    }

    @Test
    void aDefinitionReadsBackAsItWasGiven() {
        for (JointDef def : oneOfEach()) {
            assertThat(world.joint(def).definition()).hasToString(def.toString());
        }
    }

    private void makeEveryCall() {
        oneOfEach().forEach(world::joint);
        world.setMotor(world.jointNamed("axle"), 400, 7_000_000_000L);
        world.setMotorSpeed(world.jointNamed("rail"), -3);
        world.destroy(world.jointNamed("rail"));
    }

    @Test
    void recordedCallsMakeTheSameWorld() {
        World copy = World.from(world.snapshot());
        ByteArrayOutputStream calls = new ByteArrayOutputStream();
        WorldControl.of(world).addListener(new WorldListener() {
            @Override
            public void called(byte[] bytes, int offset, int length) {
                calls.write(bytes, offset, length);
            }

            @Override
            public void stepped() {}

            @Override
            public void restored() {}
        });
        makeEveryCall();
        byte[] bytes = calls.toByteArray();
        StringBuilder words = new StringBuilder();
        for (int at = 0; at < bytes.length; at = WorldControl.of(copy).apply(bytes, at, bytes.length)) {
            WorldControl.of(copy).describe(bytes, at, bytes.length, words);
        }
        assertThat(copy.hash()).isEqualTo(world.hash());
        assertThat(words).contains("setMotor(joint axle id=3, 400, 7000000000)", "destroy(joint rail id=4)");
    }

    @Test
    void bytesKeepQueuedCommandsAndBrokenJoints() {
        makeEveryCall();
        for (int tick = 0; tick < 3; tick++) {
            World loaded = World.from(Snapshot.fromBytes(world.snapshot().toBytes()));
            assertThat(loaded.brokenJoints()).hasSize(tick == 1 ? 1 : 0);
            loaded.step();
            world.step();
            assertThat(loaded.hash()).isEqualTo(world.hash());
        }
    }

    @Test
    void handlesFollowARestore() {
        Joint kept = world.joint(ball(a).name("kept"));
        Snapshot before = world.snapshot();
        run(world, 10);
        long future = world.hash();
        world.destroy(kept);
        Joint discarded = world.joint(ball(b));

        world.restore(before);
        assertThat(kept.isAlive()).isTrue();
        assertThat(world.jointNamed("kept")).isEqualTo(kept);
        run(world, 10);
        assertThat(world.hash()).isEqualTo(future);
        Joint successor = world.joint(ball(b));
        assertThat(successor.id()).isEqualTo(discarded.id());
        assertThat(discarded.isAlive()).isFalse();
        assertThat(discarded).isNotEqualTo(successor);
        refused(discarded::type, "joint", "not in this timeline");

        world.restore(Snapshot.fromBytes(before.toBytes()));
        assertThat(List.of(kept.isAlive(), successor.isAlive())).containsExactly(true, false);
    }

    @Test
    void damagedBytesAreRefusedOrStepSafely() {
        makeEveryCall();
        world.step();
        byte[] bytes = world.snapshot().toBytes();
        int refusals = 0;
        for (int at = 0; at < bytes.length; at++) {
            byte[] damaged = bytes.clone();
            damaged[at] ^= (byte) (1 << (at % 7));
            try {
                World loaded = World.from(Snapshot.fromBytes(damaged));
                loaded.joints().forEach(Joint::definition);
                loaded.step();
            } catch (SnapshotException e) {
                refusals++;
            }
        }
        assertThat(refusals).isPositive();
    }
}
