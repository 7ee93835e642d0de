package dev.millistep.replay.internal.reading;

import dev.millistep.replay.Limits;
import dev.millistep.replay.internal.format.Chunk;
import dev.millistep.replay.internal.format.Header;
import dev.millistep.replay.internal.format.Limit;
import dev.millistep.replay.internal.format.ReplayException;
import dev.millistep.replay.internal.format.ReplayFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What reading a replay tells, without simulating it.
 *
 * @param steps includes those that were rolled back
 * @param restores those that were recorded as whole snapshots
 * @param desync whether its match ended in one
 * @param failure what stopped the reading after {@code lastTick}, or null if the file is whole
 */
public record Summary(
        int format,
        Header header,
        long firstTick,
        long lastTick,
        long steps,
        long calls,
        long rollbacks,
        long restores,
        long keyframes,
        long size,
        long unpackedSize,
        boolean desync,
        @Nullable ReplayException failure) {

    /** Reads a file as far as it is good. Throws {@link ReplayException} only if not even its header is. */
    public static Summary of(Path file, Limits limits) {
        try (InputStream in = ReplayFiles.open(file)) {
            return of(in, Files.size(file), limits);
        } catch (IOException failure) {
            throw ReplayFiles.unreadable(failure);
        }
    }

    /** The same for a stream of {@code size} bytes, which it leaves open. */
    public static Summary of(InputStream in, long size, Limits limits) {
        Limit.SIZE.check(size, limits);
        ReplayReader reader = new ReplayReader(in, limits, null);
        try {
            Chunk chunk = reader.next();
            while (chunk != null) chunk = reader.next();
            return reader.summary(null);
        } catch (ReplayException failure) {
            return reader.summary(failure);
        }
    }
}
