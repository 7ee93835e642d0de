package dev.millistep.viewer;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millistep.internal.bytes.ByteWriter;
import java.io.ByteArrayOutputStream;
import java.util.zip.Deflater;

/** Data for the page, deflated so that a browser can unpack it unaided. */
final class Block {
    private static final ObjectMapper JSON =
            new ObjectMapper().setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL);

    /** A shorter section would not pay for a Huffman table of its own. */
    private static final int SHORTEST_SECTION = 512;

    private static final int MOST_PENDING = 1 << 20;

    private final Deflater deflater = new Deflater();
    private final ByteArrayOutputStream packed = new ByteArrayOutputStream();
    private final byte[] buffer = new byte[8192];
    private final ByteWriter pending = new ByteWriter();

    /** Returns a block for numbers, among which short repeats are mostly chance and cost more than they save. */
    static Block ofNumbers() {
        Block block = new Block();
        block.deflater.setStrategy(Deflater.FILTERED);
        return block;
    }

    /** Adds a signed number: seven bits to a byte, lowest first, with the sign in the lowest bit. */
    void number(long value) {
        withRoom().signed(value);
    }

    void ascii(char character) {
        // The varint of an ASCII character is its one byte.
        withRoom().unsigned(character);
    }

    void json(Object value) {
        try {
            byte[] bytes = JSON.writeValueAsBytes(value);
            withRoom().raw(bytes, 0, bytes.length);
        } catch (JsonProcessingException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    /** Says that what follows is of another kind, and is better packed apart. */
    void endSection() {
        if (pending.size() >= SHORTEST_SECTION) deflate(Deflater.SYNC_FLUSH);
    }

    /** Returns at least the packed size of what has been added. */
    long packedSize() {
        endSection();
        return (long) packed.size() + pending.size();
    }

    long unpackedSize() {
        return deflater.getBytesRead() + pending.size();
    }

    byte[] finish() {
        deflate(Deflater.NO_FLUSH);
        deflater.finish();
        while (!deflater.finished()) packed.write(buffer, 0, deflater.deflate(buffer));
        deflater.end();
        return packed.toByteArray();
    }

    private ByteWriter withRoom() {
        if (pending.size() > MOST_PENDING) deflate(Deflater.SYNC_FLUSH);
        return pending;
    }

    private void deflate(int flush) {
        deflater.setInput(pending.array(), 0, pending.size());
        int size;
        do {
            size = deflater.deflate(buffer, 0, buffer.length, flush);
            packed.write(buffer, 0, size);
        } while (size == buffer.length || !deflater.needsInput());
        pending.clear();
    }
}
