package dev.millistep.lockstep.internal.wire;

import dev.millistep.replay.internal.portable.Buffers;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** The platform's AES-GCM under one key. A browser has a stand-in for this class. */
final class Gcm {
    static final int MAC_BYTES = 16;

    private final SecretKeySpec key;
    private final Cipher cipher;

    Gcm(byte[] key) {
        this.key = new SecretKeySpec(key, "AES");
        try {
            cipher = Cipher.getInstance("AES/GCM/NoPadding");
        } catch (GeneralSecurityException impossible) {
            throw new IllegalStateException("every JVM has AES-GCM", impossible);
        }
    }

    /** Encrypts or decrypts the remaining bytes, and throws {@link IllegalArgumentException} if those were forged. */
    ByteBuffer apply(boolean encrypts, byte[] nonce, ByteBuffer in) {
        try {
            int mode = encrypts ? Cipher.ENCRYPT_MODE : Cipher.DECRYPT_MODE;
            cipher.init(mode, key, new GCMParameterSpec(Byte.SIZE * MAC_BYTES, nonce));
            ByteBuffer out = ByteBuffer.allocate(cipher.getOutputSize(in.remaining()));
            cipher.doFinal(in, out);
            return Buffers.flip(out);
        } catch (AEADBadTagException forged) {
            throw new IllegalArgumentException("a datagram's seal is broken", forged);
        } catch (GeneralSecurityException impossible) {
            throw new IllegalStateException("AES-GCM refused a key and nonce of the right sizes", impossible);
        }
    }
}
