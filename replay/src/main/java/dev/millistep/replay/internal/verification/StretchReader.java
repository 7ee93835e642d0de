package dev.millistep.replay.internal.verification;

import dev.millistep.replay.internal.format.Chunk;
import dev.millistep.replay.internal.format.ReplayException;
import dev.millistep.replay.internal.reading.ReplayReader;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The chunks from one snapshot to the next. It reads ahead, so that the file is soon free for the thread that takes the
 * next stretch; but only so far, so that a stretch of any length fits in memory.
 */
final class StretchReader {
    /** Minutes of a usual game. */
    private static final int READ_AHEAD = 4 << 20;

    /** What a chunk takes in memory beside its content. */
    private static final int CHUNK_OVERHEAD = 64;

    private final ReplayReader reader;
    private final Deque<Chunk> ahead = new ArrayDeque<>();
    private boolean complete;
    private long shapeWork;
    private @Nullable Chunk end;
    private @Nullable ReplayException failure;

    /** {@code first} is a chunk that has been read already, if any. */
    StretchReader(ReplayReader reader, @Nullable Chunk first) {
        this.reader = reader;
        if (first != null) take(first);
    }

    /** Reads on, and returns whether the stretch has no more need of the file. */
    boolean readAhead() {
        try {
            for (long size = 0; !complete && size < READ_AHEAD; ) {
                Chunk chunk = reader.next();
                take(chunk);
                if (chunk != null) size += chunk.content.length + CHUNK_OVERHEAD;
            }
        } catch (ReplayException broken) {
            failure = broken;
            complete = true;
        }
        return complete;
    }

    /** The work of the shapes that it has met. */
    long shapeWork() {
        return shapeWork;
    }

    private void take(@Nullable Chunk chunk) {
        shapeWork += chunk == null ? 0 : chunk.shapeWork;
        if (chunk != null && chunk.type == Chunk.RECORDS) {
            ahead.add(chunk);
        } else {
            end = chunk;
            complete = true;
        }
    }

    /** The next records that have been read, or null. */
    @Nullable
    Chunk poll() {
        return ahead.poll();
    }

    /** The keyframe or snapshot that starts the next stretch, or null if this is the last. */
    @Nullable
    Chunk end() {
        return end;
    }

    /** What stopped the reading, which counts only if the records before it are right. */
    @Nullable
    ReplayException failure() {
        return failure;
    }
}
