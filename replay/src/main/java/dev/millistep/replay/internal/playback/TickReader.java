package dev.millistep.replay.internal.playback;

import dev.millistep.replay.Limits;
import dev.millistep.replay.internal.format.Chunk;
import dev.millistep.replay.internal.format.Records;
import dev.millistep.replay.internal.format.ReplayException;
import dev.millistep.replay.internal.format.ReplayFiles;
import dev.millistep.replay.internal.format.ShapeLibrary;
import dev.millistep.replay.internal.format.ValueWriter;
import dev.millistep.replay.internal.reading.Games;
import dev.millistep.replay.internal.reading.ReplayReader;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Hands out the records of a replay that has been indexed, a tick at a time and without what was rolled back. */
final class TickReader {
    private final ReplaySource source;
    private final ShapeLibrary shapes;
    private final Limits limits;
    private final ValueWriter gathered = new ValueWriter();
    private @Nullable ReplayReader reader;
    private long chunksRead;
    private Records records = new Records(new byte[0]);

    /** Whether the gathered records end with a step, and so are a whole tick. */
    private boolean stepHeld;

    TickReader(ReplaySource source, ShapeLibrary shapes, Limits limits) {
        this.shapes = shapes;
        this.source = source;
        this.limits = limits;
    }

    static ReplayReader open(ReplaySource source, Limits limits, @Nullable Games games) {
        try {
            return new ReplayReader(source.rewind(), limits, games);
        } catch (IOException failure) {
            throw ReplayFiles.unreadable(failure);
        }
    }

    /** Moves to just after an entry, and returns its keyframe or snapshot if it has one. */
    @Nullable
    Chunk moveTo(ReplayIndex.Entry entry) {
        if (reader == null || entry.chunk() < chunksRead) {
            reader = null;
            chunksRead = 0;
        }
        records = new Records(new byte[0]);
        gathered.clear();
        stepHeld = false;
        Chunk chunk = null;
        while (chunksRead <= entry.chunk()) chunk = nextChunk();
        return chunk == null ? null : chunk.withShapesOf(shapes);
    }

    /** Returns the records up to the next step, with that step. The replay must have one before its next snapshot. */
    byte[] nextTick() {
        while (!stepHeld) {
            while (!records.next()) {
                Chunk chunk = nextChunk();
                if (chunk.type == Chunk.RECORDS) records = new Records(chunk.content);
            }
            gather();
            stepHeld = records.endsTick();
        }
        stepHeld = false;
        return take();
    }

    /** Returns the calls that set a new world up: those before the first step, up to this chunk at most. */
    byte[] setup(long lastChunk) {
        while (chunksRead <= lastChunk) {
            Chunk chunk = nextChunk();
            if (chunk.type != Chunk.RECORDS) continue;
            for (records = new Records(chunk.content); records.next(); gather()) {
                if (records.endsTick()) {
                    byte[] calls = take();
                    gather();
                    stepHeld = true;
                    return calls;
                }
            }
        }
        return take();
    }

    private void gather() {
        if (records.tag == Records.ROLLBACK) return;
        Chunk.checkSize(gathered.size(), limits);
        records.copyTo(gathered);
    }

    private byte[] take() {
        byte[] taken = Arrays.copyOf(gathered.array(), gathered.size());
        gathered.clear();
        return taken;
    }

    private Chunk nextChunk() {
        ReplayReader reading = reader == null ? open(source, limits, null) : reader;
        // A reader that has thrown is somewhere inside a chunk, so it is kept only if this read succeeds.
        reader = null;
        Chunk chunk = reading.next();
        if (chunk == null) throw ReplayException.damaged("it has changed since it was opened");
        reader = reading;
        chunksRead++;
        return chunk;
    }
}
