package dev.millistep.cli;

import static dev.millistep.BodyDef.body;
import static dev.millistep.Collider.ball;
import static dev.millistep.Collider.box;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.BodyDef;
import dev.millistep.Snapshot;
import dev.millistep.World;
import dev.millistep.replay.Forger;
import dev.millistep.replay.Forger.Part;
import dev.millistep.replay.Limits;
import dev.millistep.replay.Recorder;
import dev.millistep.replay.Yard;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Verifies in a JVM of its own, which has little memory and believes that it has many cores. */
class SmallHeapTest {
    private static final int END_CHUNK_SIZE = 57;

    @TempDir
    Path folder;

    private List<String> verify(String heap, String... options) throws IOException {
        List<String> java =
                Cli.java(heap, "-XX:ActiveProcessorCount=16", "-XX:+UseSerialGC", "-XX:+ExitOnOutOfMemoryError");
        java.addAll(List.of("verify", "."));
        return Cli.spawn(folder, java, options).out().lines().toList();
    }

    private static Forger recorded(Consumer<World> game) {
        Forger forger = Forger.of(Yard.record(Yard.empty(), Recorder.builder(), game));
        forger.parts.removeAll(forger.parts('K'));
        return forger;
    }

    /** The one call that a game makes, so many times over, and then a step. */
    private static byte[] repeated(Consumer<World> game, int times) {
        Forger forger = recorded(game);
        Part records = forger.parts('R').get(0);
        byte[] call = records.content;
        records.content = new byte[call.length * times];
        for (int i = 0; i < times; i++) System.arraycopy(call, 0, records.content, i * call.length, call.length);
        forger.parts.add(new Part('R', 1, Forger.record(Forger.STEP, new byte[0], 0)));
        return forger.toBytes();
    }

    /** An empty replay that goes on with one chunk, so many times over. */
    private void writeRepeating(String name, byte[] chunk, int times) throws IOException {
        byte[] empty = recorded(world -> {}).toBytes();
        try (OutputStream out = Files.newOutputStream(folder.resolve(name))) {
            out.write(empty, 0, empty.length - END_CHUNK_SIZE);
            for (int i = 0; i < times; i++) out.write(chunk);
        }
    }

    @Test
    void bombsAreRefusedWithinTheDefaultLimitsIn256Megabytes() throws IOException {
        try (RandomAccessFile sparse =
                new RandomAccessFile(folder.resolve("1-large.msr").toFile(), "rw")) {
            sparse.setLength(Limits.defaults().maxSize() + 1);
        }
        writeRepeating("2-claim.msr", Forger.chunk('R', 0, 1_000_000_000, new byte[9]), 1);
        byte[] checks = new byte[9 << 20];
        Arrays.fill(checks, (byte) Forger.CHECK);
        writeRepeating("3-zip.msr", Forger.chunk('R', 0, checks.length, Forger.deflate(checks)), 460);

        byte[] steps = new byte[9 * 1_000_001];
        Arrays.fill(steps, (byte) Forger.STEP);
        byte[] undone = Forger.record(Forger.ROLLBACK, steps, 0);
        writeRepeating("4-ticks.msr", Forger.chunk('R', 0, undone.length, Forger.deflate(undone)), 2);

        Files.write(folder.resolve("5-entities.msr"), repeated(World::spawn, 100_000));
        BodyDef burr = body();
        for (int i = 0; i < 256; i++) burr.collider(ball(500));
        Files.write(folder.resolve("6-colliders.msr"), repeated(world -> world.dynamicBody(burr), 1000));
        Files.write(
                folder.resolve("7-crowd.msr"), repeated(world -> world.dynamicBody(body().collider(ball(500))), 5000));

        // Zeros take a byte each in a file, and four in a world.
        World hoard = Yard.empty();
        for (int i = 0; i < 170; i++) hoard.state().set("key" + i, new int[65_536]);
        Forger forger = recorded(world -> {});
        forger.parts.get(1).content = hoard.snapshot().toBytes();
        Files.write(folder.resolve("8-snapshot.msr"), forger.toBytes());

        // The most that is allowed, in several stretches, with a rollback.
        Files.write(
                folder.resolve("9-heavy.msr"),
                Yard.record(Recorder.builder().keyframeInterval(1).rollbackWindow(0), world -> {
                    Snapshot before = world.snapshot();
                    world.state().set("guess", 1);
                    world.restore(before);
                    for (int i = 0; i < 150; i++) world.state().set("key" + i, new int[65_536]);
                    Yard.playTo(world, 2);
                }));

        List<String> lines = verify("-Xmx256m");
        assertThat(lines).hasSize(10).endsWith("1 of 9 verified");
        assertThat(lines.subList(0, 8))
                .map(line -> line.replaceAll(".*: over a limit: .*\\(--max-(\\S+) changes the limit\\)", "$1"))
                .containsExactly("size", "memory", "unpacked", "ticks", "entities", "memory", "memory", "memory");
    }

