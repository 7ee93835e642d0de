package dev.millistep.lockstep.internal.wire;

import java.nio.ByteBuffer;
import org.bouncycastle.crypto.InvalidCipherTextException;
import org.bouncycastle.crypto.engines.AESEngine;
import org.bouncycastle.crypto.modes.GCMBlockCipher;
import org.bouncycastle.crypto.modes.GCMModeCipher;
import org.bouncycastle.crypto.params.AEADParameters;
import org.bouncycastle.crypto.params.KeyParameter;

/** Stands in for {@link Gcm}. */
final class BrowserGcm {
    private static final int MAC_BITS = Byte.SIZE * Gcm.MAC_BYTES;

    private final GCMModeCipher cipher = GCMBlockCipher.newInstance(AESEngine.newInstance());
    private final KeyParameter key;

    BrowserGcm(byte[] key) {
        this.key = new KeyParameter(key);
    }

    ByteBuffer apply(boolean encrypts, byte[] nonce, ByteBuffer in) {
        byte[] bytes = new byte[in.remaining()];
        in.get(bytes);
        cipher.init(encrypts, new AEADParameters(key, MAC_BITS, nonce));
        byte[] out = new byte[cipher.getOutputSize(bytes.length)];
        try {
            cipher.doFinal(out, cipher.processBytes(bytes, 0, bytes.length, out, 0));
        } catch (InvalidCipherTextException forged) {
            throw new IllegalArgumentException("a datagram's seal is broken", forged);
        }
        return ByteBuffer.wrap(out);
    }
}
