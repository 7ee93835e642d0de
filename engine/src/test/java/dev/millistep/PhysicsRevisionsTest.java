package dev.millistep;

import static dev.millistep.BodyDef.body;
import static dev.millistep.Collider.ball;
import static dev.millistep.Collider.box;
import static dev.millistep.Worlds.cube;
import static dev.millistep.Worlds.position;
import static dev.millistep.Worlds.readout;
import static dev.millistep.Worlds.refused;
import static dev.millistep.Worlds.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A world keeps its physics revision, unless {@link Snapshot#withPhysicsRevision} moves it on. */
class PhysicsRevisionsTest {
    private static final int STOREYS = 8;

    /** A stack that sleeps, and another that has only just been made. A pendulum swings and a ball rolls, both in a sensor. */
    private static World yard(boolean sleep) {
        World world = Worlds.weightless()
                .gravity(0, -40000, 0)
                .physicsRevision(1)
                .sleep(sleep)
                .build();
        world.staticBody(body().name("floor").at(0, -1000, 0).collider(box(400000, 2000, 400000)));
        world.staticBody(body().name("zone")
                .at(0, 9000, 0)
                .collider(box(90000, 17900, 9000).sensor(true)));
        stack(world, "old", 0);
        Entity bob = world.dynamicBody(body().name("bob").at(-9000, 6000, 0).collider(ball(300)));
        world.joint(JointDef.ball(bob).at(-12000, 6000, 0));
        Entity left = world.dynamicBody(cube(-20000, 500, 0));
        Entity right = world.dynamicBody(cube(-18500, 500, 0));
        world.joint(JointDef.hinge(left, right).at(-19250, 500, 0).axis(0, 0, 1));
        world.dynamicBody(
                body().name("ball").at(9000, 400, 0).velocity(1000, 0, 0).collider(ball(400)));
        run(world, 60);
        stack(world, "new", 4000);
        run(world, 10);
        return world;
    }

    private static void stack(World world, String kind, int x) {
        for (int i = 0; i < STOREYS; i++) {
            world.dynamicBody(cube(x, 500 + 1000 * i, 0).kind(kind));
        }
    }

    private static World moved(World world) {
        return World.from(world.snapshot().withPhysicsRevision(2));
    }

    private static List<Long> hashes(World world) {
        List<Long> hashes = new ArrayList<>();
        world.applyImpulse(world.ofKind("old").get(3), 4000, 0, 1000);
        for (int tick = 0; tick < 30; tick++) {
            world.step();
            hashes.add(world.hash());
        }
        return hashes;
    }

    @Test
    void everyReadIsTheSameAfterTheMove() {
        World old = yard(true);
        assertThat(old.ofKind("old")).hasSize(STOREYS).allMatch(Entity::sleeping);
        assertThat(old.ofKind("new"))
                .hasSize(STOREYS)
                .noneMatch(Entity::sleeping)
                .allMatch(Entity::grounded);
        World world = moved(old);
        assertThat(world.physicsRevision()).isEqualTo(2);
        assertThat(readout(world)).isEqualTo(readout(old));
        assertThat(world.hash()).isNotEqualTo(old.hash());
    }

    @Test
    void everyReadIsTheSameAtEachTickOfACollapse() {
        World old = yard(true);
        old.setVelocity(old.named("ball"), -30000, 5000, 0);
        int events = 0;
        for (int tick = 0; tick < 40; tick++) {
            old.step();
            events += old.contacts().size();
            Snapshot reread =
                    Snapshot.fromBytes(old.snapshot().withPhysicsRevision(2).toBytes());
            assertThat(readout(World.from(reread))).isEqualTo(readout(old));
        }
        assertThat(events).isPositive();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void noEventIsRepeatedAndTheStacksStand(boolean sleep) {
        World world = moved(yard(sleep));
        for (int tick = 0; tick < 60; tick++) {
            world.step();
            assertThat(world.contacts()).isEmpty();
            assertThat(world.sensorEvents()).isEmpty();
            checkStanding(world, "old", 0);
            checkStanding(world, "new", 4000);
        }
    }

    /** Each of a stack's contacts may be 5 from closed and still touch (contract 5.3). */
    private static void checkStanding(World world, String kind, int x) {
        for (int i = 0; i < STOREYS; i++) {
            Entity e = world.ofKind(kind).get(i);
            assertThat(e.grounded()).as("%s at tick %d", e, world.tick()).isTrue();
            assertThat(e.y()).as("%s at tick %d", e, world.tick()).isCloseTo(500 + 1000 * i, within(5 * (i + 1)));
            assertThat(Math.hypot(e.x() - x, e.z())).isLessThan(5 * (i + 1));
        }
    }

    @Test
    void sleepersLieStillAndWakeWithNoEvent() {
        World world = moved(yard(true));
        List<Entity> stack = world.ofKind("old");
        List<Vec> places = stack.stream().map(Worlds::position).toList();
        run(world, 5);
        assertThat(stack).allMatch(Entity::sleeping).map(Worlds::position).isEqualTo(places);
        world.applyImpulse(stack.get(STOREYS - 1), 0, -100, 0);
        for (int tick = 0; tick < 10; tick++) {
            world.step();
            assertThat(stack).noneMatch(Entity::sleeping);
            assertThat(world.contacts()).isEmpty();
            assertThat(world.sensorEvents()).isEmpty();
            checkStanding(world, "old", 0);
        }
    }

    @Test
    void aJointGoesOnHolding() {
        World world = moved(yard(true));
        Entity bob = world.named("bob");
        Vec start = position(bob);
        for (int tick = 0; tick < 20; tick++) {
            world.step();
            assertThat(Math.hypot(bob.x() + 12000, bob.y() - 6000)).isCloseTo(3000, within(10.0));
        }
        assertThat(position(bob)).isNotEqualTo(start);
    }

    @Test
    void whatWasQueuedOrDestroyedBeforeTheMoveLeavesItsSensorOnce() {
        World old = yard(true);
        Entity ball = old.named("ball");
        Entity top = old.ofKind("old").get(STOREYS - 1);
        old.teleport(ball, 0, 400, 50000);
        old.destroy(top);
        World world = moved(old);
        world.step();
        assertThat(world.sensorEvents())
                .noneMatch(SensorEvent::entered)
                .map(event -> event.other().id())
                .containsExactly(top.id(), ball.id());
        world.step();
        assertThat(world.sensorEvents()).isEmpty();
    }

    @Test
    void theMoveAndItsFutureDependOnlyOnTheMoment() {
        World old = yard(true);
        Snapshot before = old.snapshot();
        byte[] bytes = before.toBytes();
        Snapshot after = before.withPhysicsRevision(2);
        assertThat(before.toBytes()).isEqualTo(bytes);
        assertThat(Snapshot.fromBytes(bytes).withPhysicsRevision(2).toBytes()).isEqualTo(after.toBytes());

        List<Long> future = hashes(World.from(after));
        assertThat(hashes(World.from(Snapshot.fromBytes(after.toBytes())))).isEqualTo(future);
        old.restore(after);
        assertThat(hashes(old)).isEqualTo(future);
    }

    @Test
    void aMoveToTheSameRevisionChangesNothing() {
        Snapshot first = yard(true).snapshot();
        Snapshot second = first.withPhysicsRevision(2);
        assertThat(first.withPhysicsRevision(1).toBytes()).isEqualTo(first.toBytes());
        assertThat(second.withPhysicsRevision(2).toBytes()).isEqualTo(second.toBytes());
    }

    @Test
    void anEarlierOrUnknownRevisionIsRefused() {
        World old = Worlds.weightless().physicsRevision(1).build();
        int newest = World.newestPhysicsRevision();
        for (int revision : new int[] {Integer.MIN_VALUE, -1, 0, newest + 1, Integer.MAX_VALUE}) {
            refused(
                    old,
                    () -> old.snapshot().withPhysicsRevision(revision),
                    "revision",
                    "withPhysicsRevision",
                    revision,
                    newest);
        }
        World world = moved(old);
        refused(world, () -> world.snapshot().withPhysicsRevision(1), "revision", "withPhysicsRevision", 1, 2);
        assertThatThrownBy(() -> new Snapshot().withPhysicsRevision(2))
                .isInstanceOf(ContractException.class)
                .hasMessageContaining("empty");
    }

    @Test
    void aPinnedWorldKeepsItsRevisionThroughSnapshots() {
        World pinned = yard(true);
        Snapshot saved = pinned.snapshot();
        Snapshot reread = Snapshot.fromBytes(saved.toBytes());
        assertThat(List.of(saved, reread)).map(Snapshot::physicsRevision).containsOnly(1);
        List<Long> future = hashes(pinned);

        pinned.restore(saved);
        World newest = moved(pinned);
        run(newest, 5);
        newest.restore(saved);
        for (World world : List.of(pinned, World.from(reread), newest)) {
            assertThat(hashes(world)).isEqualTo(future);
            assertThat(world.physicsRevision()).isEqualTo(1);
        }
    }
}
