package dev.millistep.replay.internal.format;

import dev.millistep.replay.Status;
import dev.millistep.replay.internal.portable.Streams;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;

/** Opens replay files. */
public final class ReplayFiles {
    /** How the name of a replay ends. */
    public static final String SUFFIX = ".msr";

    private ReplayFiles() {}

    /** Whether a file starts as a replay does. */
    public static boolean isReplay(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return Arrays.equals(Streams.readUpTo(in, Format.MAGIC.length), Format.MAGIC);
        }
    }

    public static InputStream open(Path file) {
        try {
            return new BufferedInputStream(new FilterInputStream(Files.newInputStream(file)) {
                /** The file's own answer needs a seek, which fails on a pipe. */
                @Override
                public int available() {
                    return 0;
                }
            });
        } catch (IOException failure) {
            throw unreadable(failure);
        }
    }

    public static void close(InputStream in) {
        try {
            in.close();
        } catch (IOException ignored) {
            // Everything that matters has been read.
        }
    }

    /** Cloud clients' streams, and Kotlin's, fail with all kinds of exception. Each is a failure of the stream. */
    public static IOException asIo(Throwable failure) {
        Throwable cause = failure instanceof UncheckedIOException ? failure.getCause() : failure;
        return cause instanceof IOException io ? io : new IOException(failure);
    }

    public static ReplayException unreadable(IOException failure) {
        return new ReplayException(Status.UNREADABLE, reason(failure));
    }

    /** Says what went wrong, without the name of the file. */
    static String reason(IOException failure) {
        String reason = failure instanceof FileSystemException onFile ? onFile.getReason() : failure.getMessage();
        if (failure instanceof NoSuchFileException) reason = "no such file";
        if (failure instanceof AccessDeniedException) reason = "permission denied";
        return reason == null ? failure.toString() : reason;
    }
}
