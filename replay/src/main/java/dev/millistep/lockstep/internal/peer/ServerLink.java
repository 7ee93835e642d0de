package dev.millistep.lockstep.internal.peer;

import dev.millistep.lockstep.Transport;
import dev.millistep.lockstep.internal.codec.Checks;
import dev.millistep.lockstep.internal.rollback.SessionCounters;
import dev.millistep.lockstep.internal.rules.Terms;
import dev.millistep.lockstep.internal.wire.Envelope;
import dev.millistep.lockstep.internal.wire.Knock;
import dev.millistep.lockstep.internal.wire.Packet;
import dev.millistep.lockstep.internal.wire.ServedSeals;
import dev.millistep.replay.internal.portable.Buffers;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A session's link to a match server. When the server falls silent it knocks again, so a session outlives a change of its
 * own address, as when a router forgets it or a phone changes networks.
 */
public final class ServerLink<A> {
    private static final int MAX_DATAGRAMS_A_FRAME = 1024;
    private static final int KNOCK_MILLIS = 100;
    /** Longer than a round trip, and than the gaps in a server's updates. */
    private static final int SILENT_MILLIS = 1200;

    private final Transport<A> transport;
    private final A address;
    private final Terms terms;
    private final Clock clock;
    private final SessionCounters counters;
    private final String claims;
    private final byte[] key;
    private final SecureRandom random = new SecureRandom();
    private final ByteBuffer in = ByteBuffer.allocate(Transport.MAX_DATAGRAM + 1);

    /** The knock that is waiting for its answer. */
    private @Nullable Knock knock;

    private long knockAgainAt;
    private @Nullable ServedSeals seals;
    private long openedAt;
    private boolean answered;
    private long heardAt;
    private @Nullable String refusal;
    private String doubt = "";

    /** Takes a ticket that {@link #check} has passed, or an empty one for a server with no secret. */
    public ServerLink(
            Transport<A> transport, A address, String ticket, Terms terms, Clock clock, SessionCounters counters) {
        this.transport = transport;
        this.address = address;
        this.terms = terms;
        this.clock = clock;
        this.counters = counters;
        int dot = ticket.lastIndexOf('.');
        this.claims = ticket.substring(0, Math.max(dot, 0));
        this.key = Base64.getUrlDecoder().decode(ticket.substring(dot + 1));
    }

    /** Returns a ticket without the space round it, or throws {@link IllegalArgumentException}. */
    public static String check(String pasted) {
        String ticket = pasted.trim();
        Checks.range(
                "the length of the ticket before its signature",
                Math.max(0, ticket.lastIndexOf('.')),
                0,
                Knock.MAX_CLAIMS);
        if (!ticket.matches("[\\w-]+\\.[\\w-]+\\.[\\w-]{43}")) {
            throw new IllegalArgumentException("the ticket is not a JSON Web Token that is signed with HS256");
        }
        return ticket;
    }

    /** Hands over the packets that are waiting, counts what it drops, and knocks if it has to. */
    public void receive(Consumer<Packet> receiver) {
        for (int i = 0; i < MAX_DATAGRAMS_A_FRAME; i++) {
            A from = transport.receive(Buffers.clear(in));
            if (from == null) break;
            if (!from.equals(address)) {
                counters.unknownAddress++;
                continue;
            }
            Packet packet = open(Buffers.flip(in));
            if (packet != null) receiver.accept(packet);
        }
        if (knock == null && (seals == null || clock.since(Math.max(heardAt, openedAt)) > SILENT_MILLIS)) {
            knock = new Knock(random.nextLong(), 0, !transport.sealed(), claims);
        }
        if (knock != null && clock.now() >= knockAgainAt) {
            transport.send(address, knock.toDatagram(key));
            knockAgainAt = clock.now() + KNOCK_MILLIS;
        }
    }

    /** Sends a packet, or loses it if the link is not open. */
    public void send(Packet packet) {
        if (seals != null) seals.send(packet, datagram -> transport.send(address, datagram));
    }

    /** Returns whether a packet has come since the link last opened. */
    public boolean answered() {
        return answered;
    }

    public long heardAt() {
        return heardAt;
    }

    /** Returns why the server will not take the ticket, if it has said so. */
    public @Nullable String refusal() {
        return refusal;
    }

    /** Returns words to end a timeout's message with. */
    public String doubt() {
        return doubt;
    }

    @Override
    public String toString() {
        return "the server (" + address + ")";
    }

    private @Nullable Packet open(ByteBuffer datagram) {
        try {
            Envelope envelope = Envelope.read(datagram);
            if (envelope.tag() == Knock.TAG) {
                hear(envelope, datagram);
            } else if (seals == null || envelope.tag() != seals.tag()) {
                counters.otherMatch++;
            } else {
                Packet packet = seals.open(datagram, terms);
                if (packet == null) return null;
                heardAt = clock.now();
                answered = true;
                knock = null;
                return packet;
            }
        } catch (IllegalArgumentException malformed) {
            counters.malformed++;
        }
        return null;
    }

    private void hear(Envelope envelope, ByteBuffer content) {
        if (envelope.version() != Envelope.VERSION) {
            doubt = "; it seems that it " + envelope.otherVersion();
            return;
        }
        if (knock == null) return;
        Knock.Answer answer = knock.readAnswer(content, key);
        if (answer instanceof Knock.Retry retry && retry.cookie() != knock.cookie()) {
            knock = new Knock(knock.nonce(), retry.cookie(), knock.encrypts(), claims);
            knockAgainAt = clock.now();
        } else if (answer instanceof Knock.Welcome welcome) {
            seals = knock.seals(welcome, key, false);
            knock = null;
            answered = false;
            openedAt = clock.now();
        } else if (answer instanceof Knock.Refusal refused) {
            refusal = refused.reason();
        }
    }
}
