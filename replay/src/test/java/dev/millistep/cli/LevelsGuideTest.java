package dev.millistep.cli;

import static dev.millistep.BodyDef.body;
import static dev.millistep.Collider.ball;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.Entity;
import dev.millistep.Level;
import dev.millistep.World;
import dev.millistep.model.Gltf;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The steps of the page on levels. */
class LevelsGuideTest {
    @TempDir
    Path resources;

    @Test
    void aMarbleRunsIntoTheBowlOfTheBakedPark() throws IOException {
        Cli baked = Cli.run("bake", "../examples/park.obj", "-o", resources.resolve("park.msl"));
        assertThat(Files.readString(Path.of("../docs/levels.md")))
                .contains(baked.out()
                        .substring(baked.out().indexOf("park.msl: "))
                        .lines()
                        .toList());

        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {resources.toUri().toURL()})) {
            Level park;
            try (InputStream in = loader.getResourceAsStream("park.msl")) {
                park = Level.read(in);
            }
            World world = World.builder().gravity(0, -20000, 0).build();
            world.staticBody(park.body().name("park"));
            Entity marble = world.dynamicBody(
                    body().at(-10900, 6500, -6300).angularDamping(600).collider(ball(400)));

            for (int tick = 0; tick < 300; tick++) world.step();
            assertThat(Math.hypot(marble.x(), marble.z())).isLessThan(3200);
            assertThat(marble.y()).isBetween(590, 1500);
        }
    }

    @Test
    void aPropOfHullsWeighsWhatItsPiecesDo() throws IOException {
        Gltf model = new Gltf().with("{nodes: [{mesh: 0, scale: [2, 0.5, 2]}, {mesh: 0, translation: [0, -0.75, 0]}]}");
        model.cube();
        Path level = resources.resolve("table.msl");
        Cli.run("bake", Files.write(resources.resolve("table.glb"), model.glb()), "--as", "hulls", "-o", level);
        Level tableLevel = Level.fromBytes(Files.readAllBytes(level));
        World world = World.builder().gravity(0, -20000, 0).build();

        Entity table = world.dynamicBody(tableLevel.body().at(0, 3000, 0));

        assertThat(table.mass()).isEqualTo(3000);
    }
}
