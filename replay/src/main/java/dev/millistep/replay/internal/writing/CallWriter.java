package dev.millistep.replay.internal.writing;

import dev.millistep.World;
import dev.millistep.internal.control.Keyframe;
import dev.millistep.internal.control.WorldControl;
import dev.millistep.internal.spi.WorldListener;
import dev.millistep.replay.internal.format.Chunk;
import dev.millistep.replay.internal.format.ChunkWriter;
import dev.millistep.replay.internal.format.Header;
import dev.millistep.replay.internal.format.Records;
import dev.millistep.replay.internal.format.ValueWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Listens to a world and writes a replay of its calls.
 *
 * <p>The newest records are held back. When the game restores a moment among them, the records since are wrapped in one
 * that says "play these, then undo them". So a rollback costs a few bytes, needs no trust, and never crosses a chunk or a
 * keyframe.
 */
public final class CallWriter implements WorldListener {
    /** Then a seek takes a moment, and a match of a minute can keep three threads busy. */
    public static final int DEFAULT_KEYFRAME_SECONDS = 20;

    /** Twice the usual prediction window of a rollback game. */
    public static final int DEFAULT_ROLLBACK_WINDOW = 16;

    /** With a chunk's ticks, it leaves room in {@link Moments} for snapshots taken between steps. */
    public static final int MAX_ROLLBACK_WINDOW = 120;

    /** With the default window, a killed process loses from a half to one second. */
    private static final int TICKS_IN_CHUNK = 16;

    /** Past this many bytes, old moments are given up, so that memory stays flat whatever the game does. */
    private static final int MAX_HELD = 2 << 20;

    private final World world;
    private final WorldControl control;
    private final ChunkWriter out;
    private final int keyframeInterval;
    private final int rollbackWindow;
    private final ValueWriter held = new ValueWriter();
    private final ValueWriter rollbackHead = new ValueWriter();
    private final Moments moments = new Moments();

    private final Keyframes keyframes;

    /** A keyframe waits at its moment until no rollback can undo it. */
    private int keyframeMoment = Moments.NONE;

    private long stepsSinceKeyframe;
    private boolean heapHasRoom = true;

    /** The tick that the held records reach. */
    private long tick;

    private boolean closed;

    private CallWriter(World world, ChunkWriter out, int keyframeInterval, int rollbackWindow) {
        this.world = world;
        this.control = WorldControl.of(world);
        this.out = out;
        this.keyframes = new Keyframes(out);
        this.keyframeInterval = keyframeInterval;
        this.rollbackWindow = rollbackWindow;
    }

    public static CallWriter start(
            World world, Header header, Keyframe opening, OutputStream stream, int keyframeInterval, int rollbackWindow)
            throws IOException {
        ChunkWriter out = new ChunkWriter(stream, header);
        CallWriter writer = new CallWriter(world, out, keyframeInterval, rollbackWindow);
        writer.startFrom(earlier -> opening);
        if (out.stopped()) out.close();
        writer.control.addListener(writer);
        return writer;
    }

    private Keyframe present(Keyframe earlier) {
        return earlier.next(control);
    }

    private void startFrom(UnaryOperator<Keyframe> present) {
        tick = world.tick();
        keyframes.writeSnapshot(tick, world.shapes(), present);
        stepsSinceKeyframe = 0;
        moments.clear();
        mark(world.hash());
    }

    @Override
    public void called(byte[] bytes, int offset, int length) {
        if (out.stopped()) return;
        held.u8(Records.CALL).counted(bytes, offset, offset + length);
        boundMemory();
    }

    /** A shape is written at once, and so comes before the call that is held back. */
    @Override
    public void usesShape(String id, Supplier<byte[]> bytes) {
        out.shape(id, bytes);
    }

    @Override
    public void stepped() {
        if (out.stopped()) return;
        long hash = world.hash();
        held.u8(Records.STEP).u64(hash);
        tick++;
        stepsSinceKeyframe++;
        mark(hash);
        if (keyframeMoment != Moments.NONE && tick - moments.tick(keyframeMoment) >= rollbackWindow) {
            writeUpTo(keyframeMoment);
        }
        takeKeyframeIfDue();
        if (tick - moments.tick(0) >= rollbackWindow + TICKS_IN_CHUNK) {
            int oldestKept = 0;
            while (moments.tick(oldestKept) < tick - rollbackWindow) oldestKept++;
            writeUpTo(oldestKept);
        }
        boundMemory();
    }

