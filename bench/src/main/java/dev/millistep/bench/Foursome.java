package dev.millistep.bench;

import dev.millistep.World;
import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.UdpTransport;
import dev.millistep.lockstep.internal.peer.Clock;
import dev.millistep.lockstep.internal.peer.ServerLink;
import dev.millistep.lockstep.internal.peer.ServerTime;
import dev.millistep.lockstep.internal.rollback.SessionCounters;
import dev.millistep.lockstep.internal.rules.Payload;
import dev.millistep.lockstep.internal.rules.Terms;
import dev.millistep.lockstep.internal.wire.Packet.Run;
import dev.millistep.lockstep.internal.wire.PacketCodec;
import dev.millistep.lockstep.internal.wire.ServedPacket.Dismissal;
import dev.millistep.lockstep.internal.wire.ServedPacket.Enter;
import dev.millistep.lockstep.internal.wire.ServedPacket.Offer;
import dev.millistep.lockstep.internal.wire.ServedPacket.Update;
import dev.millistep.server.Tickets;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;

/** Four players of a served match, each with a socket. They send what a session would, and simulate nothing. */
final class Foursome {
    private static final int TICKS_A_CHANGE = 10;
    /** A longer delay counts as this one. Waiting on would starve the other matches of the same thread. */
    private static final int LONGEST_WAIT_MILLIS = 30;

    private final class Sender {
        final UdpTransport udp = UdpTransport.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        final ServerLink<InetSocketAddress> link;
        final int slot;
        int closed;
        int agreed;
        int nextCheck;
        boolean dismissed;

        Sender(int slot, String ticket, InetSocketAddress server) throws IOException {
            this.slot = slot;
            this.link = new ServerLink<>(udp, server, ticket, terms, clock, new SessionCounters());
        }

        void receive() {
            link.receive(packet -> {
                if (packet instanceof Dismissal last && !dismissed) {
                    System.err.println(terms.match().id() + ": " + last);
                }
                dismissed |= packet instanceof Dismissal;
                if (!(packet instanceof Update update)) return;
                if (slot == 0) time.heard(update.beat(), update.closed() > 0, clock.reading());
                closed = Math.max(closed, update.closed());
                agreed = Math.max(
                        agreed, update.agreed().from() + update.agreed().items().size());
                nextCheck = update.nextCheck();
            });
        }

        void send() {
            if (!link.answered()) {
                if (clock.every(3)) link.send(new Enter(slot, false, slot, terms, Payload.NONE));
                return;
            }
            int first = Math.min(nextInput, Math.max(closed, nextInput - Offer.MAX_INPUTS));
            List<List<Integer>> inputs = new ArrayList<>();
            for (int tick = first; tick < nextInput; tick++) {
                Random held = new Random(
                        (terms.match().seed() * 4 + slot + ((tick / TICKS_A_CHANGE) << 16)) * 0x9E3779B97F4A7C15L);
                inputs.add(List.of(held.nextInt(201) - 100, held.nextInt(201) - 100, held.nextInt(2)));
            }
            // A referee's check comes first, and a session sends none for a tick that it has confirmed.
            int from = Math.max(agreed, nextCheck);
            int count = refereed ? 0 : Math.max(0, Math.min(closed - from, PacketCodec.MAX_CHECKS));
            Run<Long> checks = new Run<>(from, Collections.nCopies(count, 0L));
            link.send(new Offer(
                    clock.reading(), closed, agreed, 0, new Run<>(0, List.of()), checks, new Run<>(first, inputs)));
        }
    }

    private final Terms terms;
    private final boolean refereed;
    private final Clock clock = new Clock(10_000);
    private final ServerTime time;
    private final List<Sender> players = new ArrayList<>();
    private int nextInput = 1;

    Foursome(Match match, boolean refereed, Tickets tickets, InetSocketAddress server) throws IOException {
        this.terms = Terms.of(new Scuffle(), World.newestPhysicsRevision(), World.TICKS_PER_SECOND, match);
        this.refereed = refereed;
        this.time = new ServerTime(terms);
        for (int slot = 0; slot < 4; slot++) {
            players.add(
                    new Sender(slot, tickets.player(match, slot, Instant.now().plusSeconds(600)), server));
        }
    }

    /** Runs a frame. Returns the time just before the last player sent a new input, or 0 if there was none to send. */
    long frame() {
        clock.frame(TimeUnit.NANOSECONDS.toMillis(System.nanoTime()));
        players.forEach(Sender::receive);
        int due = time.known() ? time.inputsDue(nextInput, clock.reading()) : 0;
        nextInput += due;
        long sentAt = 0;
        for (Sender player : players) {
            sentAt = System.nanoTime();
            player.send();
        }
        return due > 0 ? sentAt : 0;
    }

    /** Waits until the last player has the row of the latest input. */
    void awaitRow() {
        Sender last = players.get(players.size() - 1);
        try {
            long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(LONGEST_WAIT_MILLIS);
            while (last.closed < nextInput && System.nanoTime() - deadline < 0) {
                last.udp.awaitDatagram(1);
                last.receive();
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
