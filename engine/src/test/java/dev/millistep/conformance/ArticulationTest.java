package dev.millistep.conformance;

import static dev.millistep.Collider.ball;
import static dev.millistep.Collider.box;
import static dev.millistep.conformance.Kit.at;
import static dev.millistep.conformance.Kit.cube;
import static dev.millistep.conformance.Kit.floor;
import static dev.millistep.conformance.Kit.near;
import static dev.millistep.conformance.Kit.position;
import static dev.millistep.conformance.Kit.refused;
import static dev.millistep.conformance.Kit.same;
import static dev.millistep.conformance.Kit.within;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.Entity;
import dev.millistep.Joint;
import dev.millistep.JointDef;
import dev.millistep.JointType;
import dev.millistep.Pose;
import dev.millistep.Snapshot;
import dev.millistep.Vec;
import dev.millistep.World;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What ragdolls and machines need of joints: cones, twists, friction, servos and anchors in bodies' own frames. */
class ArticulationTest {
    private static final int G = 40_000;

    private static double offAxis(Reading r) {
        return 10 * Math.toDegrees(Math.atan2(Math.hypot(r.y(), r.z()), r.x()));
    }

    @ParameterizedTest
    @CsvSource({"400, 2000, 1500, 1000", "50, -90000, 300, 1000", "1300, 0, 9000, 1000", "900, 500000, 500000, 1000000"
    })
    void aBallJointKeepsToItsCone(int cone, int fy, int fz, int mass) {
        Stage stage = Stage.space();
        Entity arm = stage.dynamic(at(1000, 0, 0, box(2000, 200, 200)).mass(mass));
        Joint joint = stage.world.joint(
                JointDef.ball(arm).at(0, 0, 0).axis(1, 0, 0).cone(cone).twist(-200, 200));
        stage.runTo(150, tick -> stage.world.applyForce(arm, cone > 800 ? -fz : 0, fy, fz));
        near("widest angle", stage.highest(arm, ArticulationTest::offAxis), cone, 5);
        near("anchor", joint.anchorA(), Vec.ZERO, 1);
    }

    @Test
    void anArmThatRestsOnItsConeBearsItsWeight() {
        Stage stage = Stage.earth();
        Entity arm = stage.dynamic(at(1000, 0, 0, box(2000, 200, 200)).mass(1000));
        Joint joint =
                stage.world.joint(JointDef.ball(arm).at(0, 0, 0).axis(1, 0, 0).cone(600));
        stage.runTo(22);
        near("angle", offAxis(Reading.of(arm)), 600, 2);
        near("torque", joint.torque(), G * 0.5, 200);
    }

    @ParameterizedTest
    @CsvSource({"2000, 600", "-2000, -200", "900000, 600"})
    void aBallJointKeepsToItsTwist(int torque, int limit) {
        Stage stage = Stage.space();
        Entity head = stage.dynamic(cube(500, 0, 0));
        stage.world.joint(
                JointDef.ball(head).at(0, 0, 0).axis(1, 0, 0).cone(400).twist(-200, 600));
        stage.runTo(60, tick -> stage.world.applyTorque(head, torque, 0, 0));
        near("pitch", head.pitch(), limit, 3);
    }

    @ParameterizedTest
    @CsvSource({"9000, 0, 0", "3000, -6000, 6000"})
    void frictionSlowsASpinAlikeAboutAnyAxis(int wx, int wy, int wz) {
        Stage stage = Stage.space();
        Entity globe = stage.dynamic(at(0, 0, 0, ball(500)).mass(1000).angularVelocity(wx, wy, wz));
        stage.world.joint(JointDef.ball(globe).friction(1000));
        stage.runTo(30);
        near("spin after a second", Reading.of(globe).spin(), 9000 - 10 * Math.toDegrees(1 / 0.1), 15);
        stage.runTo(60);
        near("spin in the end", Reading.of(globe).spin(), 0, 0);
    }

    @ParameterizedTest
    @CsvSource({"41000, true", "38000, false"})
    void frictionHoldsAnArmOnlyIfItIsStrongerThanItsWeight(int friction, boolean holds) {
        Stage stage = Stage.earth(options -> options.sleep(false));
        Entity arm = stage.dynamic(at(707, 0, 707, box(400, 400, 400)).mass(1000));
        stage.world.joint(JointDef.ball(arm).at(0, 0, 0).friction(friction));
        stage.runTo(60);
        within("y", arm.y(), holds ? -2 : -1000, holds ? 0 : -200);
    }

