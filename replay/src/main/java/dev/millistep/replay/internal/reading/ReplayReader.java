package dev.millistep.replay.internal.reading;

import dev.millistep.replay.Limits;
import dev.millistep.replay.internal.format.Chunk;
import dev.millistep.replay.internal.format.ChunkReader;
import dev.millistep.replay.internal.format.Format;
import dev.millistep.replay.internal.format.Header;
import dev.millistep.replay.internal.format.Limit;
import dev.millistep.replay.internal.format.Records;
import dev.millistep.replay.internal.format.ReplayException;
import java.io.InputStream;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a replay's chunks in order, and checks all that can be checked without simulating. */
public final class ReplayReader {
    public final Header header;

    /** The game whose inputs it holds, if it does and is to be played. */
    public final @Nullable Game game;

    /** Hears of each optional chunk. */
    public Consumer<Chunk> optional = chunk -> {};

    private final ChunkReader chunks;
    private final Limits limits;
    private boolean begun;
    private boolean ended;
    private boolean desync;

    private long firstTick;
    private long tick;
    private long steps;
    private long calls;
    private long rollbacks;
    private long keyframes;
    private long snapshots;

    /** With null for {@code games}, a replay of inputs is read but cannot be played. */
    public ReplayReader(InputStream in, Limits limits, @Nullable Games games) {
        this.limits = limits;
        chunks = new ChunkReader(in, limits);
        header = chunks.header();
        game = games != null && header.isOfInputs() ? games.open(header) : null;
    }

    /** Returns the next records, keyframe or snapshot, or null after a proper end. */
    public @Nullable Chunk next() {
        if (ended) return null;
        Chunk chunk = chunks.next();
        for (; chunk.isOptional(); chunk = chunks.next()) {
            desync |= chunk.type == Chunk.DESYNC;
            optional.accept(chunk);
        }
        long start = chunks.position() - chunk.sizeInFile;
        // Calls need a world to start from. Rules make their own, and never restore another.
        boolean inPlace = chunk.type == Chunk.SNAPSHOT ? !begun || !header.isOfInputs() : begun || header.isOfInputs();
        if (!inPlace) throw misplaced(start);
        long tickAfter = tick;
        switch (chunk.type) {
            case Chunk.RECORDS -> tickAfter += count(new Records(chunk.content), 0);
            case Chunk.KEYFRAME -> keyframes++;
            case Chunk.SNAPSHOT -> {
                snapshots++;
                tickAfter = chunk.tick;
                if (!begun) firstTick = chunk.tick;
            }
            case Chunk.END -> ended = true;
            default -> throw misplaced(start);
        }
        if (chunk.tick != tickAfter) {
            throw ReplayException.damaged(
                    "the chunk at byte " + start + " says tick " + chunk.tick + " and comes to tick " + tickAfter);
        }
        Limit.TICKS.check(steps + rollbacks + keyframes + snapshots, limits);
        begun = true;
        tick = tickAfter;
        return ended ? null : chunk;
    }

    /** Whether every tick has been read, even if the end of the file then failed its checks. */
    public boolean reachedEnd() {
        return chunks.reachedEnd();
    }

    private static ReplayException misplaced(long start) {
        return ReplayException.damaged("the chunk at byte " + start + " is of a type that cannot stand there");
    }

    /** Tallies records, and returns how many ticks they advance. */
    private long count(Records records, int depth) {
        if (depth > Format.MAX_DEPTH) throw ReplayException.damaged("its rollbacks nest too deeply");
        long advance = 0;
        while (records.next()) {
            if (records.tag != Records.CHECK && (records.tag == Records.INPUTS) != header.isOfInputs()) {
                throw ReplayException.damaged("it mixes calls with inputs");
            }
            if (records.endsTick()) advance++;
            if (records.tag == Records.CALL) calls++;
            if (records.tag == Records.INPUTS && game != null) game.read(records.bytes, records.from, records.to);
            if (records.tag == Records.ROLLBACK) {
                rollbacks++;
                count(records.inner(), depth + 1);
            }
        }
        steps += advance;
        return advance;
    }

    /** What has been read so far. */
    Summary summary(@Nullable ReplayException failure) {
        long restores = Math.max(0, snapshots - 1);
        return new Summary(
                chunks.format(),
                header,
                firstTick,
                tick,
                steps,
                calls,
                rollbacks,
                restores,
                keyframes,
                chunks.position(),
                chunks.unpacked(),
                desync,
                failure);
    }
}
