package dev.millistep.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.millistep.Level;
import dev.millistep.RayHit;
import dev.millistep.Shape;
import dev.millistep.World;
import dev.millistep.model.Gltf;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BakeCommandTest {
    /** A top on two legs, of which one is turned, and a mirrored and sheared ornament. */
    private static final String TABLE = """
            {name: 'top', mesh: 0, translation: [0, 1.1, 0], scale: [3, 0.2, 2]},
            {name: 'leg.001', mesh: 0, translation: [-1.3, 0.5, 0], scale: [0.2, 1, 1.5]},
            {name: 'leg.002', mesh: 0, translation: [1.3, 0.5, 0], scale: [0.2, 1, 1.5], rotation: [0, 0.9961947, 0, 0.0871557]},
            {children: [4], scale: [-1, 0.5, 0.8], translation: [0.5, 1.6, 0]},
            {name: 'ornament', mesh: 0, rotation: [0.2, 0.4, -0.3, 0.8426]}""";

    @TempDir
    Path folder;

    private Path model(String nodes) throws IOException {
        Gltf file = new Gltf().with("{nodes: [" + nodes + "]}");
        file.cube();
        return Files.write(folder.resolve("table.glb"), file.glb());
    }

    private Cli bake(Path model, Object... flags) {
        return Cli.run(Stream.concat(Stream.of("bake", model, "-o", folder.resolve("a.msl")), Stream.of(flags))
                .toArray());
    }

    private Level baked(Path model, Object... flags) throws IOException {
        Cli done = bake(model, flags);
        assertThat(done.status()).as(done.err()).isZero();
        Level level = Level.fromBytes(Files.readAllBytes(folder.resolve("a.msl")));
        Files.delete(folder.resolve("a.msl"));
        return level;
    }

    private static World worldOf(Level level) {
        World world = World.builder().gravity(0, 0, 0).build();
        world.staticBody(level.body());
        return world;
    }

    @Test
    void itSaysWhatItMadeAndHowLarge() throws IOException {
        Cli done = bake(model("{mesh: 0, scale: [3, 2, 1]}"), "--scale", 10);
        assertThat(done.out()).contains("a.msl: 1 part, 1 shape", "  table: a mesh of 12 triangles, 30 by 20 by 10");
    }

    @Test
    void partsInTheirOwnPlacesMakeTheSameSurfaceAsOneMeshAndInstancesShareAShape() throws IOException {
        Path table = model(TABLE);
        World whole = worldOf(baked(table));
        for (String form : new String[] {"meshes", "hulls"}) {
            Level level = baked(table, "--as", form);
            assertThat(level.parts())
                    .extracting(Level.Part::name)
                    .containsExactly("top", "leg.001", "leg.002", "ornament");
            assertThat(level.shapes()).hasSize(3);
            World parts = worldOf(level);
            Random random = new Random(1);
            for (Level.Part part : level.parts()) {
                for (int i = 0; i < 30; i++) {
                    int[] way = random.ints(3, -1000, 1000).toArray();
                    RayHit[] hits = Stream.of(whole, parts)
                            .map(world -> world.rayHit(
                                    part.at().x() - 40 * way[0],
                                    part.at().y() - 40 * way[1],
                                    part.at().z() - 40 * way[2],
                                    way[0],
                                    way[1],
                                    way[2],
                                    200_000))
                            .toArray(RayHit[]::new);
                    assertThat(hits[1].dist()).isCloseTo(hits[0].dist(), within(15));
                }
            }
        }
    }

    @Test
    void aHullThatWouldFillAHollowSaysHowToSupplyTheParts() throws IOException {
        Cli refused = bake(model(TABLE), "--as", "hull");
        assertThat(refused.status()).isEqualTo(ExitStatus.USAGE);
        assertThat(refused.err()).contains("hollow", "--as hulls", "--allow-concave");
        assertThat(folder.resolve("a.msl")).doesNotExist();
        assertThat(baked(model(TABLE), "--as", "hull", "--allow-concave")
                        .shape("table")
                        .type())
                .isEqualTo(Shape.Type.HULL);
    }

    @Test
    void objectsAreChosenByNameAndANameThatMatchesNothingIsAMistake() throws IOException {
        Path table = model(TABLE);
        assertThat(baked(table, "--as", "hulls", "--only", "leg*", "--only", "top", "--skip", "*.002")
                        .parts())
                .extracting(Level.Part::name)
                .containsExactly("top", "leg.001");
        assertThat(bake(table, "--skip", "leg").err())
                .contains("--skip leg matches no object", "top, leg.001, leg.002");
        assertThat(bake(table, "--skip", "*").err()).contains("leaves nothing");
    }

    @Test
    void aLevelIsReplacedOnlyWhenAskedAndOnlyByAWholeOne() throws IOException {
        Path level = Files.writeString(folder.resolve("a.msl"), "mine");
        assertThat(bake(model(TABLE)).status()).isEqualTo(ExitStatus.IO);
        assertThat(bake(model("{mesh: 7}"), "--force").status()).isEqualTo(ExitStatus.USAGE);
        assertThat(bake(folder.resolve("lost.glb"), "--force").err()).contains("lost.glb: no such file");
        assertThat(level).hasContent("mine");
        assertThat(baked(model(TABLE), "--force").parts()).hasSize(1);
    }

    @Test
    void namesFromTheFileCannotDriveTheTerminal() throws IOException {
        Cli done = bake(model("{name: 'a\\u001b[2Jb', mesh: 0}"), "--as", "meshes");
        assertThat(done.out()).contains("[2Jb: a mesh").doesNotContain("\u001b");
    }

    @Test
    void aReplayOfASceneVerifiesAndIsShownWithItsModelGone() throws IOException {
        Path model = Files.copy(Path.of("../examples/park.obj"), folder.resolve("park.obj"));
        Path scene = Files.copy(Path.of("../examples/park.json"), folder.resolve("park.json"));
        Path replay = folder.resolve("park.msr");
        assertThat(Cli.run("run", scene, "--ticks", 60, "--record", replay).status())
                .isZero();
        Files.delete(model);
        assertThat(Cli.run("verify", replay).out()).contains("verified, ticks 0 to 60");
        assertThat(Cli.run("view", replay, "-o", folder.resolve("park.html")).status())
                .isZero();
    }
}
