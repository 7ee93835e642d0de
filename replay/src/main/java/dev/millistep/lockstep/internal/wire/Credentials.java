package dev.millistep.lockstep.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millistep.lockstep.internal.codec.Digest;
import dev.millistep.lockstep.internal.codec.WireWriter;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Who a session says that it is in every {@link Greeting}, and the lobby's key with which it proves that. */
public final class Credentials {
    /** The slot of a peer that only watches. */
    public static final int SPECTATOR = -1;

    final long matchTag;
    final Identity identity;
    final int slot;
    final boolean hasKey;
    final boolean encrypts;
    private final byte[] greetingKey;
    private final byte[] linkSalt;

    /** With no key, the same steps run on an empty one, and prove nothing. */
    public Credentials(String matchId, Identity identity, int slot, byte[] lobbyKey, boolean transportIsSealed) {
        this.matchTag = Digest.of(matchId.getBytes(UTF_8)).prefix();
        this.identity = identity;
        this.slot = slot;
        this.hasKey = lobbyKey.length > 0;
        this.encrypts = hasKey || !transportIsSealed;
        this.greetingKey = Hkdf.derive(new byte[Hkdf.LENGTH], lobbyKey, UTF_8.encode("millistep 2 hello"));
        this.linkSalt = Hkdf.derive(new byte[Hkdf.LENGTH], lobbyKey, UTF_8.encode("millistep 2 link"));
    }

    public static String role(int slot) {
        return slot == SPECTATOR ? "a spectator" : "slot " + slot;
    }

    /** Returns a greeting's datagram, which ends with an HMAC under the lobby's key. */
    ByteBuffer sign(Greeting greeting) {
        byte[] body = WireWriter.toBytes(greeting::write);
        return Envelope.around(matchTag, out -> out.put(body).put(Hmac.of(greetingKey, ByteBuffer.wrap(body))));
    }

    /** Takes the HMAC off the end of an envelope's content, and returns whether it is right. */
    boolean unsign(ByteBuffer content) {
        return Hkdf.unsign(greetingKey, content);
    }

    /** Returns the seal of the packets from the holder of one public key to that of the other. */
    PacketSeal seal(byte[] sharedSecret, PublicShare from, PublicShare to) {
        ByteBuffer direction = ByteBuffer.wrap(WireWriter.toBytes(out -> {
            out.putBytes(from.toBytes());
            out.putBytes(to.toBytes());
        }));
        return new PacketSeal(Hkdf.derive(linkSalt, sharedSecret, direction), encrypts);
    }

    /** Says why the sender of a greeting cannot play a slot with this session, or returns null if it can. */
    @Nullable
    String objection(Greeting greeting, int itsSlot) {
        if (greeting.slot() != itsSlot) return "says that it is " + role(greeting.slot());
        if (greeting.yourSlot() != slot) return "takes this peer for " + role(greeting.yourSlot());
        if (greeting.encrypts() != encrypts) {
            return encrypts
                    ? "says that its transport is sealed, and this peer's does not"
                    : "does not say that its transport is sealed, and this peer's does";
        }
        return identity.objection(greeting.identity());
    }
}
