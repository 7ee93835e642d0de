package dev.millistep.cli;

import dev.millistep.World;
import dev.millistep.replay.Recorder;
import dev.millistep.replay.internal.format.ReplayFiles;
import dev.millistep.scene.Scene;
import dev.millistep.scene.SceneReader;
import dev.millistep.scene.SceneRun;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;

/** Plays a scene from its start, with or without recording it. */
record ScenePlayer(Scene scene, int ticks, Visitor visitor) {
    /** Sees each tick from 0 to the last. It runs the tick's script, so that it can read the world before and after. */
    interface Visitor {
        void visit(SceneRun run) throws IOException;
    }

    static Scene read(Path file) throws IOException {
        if (Files.isRegularFile(file) && ReplayFiles.isReplay(file)) {
            throw CommandFailure.usage(file + " is a replay, not a scene; verify, dump and view take replays");
        }
        return SceneReader.read(file);
    }

    static String summary(World world) {
        return world.tick() + (world.tick() == 1 ? " tick, " : " ticks, ") + world.entityCount()
                + (world.entityCount() == 1 ? " body" : " bodies") + " at the end, hash "
                + HexFormat.of().toHexDigits(world.hash());
    }

    World play(SceneRun run) throws IOException {
        return playWith(run, visitor);
    }

    World record(Recorder.Builder options, OutputStream out) throws IOException {
        World world = scene.newWorld();
        Recorder recorder = options.start(world, out);
        try (recorder) {
            SceneRun run = scene.start(world);
            recorder.flush();
            return playWith(run, each -> {
                IOException failure = recorder.failure().orElse(null);
                // Closing throws the failure too, and an exception cannot suppress itself.
                if (failure != null) throw new UncheckedIOException(failure);
                visitor.visit(each);
            });
        }
    }

    private World playWith(SceneRun run, Visitor each) throws IOException {
        each.visit(run);
        while (run.world().tick() < ticks) {
            run.world().step();
            each.visit(run);
        }
        return run.world();
    }
}
