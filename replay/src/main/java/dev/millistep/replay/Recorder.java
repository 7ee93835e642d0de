package dev.millistep.replay;

import dev.millistep.World;
import dev.millistep.internal.control.Keyframe;
import dev.millistep.internal.control.WorldControl;
import dev.millistep.replay.internal.format.FileDraft;
import dev.millistep.replay.internal.format.Header;
import dev.millistep.replay.internal.writing.CallWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Writes a replay of everything that is done to a world: each call, each tick's hash and each restore.
 *
 * <pre>{@code
 * try (Recorder recorder = Recorder.start(world, Path.of("match.msr"))) {
 *     play(world);
 * }
 * }</pre>
 *
 * <p>It writes on the thread that uses the world, and holds back about the last second, so a killed process loses no more
 * than that. A write that fails stops the recording and never the game: see {@link #failure()}.
 */
public final class Recorder implements Closeable {
    private final CallWriter writer;
    private @Nullable FileDraft file;

    private Recorder(CallWriter writer, @Nullable FileDraft file) {
        this.writer = writer;
        this.file = file;
    }

    /**
     * Starts recording to a new file. If the world is not empty, the replay opens with a snapshot, and verifies only
     * with {@link Trust} in that.
     *
     * @throws java.nio.file.FileAlreadyExistsException if the file exists, which is left as it is
     * @throws IOException if it cannot be written
     */
    public static Recorder start(World world, Path file) throws IOException {
        return builder().start(world, file);
    }

    /** Returns a builder, for metadata, overwriting, streams and tuning. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Writes all that is held back, and the world's hash as it stands; call it when the game pauses. A later restore of
     * an earlier snapshot is then recorded in full. Called before the first step, it marks the end of setting up: tools
     * show that moment as tick 0.
     */
    public void flush() {
        writer.flush();
    }

    /** Returns the error that stopped the recording, such as a full disk, if there was one. */
    public Optional<IOException> failure() {
        return Optional.ofNullable(writer.failure());
    }

    /**
     * Finishes the replay and closes its file or stream. Closing again does nothing.
     *
     * @throws IOException if this or any earlier write failed; the recording is then good up to that point, and a
     *     file that it was to replace is as it was
     */
    @Override
    public void close() throws IOException {
        FileDraft closing = file;
        file = null;
        try {
            writer.close();
            if (closing != null) closing.commit();
        } catch (IOException failure) {
            if (closing == null || !closing.beside().isPresent()) throw failure;
            throw new IOException(
                    failure.getMessage() + "; the old file is kept, and the recording so far is in "
                            + closing.beside().get(),
                    failure);
        }
    }

    /** Options for a recording. */
    public static final class Builder {
        private final Map<String, String> metadata = new TreeMap<>();
        private boolean overwrite;
        /** In steps, or 0 for the default, which depends on the world. */
        private int keyframeInterval;

        private int rollbackWindow = CallWriter.DEFAULT_ROLLBACK_WINDOW;

        private Builder() {}

        /**
         * Sets whether an existing file is replaced; by default it is not. The old file stays until {@link Recorder#close}
         * succeeds, and meanwhile the recording is beside it, in a file whose name ends in {@code .part}.
         */
        public Builder overwrite(boolean on) {
            overwrite = on;
            return this;
        }

        /** Adds a note, such as the map's name, to the header. All notes together may take up to 1 MiB as UTF-8. */
        public Builder metadata(String key, String value) {
            metadata.put(Objects.requireNonNull(key, "key"), Objects.requireNonNull(value, "value"));
            return this;
        }

        /**
         * Sets the steps between keyframes, at least 1; by default those of 20 s. More keyframes make a larger file that seeks
         * faster and spreads over more threads. They are never closer than the {@link #rollbackWindow}.
         *
         * @throws IllegalArgumentException if out of range
         */
        public Builder keyframeInterval(int ticks) {
            keyframeInterval = within("keyframeInterval", ticks, 1, Integer.MAX_VALUE);
            return this;
        }

        /**
         * Sets how far back a restore may go and still be recorded in a few bytes that a verifier can check: 0 to 120
         * ticks, by default 16. One that goes further is recorded as a whole snapshot, which nothing proves. These ticks
         * and up to 16 more are held back from the file.
         *
         * @throws IllegalArgumentException if out of range
         */
        public Builder rollbackWindow(int ticks) {
            rollbackWindow = within("rollbackWindow", ticks, 0, CallWriter.MAX_ROLLBACK_WINDOW);
            return this;
        }

        private static int within(String name, int value, int min, int max) {
            if (value < min || value > max) {
                throw new IllegalArgumentException(name + " is " + value + ", and must be from " + min + " to " + max);
            }
            return value;
        }

        /**
         * Starts recording to a file.
         *
         * @throws java.nio.file.FileAlreadyExistsException if it exists and {@link #overwrite} is off
         * @throws IOException if it cannot be written
         * @throws IllegalArgumentException if the metadata is too long or is not valid Unicode; no file is touched
         */
        public Recorder start(World world, Path file) throws IOException {
            Header header = Header.ofCalls(world.physicsRevision(), metadata).withTickRate(world.tickRate());
            Keyframe opening = new Keyframe().next(WorldControl.of(world));
            FileDraft draft = overwrite ? FileDraft.replace(file) : FileDraft.create(file);
            try {
                return new Recorder(start(world, header, opening, draft), draft);
            } catch (IOException failure) {
                draft.discard();
                throw failure;
            }
        }

        /**
         * Starts recording to a stream, which the recorder flushes after each chunk and closes at the end.
         *
         * @throws IOException if it cannot be written
         * @throws IllegalArgumentException if the metadata is too long or is not valid Unicode
         */
        public Recorder start(World world, OutputStream out) throws IOException {
            Objects.requireNonNull(out, "out");
            Header header = Header.ofCalls(world.physicsRevision(), metadata).withTickRate(world.tickRate());
            return new Recorder(start(world, header, new Keyframe().next(WorldControl.of(world)), out), null);
        }

        private CallWriter start(World world, Header header, Keyframe opening, OutputStream out) throws IOException {
            int interval =
                    keyframeInterval > 0 ? keyframeInterval : CallWriter.DEFAULT_KEYFRAME_SECONDS * world.tickRate();
            return CallWriter.start(world, header, opening, out, interval, rollbackWindow);
        }
    }
}
