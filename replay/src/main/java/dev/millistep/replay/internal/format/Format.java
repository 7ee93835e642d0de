package dev.millistep.replay.internal.format;

import dev.millistep.replay.internal.portable.Crc32c;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** The constants and checksums of docs/replay-format.md. */
public final class Format {
    public static final int VERSION = 2;

    /** Like PNG's, so that a transfer in text mode shows at once. */
    static final byte[] MAGIC = {(byte) 0x89, 'M', 'S', 'R', '\r', '\n', 0x1A, '\n'};

    static final int CRC_SIZE = Integer.BYTES;

    /** The magic, the format version and the physics revision. */
    static final int PREAMBLE_SIZE = 16;

    /** A chunk's type, tick, size and packed size. */
    static final int CHUNK_HEAD_SIZE = 17;

    /** Far from overflow, however many ticks follow. */
    static final long MAX_TICK = 1L << 62;

    /** How deep rollbacks may nest. */
    public static final int MAX_DEPTH = 256;

    private Format() {}

    static int crc(byte[] bytes, int from, int to) {
        return Crc32c.of(ByteBuffer.wrap(bytes, from, to - from));
    }

    public static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException("every JVM has SHA-256", impossible);
        }
    }
}
