package dev.millistep.cli;

import dev.millistep.World;
import dev.millistep.replay.Status;
import dev.millistep.replay.internal.format.ReplayException;
import dev.millistep.replay.internal.format.ReplayFiles;
import dev.millistep.replay.internal.format.SnapshotFiles;
import dev.millistep.replay.internal.playback.Playback;
import dev.millistep.scene.SceneRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The ticks of a scene or of a replay, each as a line of the trace has it. It starts on the first. */
interface Footage extends AutoCloseable {
    /** A snapshot is a replay of one frame. The name counts too, since a replay's start may be damaged, and a pipe cannot be read twice. */
    static boolean isReplay(Path file) throws IOException {
        return file.toString().endsWith(ReplayFiles.SUFFIX)
                || file.toString().endsWith(SnapshotFiles.SUFFIX)
                || SnapshotFiles.isSnapshot(file)
                || (Files.isRegularFile(file) && ReplayFiles.isReplay(file));
    }

    long tick();

    World world();

    /** Moves on a tick, or returns false at the end. */
    boolean next();

    /** What was wrong with the ticks so far, though they could be shown. */
    default @Nullable ReplayException doubt() {
        return null;
    }

    /** After a fault, whether it came only after the last tick. */
    default boolean reachedEnd() {
        return false;
    }

    @Override
    default void close() {}

    record OfScene(SceneRun run, long last) implements Footage {
        @Override
        public long tick() {
            return world().tick();
        }

        @Override
        public World world() {
            return run.world();
        }

        @Override
        public boolean next() {
            if (tick() >= last) return false;
            run.advance();
            return true;
        }
    }

    /** A replay that does not verify is just what people want to look at, so this plays on. */
    final class OfReplay implements Footage {
        private final Playback playback;
        private @Nullable ReplayException doubt;

        OfReplay(Playback playback) {
            this.playback = playback;
            playback.tolerateMismatch();
        }

        @Override
        public long tick() {
            return playback.tick();
        }

        @Override
        public World world() {
            World world = playback.world();
            if (doubt == null && world.hash() != playback.claimedHash()) {
                doubt = new ReplayException(
                        Status.MISMATCH,
                        "at tick " + tick()
                                + " the simulation differs from the recording; the page shows the simulation");
            }
            return world;
        }

        @Override
        public boolean next() {
            return playback.next();
        }

        @Override
        public @Nullable ReplayException doubt() {
            return doubt;
        }

        @Override
        public boolean reachedEnd() {
            return playback.reachedEnd();
        }

        @Override
        public void close() {
            playback.close();
        }
    }
}
