package dev.millistep.server.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millistep.lockstep.Ending.Reason;
import dev.millistep.lockstep.Transport;
import dev.millistep.lockstep.internal.codec.Digest;
import dev.millistep.lockstep.internal.recording.RuleBook;
import dev.millistep.lockstep.internal.rules.Terms;
import dev.millistep.lockstep.internal.wire.Envelope;
import dev.millistep.lockstep.internal.wire.Knock;
import dev.millistep.lockstep.internal.wire.Packet;
import dev.millistep.lockstep.internal.wire.ServedPacket.Enter;
import dev.millistep.server.ServerStats;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** All of a server's matches. It takes datagrams to their rooms, and runs their clocks. One thread is in it at a time. */
public final class Hub {
    /** The most that the time between two runs counts for. Otherwise a pause of this process would time out every player. */
    private static final int MAX_GAP_MILLIS = 250;

    /** How often the rooms' deadlines are looked at. A tick whose inputs have all come does not wait for that. */
    private static final int POLL_MILLIS = 4;

    private static final int SWEEP_MILLIS = 1000;
    private static final int MAX_REMEMBERED = 200_000;

    private final ServerOptions options;
    private final ServerCounters counters = new ServerCounters();
    private final Door door;
    private final RoomServices services;
    private final Map<String, Room> rooms = new LinkedHashMap<>();
    /** When each played match ended, by a hash of its id. Its tickets may still be good, and must not open it again. */
    private final Map<Long, Long> played = new LinkedHashMap<>();

    private final List<Judge> runaways = new ArrayList<>();
    /** One byte more than any datagram, to tell one that was cut to fit. */
    private final ByteBuffer in = ByteBuffer.allocate(Transport.MAX_DATAGRAM + 1);

    private long now;
    private @Nullable Long lastReading;
    private long polledAt;
    /** The datagrams since the last poll. */
    private long unpolled;

    private long sweptAt;
    private volatile boolean draining;
    private boolean closed;

    public Hub(ServerOptions options, Executor forRules, Executor forReports) {
        this.options = options;
        this.door = new Door(options.office(), counters);
        this.services = new RoomServices(options, counters, forRules, forReports);
    }

    public ServerStats counters() {
        return counters;
    }

    /** Takes in up to {@code batch} datagrams and runs what is due. Returns whether none is left waiting. */
    public synchronized <A> boolean run(Transport<A> transport, long reading, int batch) {
        if (lastReading != null) now += Math.max(0, Math.min(reading - lastReading, MAX_GAP_MILLIS));
        lastReading = reading;
        int left = batch;
        for (A from; left > 0 && (from = transport.receive(in.clear())) != null; left--) {
            counters.datagramsReceived.incrementAndGet();
            if (closed || !receive(transport, from, in.flip())) counters.datagramsDropped.incrementAndGet();
        }
        unpolled += batch - left;
        // Under overload, reading comes first. A poll before the acknowledgements are in would only send more again.
        boolean hasRead = left > 0 || unpolled > 2 * counters.sessions();
        if (now - polledAt >= POLL_MILLIS && hasRead) poll();
        if (now - sweptAt >= SWEEP_MILLIS) sweep();
        return left > 0;
    }

    public synchronized boolean remove(String matchId, int slot) {
        Room room = rooms.get(matchId);
        return room != null && room.remove(slot, "the server's operator removed this player");
    }

    /** It takes no lock, so that a health check gets its answer even from a server that hangs. */
    public boolean takesMatches() {
        return refusalOfNewMatch() == null;
    }

    public void drain() {
        draining = true;
    }

    public synchronized void close() {
        draining = true;
        closed = true;
        for (Room room : rooms.values()) room.shutDown(now);
        poll();
    }

