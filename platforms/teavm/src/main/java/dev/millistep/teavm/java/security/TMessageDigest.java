package dev.millistep.teavm.java.security;

import java.nio.ByteBuffer;
import java.security.NoSuchAlgorithmException;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.util.Arrays;

/** Stands in for {@code MessageDigest}, with SHA-256 only. */
public final class TMessageDigest {
    private final SHA256Digest sha;

    private TMessageDigest(SHA256Digest sha) {
        this.sha = sha;
    }

    public static TMessageDigest getInstance(String algorithm) throws NoSuchAlgorithmException {
        if (!algorithm.equals("SHA-256")) throw new NoSuchAlgorithmException(algorithm);
        return new TMessageDigest(new SHA256Digest());
    }

    public static boolean isEqual(byte[] a, byte[] b) {
        return Arrays.constantTimeAreEqual(a, b);
    }

    public void update(byte value) {
        sha.update(value);
    }

    public void update(byte[] bytes) {
        sha.update(bytes, 0, bytes.length);
    }

    public void update(byte[] bytes, int from, int length) {
        sha.update(bytes, from, length);
    }

    public void update(ByteBuffer bytes) {
        while (bytes.hasRemaining()) sha.update(bytes.get());
    }

    public byte[] digest() {
        byte[] digest = new byte[sha.getDigestSize()];
        sha.doFinal(digest, 0);
        return digest;
    }

    public byte[] digest(byte[] last) {
        update(last);
        return digest();
    }
}
