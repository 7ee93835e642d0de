package dev.millistep.replay.internal.format;

import dev.millistep.Shape;
import dev.millistep.Snapshot;
import dev.millistep.SnapshotException;
import dev.millistep.replay.Limits;
import dev.millistep.replay.Status;
import java.util.List;

/** A chunk that has passed its checksums, unpacked. */
public final class Chunk {
    static final int HEADER = 'H';
    public static final int RECORDS = 'R';

    /** A snapshot of the state that the records before it reach. */
    public static final int KEYFRAME = 'K';

    /** A snapshot that replaces the state. */
    public static final int SNAPSHOT = 'S';

    /** A keyframe, as changes to the keyframe or snapshot before it. {@link ChunkReader} gives it as a whole keyframe. */
    public static final int CHANGES = 'D';

    /** A hull, a mesh or a heightfield. {@link ChunkReader} keeps it, for the chunks that follow. */
    static final int SHAPE = 'G';

    public static final int END = 'E';

    /** A {@link DesyncSide}. It is optional. */
    public static final int DESYNC = 'd';

    /** A recorder's own chunks of calls stay under this, however small the world. */
    private static final long ALWAYS_ALLOWED = 3 << 20;

    public final int type;

    /** The world's tick after this chunk. */
    public final long tick;

    public final byte[] content;

    /** How many bytes of the file it takes, with the shapes just before it. */
    public final long sizeInFile;

    /** The shapes that it may name. */
    public final ShapeLibrary.Shelf shapes;

    /** The work of building the shapes just before it, and of looking up those that it names. */
    public final long shapeWork;

    Chunk(int type, long tick, byte[] content, long sizeInFile, ShapeLibrary.Shelf shapes, long shapeWork) {
        this.shapes = shapes;
        this.shapeWork = shapeWork;
        this.type = type;
        this.tick = tick;
        this.content = content;
        this.sizeInFile = sizeInFile;
    }

    /** The same chunk with the shapes of an earlier reading of its file, which need not be built again. */
    public Chunk withShapesOf(ShapeLibrary earlier) {
        return new Chunk(type, tick, content, sizeInFile, new ShapeLibrary.Shelf(earlier, shapes.count()), shapeWork);
    }

    /** Whether a later release may have added it for its own readers, and any other passes over it. */
    public boolean isOptional() {
        return type >= 'a' && type <= 'z';
    }

    /** Several chunks are held beside the world, so each gets only a share of the memory limit. */
    public static void checkSize(long size, Limits limits) {
        if (size > ALWAYS_ALLOWED) Limit.MEMORY.check(8 * size, limits);
    }

    /** Reads a snapshot, leaving room for the world that is to restore it. */
    static Snapshot load(byte[] bytes, List<Shape> known, String what, Limits limits) {
        try {
            return Snapshot.fromBytes(bytes, limits.maxMemory() / 2, known);
        } catch (SnapshotException refused) {
            String reason = what + " cannot be loaded: " + refused.getMessage();
            throw switch (refused.reason()) {
                case DAMAGED, MISSING_SHAPE -> ReplayException.damaged(reason);
                case UNSUPPORTED -> new ReplayException(Status.UNSUPPORTED, reason);
                case TOO_LARGE -> Limit.MEMORY.passed(limits);
            };
        }
    }

    /** Reads the content of a keyframe or snapshot. */
    public Snapshot snapshot(Limits limits) {
        Snapshot snapshot = load(content, shapes.all(), "its snapshot of tick " + tick, limits);
        if (snapshot.tick() != tick) {
            throw ReplayException.damaged("its snapshot of tick " + tick + " holds tick " + snapshot.tick());
        }
        // Shapes of its own would be built without being counted as work. A keyframe is compared byte for byte anyway.
        if (type == SNAPSHOT
                && !snapshot.shapes().isEmpty()
                && snapshot.toBytes(snapshot.shapes()).length != content.length) {
            throw ReplayException.damaged("its snapshot of tick " + tick + " holds a shape, and not only its id");
        }
        return snapshot;
    }
}
