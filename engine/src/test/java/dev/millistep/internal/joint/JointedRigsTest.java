package dev.millistep.internal.joint;

import static dev.millistep.BodyDef.body;
import static dev.millistep.Collider.box;
import static dev.millistep.Collider.cylinder;
import static dev.millistep.JointDef.hinge;
import static dev.millistep.internal.joint.Rigs.GRAVITY;
import static dev.millistep.internal.joint.Rigs.cube;
import static dev.millistep.internal.joint.Rigs.earth;
import static dev.millistep.internal.joint.Rigs.energy;
import static dev.millistep.internal.joint.Rigs.run;
import static dev.millistep.internal.joint.Rigs.space;
import static dev.millistep.internal.joint.Rigs.worstGap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.sun.management.ThreadMXBean;
import dev.millistep.Entity;
import dev.millistep.Joint;
import dev.millistep.JointDef;
import dev.millistep.JointType;
import dev.millistep.World;
import dev.millistep.internal.control.WorldControl;
import java.lang.management.ManagementFactory;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Many joints at once, and joints with contacts. */
class JointedRigsTest {
    @ParameterizedTest
    @CsvSource({
        "BALL, 10, 1000, 100000, 3",
        "BALL, 10, 1000, 1000000, 3",
        "HINGE, 20, 200, 1000000, 3",
        "DISTANCE, 10, 1000, 100000, 10",
        "DISTANCE, 20, 200, 1000000, 10",
        // Without a weight it cracks like a whip, and its tip goes farther than a link in a substep.
        "DISTANCE, 20, 200, 1000, 40"
    })
    void aSwingingChainHoldsAHeavyEndAndGainsNoEnergy(JointType type, int links, int length, int endMass, int gap) {
        World world = earth().build();
        Entity end = Rigs.chain(world, type, links, length, endMass);
        Rigs.withoutContacts(world);
        double drop = (endMass + 500.0 * links) * GRAVITY * links * length;
        int lowest = 0;
        for (int tick = 0; tick < 300; tick++) {
            world.step();
            lowest = Math.min(lowest, end.y());
            assertThat(worstGap(world)).isLessThan(gap);
            assertThat(energy(world) / drop).isLessThan(0.01);
        }
        assertThat(lowest).isCloseTo(length / 2 - links * length, withinPercentage(2));
    }

    @Test
    void aWeldedBeamStandsOutStraightAndSleeps() {
        World world = earth().build();
        Entity tip = Rigs.chain(world, JointType.FIXED, 20, 1000, 100_000);
        run(world, 30);
        assertThat(tip.y()).isBetween(-2, 0);
        assertThat(tip.sleeping()).isTrue();
        assertThat(world.joint(1).force()).isCloseTo(119L * GRAVITY, withinPercentage(0.1));
    }

