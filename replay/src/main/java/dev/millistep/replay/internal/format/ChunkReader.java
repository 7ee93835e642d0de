package dev.millistep.replay.internal.format;

import dev.millistep.World;
import dev.millistep.internal.bytes.DeltaWriter;
import dev.millistep.internal.bytes.MalformedException;
import dev.millistep.internal.portable.Ranges;
import dev.millistep.replay.Limits;
import dev.millistep.replay.Status;
import dev.millistep.replay.internal.portable.Streams;
import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** Reads and unpacks chunks, checking every checksum, and every size before it allocates. */
public final class ChunkReader {
    /** The largest array that every JVM can make. */
    private static final int MAX_ARRAY = Integer.MAX_VALUE - 8;

    private final InputStream in;
    private final Limits limits;
    private final MessageDigest sha = Format.sha256();
    private final ShapeLibrary shapes = new ShapeLibrary();

    /** The content of the last keyframe or snapshot, which the next may give as changes. */
    private byte[] lastSnapshot = new byte[0];

    private long shapeWork;
    private long position;
    private long unpacked;
    private int format;
    private boolean reachedEnd;

    public ChunkReader(InputStream in, Limits limits) {
        this.in = in;
        this.limits = limits;
    }

    /** Reads the start of the file. A version is believed only once its checksum holds, so damage is never "too new". */
    public Header header() {
        byte[] preamble = readUpTo(Format.PREAMBLE_SIZE + Format.CRC_SIZE);
        int known = Math.min(preamble.length, Format.MAGIC.length);
        if (!Ranges.equal(preamble, 0, Format.MAGIC, 0, known)) {
            throw ReplayException.damaged("it is not a Millistep replay");
        }
        checkSealed(preamble, Format.PREAMBLE_SIZE);
        sha.update(preamble);
        ValueReader fields = new ValueReader(preamble, Format.MAGIC.length, Format.PREAMBLE_SIZE);
        format = checkSupported("format", fields.u32(), Format.VERSION);
        int physicsRevision = checkSupported("physics revision", fields.u32(), World.newestPhysicsRevision());
        Chunk first = read();
        if (first.type != Chunk.HEADER || first.tick != 0 || first.content.length > Header.MAX_SIZE) {
            throw ReplayException.damaged("it does not start with a header");
        }
        return Header.decode(physicsRevision, first.content);
    }

    private static int checkSupported(String what, long version, int newest) {
        if (version >= 1 && version <= newest) return (int) version;
        throw new ReplayException(
                Status.UNSUPPORTED, "it needs " + what + " " + version + ", and this build's newest is " + newest);
    }

    /** Reads a chunk. One of type {@link Chunk#END} has been held against the whole file. */
    public Chunk next() {
        long start = position;
        long workBefore = shapeWork;
        Chunk chunk = read();
        for (; chunk.type == Chunk.SHAPE && format > 1; chunk = read()) {
            shapeWork += shapes.add(chunk.content, limits);
            Limit.WORK.check(shapeWork, limits);
        }
        boolean changes = chunk.type == Chunk.CHANGES && format > 1;
        int type = changes ? Chunk.KEYFRAME : chunk.type;
        byte[] content = changes ? applyChanges(chunk) : chunk.content;
        if (type == Chunk.KEYFRAME || type == Chunk.SNAPSHOT) {
            lastSnapshot = content;
            shapeWork += chunk.shapes.count();
        }
        return new Chunk(type, chunk.tick, content, position - start, chunk.shapes, shapeWork - workBefore);
    }

    private byte[] applyChanges(Chunk chunk) {
        try {
            int size = DeltaWriter.sizeOf(chunk.content);
            unpacked += size;
            Limit.UNPACKED.check(unpacked, limits);
            Chunk.checkSize(size, limits);
            return DeltaWriter.apply(chunk.content, lastSnapshot);
        } catch (MalformedException malformed) {
            throw ReplayException.damaged("its keyframe of tick " + chunk.tick
                    + " does not follow from the one before: " + malformed.problem());
        }
    }

    private Chunk read() {
        long start = position;
        byte[] head = readSealed(Format.CHUNK_HEAD_SIZE);
        ValueReader fields = new ValueReader(head, 0, Format.CHUNK_HEAD_SIZE);
        int type = fields.u8();
        long tick = fields.u64();
        long size = fields.u32();
        long packedSize = fields.u32();
        if (tick < 0 || tick > Format.MAX_TICK || packedSize > size || size > MAX_ARRAY - Format.CRC_SIZE) {
            throw ReplayException.damaged("the chunk at byte " + start + " has an impossible tick or size");
        }
        reachedEnd |= type == Chunk.END;
        unpacked += size;
        Limit.SIZE.check(position + packedSize + Format.CRC_SIZE, limits);
        Limit.UNPACKED.check(unpacked, limits);
        Chunk.checkSize(size, limits);

        byte[] body = readSealed((int) packedSize);
        byte[] content = packedSize == size
                ? Arrays.copyOf(body, (int) size)
                : unpack(body, (int) packedSize, (int) size, start);
        if (type == Chunk.END) {
            if (packedSize != size || !MessageDigest.isEqual(content, sha.digest())) {
                throw ReplayException.damaged("its closing SHA-256 is not that of its contents");
            }
            if (readUpTo(1).length > 0) throw ReplayException.damaged("it has bytes after its end");
        } else {
            sha.update(head);
            sha.update(body);
        }
        return new Chunk(type, tick, content, position - start, shapes.shelf(), 0);
    }

    private static byte[] unpack(byte[] packed, int packedSize, int size, long start) {
        Inflater inflater = new Inflater(true);
        try {
            inflater.setInput(packed, 0, packedSize);
            byte[] content = new byte[size];
            int length = 0;
            while (length < size) {
                int more = inflater.inflate(content, length, size - length);
                if (more == 0) break;
                length += more;
            }
            boolean exact = length == size && inflater.inflate(new byte[1]) == 0;
            if (exact && inflater.finished() && inflater.getRemaining() == 0) return content;
        } catch (DataFormatException ignored) {
            // The same fault as a wrong size, to anyone who reads the message.
        } finally {
            inflater.end();
        }
        throw ReplayException.damaged("the chunk at byte " + start + " does not unpack to its stated size");
    }

    /** Reads some bytes and the checksum that follows them. */
    private byte[] readSealed(int size) {
        byte[] bytes = readUpTo(size + Format.CRC_SIZE);
        checkSealed(bytes, size);
        return bytes;
    }

    private void checkSealed(byte[] bytes, int size) {
        if (bytes.length < size + Format.CRC_SIZE) {
            String reason = position == 0 ? "it is empty" : "it stops after " + position + " bytes, before its end";
            throw new ReplayException(Status.UNFINISHED, reason);
        }
        if ((int) new ValueReader(bytes, size, bytes.length).u32() != Format.crc(bytes, 0, size)) {
            throw ReplayException.damaged(
                    "bytes " + (position - bytes.length) + " to " + (position - 1) + " fail their checksum");
        }
    }

    private byte[] readUpTo(int count) {
        try {
            byte[] bytes = Streams.readUpTo(in, count);
            position += bytes.length;
            return bytes;
        } catch (IOException | RuntimeException failure) {
            throw ReplayFiles.unreadable(ReplayFiles.asIo(failure));
        }
    }

    /** Whether the closing chunk has begun, so that a fault from here on costs no tick. */
    public boolean reachedEnd() {
        return reachedEnd;
    }

    public int format() {
        return format;
    }

    public long position() {
        return position;
    }

    public long unpacked() {
        return unpacked;
    }
}
