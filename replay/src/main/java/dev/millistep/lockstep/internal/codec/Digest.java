package dev.millistep.lockstep.internal.codec;

import dev.millistep.replay.internal.format.Format;
import dev.millistep.replay.internal.portable.Hex;
import java.nio.ByteBuffer;
import java.security.MessageDigest;

/** A link in a chain of SHA-256 hashes. A chain, unlike one long hash, can be handed to a late joiner to carry on. */
public final class Digest {
    private static final int LENGTH = 32;

    private final byte[] bytes;

    private Digest(byte[] bytes) {
        this.bytes = bytes;
    }

    public static Digest of(byte[] content) {
        return new Digest(Format.sha256().digest(content));
    }

    public static Digest read(WireReader in) {
        return new Digest(in.getRaw(LENGTH));
    }

    public void write(WireWriter out) {
        out.putRaw(bytes);
    }

    /** Returns the SHA-256 of this digest followed by the content. */
    public Digest then(byte[] content) {
        MessageDigest sha = Format.sha256();
        sha.update(bytes);
        return new Digest(sha.digest(content));
    }

    /** Returns the first 64 bits, which are enough to notice an accident. */
    public long prefix() {
        return ByteBuffer.wrap(bytes).getLong();
    }

    public String hex() {
        return Hex.of(bytes);
    }
}
