package dev.millistep.lockstep.internal.wire;

import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.internal.codec.Wire;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * A hello: what opens a link. It is not encrypted.
 *
 * @param encrypts whether the sender will encrypt its packets
 * @param slot the sender's, or -1 for a spectator
 * @param yourSlot the one that it takes the receiver to have
 * @param publicKey of the sender's {@link KeyShare} for this link
 * @param echo the fingerprint of the receiver's public key, as far as the sender knows it
 */
record Greeting(
        Intent intent, boolean encrypts, int slot, int yourSlot, Identity identity, PublicShare publicKey, long echo) {
    /** What the sender wants. */
    enum Intent {
        /** A reply. */
        CALL,
        /** Nothing more: it has had a hello that echoes its key. */
        ANSWER,
        /** To be left alone: it is tied to another session at the receiver's address. */
        BUSY
    }

    /** In the order of their codes. */
    private static final List<Intent> INTENTS = List.of(Intent.CALL, Intent.ANSWER, Intent.BUSY);

    static Greeting read(ByteBuffer in) {
        return new Greeting(
                INTENTS.get(Wire.get(in, 0, INTENTS.size() - 1)),
                Wire.getFlag(in),
                Wire.get(in, Credentials.SPECTATOR, Match.MAX_SLOTS - 1),
                Wire.get(in, Credentials.SPECTATOR, Match.MAX_SLOTS - 1),
                Identity.read(in),
                new PublicShare(Wire.getBytes(in)),
                in.getLong());
    }

    void write(ByteBuffer out) {
        Wire.put(out, INTENTS.indexOf(intent));
        Wire.putFlag(out, encrypts);
        Wire.put(out, slot);
        Wire.put(out, yourSlot);
        identity.write(out);
        Wire.putBytes(out, publicKey.toBytes());
        out.putLong(echo);
    }
}
