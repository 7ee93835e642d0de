package dev.millistep.replay.internal.format;

import dev.millistep.Shape;
import java.io.IOException;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.zip.Deflater;
import org.jspecify.annotations.Nullable;

/** Packs chunks and appends each in one write. After a write has failed it writes nothing more, and keeps the error. */
public final class ChunkWriter {
    private final OutputStream out;
    private final MessageDigest sha = Format.sha256();

    /** It runs between a game's ticks, where time matters more than the last tenth of the size. */
    private final Deflater deflater = new Deflater(Deflater.BEST_SPEED, true);

    private final ValueWriter frame = new ValueWriter();
    private final Set<String> shapesWritten = new HashSet<>();
    private byte[] packed = new byte[4096];
    private long tick;
    private @Nullable IOException failure;
    private boolean closed;

    public ChunkWriter(OutputStream out, Header header) {
        this.out = out;
        frame.raw(Format.MAGIC, 0, Format.MAGIC.length).u32(Format.VERSION).u32(header.physicsRevision());
        seal(0);
        send();
        ValueWriter content = header.encode();
        write(Chunk.HEADER, 0, content.array(), content.size());
    }

    /** Writes a snapshot that replaces the world. Nothing after it makes sense without it. */
    public void snapshot(long itsTick, List<Shape> shapes, Supplier<byte[]> bytes) {
        shapes(shapes);
        if (!tryWrite(Chunk.SNAPSHOT, itsTick, bytes)) failure = new IOException("the heap has no room for a snapshot");
    }

    /** Writes those of some shapes that the file does not have yet. */
    public void shapes(List<Shape> shapes) {
        shapes.forEach(shape -> shape(shape.id(), shape::toBytes));
    }

    public void shape(String id, Supplier<byte[]> bytes) {
        if (shapesWritten.add(id) && !tryWrite(Chunk.SHAPE, tick, bytes)) {
            failure = new IOException("the heap has no room for a shape");
        }
    }

    /** Packs a chunk now, for {@link #writePacked} to write later at little cost. */
    public byte[] pack(int type, long tickAfter, byte[] content) {
        long present = tick;
        try {
            frame(type, tickAfter, content, content.length);
            return Arrays.copyOf(frame.array(), frame.size());
        } finally {
            frame.clear();
            tick = present;
        }
    }

    /** Writes a packed chunk that does not change the tick. */
    public void writePacked(byte[] chunk) {
        if (!stopped()) send(chunk, chunk.length);
    }

    /** Writes a large chunk. If the heap has no room for it, it writes nothing and returns false, so the game goes on. */
    public boolean tryWrite(int type, long tickAfter, Supplier<byte[]> content) {
        if (stopped()) return true;
        try {
            byte[] bytes = content.get();
            frame(type, tickAfter, bytes, bytes.length);
        } catch (OutOfMemoryError noRoom) {
            frame.clear();
            return false;
        }
        send();
        return true;
    }

    public void write(int type, long tickAfter, byte[] content, int size) {
        if (stopped()) return;
        frame(type, tickAfter, content, size);
        send();
    }

    private void frame(int type, long tickAfter, byte[] content, int size) {
        tick = tickAfter;
        int packedSize = type == Chunk.END ? size : pack(content, size);
        frame.u8(type).u64(tick).u32(size).u32(packedSize);
        seal(0);
        int start = frame.size();
        frame.raw(packedSize < size ? packed : content, 0, packedSize);
        seal(start);
    }

    /** Returns the packed size, or {@code size} if packing does not shorten the content. */
    private int pack(byte[] content, int size) {

        deflater.reset();
        deflater.setInput(content, 0, size);
        deflater.finish();
        int length = 0;
        while (!deflater.finished() && length < size) {
            // It grows by need, since a snapshot packs to a fraction of its size.
            if (length == packed.length) packed = Arrays.copyOf(packed, (int) Math.min(size, 2L * length));
            length += deflater.deflate(packed, length, Math.min(size, packed.length) - length);
        }
        return length;
    }

    private void seal(int from) {
        frame.u32(Format.crc(frame.array(), from, frame.size()));
    }

    private void send() {
        send(frame.array(), frame.size());
        frame.clear();
    }

    private void send(byte[] bytes, int size) {
        sha.update(bytes, 0, size);
        try {
            out.write(bytes, 0, size);
            out.flush();
        } catch (IOException | RuntimeException full) {
            failure = ReplayFiles.asIo(full);
        }
    }

    public boolean stopped() {
        return closed || failure != null;
    }

    public @Nullable IOException failure() {
        return failure;
    }

    /** Writes the closing SHA-256. */
    public void end() {
        byte[] digest = sha.digest();
        write(Chunk.END, tick, digest, digest.length);
    }

    /** Closes the stream, and the first time throws the error of any write. */
    public void close() throws IOException {
        if (closed) return;
        closed = true;
        deflater.end();
        try {
            out.close();
        } catch (IOException | RuntimeException late) {
            if (failure == null) failure = ReplayFiles.asIo(late);
        }
        if (failure != null) throw failure;
    }
}
