package dev.millistep.lockstep.internal.peer;

import dev.millistep.internal.portable.Lists;
import dev.millistep.lockstep.Ending.Reason;
import dev.millistep.lockstep.Transport;
import dev.millistep.lockstep.internal.rollback.SessionCounters;
import dev.millistep.lockstep.internal.rules.Conclusion;
import dev.millistep.lockstep.internal.rules.Terms;
import dev.millistep.lockstep.internal.wire.Connection;
import dev.millistep.lockstep.internal.wire.Credentials;
import dev.millistep.lockstep.internal.wire.Identity;
import dev.millistep.lockstep.internal.wire.Packet;
import dev.millistep.replay.internal.portable.Buffers;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The admitted addresses. It greets them, and lets through only sound packets from those on the same terms. */
public final class PeerLinks<A> {
    static final int MAX_SPECTATORS = 32;

    /** Keeps a flood from holding up the game's loop. */
    private static final int MAX_DATAGRAMS_A_FRAME = 8192;

    private static final int FRAMES_A_HELLO = 3;

    /** After this silence the session at an address may be gone, so another may take its link. */
    public static final int QUIET_MILLIS = 1000;

    private final Transport<A> transport;
    private final Terms terms;
    private final int ownSlot;
    private final Clock clock;
    private final SessionCounters counters;
    private final Credentials credentials;
    /** A slot keeps its link when its address goes to another slot, so that its silence is still noticed. */
    private final List<PeerLink> links = new ArrayList<>();

    private final Map<A, PeerLink> byAddress = new HashMap<>();
    /** The new addresses of slots that are still heard at their old ones. */
    private final Map<Integer, A> moving = new TreeMap<>();

    private boolean ended;

    /** One byte more than any datagram, to tell one that was cut to fit. */
    private final ByteBuffer in = ByteBuffer.allocate(Transport.MAX_DATAGRAM + 1);

    public PeerLinks(
            Transport<A> transport, Terms terms, int ownSlot, byte[] key, Clock clock, SessionCounters counters) {
        this.transport = transport;
        this.terms = terms;
        this.ownSlot = ownSlot;
        this.clock = clock;
        this.counters = counters;
        this.credentials = new Credentials(terms.match().id(), Identity.of(terms), ownSlot, key, transport.sealed());
    }

    /** Admits an address. It takes the place of the slot's old one when the session there is gone or falls quiet. */
    public void admit(int slot, A address) {
        PeerLink known = byAddress.get(address);
        if (known != null && known.slot == slot) {
            known.barred = false;
            moving.remove(slot);
            return;
        }
        if (known != null && known.slot != PeerLink.SPECTATOR && !isQuiet(known)) {
            throw new IllegalArgumentException(address + " is already the address of slot " + known.slot);
        }
        if (slot == PeerLink.SPECTATOR) {
            makeRoomForSpectator();
            link(slot, address);
        } else {
            moving.put(slot, address);
            move();
        }
    }

    public List<PeerLink> all() {
        return links;
    }

    /** Returns the links to a set of slots. */
    public List<PeerLink> to(int slots) {
        return all().stream().filter(link -> (link.bit() & slots) != 0).collect(Lists.unmodifiable());
    }

    /** Returns the set of slots that have said hello, this peer's own included. */
    public int greeted() {
        int slots = ownSlot == PeerLink.SPECTATOR ? 0 : 1 << ownSlot;
        for (PeerLink link : all()) slots |= link.greeted() ? link.bit() : 0;
        return slots;
    }

    /** Returns the refusal of the first of these slots that cannot play with this peer, or null. */
    public @Nullable Conclusion refusal(int slots) {
        for (PeerLink link : to(slots)) {
            String objection = link.connection.objection();
            if (objection != null) return Conclusion.of(Reason.REFUSED, 0, link + " " + objection);
        }
        return null;
    }

    /** Returns words to end a timeout's message with, on why players' links may not have opened. */
    public String doubts() {
        StringBuilder words = new StringBuilder();
        for (PeerLink link : to(-1)) {
            String doubt = link.connection.doubt();
            if (doubt != null) {
                words.append("; it seems that ").append(link).append(' ').append(doubt);
            }
        }
        return words.toString();
    }

    /** Hands over the packets that are waiting, and counts what it drops. */
    public void receive(BiConsumer<PeerLink, Packet> receiver) {
        for (int i = 0; i < MAX_DATAGRAMS_A_FRAME; i++) {
            A from = transport.receive(Buffers.clear(in));
            if (from == null) return;
            PeerLink link = byAddress.get(from);
            if (link == null) {
                counters.unknownAddress++;
                continue;
            }
            Packet packet = open(link, Buffers.flip(in));
            if (packet != null) receiver.accept(link, packet);
        }
    }

    /** For a while says hello unasked, which also opens a way through this side's firewall. */
    public void greet() {
        if (!moving.isEmpty()) move();
        for (PeerLink link : all()) {
            if (!ended && !link.barred && isQuiet(link)) link.connection.unpin();
            link.connection.endFrame(clock.since(link.admittedAt) < clock.patience() && clock.every(FRAMES_A_HELLO));
        }
    }

    /** Keeps a session that has ended from pairing with the next ones at the same addresses. */
    public void pin() {
        ended = true;
        moving.clear();
        for (PeerLink link : all()) link.connection.pin();
    }

    private boolean isQuiet(PeerLink link) {
        return link.vacant || clock.since(link.heardAt) > QUIET_MILLIS;
    }

    private void move() {
        for (int slot : new ArrayList<>(moving.keySet())) {
            PeerLink earlier = to(1 << slot).stream().findAny().orElse(null);
            if (earlier != null && earlier.report != null && !isQuiet(earlier)) continue;
            PeerLink link = link(slot, Objects.requireNonNull(moving.remove(slot)));
            if (earlier == null) continue;
            link.succeed(earlier);
            forget(earlier);
        }
    }

    private PeerLink link(int slot, A address) {
        PeerLink known = byAddress.get(address);
        if (known != null && known.slot == PeerLink.SPECTATOR) forget(known);
        if (known != null) known.connection.close();
        Connection connection = new Connection(credentials, slot, datagram -> transport.send(address, datagram));
        PeerLink link = new PeerLink(slot, address, clock, connection);
        links.add(link);
        byAddress.put(address, link);
        return link;
    }

    private void forget(PeerLink link) {
        links.remove(link);
        byAddress.values().remove(link);
    }

    private @Nullable Packet open(PeerLink link, ByteBuffer datagram) {
        try {
            switch (link.connection.receive(datagram)) {
                case PACKET -> {
                    return link.codec.read(datagram, terms);
                }
                case PAIRED -> link.heardAt = clock.now();
                case FOREIGN -> counters.otherMatch++;
                case NOTHING_NEW -> {}
            }
        } catch (Terms.OutOfRange forbidden) {
            counters.outOfRange++;
        } catch (IllegalArgumentException malformed) {
            counters.malformed++;
        }
        return null;
    }

    private void makeRoomForSpectator() {
        List<PeerLink> spectators =
                all().stream().filter(link -> link.slot == PeerLink.SPECTATOR).collect(Lists.unmodifiable());
        if (spectators.size() < MAX_SPECTATORS) return;
        PeerLink quietest = Collections.min(spectators, Comparator.comparingLong(link -> link.heardAt));
        if (clock.since(quietest.heardAt) < clock.timeout()) {
            throw new IllegalStateException("there are " + MAX_SPECTATORS + " spectators, and none has timed out");
        }
        forget(quietest);
    }
}
