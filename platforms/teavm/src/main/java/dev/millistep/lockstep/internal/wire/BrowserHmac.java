package dev.millistep.lockstep.internal.wire;

import java.nio.ByteBuffer;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.macs.HMac;
import org.bouncycastle.crypto.params.KeyParameter;

/** Stands in for {@link Hmac}. */
final class BrowserHmac {
    private BrowserHmac() {}

    static byte[] of(byte[] key, ByteBuffer message) {
        HMac mac = new HMac(new SHA256Digest());
        mac.init(new KeyParameter(key));
        for (int i = message.position(); i < message.limit(); i++) mac.update(message.get(i));
        byte[] code = new byte[mac.getMacSize()];
        mac.doFinal(code, 0);
        return code;
    }
}