    @Test
    void aBridgeBearsAHeavyCrateAndComesToRest() {
        World world = earth().build();
        Rigs.bridge(world, 20);
        Entity crate = world.dynamicBody(cube(9700, 2000, 0).mass(10_000));
        run(world, 300);
        assertThat(crate.y()).isBetween(100, 600);
        assertThat(worstGap(world)).isLessThan(3);
        assertThat(Rigs.speed(crate)).isLessThan(100);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3, 6})
    void aThrownRagdollStaysWholeAndFallsAsleep(int strength) {
        World world = earth().build();
        Rigs.floor(world);
        List<Entity> parts = Rigs.ragdoll(world, 0, 500 + 400 * strength, 0);
        world.applyImpulse(parts.get(0), 5000 + 40_000 * strength, 0, 13_000 * strength);
        run(world, 450);
        assertThat(parts).allMatch(Entity::sleeping).allMatch(part -> part.y() > 0 && part.y() < 600);
        assertThat(worstGap(world)).isLessThan(2);
        for (Joint joint : world.joints()) {
            JointDef.Range limits = joint.definition().limits();
            if (limits != null) assertThat(joint.position()).isBetween(limits.low() - 1L, limits.high() + 1L);
        }
    }

    @Test
    void aCarDrivesAtItsWheelsSpeed() {
        World world = earth().build();
        Rigs.floor(world);
        Entity chassis = world.dynamicBody(body().at(0, 500, 0).mass(200_000).collider(box(3000, 400, 1400)));
        for (int wheel = 0; wheel < 4; wheel++) {
            Entity e = world.dynamicBody(body().at(wheel < 2 ? 1200 : -1200, 400, wheel % 2 == 0 ? 900 : -900)
                    .facing(0, 900, 0)
                    .mass(10_000)
                    .collider(cylinder(400, 100)));
            world.joint(hinge(e, chassis).axis(0, 0, -1).motor(7200, 300_000));
        }
        run(world, 90);
        assertThat((double) chassis.vx()).isCloseTo(2 * 2 * Math.PI * 400, withinPercentage(1));
        assertThat(chassis.z()).isCloseTo(0, within(20));
    }

    @Test
    void aSprungCarSettlesAtItsSpringsStaticSag() {
        World world = earth().build();
        Rigs.floor(world);
        Entity chassis = world.dynamicBody(body().at(0, 1000, 0).mass(400_000).collider(box(3000, 400, 1400)));
        for (int wheel = 0; wheel < 4; wheel++) {
            int x = wheel < 2 ? 1200 : -1200;
            int z = wheel % 2 == 0 ? 900 : -900;
            Entity hub = world.dynamicBody(Rigs.bead(x, 400, z).mass(5000));
            Entity tyre = world.dynamicBody(
                    body().at(x, 400, z).facing(0, 900, 0).mass(10_000).collider(cylinder(400, 100)));
            world.joint(JointDef.slider(hub, chassis).axis(0, 1, 0).limits(-200, 350));
            world.joint(JointDef.distance(hub, chassis).to(x, 1000, z).spring(12_000, 2000));
            world.joint(hinge(tyre, hub).axis(0, 0, 1).motor(0, 100_000));
        }
        run(world, 150);
        double stiffness = Math.pow(2 * Math.PI * 12, 2) * 5000 * 400_000 / 405_000;
        assertThat((double) world.joint(1).position()).isCloseTo(100_000.0 * GRAVITY / stiffness, within(2.0));
        assertThat(chassis.sleeping()).isTrue();
    }

    @Test
    void aDoorOnTwoHingesThatDisagreeByARoundingSwingsFreely() {
        World world = space().build();
        Entity door = world.dynamicBody(body().at(1000, 0, 0).collider(box(2000, 3000, 200)));
        Joint top = world.joint(hinge(door).at(0, 1000, 0).axis(0, 1, 0));
        world.joint(hinge(door).at(1, -1000, 0).axis(0, 1, 0));
        world.applyImpulseAt(door, 0, 0, -3000, 2000, 0, 0);
        world.step();
        int spin = door.wy();
        run(world, 60);
        assertThat(top.position()).isCloseTo(spin * 61L / 30, withinPercentage(5));
    }

    @ParameterizedTest
    @CsvSource({"8, 2", "16, 2", "36, 40"})
    void aNetHoldsWhetherItIsSolvedAtOnceOrInTurn(int side, int gap) {
        World world = earth().build();
        Rigs.net(world, side);
        Rigs.withoutContacts(world);
        for (int i = 0; i < 6; i++) {
            run(world, 5);
            assertThat(worstGap(world)).isLessThan(gap);
            assertThat(energy(world)).isLessThan(0);
        }
    }

    private static long workOfAStep(int spokes, boolean everyPair) {
        World world = earth().build();
        Entity hub = world.dynamicBody(cube(0, 0, 0));
        for (int i = 0; i < spokes; i++) {
            Entity spoke = world.dynamicBody(Rigs.bead(1000 * (i % 30), 1000 + 1000 * (i / 30), 0));
            for (Entity other : everyPair ? world.entities() : List.of(hub)) {
                if (!other.equals(spoke)) world.joint(JointDef.distance(spoke, other));
            }
        }
        world.step();
        long before = WorldControl.of(world).work();
        world.step();
        return (WorldControl.of(world).work() - before) / world.joints().size();
    }

    @Test
    void theWorkForEachJointIsBoundedHoweverTheyAreWoven() {
        long usual = workOfAStep(10, false);
        assertThat(workOfAStep(300, false)).isLessThan(2 * usual);
        assertThat(workOfAStep(60, true)).isLessThan(3 * usual);
    }

    @Test
    void aSteadyStepAllocatesNothing() {
        World world = earth().sleep(false).build();
        Rigs.chain(world, JointType.HINGE, 8, 1000, 1_000_000);
        Joint motor = world.joint(
                hinge(world.dynamicBody(cube(0, 0, 9000))).axis(0, 0, 1).motor(0, 1000));
        Rigs.withoutContacts(world);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 8; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int tick = 0; tick < 20; tick++) {
                world.setMotorSpeed(motor, tick);
                world.step();
            }
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        assertThat(least).isZero();
    }

    @Test
    void aChainSwingsTheSameAtTheEdgeOfTheWorld() {
        int[][] ends = new int[2][];
        for (int place = 0; place < 2; place++) {
            int offset = place * 490_000;
            World world = earth().build();
            Entity last = null;
            for (int i = 0; i < 4; i++) {
                Entity link = world.dynamicBody(Rigs.bead(offset + 1000 * i + 500, offset, 200 * i - offset));
                world.joint(JointDef.of(JointType.BALL, link, last).at(offset + 1000 * i, offset, -offset));
                last = link;
            }
            Rigs.withoutContacts(world);
            run(world, 200);
            ends[place] = new int[] {last.x() - offset, last.y() - offset, last.z() + offset, last.vx(), last.wz()};
        }
        assertThat(ends[1]).isEqualTo(ends[0]);
    }
}
