package dev.millistep.scene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.millistep.Entity;
import dev.millistep.Level;
import dev.millistep.RayHit;
import dev.millistep.Shape;
import dev.millistep.World;
import dev.millistep.model.Gltf;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleBinaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Shapes from model files, as a scene names them. */
class ModelScenesTest {
    private static final String FLOOR =
            "{type: 'static', at: [0, -500, 0], colliders: [{shape: {type: 'box', size: [90000, 1000, 90000]}}]}";

    @TempDir
    Path folder;

    private World start(String bodies) throws IOException {
        Path scene = Files.createDirectories(folder.resolve("scenes")).resolve("a.json");
        Files.writeString(scene, "{meta: {format: 2, gravity: [0, -40000, 0]}, ticks: 1,\nbodies: [" + bodies + "]}");
        return SceneReader.read(scene).start().world();
    }

    private World level(String keys) throws IOException {
        return start("{type: 'static', colliders: [{shape: {type: 'mesh', " + keys + "}}]}");
    }

    private static void assertSurface(World world, int reach, DoubleBinaryOperator height) {
        for (int x = 37 - reach; x < reach; x += reach / 6) {
            for (int z = 53 - reach; z < reach; z += reach / 6) {
                RayHit hit = world.rayHit(x, 100_000, z, 0, -1, 0, 300_000);
                assertThat((double) hit.point().y())
                        .as(x + ", " + z)
                        .isCloseTo(height.applyAsDouble(x, z), within(3.0));
            }
        }
    }

    @Test
    void raysFindTheSurfaceOfAnObjFileOfSeveralObjects() throws IOException {
        StringBuilder roof = new StringBuilder();
        for (int side = -1; side <= 1; side += 2) {
            roof.append(String.format(
                    Locale.ROOT,
                    "o slope%d\nv 0 3 -4\nv 0 3 4\nv %d 1 4\nv %<d 1 -4\nf -4 -3 -2 -1\n",
                    side,
                    4 * side));
        }
        Files.writeString(folder.resolve("roof.obj"), roof);
        assertSurface(level("file: '../roof.obj'"), 4000, (x, z) -> 3000 - Math.abs(x) / 2);
    }

    @Test
    void raysFindTheSurfaceOfAGlbFileThroughItsNodesAndTheScale() throws IOException {
        Gltf model = new Gltf()
                .with(
                        "{nodes: [{children: [1, 2], translation: [0, 1, 0]}, {mesh: 0, scale: [8, 2, -8]},"
                                + " {mesh: 0, translation: [0, 1, 0], rotation: [0, 0, 0.38268343, 0.92387953], scale: [2, 2, 8]}]}");
        model.cube();
        Files.write(folder.resolve("ridge.glb"), model.glb());
        assertSurface(
                level("file: '../ridge.glb', scale: 2500"),
                9000,
                (x, z) -> 5000 + Math.max(0, 2500 * Math.sqrt(2) - Math.abs(x)));
    }

    @Test
    void theConcaveSidesOfStairsAreNotFilledIn() throws IOException {
        World world = level("file: '"
                + Scenes.EXAMPLES
                        .resolve("park.obj")
                        .toAbsolutePath()
                        .toString()
                        .replace('\\', '/') + "'");
        for (int step = 0; step < 5; step++) {
            int x = 10_600 - 800 * step;
            int top = 600 * (step + 1);
            assertThat(world.rayHit(x, top + 30, -7000, 0, 0, 1, 9000)).isNull();
            assertThat(world.rayHit(x, top - 30, -7000, 0, 0, 1, 9000).dist()).isEqualTo(4000);
        }
    }

    @Test
    void aModelOfThousandsOfPointsBecomesAHullThatRestsOnItsWheels() throws IOException {
        int steps = 400;
        double[] wheel = new double[9 * steps];
        Arrays.setAll(wheel, i -> {
            double angle = 2 * Math.PI * (i / 9 + (i / 3 % 3 == 2 ? 1 : 0)) / steps;
            return i % 3 == 0 ? (i / 3 % 3 == 1 ? 0.1 : -0.1) : 0.3 * (i % 3 == 1 ? Math.cos(angle) : Math.sin(angle));
        });
        StringBuilder nodes = new StringBuilder("{mesh: 1, translation: [0, 0.3, 0], scale: [1.2, 0.5, 2.4]}");
        for (int i = 0; i < 4; i++) {
            nodes.append(", {mesh: 0, translation: [" + (i % 2 - 0.5) * 1.4 + ", 0, " + (i / 2 - 0.5) * 1.6 + "]}");
        }
        Gltf truck = new Gltf().with("{nodes: [" + nodes + "]}");
        truck.mesh(wheel);
        truck.cube();
        Files.write(folder.resolve("truck.glb"), truck.glb());
        World world = start(FLOOR + ", {name: 'truck', type: 'dynamic', at: [0, 1000, 0],"
                + " colliders: [{shape: {type: 'hull', file: '../truck.glb'}}]}");
        for (int tick = 0; tick < 120; tick++) world.step();
        Entity rested = world.named("truck");
        assertThat(rested.y()).isCloseTo(300, within(10));
        assertThat(rested.sleeping()).isTrue();
    }

    @Test
    void aLevelFileOfOneShapeServesAsAModelDoes() throws IOException {
        Shape flat = Shape.mesh(new int[] {-9000, 70, -9000, 0, 70, 9000, 9000, 70, -9000}, new int[] {0, 1, 2});
        Level.Part part = new Level.Part("flat", flat);
        Files.write(folder.resolve("one.msl"), Level.of(List.of(part)).toBytes());
        Files.write(folder.resolve("two.msl"), Level.of(List.of(part, part)).toBytes());
        assertSurface(level("file: '../one.msl'"), 2000, (x, z) -> 70);
        assertThatThrownBy(() -> level("file: '../two.msl'")).hasMessageContaining("bake it --as mesh");
        assertThatThrownBy(() -> level("file: '../one.msl', scale: 10")).hasMessageContaining("shape.scale");
    }

    @Test
    void aModelsFaultIsToldWithTheScenesLineAndKey() throws IOException {
        Files.writeString(folder.resolve("bad.obj"), "v 0 0 0\nf 1 2 3");
        assertThatThrownBy(() -> level("file: '../bad.obj'"))
                .isInstanceOf(SceneException.class)
                .hasMessageContainingAll(
                        "a.json:2: bodies[0].colliders[0].shape.file: ", "bad.obj: line 2: a face uses point 3");
        assertThatThrownBy(() -> level("file: 'bad.obj'"))
                .isInstanceOf(SceneException.class)
                .hasMessageContaining("starts from the scene's folder");
    }
}