    /** Records so many cubes that lie on a floor, through one tick that is rolled back and one that is not. */
    private static void recordCubes(Path file, int count) throws IOException {
        World world = Yard.empty();
        try (Recorder recorder =
                Recorder.builder().keyframeInterval(1).rollbackWindow(1).start(world, file)) {
            world.staticBody(body().at(0, -1000, 0).collider(box(1_000_000, 2000, 1_000_000)));
            for (int i = 0; i < count; i++) {
                world.dynamicBody(body().at(i % 256 * 1500, 400, i / 256 * 1500).collider(box(800, 800, 800)));
            }
            world.step();
            Snapshot before = world.snapshot();
            world.step();
            world.restore(before);
            world.step();
        }
    }

    @Test
    void asManyBodiesAsTheLimitAllowsVerifyBesideOtherFiles() throws IOException {
        recordCubes(folder.resolve("1-most.msr"), (int) Limits.defaults().maxEntities() - 1);
        recordCubes(folder.resolve("2-few.msr"), 10);
        assertThat(verify("-Xmx3g"))
                .containsExactly(
                        "./1-most.msr: verified, ticks 0 to 2".replace('/', File.separatorChar),
                        "./2-few.msr: verified, ticks 0 to 2".replace('/', File.separatorChar),
                        "2 of 2 verified");
    }

    @Test
    void aWorldThatFillsMostOfTheHeapIsRecordedToItsEnd() throws IOException {
        StringBuilder scene = new StringBuilder("{meta: {gravity: [0, 0, 0]}, ticks: 1, bodies: [");
        for (int i = 0; i < 40_000; i++) {
            scene.append("{type: 'static', at: [%d, 0, %d], colliders: [{shape: {type: 'ball', r: 400}}]},"
                    .formatted(i % 200 * 1500, i / 200 * 1500));
        }
        Files.writeString(folder.resolve("large.json"), scene + "]}");
        Cli recorded = Cli.spawn(
                folder, Cli.java("-Xmx150m", "-XX:+UseSerialGC"), "run", "large.json", "--record", "large.msr");
        assertThat(recorded.status()).as("%s", recorded).isZero();
        assertThat(Cli.run("info", folder.resolve("large.msr")).out()).contains(": intact", "keyframes: 1");
    }

    @Test
    void aReplayFarLongerThanTheHeapVerifiesWithoutAnyKeyframe() throws IOException {
        World world = Yard.empty();
        int[] ballast = new int[8192];
        Arrays.fill(ballast, Integer.MAX_VALUE);
        try (Recorder recorder =
                Recorder.builder().keyframeInterval(Integer.MAX_VALUE).start(world, folder.resolve("long.msr"))) {
            for (int tick = 0; tick < 3000; tick++) {
                ballast[0] = tick;
                world.state().set("ballast", ballast);
                world.step();
            }
        }
        // Over 90 MB of calls.
        assertThat(verify("-Xmx32m", "--max-memory=4M"))
                .singleElement()
                .asString()
                .endsWith("verified, ticks 0 to 3000");
    }
}
