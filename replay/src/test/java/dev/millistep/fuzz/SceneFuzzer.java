package dev.millistep.fuzz;

import dev.millistep.World;
import dev.millistep.internal.control.WorldControl;
import dev.millistep.internal.spi.LimitException;
import dev.millistep.scene.Scene;
import dev.millistep.scene.SceneException;
import dev.millistep.scene.SceneReader;
import dev.millistep.scene.SceneRun;
import java.io.ByteArrayInputStream;
import java.io.IOException;

/** Any bytes are a scene that starts to run, or get a {@link SceneException}. */
public final class SceneFuzzer {
    private SceneFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        try {
            Scene scene = SceneReader.read("fuzzed.json", new ByteArrayInputStream(input));
            World world = scene.newWorld();
            WorldControl.of(world).limitWork(SnapshotFuzzer.WORK);
            SceneRun run = scene.start(world);
            while (world.tick() < 3) run.advance();
        } catch (SceneException | LimitException expected) {
            // Refused in words, or too much to wait for.
        }
    }
}
