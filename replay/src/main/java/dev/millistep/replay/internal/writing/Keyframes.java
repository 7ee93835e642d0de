package dev.millistep.replay.internal.writing;

import dev.millistep.Shape;
import dev.millistep.internal.bytes.DeltaWriter;
import dev.millistep.internal.control.Keyframe;
import dev.millistep.replay.internal.format.Chunk;
import dev.millistep.replay.internal.format.ChunkWriter;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;

/**
 * Writes a replay's snapshots and keyframes. A keyframe of a large world is written as its changes since the one before, so a
 * level that stays as it is costs nothing more.
 */
final class Keyframes {
    /**
     * A keyframe is due once so many static bodies are new. Their cost then falls in the tick that made them, which is slow
     * already, and not in the middle of the game.
     */
    private static final int NEW_SCENERY = 512;

    /** A smaller keyframe is quick to write whole, and can then be read by itself. */
    private static final int ALWAYS_WHOLE = 64 << 10;

    private final ChunkWriter out;

    /** The last that was written. */
    private Keyframe base = new Keyframe();

    /** One that has been taken and not yet written, and its chunk. */
    private Keyframe taken = base;

    private byte[] chunk = new byte[0];

    Keyframes(ChunkWriter out) {
        this.out = out;
    }

    /** Writes a snapshot that replaces the world. The function makes a keyframe of it from an earlier one. */
    void writeSnapshot(long tick, List<Shape> shapes, UnaryOperator<Keyframe> next) {
        out.snapshot(tick, shapes, () -> {
            base = next.apply(base);
            return base.toBytes();
        });
        drop();
    }

    /** The function counts the static bodies that have changed since a keyframe. */
    boolean hasNewScenery(ToIntFunction<Keyframe> changed) {
        return changed.applyAsInt(base) >= NEW_SCENERY;
    }

    /** Takes and packs a keyframe. Returns false if the heap has no room: it only makes seeking faster, and is not worth the game. */
    boolean take(long tick, UnaryOperator<Keyframe> next) {
        drop();
        try {
            Keyframe keyframe = next.apply(base);
            DeltaWriter delta = keyframe.changesSince(base);
            byte[] changes = delta.finish();
            chunk = delta.size() <= Math.max(ALWAYS_WHOLE, 2L * changes.length)
                    ? out.pack(Chunk.KEYFRAME, tick, keyframe.toBytes())
                    : out.pack(Chunk.CHANGES, tick, changes);
            taken = keyframe;
            return true;
        } catch (OutOfMemoryError noRoom) {
            return false;
        }
    }

    void writeTaken() {
        out.writePacked(chunk);
        base = taken;
        drop();
    }

    void drop() {
        taken = base;
        chunk = new byte[0];
    }
}
