package dev.millistep.server.internal;

import dev.millistep.lockstep.Ending.Reason;
import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.internal.rules.InputRow;
import dev.millistep.lockstep.internal.wire.Credentials;
import dev.millistep.lockstep.internal.wire.ServedPacket.Enter;
import dev.millistep.server.MatchReport;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who is in a room, and who has gone since the last tick closed. Sets of slots have one bit each. */
final class Seating {
    private static final int MAX_SPECTATORS = 32;
    /** A player who comes and goes without end must not fill the memory. The replay has them all. */
    private static final int MAX_DEPARTURES = 1000;

    private final RoomServices services;
    private final @Nullable Seat[] players = new Seat[Match.MAX_SLOTS];
    /** Replaced at each change, so that a loop over the seats may dismiss one. */
    private List<Seat> all = List.of();

    private final Set<String> removed = new HashSet<>();
    private final @Nullable String[] lastHolders = new String[Match.MAX_SLOTS];
    final List<MatchReport.Departure> departures = new CopyOnWriteArrayList<>();

    /** The slots that the next row leaves out even if a new session has come, so that the rules see the old one go. */
    int leaving;
    /** Those of them that said goodbye. */
    int goodbyes;
    /** Whether the last player to go may want to come back. */
    boolean lastWasDropped;
    /** The tick in which the rules see the last player go. */
    int lastLeftAt;

    Seating(RoomServices services) {
        this.services = services;
    }

    List<Seat> all() {
        return all;
    }

    @Nullable
    Seat player(int slot) {
        return slot >= 0 && slot < players.length ? players[slot] : null;
    }

    /** Returns the slots that have a session. */
    int taken() {
        int slots = 0;
        for (int slot = 0; slot < players.length; slot++) slots |= players[slot] == null ? 0 : 1 << slot;
        return slots;
    }

    /** Seats a session, in place of any that has its slot. Returns null if it was turned away. */
    @Nullable
    Seat seat(Room room, Line line, Enter enter) {
        if (removed.contains(holder(enter.slot(), line))) {
            line.dismiss(Reason.REMOVED, 0, "this player has been removed from the match");
            return null;
        }
        if (enter.slot() == Credentials.SPECTATOR && all.size() - Integer.bitCount(taken()) == MAX_SPECTATORS) {
            services.refuse(line, "the match has " + MAX_SPECTATORS + " spectators");
            return null;
        }
        Seat earlier = player(enter.slot());
        if (earlier != null) {
            unseat(earlier);
            earlier.line.dismiss(Reason.DROPPED, 0, "a newer session has taken this slot");
        }
        Seat seat = new Seat(room, line, enter, earlier);
        line.seat = seat;
        if (seat.plays()) {
            players[seat.slot] = seat;
            lastHolders[seat.slot] = holder(seat.slot, line);
        }
        all = Stream.concat(all.stream(), Stream.of(seat)).toList();
        services.counters().sessions.incrementAndGet();
        return seat;
    }

    /**
     * Takes a session out of the match, and tells it why.
     *
     * @param present the slots that played in the last row
     * @param open the tick of the next row
     * @param tick the one that the session's ending names
     */
    void dismiss(Seat seat, int present, int open, Reason reason, int tick, String message) {
        unseat(seat);
        seat.line.dismiss(reason, tick, message);
        if (!seat.plays()) return;
        boolean goodbye = reason == Reason.CLOSED || reason == Reason.FINISHED || reason == Reason.RULES_THREW;
        lastWasDropped = !goodbye;

        if (!InputRow.has(present & ~leaving, seat.slot)) return;
        leaving |= 1 << seat.slot;
        lastLeftAt = open;
        if (goodbye) goodbyes |= 1 << seat.slot;
        if (reason != Reason.FINISHED && departures.size() < MAX_DEPARTURES) {
            departures.add(new MatchSummary.Gone(seat.slot, open, goodbye ? Reason.CLOSED : reason));
        }
    }

    /** Spends the ticket of a slot's latest player, who need not be there. Returns whether the slot has had one. */
    boolean bar(int slot) {
        String holder = slot >= 0 && slot < lastHolders.length ? lastHolders[slot] : null;
        if (holder != null && removed.size() < MAX_DEPARTURES) removed.add(holder);
        return holder != null;
    }

    /** Returns the slots that over half of the seated players want removed. */
    int votedOut() {
        int slots = 0;
        for (int slot = 0; slot < players.length; slot++) {
            int votes = 0;
            for (Seat voter : players) {
                if (voter != null && voter.offer != null && InputRow.has(voter.offer.unwanted(), slot)) votes++;
            }
            slots |= 2 * votes > Integer.bitCount(taken()) ? 1 << slot : 0;
        }
        return slots;
    }

    private void unseat(Seat seat) {
        if (seat.plays()) players[seat.slot] = null;
        all = all.stream().filter(other -> !other.equals(seat)).toList();
        services.counters().sessions.decrementAndGet();
    }

    private static String holder(int slot, Line line) {
        return slot + " " + line.knock.claims();
    }
}
