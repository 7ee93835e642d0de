package dev.millistep.selftest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.BodyType;
import dev.millistep.Entity;
import dev.millistep.Snapshot;
import dev.millistep.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Snapshots that the first release wrote can be moved to physics revision 2. */
class MovedFixtureTest {
    static Stream<Path> snapshots() {
        return Stream.of(FixtureWriter.savedFile(1), FixtureWriter.laterFile(1));
    }

    @ParameterizedTest
    @MethodSource("snapshots")
    void everyReadIsTheSame(Path file) throws IOException {
        Snapshot old = Snapshot.fromBytes(Files.readAllBytes(file));
        World moved = World.from(old.withPhysicsRevision(2));
        assertThat(old.physicsRevision()).isEqualTo(1);
        assertThat(moved.physicsRevision()).isEqualTo(2);
        assertThat(reads(moved)).isEqualTo(reads(World.from(old)));
    }

    @ParameterizedTest
    @MethodSource("snapshots")
    void theNextStepHasTheEventsThatItWouldHaveHad(Path file) throws IOException {
        Snapshot old = Snapshot.fromBytes(Files.readAllBytes(file));
        assertThat(nextEvents(old.withPhysicsRevision(2))).isEqualTo(nextEvents(old));
    }

    @ParameterizedTest
    @MethodSource("snapshots")
    void itPlaysOnAlikeFromMemoryAndFromBytes(Path file) throws IOException {
        Snapshot moved = Snapshot.fromBytes(Files.readAllBytes(file)).withPhysicsRevision(2);
        World direct = World.from(moved);
        World reread = World.from(Snapshot.fromBytes(moved.toBytes()));
        for (int tick = 0; tick < 30; tick++) {
            direct.step();
            reread.step();
            assertThat(reread.hash()).isEqualTo(direct.hash());
        }
    }

    private static List<String> reads(World world) {
        List<String> reads = new ArrayList<>();
        reads.add(List.of(world.tick(), world.contacts(), world.sensorEvents(), world.leftBounds())
                .toString());
        for (Entity e : world.entities()) {
            reads.add(e + " " + e.definition());
            if (e.type() != BodyType.NONE) {
                reads.add(List.of(e.x(), e.y(), e.z(), e.vx(), e.vy(), e.vz(), e.wx(), e.wy(), e.wz(), e.forward())
                        .toString());
                reads.add(List.of(e.grounded(), e.sleeping(), e.groundVelocity(), world.touching(e))
                        .toString());
            }
        }
        world.joints()
                .forEach(joint ->
                        reads.add(List.of(joint, joint.anchorA(), joint.force()).toString()));
        return reads;
    }

    /** Who met whom, without the forces and points, which are each revision's own. */
    private static List<String> nextEvents(Snapshot snapshot) {
        World world = World.from(snapshot);
        world.step();
        return Stream.concat(
                        world.contacts().stream().map(contact -> contact.a() + " hit " + contact.b()),
                        world.sensorEvents().stream().map(Object::toString))
                .toList();
    }
}
