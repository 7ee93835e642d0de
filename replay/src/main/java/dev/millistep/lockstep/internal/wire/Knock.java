package dev.millistep.lockstep.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millistep.lockstep.internal.codec.Checks;
import dev.millistep.lockstep.internal.codec.WireReader;
import dev.millistep.lockstep.internal.codec.WireWriter;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A session's request for a link to a match server, and the server's answers to it.
 *
 * <p>A ticket is a JSON Web Token. Its signature never crosses the network: the session has it from the lobby, the server
 * works it out from the claims, and both use it as the key from which their seals are derived.
 *
 * <p>A knock is longer than any answer, and the server keeps nothing until a knock returns the cookie that it sent to the
 * knock's address. So a forged sender gains no traffic and costs no memory.
 *
 * @param nonce the session's random number for this link
 * @param cookie the one that the server gave, or 0
 * @param encrypts false if the transport is sealed
 * @param claims the ticket without its signature, or empty for a server with no secret
 */
public record Knock(long nonce, long cookie, boolean encrypts, String claims) {
    /** The envelope's tag of a knock and of its answers: "mstpserv" in ASCII. */
    public static final long TAG = 0x6D73747073657276L;

    /** The least bytes in a knock's datagram, and more than any answer has. */
    public static final int MIN_BYTES = 300;

    /** The most characters of a ticket without its signature. */
    public static final int MAX_CLAIMS = 1100;

    private static final int MAX_REFUSAL = 200;
    private static final int KNOCK = 0;
    private static final int RETRY = 1;
    private static final int WELCOME = 2;
    private static final int REFUSAL = 3;

    /** What a server says to a knock. */
    public sealed interface Answer {}

    /** Knock again with this cookie. */
    public record Retry(long cookie) implements Answer {}

    /** The link is open. The nonce is the server's share of its seals. */
    public record Welcome(long nonce) implements Answer {}

    /** The ticket is no good. */
    public record Refusal(String reason) implements Answer {}

    /** Reads an envelope's content, short of checking its HMAC, or throws {@link IllegalArgumentException}. */
    public static Knock read(ByteBuffer content) {
        return WireReader.whole(content, in -> {
            in.getInt(KNOCK, KNOCK);
            Knock knock = new Knock(in.getLong(), in.getLong(), in.getFlag(), in.getText());
            in.getRaw(in.remaining());
            return knock;
        });
    }

    /** Returns whether the content of a knock's envelope ends with the HMAC under a key. */
    public static boolean isSigned(ByteBuffer content, byte[] key) {
        return Hkdf.unsign(signingKey(key), content.duplicate());
    }

    /** Returns a number that only the holder of a secret can make for some text. */
    public static long cookie(byte[] secret, String text) {
        return ByteBuffer.wrap(Hmac.of(secret, UTF_8.encode(text))).getLong();
    }

    public ByteBuffer toDatagram(byte[] key) {
        byte[] body = WireWriter.toBytes(out -> {
            out.putInt(KNOCK).putLong(nonce).putLong(cookie).putFlag(encrypts).putText(claims);
            out.putRaw(new byte[Math.max(0, MIN_BYTES - Envelope.LENGTH - Hkdf.LENGTH - out.size())]);
        });
        return Envelope.around(TAG, out -> out.put(body).put(Hmac.of(signingKey(key), ByteBuffer.wrap(body))));
    }

    /** Returns the datagram of an answer to this knock. Only a welcome is signed, since only then do both have the key. */
    public ByteBuffer answer(Answer answer, byte[] key) {
        byte[] body = WireWriter.toBytes(out -> {
            if (answer instanceof Retry retry) {
                out.putInt(RETRY).putLong(nonce).putLong(retry.cookie());
            } else if (answer instanceof Welcome welcome) {
                out.putInt(WELCOME).putLong(nonce).putLong(welcome.nonce()).putRaw(proof(welcome, key));
            } else {
                byte[] reason = ((Refusal) answer).reason().getBytes(UTF_8);
                out.putInt(REFUSAL)
                        .putLong(nonce)
                        .putBytes(Arrays.copyOf(reason, Math.min(reason.length, MAX_REFUSAL)));
            }
        });
        return Envelope.around(TAG, out -> out.put(body));
    }

    /** Returns an envelope with nothing in it, which tells a session of another version that it differs. */
    public static ByteBuffer versionNotice() {
        return Envelope.around(TAG, out -> {});
    }

    /**
     * Reads an envelope's content as an answer, or returns null if it is to another knock.
     *
     * @throws IllegalArgumentException if it is damaged or forged
     */
    public @Nullable Answer readAnswer(ByteBuffer content, byte[] key) {
        return WireReader.whole(content, in -> {
                    int kind = in.getInt(RETRY, REFUSAL);
                    if (in.getLong() != nonce) {
                        in.getRaw(in.remaining());
                        return Optional.<Answer>empty();
                    }
                    return Optional.of(readAnswer(kind, in, key));
                })
                .orElse(null);
    }

    private Answer readAnswer(int kind, WireReader in, byte[] key) {
        if (kind == RETRY) return new Retry(in.getLong());
        if (kind == REFUSAL) return new Refusal(Checks.printable(in.getText()));
        Welcome welcome = new Welcome(in.getLong());
        if (!MessageDigest.isEqual(in.getRaw(Hkdf.LENGTH), proof(welcome, key))) {
            throw new IllegalArgumentException("a welcome is not from a server with this ticket's secret");
        }
        return welcome;
    }

    /** Returns one end of the link that a welcome opens. Only one may be made for each end. */
    public ServedSeals seals(Welcome welcome, byte[] key, boolean ofServer) {
        PacketSeal up = new PacketSeal(derive("to the server", welcome, key), encrypts);
        PacketSeal down = new PacketSeal(derive("from the server", welcome, key), encrypts);
        return ofServer
                ? new ServedSeals(down, up, PacketCodec.ROOM_FOR_COMMANDS)
                : new ServedSeals(up, down, PacketCodec.ROOM_FOR_ROWS);
    }

    private byte[] proof(Welcome welcome, byte[] key) {
        return derive("welcome", welcome, key);
    }

    private byte[] derive(String purpose, Welcome welcome, byte[] key) {
        byte[] salt = WireWriter.toBytes(out -> out.putLong(nonce).putLong(welcome.nonce()));
        return Hkdf.derive(salt, key, UTF_8.encode("millistep 2 " + purpose));
    }

    private static byte[] signingKey(byte[] key) {
        return Hkdf.derive(new byte[Hkdf.LENGTH], key, UTF_8.encode("millistep 2 knock"));
    }
}
