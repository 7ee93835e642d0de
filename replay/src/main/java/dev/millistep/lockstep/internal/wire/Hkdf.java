package dev.millistep.lockstep.internal.wire;

import dev.millistep.replay.internal.portable.Buffers;
import java.nio.ByteBuffer;
import java.security.MessageDigest;

/** The key derivation of RFC 5869 with HMAC-SHA-256, for one block of output. Java has it only from version 25. */
final class Hkdf {
    static final int LENGTH = 32;

    private Hkdf() {}

    /** Returns 32 bytes that are good for the one purpose that {@code info} names. The salt may not be empty. */
    static byte[] derive(byte[] salt, byte[] secret, ByteBuffer info) {
        byte[] extracted = Hmac.of(salt, ByteBuffer.wrap(secret));
        ByteBuffer firstBlock =
                ByteBuffer.allocate(info.remaining() + 1).put(info.duplicate()).put((byte) 1);
        return Hmac.of(extracted, Buffers.flip(firstBlock));
    }

    /** Takes an HMAC off the end of some content, and returns whether it is right. */
    static boolean unsign(byte[] key, ByteBuffer content) {
        if (content.remaining() < LENGTH) throw new IllegalArgumentException("a hello is too short");
        byte[] claimed = new byte[LENGTH];
        int end = content.limit() - claimed.length;
        Buffers.slice(content, end, LENGTH).get(claimed);
        return MessageDigest.isEqual(claimed, Hmac.of(key, Buffers.select(content, content.position(), end)));
    }
}
