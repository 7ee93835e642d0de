package dev.millistep.replay.internal.writing;

import dev.millistep.Snapshot;
import dev.millistep.replay.internal.format.Chunk;
import dev.millistep.replay.internal.format.ChunkWriter;
import dev.millistep.replay.internal.format.DesyncSide;
import dev.millistep.replay.internal.format.Header;
import dev.millistep.replay.internal.format.Records;
import dev.millistep.replay.internal.format.ValueWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes a replay of players' inputs. A write that fails stops it quietly, and {@link #close} throws the error. */
public final class InputWriter implements Closeable {
    /** A chunk holds one second. */
    private final int tickRate;

    private final ChunkWriter out;
    private final Keyframes keyframes;
    private final ValueWriter pending = new ValueWriter();
    private long tick;
    private long writtenTick;
    private long keyframeTick;

    public InputWriter(OutputStream stream, Header header) {
        tickRate = header.tickRate();
        out = new ChunkWriter(stream, header);
        keyframes = new Keyframes(out);
    }

    /** Starts from a snapshot, in place of the rules' own setup. It must come before the first tick. */
    public void opening(Snapshot snapshot) {
        keyframes.writeSnapshot(snapshot.tick(), snapshot.shapes(), earlier -> earlier.next(snapshot));
        tick = snapshot.tick();
        writtenTick = tick;
        keyframeTick = tick;
    }

    public void tick(byte[] inputs, int offset, int length, long hashAfter) {
        pending.u8(Records.INPUTS).counted(inputs, offset, offset + length).u64(hashAfter);
        tick++;
        if (tick - writtenTick >= tickRate) flush();
    }

    /** Adds a keyframe of the world after the last {@link #tick}, if one is due. */
    public void offerKeyframe(Supplier<Snapshot> after) {
        boolean due = tick - keyframeTick >= (long) CallWriter.DEFAULT_KEYFRAME_SECONDS * tickRate;
        // A level is made as a match is set up, or as a round begins.
        if (out.stopped() || !(due || (tick - keyframeTick) % tickRate == 1)) return;
        Snapshot snapshot = after.get();
        if (due || keyframes.hasNewScenery(keyframe -> keyframe.staticBodiesChanged(snapshot))) keyframe(snapshot);
    }

    /** Adds a snapshot of the world after the last {@link #tick}. */
    public void keyframe(Snapshot snapshot) {
        if (snapshot.tick() != tick) {
            throw new IllegalArgumentException("a keyframe of tick " + snapshot.tick() + " cannot follow tick " + tick);
        }
        flush();
        out.shapes(snapshot.shapes());
        if (!out.stopped() && keyframes.take(tick, earlier -> earlier.next(snapshot))) keyframes.writeTaken();
        keyframeTick = tick;
    }

    /** Adds one side of the desync that ended the match. It changes no verdict. */
    public void desync(DesyncSide side) {
        flush();
        out.shapes(side.after().shapes());
        out.tryWrite(Chunk.DESYNC, tick, side::toBytes);
    }

    public void flush() {
        if (pending.size() > 0) out.write(Chunk.RECORDS, tick, pending.array(), pending.size());
        pending.clear();
        writtenTick = tick;
    }

    public @Nullable IOException failure() {
        return out.failure();
    }

    @Override
    public void close() throws IOException {
        flush();
        out.end();
        out.close();
    }
}
