package dev.millistep.lockstep.internal.wire;

import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.internal.codec.WireReader;
import dev.millistep.lockstep.internal.codec.WireWriter;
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

    static Greeting read(WireReader in) {
        return new Greeting(
                INTENTS.get(in.getInt(0, INTENTS.size() - 1)),
                in.getFlag(),
                in.getInt(Credentials.SPECTATOR, Match.MAX_SLOTS - 1),
                in.getInt(Credentials.SPECTATOR, Match.MAX_SLOTS - 1),
                Identity.read(in),
                new PublicShare(in.getBytes()),
                in.getLong());
    }

    void write(WireWriter out) {
        out.putInt(INTENTS.indexOf(intent));
        out.putFlag(encrypts);
        out.putInt(slot);
        out.putInt(yourSlot);
        identity.write(out);
        out.putBytes(publicKey.toBytes());
        out.putLong(echo);
    }
}
