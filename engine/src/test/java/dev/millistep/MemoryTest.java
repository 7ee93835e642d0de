package dev.millistep;

import static dev.millistep.BodyDef.body;
import static dev.millistep.Collider.ball;
import static dev.millistep.Worlds.cube;
import static dev.millistep.Worlds.earth;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.millistep.internal.control.WorldControl;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Counts bytes, which unlike times are the same on every run. */
class MemoryTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** The least of a few runs, since the JVM allocates a little when it first links or recompiles a method. */
    private static long allocatedBy(Runnable work) {
        long least = Long.MAX_VALUE;
        for (int run = 0; run < 4; run++) {
            long before = THREADS.getCurrentThreadAllocatedBytes();
            work.run();
            least = Math.min(least, THREADS.getCurrentThreadAllocatedBytes() - before);
        }
        return least;
    }

    @Test
    void aSteadyStepWithItsCommandsReadsSnapshotsAndRollbacksAllocatesNothing() {
        World world = earth();
        Entity lift = world.kinematicBody(cube(0, 500, 9000));
        Entity[] crates = IntStream.range(0, 20)
                .mapToObj(i -> world.dynamicBody(cube(i % 5 * 1100, 500 + i / 5 * 1000, 0)
                        .collider(ball(200).at(0, 0, 900).sensor(true))
                        .field("hp", 0)))
                .toArray(Entity[]::new);
        Snapshot[] ring = IntStream.range(0, 8).mapToObj(i -> new Snapshot()).toArray(Snapshot[]::new);
        Snapshot start = world.snapshot();
        List<String> hits = List.of("ground");
        Pose pose = new Pose();
        assertThat(allocatedBy(() -> {
                    world.restore(start);
                    for (int tick = 0; tick < 40; tick++) {
                        world.setNextPosition(lift, tick * 10, 500, 9000);
                        world.setFacing(lift, tick, 0, 0);
                        for (Entity e : crates) {
                            int reads = e.x()
                                    + e.vy()
                                    + e.yaw()
                                    + e.wz()
                                    + e.mass()
                                    + e.groundVx()
                                    + e.pose(500, pose).qw();
                            e.fields()
                                    .set("hp", e.fields().getInt("hp") + (e.grounded() || lift.grounded() ? reads : 0));
                            world.applyForce(e, world.random().between(-9000, 9000), 0, 0);
                            world.applyImpulseAt(e, 1, 0, 0, e.x(), e.y() + 100, e.z());
                            world.applyTorque(e, 0, 10, 0);
                            world.setVelocityXZ(e, e.vx(), 0);
                            world.lockRotations(e, false);
                            world.setColliderEnabled(e, 1, tick % 6 < 3);
                            world.setHits(e, hits);
                            world.setFriction(e, 500 + tick);
                        }
                        world.step();
                        world.snapshot(ring[tick % ring.length]);
                        world.hash();
                    }
                }))
                .isZero();
    }

    @Test
    void aNewSnapshotSharesWhatDidNotMove() {
        World world = earth();
        for (int i = 0; i < 4000; i++) {
            world.staticBody(cube(i % 100 * 1500, 500, 9000 + i / 100 * 1500));
            if (i % 200 == 0) {
                world.dynamicBody(cube(i * 10, 90_000, 0));
            }
        }
        world.step();
        long before = THREADS.getCurrentThreadAllocatedBytes();
        world.snapshot();
        long whole = THREADS.getCurrentThreadAllocatedBytes() - before;
        assertThat(allocatedBy(() -> {
                    world.step();
                    world.snapshot();
                }))
                .isLessThan(whole / 40);
    }

    @Test
    void aMillionCreatesAndDestroysLeaveMemoryAndSnapshotsFlat() {
        World world = earth();
        BodyDef bullet = body().kind("bullet").at(0, 9000, 0).collider(ball(50)).field("damage", 1);
        churn(world, bullet, 10_000);
        long memory = WorldControl.of(world).memory();
        int size = world.snapshot().toBytes().length;
        churn(world, bullet, 990_000);
        assertThat(WorldControl.of(world).memory()).isEqualTo(memory);
        // Ids and ticks take a byte or two more to write.
        assertThat(world.snapshot().toBytes().length).isLessThan(size + 30);
        assertThat(world.spawn().id()).isEqualTo(1_000_002);
    }

    /** One in a hundred lives through a step. */
    private static void churn(World world, BodyDef def, int count) {
        for (int i = 1; i <= count; i++) {
            Entity e = i % 10 == 0 ? world.dynamicBody(def) : world.spawn();
            if (i % 100 == 0) {
                world.step();
            }
            world.destroy(e);
        }
    }
}