    /** Returns whether the datagram was of use. */
    private <A> boolean receive(Transport<A> transport, A from, ByteBuffer datagram) {
        Line line;
        Packet packet;
        try {
            Envelope envelope = Envelope.read(datagram);
            if (envelope.tag() == Knock.TAG) {
                door.knock(new Route<>(transport, from, counters), envelope, datagram, now);
                return true;
            }
            line = door.line(envelope.tag());
            if (line == null || !line.route.leadsTo(transport, from) || !line.rate.allows(now)) return false;
            packet = line.seals.open(datagram, line.terms);
        } catch (IllegalArgumentException malformed) {
            return false;
        }
        if (packet == null) return true;
        Seat seat = line.seat;
        if (line.dismissal != null) {
            line.send(line.dismissal);
        } else if (seat != null) {
            line.heardAt = now;
            guard(seat.room, () -> seat.room.receive(seat, packet, now));
        } else if (packet instanceof Enter enter) {
            line.heardAt = now;
            enter(line, enter);
        }
        return true;
    }

    private void enter(Line line, Enter enter) {
        line.terms = enter.terms();
        String id = enter.terms().match().id();
        String objection = line.ticket == null ? null : line.ticket.objection(enter);
        Room room = rooms.get(id);
        if (objection == null && enter.slot() >= enter.terms().slots()) {
            objection = "the match has no slot " + enter.slot();
        }
        if (objection == null && room != null) {
            Seat own = room.seatOf(enter);
            if (own != null) {
                door.forget(own.line);
                own.moveTo(line);
                return;
            }
        }
        if (objection == null && enter.resuming()) {
            line.dismiss(Reason.DROPPED, 0, "the server no longer has this session in its match");
            return;
        }
        if (objection == null) objection = line.ticket == null ? null : expiry(line.ticket);
        if (objection == null && room == null) objection = refusalOf(enter.terms());
        if (objection != null) {
            services.refuse(line, objection);
            return;
        }
        Room entered = rooms.computeIfAbsent(id, unused -> new Room(enter.terms(), services, now));
        counters.matches.set(rooms.size());
        guard(entered, () -> entered.enter(line, enter, now));
    }

    private static @Nullable String expiry(TicketClaims ticket) {
        return Instant.now().isBefore(ticket.expires()) ? null : "the ticket expired at " + ticket.expires();
    }

    private @Nullable String refusalOf(Terms terms) {
        if (played.containsKey(hashOf(terms.match().id()))) return Room.PLAYED;
        RuleBook rules = options.rules();
        if (rules != null && rules.find(terms.name(), terms.version()) == null) {
            return "the server does not have the rules " + terms.name() + " " + terms.version();
        }
        return refusalOfNewMatch();
    }

    private @Nullable String refusalOfNewMatch() {
        if (draining) return "the server is shutting down";
        boolean full = counters.matches() >= options.maxMatches()
                || counters.memoryBytes() > options.maxMemoryBytes() / 4 * 3
                || counters.runawayThreads() >= Runtime.getRuntime().availableProcessors();
        return full ? "the server is full" : null;
    }

    private void poll() {
        polledAt = now;
        unpolled = 0;
        for (Iterator<Room> all = rooms.values().iterator(); all.hasNext(); ) {
            Room room = all.next();
            guard(room, () -> room.poll(now));
            if (!room.closed()) continue;
            all.remove();
            Judge judge = room.judge();
            if (judge != null) runaways.add(judge);
            if (room.started() && options.office() != null) played.put(hashOf(room.id()), now);
        }
        counters.matches.set(rooms.size());
    }

    private void sweep() {
        sweptAt = now;
        door.sweep(now, options.timeout());
        runaways.removeIf(judge -> !judge.inRules());
        counters.runawayThreads.set(runaways.size());
        for (Iterator<Long> oldest = played.values().iterator(); oldest.hasNext(); oldest.remove()) {
            if (now - oldest.next() < TicketOffice.MAX_LIFE.toMillis() && played.size() <= MAX_REMEMBERED) break;
        }
        if (counters.memoryBytes() > options.maxMemoryBytes()) {
            rooms.values().stream()
                    .max(Comparator.comparingLong(Room::memoryBytes))
                    .ifPresent(
                            largest -> largest.abort("the server ran out of memory, and this match was its largest"));
        }
    }

    /** A bug that one match runs into, or a heap that is full for a moment, ends that match alone. */
    private static void guard(Room room, Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | OutOfMemoryError bug) {
            RoomServices.complain(bug);
            room.abort("the server failed in this match: " + bug);
        }
    }

    private static long hashOf(String matchId) {
        return Digest.of(matchId.getBytes(UTF_8)).prefix();
    }
}
