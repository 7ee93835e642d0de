package dev.millistep.replay.internal.playback;

import dev.millistep.replay.internal.format.ReplayFiles;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The bytes of a replay, which seeking reads more than once. */
public interface ReplaySource {
    /** Returns a stream at the first byte. Any earlier stream is of no more use. */
    InputStream rewind() throws IOException;

    default void close() {}

    /** Copies the bytes, so that the caller may go on using the array. */
    static ReplaySource of(byte[] bytes) {
        byte[] copy = bytes.clone();
        return () -> new ByteArrayInputStream(copy);
    }

    /** Keeps the file open, so that it is still the same one if another takes its name. */
    static ReplaySource of(Path file) {
        return new ReplaySource() {
            private @Nullable SeekableByteChannel channel;

            @Override
            public InputStream rewind() throws IOException {
                if (channel == null) channel = Files.newByteChannel(file);
                return new BufferedInputStream(Channels.newInputStream(channel.position(0)));
            }

            @Override
            public void close() {
                if (channel != null) ReplayFiles.close(Channels.newInputStream(channel));
            }
        };
    }
}