    /** Three links are solved exactly, and nine are iterated. One that whirls round its cone may pass it by five degrees. */
    @ParameterizedTest
    @CsvSource({"3, 0", "9, 0", "3, 300", "9, 300"})
    void aThrownSnakeKeepsToItsConesAndTwistsAndComesToRest(int count, int friction) {
        Stage stage = Stage.earth();
        stage.fixed(floor());
        List<Entity> links = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            links.add(stage.dynamic(at(500 * i, 2000, 0, box(440, 200, 260))
                    .mass(100)
                    .velocity(0, 3000 * (i % 3), 4000 * (i % 2))
                    .angularVelocity(i % 2 * 9000, 0, 0)));
            if (i > 0) {
                stage.world.joint(JointDef.ball(links.get(i), links.get(i - 1))
                        .at(500 * i - 250, 2000, 0)
                        .axis(1, 0, 0)
                        .cone(200)
                        .twist(-100, 100)
                        .friction(friction));
            }
        }
        stage.runTo(150, tick -> {
            for (int i = 1; i < count; i++) {
                double[] turn = turnBetween(links.get(i - 1), links.get(i));
                within("swing", 20 * Math.toDegrees(Math.asin(Math.hypot(turn[1], turn[2]))), 0, tick > 60 ? 205 : 250);
                within("twist", 20 * Math.toDegrees(Math.atan(turn[0] / turn[3])), -130, 130);
            }
        });
        assertThat(links).allMatch(Entity::sleeping);
    }

    /** The x, y, z and w of the second's rotation as the first sees it. */
    private static double[] turnBetween(Entity first, Entity second) {
        Pose p = first.pose(1000, new Pose());
        Pose q = second.pose(1000, new Pose());
        double[] a = {-p.qx(), -p.qy(), -p.qz(), p.qw()};
        double[] b = {q.qx(), q.qy(), q.qz(), q.qw()};
        double scale = (double) Pose.ONE * Pose.ONE;
        double[] turn = {0, 0, 0, (a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2]) / scale};
        for (int k = 0; k < 3; k++) {
            turn[k] = (a[3] * b[k] + a[k] * b[3] + a[(k + 1) % 3] * b[(k + 2) % 3] - a[(k + 2) % 3] * b[(k + 1) % 3])
                    / scale;
        }
        return turn;
    }

    @Test
    void frictionInAnIteratedLinkageBrakesASpinByItsTorque() {
        Stage stage = Stage.space();
        Entity hub = stage.dynamic(at(0, 0, 0, ball(500)).mass(10_000).lockRotations(true));
        List<Entity> globes = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            globes.add(stage.dynamic(
                    at(1100 * (i - 3), 0, 2000, ball(500)).mass(1000).angularVelocity(3000, -6000, 6000)));
            stage.world.joint(JointDef.ball(globes.get(i), hub).friction(1000));
        }
        stage.runTo(30);
        near("spin", Reading.of(globes.get(0)).spin(), 9000 - 10 * Math.toDegrees(1 / 0.1), 20);
    }

    @Test
    void aServoFollowsItsTargetWithoutOvershoot() {
        Stage stage = Stage.space();
        Entity turret = stage.dynamic(cube(0, 0, 0));
        Joint pivot = stage.world.joint(JointDef.hinge(turret).axis(0, 1, 0).servo(900, 3000, 1000, 10_000_000));
        stage.runTo(60);
        same("yaw", turret.yaw(), 900);
        stage.world.setServoTarget(pivot, -300);
        stage.runTo(120);
        same("yaw", turret.yaw(), -300);
        same("farthest", (long) stage.highest(turret, Reading::yaw), 900);
        assertThat(turret.sleeping()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"HINGE, 1, 1000", "HINGE, 1000000, 250", "SLIDER, 5000, 1000"})
    void aServoClosesInAsACriticallyDampedSpringDoes(JointType type, int mass, int frequency) {
        Stage stage = Stage.space();
        Entity door = stage.dynamic(at(700, 0, 0, box(1400, 2000, 100)).mass(mass));
        Joint joint = stage.world.joint(
                JointDef.of(type, door, null).at(0, 0, 0).axis(0, 1, 0).servo(800, frequency, 1000, 1_000_000_000));
        for (int tick : new int[] {5, 10, 30, 400}) {
            stage.runTo(tick);
            double phase = 2 * Math.PI * frequency / 1000 * tick / 30;
            near("position", joint.position(), 800 * (1 - (1 + phase) * Math.exp(-phase)), tick > 30 ? 1 : 12);
        }
    }

    @Test
    void aServoExertsNoMoreThanItMayAndStopsAtALimit() {
        Stage stage = Stage.space();
        Entity ram = stage.dynamic(cube(0, 0, 0));
        Joint joint = stage.world.joint(
                JointDef.slider(ram).axis(1, 0, 0).limits(0, 9000).motor(0, 500).servo(50_000, 5000, 1000, 2500));
        stage.runTo(30);
        near("vx", ram.vx(), 2000, 15);
        stage.runTo(150);
        same("travel", joint.position(), 9000);
    }

    @Test
    void anchorsInBodiesOwnFramesAreDrawnTogether() {
        Stage stage = Stage.space();
        Entity hand = stage.kinematic(cube(0, 0, 0).facing(900, 0, 0));
        Entity tool = stage.dynamic(at(5000, 0, 0, ball(100).at(0, 300, 0)));
        JointDef def = JointDef.fixed(tool, hand).localA(0, -200, 0).localB(0, 0, 1000);
        Joint joint = stage.world.joint(def);
        stage.runTo(30);
        near("the tool", position(tool), new Vec(1000, 200, 0), 1);
        assertThat(joint.definition()).hasToString(def.toString());
    }

    @Test
    void definitionsReadBackFromASnapshot() {
        World world = World.builder().gravity(0, 0, 0).build();
        Entity a = world.dynamicBody(cube(0, 0, 0));
        Entity b = world.dynamicBody(cube(2000, 0, 0));
        List<JointDef> defs = List.of(
                JointDef.ball(a, b)
                        .at(1, 2, 3)
                        .axis(1, 0, 0)
                        .cone(300)
                        .twist(-10, 20)
                        .friction(77),
                JointDef.hinge(a, b).localB(1, 2, 3).axis(1, 0, 0).servo(5, 600, 700, 8),
                JointDef.distance(a, b).localA(1, 2, 3).to(2000, 5, 6),
                JointDef.wheel(a, b)
                        .at(1, 2, 3)
                        .axis(0, 0, 1)
                        .up(1, 9, 0)
                        .spring(1500, 300)
                        .limits(-9, 9)
                        .motor(4, 5)
                        .steering(30)
                        .brake(6));
        defs.forEach(world::joint);
        World copy = World.from(Snapshot.fromBytes(world.snapshot().toBytes()));
        assertThat(copy.joints())
                .map(joint -> joint.definition().toString())
                .isEqualTo(defs.stream().map(JointDef::toString).toList());
    }

    @Test
    void badValuesAreRefusedByName() {
        World world = World.builder().gravity(0, 0, 0).build();
        Entity a = world.dynamicBody(cube(0, 0, 0));
        Entity b = world.dynamicBody(cube(2000, 0, 0));
        refused(() -> world.joint(JointDef.ball(a).cone(400)), "axis is missing");
        refused(() -> world.joint(JointDef.ball(a).axis(1, 0, 0).cone(1800)), "cone", "10 to 1750");
        refused(() -> world.joint(JointDef.ball(a).axis(1, 0, 0).twist(-1801, 0)), "twist[0]", "-1800 to 1800");
        refused(() -> world.joint(JointDef.ball(a).servo(0, 1000, 0, 0)), "servo", "a hinge or a slider");
        refused(() -> world.joint(JointDef.hinge(a).axis(1, 0, 0).servo(0, 0, 0, 0)), "servo.frequency", "10 to 30000");
        refused(() -> world.joint(JointDef.ball(a, b).at(0, 0, 0).localB(0, 0, 0)), "at", "localB");
        refused(() -> world.joint(JointDef.wheel(a, b).axis(0, 0, 1)), "spring is missing");
        refused(() -> world.joint(JointDef.wheel(a, b).axis(0, 1, 0).spring(1000, 0)), "up", "30 degrees");
        Joint weld = world.joint(JointDef.fixed(a));
        refused(() -> world.setServoTarget(weld, 0), "servo");
        refused(() -> world.setSteering(weld, 0), "wheel");
        World old = World.builder().gravity(0, 0, 0).physicsRevision(1).build();
        refused(() -> old.joint(JointDef.ball(old.dynamicBody(cube(0, 0, 0))).friction(1)), "friction", "revision 2");
    }
}
