package dev.millistep.lockstep.internal.wire;

import dev.millistep.lockstep.Transport;
import dev.millistep.lockstep.internal.codec.WireReader;
import dev.millistep.lockstep.internal.wire.Greeting.Intent;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One end of a link: its handshake, and the seals that come of it.
 *
 * <p>Each end makes a random {@link KeyShare} and sends it in a {@link Greeting}. Only a greeting that echoes this end's
 * key counts, since its sender must have been there after the key was made. So a late datagram of an earlier playing can
 * neither open a link nor refuse one.
 *
 * <p>A peer may restart at its address, so a link can pair with one session after another, unless it is
 * {@linkplain #pin pinned}.
 */
public final class Connection {
    /** The most bytes in a packet. */
    public static final int MAX_PACKET = Transport.MAX_DATAGRAM - PacketSeal.OVERHEAD;

    /** Earlier pairings are kept, or a late greeting would make the same seals again, with their numbers back at 0. */
    private static final int MAX_PAIRINGS = 16;

    /** Enough that a few late greetings do not crowd out the reply to a live one. */
    private static final int MAX_GREETINGS_A_FRAME = 4;

    /** What a datagram turns out to be. */
    public enum Arrival {
        PACKET,
        /** The first hello on the same terms from a session at the other end. */
        PAIRED,
        /** Of another match, or of another playing of this one. */
        FOREIGN,
        /** A repeat, or any other hello. */
        NOTHING_NEW
    }

    private record Pairing(PublicShare theirKey, long session, PacketSeal outgoing, PacketSeal incoming) {}

    private final Credentials own;
    private final int theirSlot;
    private Consumer<ByteBuffer> transport;
    private final List<Pairing> pairings = new ArrayList<>();
    private KeyShare share = new KeyShare();
    private @Nullable Pairing current;

    /** The key of the one session that it pairs with or objects to. */
    private @Nullable PublicShare theirKey;

    /** Replies wait for the end of the frame, so that a flood of greetings gets few. */
    private final List<Greeting> owed = new ArrayList<>();

    private long lastKeyHeard;
    private boolean answered;
    private boolean pinned;

    /** A key agreement takes a millisecond, so a flood of greetings gets only one in a frame. */
    private boolean mayAgree = true;

    private @Nullable String objection;
    private @Nullable String doubt;

    public Connection(Credentials own, int theirSlot, Consumer<ByteBuffer> transport) {
        this.own = own;
        this.theirSlot = theirSlot;
        this.transport = transport;
    }

    /** Returns whether the other end has said hello on the same terms. */
    public boolean isOpen() {
        return current != null;
    }

    /** Returns why the other end cannot play with this one, if it has shown that. */
    public @Nullable String objection() {
        return current == null ? objection : null;
    }

    /** Returns what may be keeping the link from opening. Nothing proves it, so it only explains a timeout. */
    public @Nullable String doubt() {
        return current == null ? doubt : null;
    }

    /** Returns a number that tells the session at the other end from others at its address, or 0 if none has paired. */
    public long session() {
        return current == null ? 0 : current.session;
    }

    /** Sends nothing from here on, since the address is another link's. */
    public void close() {
        transport = datagram -> {};
    }

    /** Lets another session at the address pair again. */
    public void unpin() {
        pinned = false;
    }

    /** Ties the link to the session that has answered, if one has. */
    public void pin() {
        pinned = theirKey != null;
    }

    /** Ends a frame by sending replies. With {@code calling} it also says hello, until that is answered. */
    public void endFrame(boolean calling) {
        mayAgree = true;
        if (calling && !answered) {
            greet(Intent.CALL, current == null ? lastKeyHeard : current.theirKey.fingerprint());
        }
        while (!owed.isEmpty()) transport.accept(own.sign(owed.remove(0)));
    }

    /** Sends a packet, or loses it if the link is not open. */
    public void send(ByteBuffer packet) {
        if (current != null) transport.accept(current.outgoing.seal(packet));
    }

    /**
     * Takes in a datagram. If it holds a packet, that is what remains in the buffer.
     *
     * @throws IllegalArgumentException if it is damaged or forged
     */
    public Arrival receive(ByteBuffer datagram) {
        Envelope envelope = Envelope.read(datagram);
        if (envelope.tag() == own.matchTag) return hear(envelope, datagram);
        for (Pairing pairing : pairings) {
            if (pairing.incoming.tag() != envelope.tag() || (pinned && !pairing.theirKey.equals(theirKey))) continue;
            if (!pairing.incoming.open(datagram)) return Arrival.NOTHING_NEW;
            use(pairing);
            answered = true;
            return Arrival.PACKET;
        }
        return Arrival.FOREIGN;
    }

    private Arrival hear(Envelope envelope, ByteBuffer content) {
        if (envelope.version() != Envelope.VERSION) {
            // The envelope alone tells the sender what is wrong.
            if (owed.isEmpty()) greet(Intent.BUSY, 0);
            throw unproven(envelope.otherVersion(), true);
        }
        boolean signed = own.unsign(content);
        Greeting greeting = WireReader.whole(content, Greeting::read);
        if (greeting.publicKey().equals(share.publicKey())) throw new IllegalArgumentException("a hello came back");
        long key = greeting.publicKey().fingerprint();
        boolean live = greeting.echo() == share.publicKey().fingerprint();
        boolean wantsReply = greeting.intent() == Intent.CALL;
        if (!signed) {
            // Whoever lacks the key gets one reply in a frame, and cannot crowd out those who have it.
            if (wantsReply && owed.isEmpty() && !pinned) greet(Intent.ANSWER, key);
            throw unproven(own.hasKey ? "does not have this peer's key" : "has a key, and this peer has none", live);
        }
        if (greeting.intent() == Intent.BUSY) {
            if (live) {
                doubt =
                        "is still in a match with an earlier session at this peer's address, and has not admitted this one";
            }
        } else if (pinned && !greeting.publicKey().equals(theirKey)) {
            if (wantsReply) greet(Intent.BUSY, key);
            return Arrival.FOREIGN;
        } else if (!live) {
            lastKeyHeard = key;
            if (wantsReply) greet(Intent.CALL, key);
        } else {
            return accept(greeting);
        }
        return Arrival.NOTHING_NEW;
    }

    /** Notes a fault that anyone could have made up. With a lobby's key, no such thing may end a match. */
    private IllegalArgumentException unproven(String fault, boolean ofThisPlaying) {
        doubt = fault;
        if (ofThisPlaying && !own.hasKey) objection = fault;
        return new IllegalArgumentException("the sender " + fault);
    }

    /** Acts on a greeting that echoes this end's key. */
    private Arrival accept(Greeting greeting) {
        PublicShare key = greeting.publicKey();
        lastKeyHeard = key.fingerprint();
        objection = own.objection(greeting, theirSlot);
        if (objection != null && current == null) theirKey = key;
        boolean isNew = objection == null && pairings.stream().noneMatch(pairing -> pairing.theirKey.equals(key));
        if (isNew && !pair(key)) return Arrival.NOTHING_NEW;
        answered |= greeting.intent() == Intent.ANSWER && key.equals(theirKey);
        if (greeting.intent() == Intent.CALL) greet(Intent.ANSWER, lastKeyHeard);
        return isNew ? Arrival.PAIRED : Arrival.NOTHING_NEW;
    }

    /** Returns false if the other end must call again. */
    private boolean pair(PublicShare key) {
        if (!mayAgree) return false;
        mayAgree = false;
        if (pairings.size() == MAX_PAIRINGS) {
            // Under a new key the old greetings count for nothing, so their pairings can be forgotten.
            share = new KeyShare();
            pairings.clear();
            current = null;
            theirKey = null;
            return false;
        }
        byte[] secret = share.agree(key);
        Pairing pairing = new Pairing(
                key,
                key.fingerprint(),
                own.seal(secret, share.publicKey(), key),
                own.seal(secret, key, share.publicKey()));
        pairings.add(pairing);
        use(pairing);
        answered = false;
        return true;
    }

    private void use(Pairing pairing) {
        current = pairing;
        theirKey = pairing.theirKey;
    }

    private void greet(Intent intent, long echo) {
        if (owed.size() == MAX_GREETINGS_A_FRAME) return;
        owed.add(new Greeting(intent, own.encrypts, own.slot, theirSlot, own.identity, share.publicKey(), echo));
    }
}