    @Override
    public void snapshotted() {
        if (out.stopped()) return;
        if (moments.count() == 0 || moments.offset(moments.count() - 1) < held.size()) mark(world.hash());
    }

    @Override
    public void restored() {
        if (out.stopped()) return;
        int moment = moments.find(world.tick(), world.hash());
        if (moment == Moments.NONE) {
            writeAll();
            startFrom(this::present);
            return;
        }
        int undone = held.size() - moments.offset(moment);
        if (undone > 0) {
            rollbackHead.clear();
            held.insert(
                    moments.offset(moment), rollbackHead.u8(Records.ROLLBACK).varint(undone));
        }
        moments.returnTo(moment, held.size());
        tick = world.tick();
        if (keyframeMoment > moment) {
            keyframeMoment = Moments.NONE;
            stepsSinceKeyframe = keyframeInterval;
        }
        takeKeyframeIfDue();
        boundMemory();
    }

    private void mark(long hash) {
        if (moments.count() == Moments.CAPACITY) writeUpTo(TICKS_IN_CHUNK);
        moments.add(held.size(), tick, hash);
    }

    private void takeKeyframeIfDue() {
        if (keyframeMoment != Moments.NONE) return;
        boolean due = stepsSinceKeyframe >= keyframeInterval
                || (heapHasRoom && keyframes.hasNewScenery(keyframe -> keyframe.staticBodiesChanged(control)));
        if (due) {
            stepsSinceKeyframe = 0;
            heapHasRoom = keyframes.take(tick, this::present);
            if (heapHasRoom) keyframeMoment = moments.count() - 1;
        }
    }

    private void boundMemory() {
        if (held.size() <= MAX_HELD) return;
        int oldestKept = 0;
        while (oldestKept < moments.count() && held.size() - moments.offset(oldestKept) > MAX_HELD / 2) oldestKept++;
        if (oldestKept < moments.count()) {
            writeUpTo(oldestKept);
        } else {
            writeAll();
        }
    }

    private void writeUpTo(int moment) {
        int left = moment;
        if (keyframeMoment != Moments.NONE && keyframeMoment <= moment) {
            left -= keyframeMoment;
            writeRecordsUpTo(keyframeMoment);
            keyframes.writeTaken();
            keyframeMoment = Moments.NONE;
        }
        writeRecordsUpTo(left);
        if (keyframeMoment != Moments.NONE) keyframeMoment -= left;
    }

    private void writeRecordsUpTo(int moment) {
        writeRecords(moments.offset(moment), moments.tick(moment));
        moments.dropBefore(moment);
    }

    private void writeAll() {
        if (keyframeMoment != Moments.NONE) writeUpTo(keyframeMoment);
        writeRecords(held.size(), tick);
        moments.clear();
    }

    private void writeRecords(int size, long tickAfter) {
        if (size == 0) return;
        out.write(Chunk.RECORDS, tickAfter, held.array(), size);
        held.removeFirst(size);
    }

    public void flush() {
        if (out.stopped()) return;
        long hash = world.hash();
        held.u8(Records.CHECK).u64(hash);
        writeAll();
        mark(hash);
    }

    public @Nullable IOException failure() {
        return out.failure();
    }

    /** Ends with a keyframe, which checks the last calls and lets a comparison name a field in the shortest replay. */
    public void close() throws IOException {
        if (closed) return;
        closed = true;
        control.removeListener(this);
        try {
            if (keyframeMoment != Moments.NONE && moments.offset(keyframeMoment) == held.size()) {
                keyframeMoment = Moments.NONE;
            }
            writeAll();
            if (!out.stopped() && keyframes.take(tick, this::present)) {
                keyframes.writeTaken();
            } else {
                // With no room for the keyframe, the hash alone checks the last calls.
                flush();
            }
            out.end();
        } finally {
            out.close();
        }
    }
}
