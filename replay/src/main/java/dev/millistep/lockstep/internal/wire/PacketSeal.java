package dev.millistep.lockstep.internal.wire;

import dev.millistep.replay.internal.portable.Buffers;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One direction of a link between two sessions. It numbers each packet, and seals it with AES-128-GCM under that number.
 * Its tag and key come from both ends' random {@link KeyShare}s, so no other playing of the match has them.
 */
final class PacketSeal {
    private static final int KEY_BYTES = 16;
    private static final int NONCE_BYTES = 12;

    /** The most bytes that it adds to a packet. */
    static final int OVERHEAD = Envelope.LENGTH + Long.BYTES + Gcm.MAC_BYTES;

    private final long tag;
    private final @Nullable Gcm cipher;
    private final RepeatWindow window = new RepeatWindow();
    private long sent;

    /** Only one instance may ever send with this material, since a number that is used twice gives the key away. */
    PacketSeal(byte[] material, boolean encrypts) {
        tag = ByteBuffer.wrap(material).getLong(KEY_BYTES);
        cipher = encrypts ? new Gcm(Arrays.copyOf(material, KEY_BYTES)) : null;
    }

    long tag() {
        return tag;
    }

    /** Returns a packet's datagram. */
    ByteBuffer seal(ByteBuffer packet) {
        long sequence = sent++;
        ByteBuffer body = cipher == null ? packet : cipher.apply(true, nonce(sequence), packet);
        return Envelope.around(tag, out -> out.putLong(sequence).put(body));
    }

    /**
     * Turns an envelope's content into its packet, and returns false if that is a repeat.
     *
     * @throws IllegalArgumentException if it was not sealed with this key, or was changed
     */
    boolean open(ByteBuffer content) {
        if (content.remaining() < Long.BYTES + (cipher == null ? 0 : Gcm.MAC_BYTES)) {
            throw new IllegalArgumentException("a datagram is too short for its seal");
        }
        long sequence = content.getLong();
        if (cipher != null) {
            ByteBuffer packet = cipher.apply(false, nonce(sequence), content);
            Buffers.flip(Buffers.clear(content).put(packet));
        }
        // Only a number that is proven may move the window.
        return window.admit(sequence);
    }

    private static byte[] nonce(long sequence) {
        return ByteBuffer.allocate(NONCE_BYTES)
                .putLong(NONCE_BYTES - Long.BYTES, sequence)
                .array();
    }
}
