package dev.millistep.viewer;

import java.io.ByteArrayOutputStream;
import java.util.zip.Deflater;

/** Deflates one stream of bytes. A browser has a stand-in for this class. */
final class Packer {
    private final Deflater deflater = new Deflater();
    private final ByteArrayOutputStream packed = new ByteArrayOutputStream();
    private final byte[] buffer = new byte[8192];

    /** Among numbers, short repeats are mostly chance and cost more than they save. */
    Packer(boolean forNumbers) {
        if (forNumbers) deflater.setStrategy(Deflater.FILTERED);
    }

    void add(byte[] bytes, int length, boolean flush) {
        deflater.setInput(bytes, 0, length);
        int size;
        do {
            size = deflater.deflate(buffer, 0, buffer.length, flush ? Deflater.SYNC_FLUSH : Deflater.NO_FLUSH);
            packed.write(buffer, 0, size);
        } while (size == buffer.length || !deflater.needsInput());
    }

    long packedSize() {
        return packed.size();
    }

    long unpackedSize() {
        return deflater.getBytesRead();
    }

    byte[] finish() {
        deflater.finish();
        while (!deflater.finished()) packed.write(buffer, 0, deflater.deflate(buffer));
        deflater.end();
        return packed.toByteArray();
    }
}
