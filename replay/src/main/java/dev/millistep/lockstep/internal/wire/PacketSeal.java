package dev.millistep.lockstep.internal.wire;

import dev.millistep.replay.internal.portable.Buffers;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * One direction of a link between two sessions. It numbers each packet, and seals it with AES-128-GCM under that number.
 * Its tag and key come from both ends' random {@link KeyShare}s, so no other playing of the match has them.
 */
final class PacketSeal {
    private static final int KEY_BYTES = 16;
    private static final int NONCE_BYTES = 12;
    private static final int MAC_BYTES = 16;

    /** The most bytes that it adds to a packet. */
    static final int OVERHEAD = Envelope.LENGTH + Long.BYTES + MAC_BYTES;

    private final long tag;
    private final SecretKeySpec key;
    private final @Nullable Cipher cipher;
    private final RepeatWindow window = new RepeatWindow();
    private long sent;

    /** Only one instance may ever send with this material, since a number that is used twice gives the key away. */
    PacketSeal(byte[] material, boolean encrypts) {
        key = new SecretKeySpec(material, 0, KEY_BYTES, "AES");
        tag = ByteBuffer.wrap(material).getLong(KEY_BYTES);
        try {
            cipher = encrypts ? Cipher.getInstance("AES/GCM/NoPadding") : null;
        } catch (GeneralSecurityException impossible) {
            throw new IllegalStateException("every JVM has AES-GCM", impossible);
        }
    }

    long tag() {
        return tag;
    }

    /** Returns a packet's datagram. */
    ByteBuffer seal(ByteBuffer packet) {
        long sequence = sent++;
        ByteBuffer body = cipher == null ? packet : apply(cipher, Cipher.ENCRYPT_MODE, sequence, packet);
        return Envelope.around(tag, out -> out.putLong(sequence).put(body));
    }

    /**
     * Turns an envelope's content into its packet, and returns false if that is a repeat.
     *
     * @throws IllegalArgumentException if it was not sealed with this key, or was changed
     */
    boolean open(ByteBuffer content) {
        if (content.remaining() < Long.BYTES + (cipher == null ? 0 : MAC_BYTES)) {
            throw new IllegalArgumentException("a datagram is too short for its seal");
        }
        long sequence = content.getLong();
        if (cipher != null) {
            ByteBuffer packet = apply(cipher, Cipher.DECRYPT_MODE, sequence, content);
            Buffers.flip(Buffers.clear(content).put(packet));
        }
        // Only a number that is proven may move the window.
        return window.admit(sequence);
    }

    private ByteBuffer apply(Cipher gcm, int mode, long sequence, ByteBuffer in) {
        byte[] nonce = ByteBuffer.allocate(NONCE_BYTES)
                .putLong(NONCE_BYTES - Long.BYTES, sequence)
                .array();
        try {
            gcm.init(mode, key, new GCMParameterSpec(Byte.SIZE * MAC_BYTES, nonce));
            ByteBuffer out = ByteBuffer.allocate(gcm.getOutputSize(in.remaining()));
            gcm.doFinal(in, out);
            return Buffers.flip(out);
        } catch (AEADBadTagException forged) {
            throw new IllegalArgumentException("a datagram's seal is broken", forged);
        } catch (GeneralSecurityException impossible) {
            throw new IllegalStateException("AES-GCM refused a key and nonce of the right sizes", impossible);
        }
    }
}
