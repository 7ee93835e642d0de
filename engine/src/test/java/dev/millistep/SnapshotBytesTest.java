package dev.millistep;

import static dev.millistep.Worlds.cube;
import static dev.millistep.Worlds.refused;
import static dev.millistep.Worlds.space;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.millistep.SnapshotException.Reason;
import dev.millistep.internal.bytes.ByteWriter;
import dev.millistep.internal.state.CommandQueue;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SnapshotBytesTest {
    private static Reason refusalOf(byte[] bytes, long maxMemory) {
        SnapshotException refusal =
                catchThrowableOfType(SnapshotException.class, () -> Snapshot.fromBytes(bytes, maxMemory));
        assertThat(refusal).isNotNull();
        return refusal.reason();
    }

    private static ByteWriter header(int format, int revision) {
        return new ByteWriter()
                .raw(new byte[] {'M', 'S', 'S', 'N'}, 0, 4)
                .unsigned(format)
                .unsigned(revision);
    }

    @Test
    void everyTruncationAndEveryFlippedBitIsRefused() {
        World world = space();
        world.applyForce(world.dynamicBody(cube(0, 990, 0).name("crate").field("hp", 3)), 1, 2, 3);
        byte[] bytes = world.snapshot().toBytes();
        for (int i = 0; i < bytes.length; i++) {
            assertThat(refusalOf(Arrays.copyOf(bytes, i), 1 << 20)).isEqualTo(Reason.DAMAGED);
            for (int bit = 0; bit < 8; bit++) {
                byte[] flipped = bytes.clone();
                flipped[i] ^= (byte) (1 << bit);
                assertThat(refusalOf(flipped, 1 << 20))
                        .isIn(i == 4 || i == 5 ? List.of(Reason.values()) : List.of(Reason.DAMAGED));
            }
        }
        assertThat(refusalOf(Arrays.copyOf(bytes, bytes.length + 1), 1 << 20)).isEqualTo(Reason.DAMAGED);
    }

    @Test
    void aNewerFormatOrRevisionIsUnsupportedRatherThanDamaged() {
        assertThat(refusalOf(header(2, 1).toArray(), 1 << 20)).isEqualTo(Reason.UNSUPPORTED);
        assertThat(refusalOf(header(1, World.newestPhysicsRevision() + 1).toArray(), 1 << 20))
                .isEqualTo(Reason.UNSUPPORTED);
    }

    @Test
    void aFewBytesCannotAskForMuchMemory() {
        int bodies = 6;
        assertThat(refusalOf(
                        header(1, 1).unsigned(bodies).unsigned(2_000_000_000).toArray(), Long.MAX_VALUE))
                .isEqualTo(Reason.DAMAGED);
        byte[] blankRows = new byte[30_000_000];
        ByteWriter many =
                header(1, 1).unsigned(bodies).unsigned(blankRows.length).raw(blankRows, 0, blankRows.length);
        assertThat(refusalOf(many.toArray(), 50_000_000)).isEqualTo(Reason.TOO_LARGE);
        assertThat(refusalOf(many.toArray(), Long.MAX_VALUE)).isEqualTo(Reason.TOO_LARGE);
    }

    @Test
    void aCommandCannotLieInWaitForABodyThatIsNotMadeYet() {
        World world = space();
        world.setMass(world.dynamicBody(cube(0, 0, 0)), 5);
        CommandQueue queue = world.state.commands;
        queue.setLong(0, CommandQueue.TARGET, 2);
        queue.set(0, CommandQueue.ARGUMENTS, 0);
        assertThat(refusalOf(world.snapshot().toBytes(), 1 << 20)).isEqualTo(Reason.DAMAGED);
    }

    @Test
    void theRowsThatThingsHappenToBeInLeaveNoTrace() {
        World early = space();
        World late = space();
        List<Entity> doomed = IntStream.range(0, 40)
                .mapToObj(i -> late.dynamicBody(cube(0, 0, 0)))
                .toList();
        IntStream.range(0, 40).forEach(i -> early.destroy(early.dynamicBody(cube(0, 0, 0))));
        for (World world : List.of(early, late)) {
            IntStream.range(0, 20).forEach(i -> world.dynamicBody(cube(i * 900, i * 10, 0)));
        }
        doomed.forEach(late::destroy);
        Worlds.run(early, 5);
        Worlds.run(late, 5);
        assertThat(late.hash()).isEqualTo(early.hash());
        assertThat(late.snapshot().toBytes()).isEqualTo(early.snapshot().toBytes());
    }

    @Test
    void aSnapshotCarriesTheOptionsAndAnEmptyOneIsAnError() {
        World world = space();
        refused(world, () -> world.restore(new Snapshot()), "snapshot", "empty");
        world.restore(World.builder()
                .layers("a")
                .sleep(false)
                .plane(true)
                .maxPairs(9)
                .build()
                .snapshot());
        assertThat(List.of(world.layers(), world.sleep(), world.plane(), world.maxPairs()))
                .containsExactly(List.of("a"), false, true, 9);
        assertThat(world.gravity()).isNull();
    }

    @Test
    void manyThreadsMayRestoreOneSnapshotWhileItsWorldGoesOn() {
        World world = RandomGame.played(2, 150);
        Snapshot shared = world.snapshot();
        Snapshot scratch = new Snapshot();
        List<Long> hashes = IntStream.range(0, 6)
                .parallel()
                .mapToObj(i -> {
                    World own = i == 0 ? world : World.from(shared);
                    Snapshot refilled = i == 0 ? scratch : new Snapshot();
                    for (int tick = 0; tick < 30; tick++) {
                        own.step();
                        own.snapshot(refilled);
                    }
                    return own.hash();
                })
                .distinct()
                .toList();
        assertThat(hashes).hasSize(1);
    }
}
