package dev.millistep.replay.internal.format;

import dev.millistep.Snapshot;
import dev.millistep.replay.Limits;
import dev.millistep.replay.Status;
import dev.millistep.replay.internal.portable.Streams;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Opens files that hold one snapshot, such as saved games and the evidence of a desync. */
public final class SnapshotFiles {
    /** How the name of such a file ends. */
    public static final String SUFFIX = ".snapshot";

    private static final byte[] SIGNATURE = {'M', 'S', 'S', 'N'};

    private SnapshotFiles() {}

    /** Whether a plain file starts as a snapshot does. One that cannot be read is left for its reader to report. */
    public static boolean isSnapshot(Path file) {
        if (!Files.isRegularFile(file)) return false;
        try (InputStream in = Files.newInputStream(file)) {
            return Arrays.equals(Streams.readUpTo(in, SIGNATURE.length), SIGNATURE);
        } catch (IOException reportedLater) {
            return false;
        }
    }

    /** Reads one within the limits that a replay's snapshots have, or throws {@link ReplayException}. */
    public static Snapshot read(Path file, Limits limits) {
        try {
            Limit.SIZE.check(Files.size(file), limits);
            Chunk.checkSize(Files.size(file), limits);
            return Chunk.load(Files.readAllBytes(file), List.of(), "the snapshot", limits);
        } catch (IOException failure) {
            throw ReplayFiles.unreadable(failure);
        }
    }

    /** Returns a replay whose only frame is the snapshot, so that whatever shows or compares replays takes it too. */
    public static InputStream asReplay(Path file, Limits limits) {
        Snapshot snapshot = read(file, limits);
        ByteArrayOutputStream replay = new ByteArrayOutputStream();
        ChunkWriter out = new ChunkWriter(replay, Header.ofCalls(snapshot.physicsRevision(), Map.of()));
        try {
            out.snapshot(snapshot.tick(), snapshot.shapes(), () -> snapshot.toBytes(snapshot.shapes()));
            out.end();
            out.close();
        } catch (IOException noRoom) {
            throw new ReplayException(Status.OVER_LIMIT, ReplayFiles.reason(noRoom));
        }
        return new ByteArrayInputStream(replay.toByteArray());
    }
}
