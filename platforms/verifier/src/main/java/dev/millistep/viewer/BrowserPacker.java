package dev.millistep.viewer;

import com.jcraft.jzlib.Deflater;
import com.jcraft.jzlib.JZlib;
import java.io.ByteArrayOutputStream;

/** Stands in for {@link Packer}, since TeaVM's {@code Deflater} cannot flush. It calls the library under that one. */
final class BrowserPacker {
    private final Deflater deflater = new Deflater();
    private final ByteArrayOutputStream packed = new ByteArrayOutputStream();
    private final byte[] buffer = new byte[8192];

    /** The page is never stored, so speed counts for more than size. */
    BrowserPacker(boolean forNumbers) {
        deflater.init(JZlib.Z_BEST_SPEED);
    }

    void add(byte[] bytes, int length, boolean flush) {
        deflater.setInput(bytes, 0, length, false);
        deflate(flush ? JZlib.Z_SYNC_FLUSH : JZlib.Z_NO_FLUSH);
    }

    long packedSize() {
        return packed.size();
    }

    long unpackedSize() {
        return deflater.getTotalIn();
    }

    byte[] finish() {
        deflate(JZlib.Z_FINISH);
        return packed.toByteArray();
    }

    private void deflate(int flush) {
        do {
            deflater.setOutput(buffer);
            deflater.deflate(flush);
            packed.write(buffer, 0, deflater.getNextOutIndex());
        } while (deflater.getAvailOut() == 0);
    }
}
