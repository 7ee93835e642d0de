package dev.millistep.server.internal;

import dev.millistep.lockstep.Ending.Reason;
import dev.millistep.lockstep.Rules;
import dev.millistep.lockstep.internal.agreement.Ledger;
import dev.millistep.lockstep.internal.codec.Checks;
import dev.millistep.lockstep.internal.recording.RuleBook;
import dev.millistep.lockstep.internal.rollback.Timeline;
import dev.millistep.lockstep.internal.rules.Conclusion;
import dev.millistep.lockstep.internal.rules.InputRow;
import dev.millistep.lockstep.internal.rules.Terms;
import dev.millistep.lockstep.internal.wire.Identity;
import dev.millistep.lockstep.internal.wire.Packet;
import dev.millistep.lockstep.internal.wire.Packet.Fetch;
import dev.millistep.lockstep.internal.wire.Packet.Piece;
import dev.millistep.lockstep.internal.wire.ServedPacket.Beat;
import dev.millistep.lockstep.internal.wire.ServedPacket.Enter;
import dev.millistep.lockstep.internal.wire.ServedPacket.Leave;
import dev.millistep.lockstep.internal.wire.ServedPacket.Offer;
import dev.millistep.lockstep.internal.wire.ServedPacket.Update;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One match on a server. It gathers its players, plays, stays until they have heard the end, and closes. */
final class Room {
    static final String PLAYED = "a match with this id has been played; give each match its own";

    /** A match younger than this is played from its start, so that a joiner's recording needs no snapshot. */
    private static final int SNAPSHOT_AFTER = 150;

    /** While no tick closes, sessions still get an update this often. */
    private static final int UPDATE_MILLIS = 60;

    /** Nothing is sent to a session that has been silent for this long. */
    private static final int SILENT_MILLIS = 2000;

    /** How many timeouts the rules' setup may take. */
    private static final int SETUP_PATIENCE = 6;

    private final RoomServices services;
    private final int timeout;
    private final Seating seating;
    private final @Nullable Judge judge;
    private final Depot depot;
    private final long openedAt;

    /** Those of the first to come, until the start settles them. */
    private Terms terms;

    private TurnLog log;
    private Tally tally;
    private @Nullable MatchClock clock;

    private @Nullable Long firstPlayerAt;
    private long occupiedAt;
    private long judgedAt;
    /** Set once no more ticks close. */
    private @Nullable Conclusion ending;

    private long endedAt;
    private boolean closed;
    private long memoryBytes;

    Room(Terms terms, RoomServices services, long now) {
        this.services = services;
        this.timeout = services.options().timeout();
        this.terms = terms;
        this.seating = new Seating(services);
        this.log = new TurnLog(terms.tickRate());
        this.tally = new Tally(seating, log, this::dissent);
        RuleBook book = services.options().rules();
        Supplier<? extends Rules> rules = book == null ? null : book.find(terms.name(), terms.version());
        this.judge = rules == null ? null : new Judge(rules, terms.match(), services, seating.departures);
        this.depot = new Depot(services, judge);
        this.openedAt = now;
        this.occupiedAt = now;
        if (judge != null) judge.wake();
    }

    String id() {
        return terms.match().id();
    }

    boolean started() {
        return clock != null;
    }

    boolean closed() {
        return closed;
    }

    @Nullable
    Judge judge() {
        return judge;
    }

    long memoryBytes() {
        return memoryBytes;
    }

    /** Returns the seat that a session already has, or null. */
    @Nullable
    Seat seatOf(Enter enter) {
        for (Seat seat : seating.all()) {
            if (seat.session == enter.session() && seat.slot == enter.slot()) return seat;
        }
        return null;
    }

    void enter(Line line, Enter enter, long now) {
        // Until the start, a relay does not know whose terms are right.
        String objection = clock == null ? null : objection(enter.terms());
        if (ending != null || closed) objection = PLAYED;
        if (objection != null) {
            services.refuse(line, objection);
            return;
        }
        Seat seat = seating.seat(this, line, enter);
        if (seat == null) return;
        if (firstPlayerAt == null && seat.plays()) firstPlayerAt = now;
        update(seat, now);
    }

    void receive(Seat seat, Packet packet, long now) {
        if (packet instanceof Offer offer) {
            receive(seat, offer, now);
        } else if (packet instanceof Leave leave) {
            dismiss(seat, reasonOf(leave), "this session has left");
        } else if (packet instanceof Fetch fetch && clock != null && ending == null) {
            depot.receive(seat, fetch, now);
        } else if (packet instanceof Piece piece) {
            depot.receive(seat, piece, now);
        }
    }

    boolean remove(int slot, String message) {
        Seat seat = seating.player(slot);
        if (seat != null) dismiss(seat, Reason.REMOVED, message);
        return seating.bar(slot);
    }

    void abort(String cause) {
        close(Conclusion.of(Reason.ABORTED, log.closed(), cause));
    }

    /** Aborts the match, unless its rules have just ended it. Then its sessions get to hear that first. */
    void shutDown(long now) {
        if (ending == null) watchJudge(now);
        for (int i = 0; ending != null && i < Line.LAST_WORDS; i++) {
            for (Seat seat : seating.all()) update(seat, now);
        }
        abort("the server is shutting down");
    }

    /** Does what is due. */
    void poll(long now) {
        if (closed) return;
        for (Seat seat : seating.all()) {
            if (now - seat.line.heardAt <= timeout) continue;
            dismiss(seat, Reason.DROPPED, "the server heard nothing from this session for " + timeout + " ms");
        }
        if (seating.taken() != 0) occupiedAt = now;
        if (ending == null && clock == null) gather(now);
        if (ending == null && clock != null) play(clock, now);
        if (ending == null) watchJudge(now);
        if (ending == null && isDeserted(now)) {
            end(Conclusion.of(Reason.CLOSED, log.closed(), "all players have gone"), now);
        }
        if (ending != null && (seating.all().isEmpty() || now - endedAt > timeout)) close(ending);
        if (closed) return;
        depot.poll(this::donors, now);
        for (Seat seat : seating.all()) {
            if (now - seat.updatedAt >= UPDATE_MILLIS) update(seat, now);
        }
        account(log.memoryBytes() + depot.memoryBytes() + (judge == null ? 0 : judge.memoryBytes()));
    }

    private void receive(Seat seat, Offer offer, long now) {
        if (seat.offer != null && offer.stamp() < seat.offer.stamp()) return;
        seat.offer = offer;
        seat.offeredAt = now;
        seat.offerAnswered = false;
        if (clock == null || ending != null) return;
        if (seat.plays()) seat.take(offer, log.closed(), clock.firstNotDue(now), now);
        tally.take(seat, offer.checks());
        if (offer.unwanted() != 0) {
            for (int slot : InputRow.slotsOf(seating.votedOut())) remove(slot, "most players asked to remove this one");
        }
        play(clock, now);
    }

    /** A session's word for its own going is only a claim, so it cannot pass for one of the server's decisions. */
    private Reason reasonOf(Leave leave) {
        return switch (leave.reason()) {
            case FINISHED, RULES_THREW -> judge == null ? Reason.FINISHED : Reason.CLOSED;
            case CLOSED, DESYNC -> leave.reason();
            default -> Reason.DROPPED;
        };
    }

    /** Starts the match once all have come, or have had their time. */
    private void gather(long now) {
        Terms settled = judge == null ? null : judge.terms();
        if (judge != null && settled == null) return;
        if (settled != null) settle(settled);
        boolean waited = firstPlayerAt != null
                && now - firstPlayerAt >= services.options().startWait();
        if (seating.taken() == 0 || (absent() != 0 && !waited)) return;
        if (judge == null) settle(commonestTerms());
        if (absent() != 0 && !waited) return;
        log = new TurnLog(terms.tickRate());
        tally = new Tally(seating, log, this::dissent);
        clock = new MatchClock(terms, seating, log, services.counters(), now);
        judgedAt = now;
    }

    private Terms commonestTerms() {
        List<Terms> all = seating.all().stream()
                .filter(Seat::plays)
                .map(seat -> seat.terms)
                .toList();
        return Collections.max(all, Comparator.comparingInt(one -> Collections.frequency(all, one)));
    }

    private void settle(Terms settled) {
        terms = settled;
        for (Seat seat : seating.all()) {
            String objection = objection(seat.terms);
            if (objection == null) continue;
            services.counters().refusals.incrementAndGet();
            dismiss(seat, Reason.REFUSED, objection);
        }
    }

    private @Nullable String objection(Terms theirs) {
        if (theirs.equals(terms)) return null;
        return "the match on the server " + Identity.of(theirs).objection(Identity.of(terms));
    }

    /** Returns the starting slots that have no session. */
    private int absent() {
        return ((1 << terms.match().players()) - 1) & ~seating.taken();
    }

    private void play(MatchClock running, long now) {
        int before = log.closed();
        agree(running, now);
        for (InputRow row; !closed && (row = running.next(now)) != null; ) {
            if (judge != null) judge.add(row);
        }
        if (closed || log.closed() == before) return;
        for (Seat seat : seating.all()) update(seat, now);
        long limit = Math.min(services.options().limits().maxTicks(), Checks.MAX_TICK);
        if (log.closed() >= limit) abort("the match has reached the server's limit of " + limit + " ticks");
    }

    private void agree(MatchClock running, long now) {
        if (judge != null) {
            if (log.agreed() == log.closed()) judgedAt = now;
            for (Long check; (check = judge.pollCheck()) != null; judgedAt = now) tally.agree(check);
        } else if (!tally.countVotes(voters(running))) {
            close(Conclusion.of(Reason.DESYNC, log.agreed(), "the players' worlds differ, and no majority agrees"));
        }
    }

    /** A joiner has no say until it plays, unless nobody else is left. */
    private int voters(MatchClock running) {
        int playing = running.present() & ~seating.leaving & seating.taken();
        return playing != 0 ? playing : seating.taken();
    }

    private void watchJudge(long now) {
        if (judge == null) return;
        Conclusion verdict = judge.ending();
        if (verdict != null && verdict.last() == null) {
            close(verdict);
        } else if (verdict != null && clock != null) {
            agree(clock, now);
            end(verdict, now);
        } else if (judge.terms() == null && now - openedAt > (long) SETUP_PATIENCE * timeout) {
            abort("the server's rules did not finish their setup in " + (long) SETUP_PATIENCE * timeout + " ms");
        } else if (clock != null && now - judgedAt > timeout) {
            abort("the server's rules did not finish tick " + log.agreed() + " in " + timeout + " ms");
        }
    }

    /** The rules get to see the last player go, since that may decide the match. */
    private boolean isDeserted(long now) {
        if (seating.taken() != 0) return false;
        long empty = now - occupiedAt;
        // Spectators may come some time before the first player.
        if (clock == null) return empty > (seating.all().isEmpty() ? 1L : SETUP_PATIENCE) * timeout;
        if (empty > timeout) return true;
        if (seating.lastWasDropped) return false;
        return judge == null || log.agreed() > seating.lastLeftAt;
    }

    private void end(Conclusion cause, long now) {
        if (ending != null) return;
        ending = cause;
        endedAt = now;
        if (judge != null) {
            judge.stop(cause);
        } else if (clock != null) {
            MatchSummary summary = MatchSummary.of(terms.match(), cause, log.closed(), null, seating.departures);
            services.forReports().execute(() -> services.report(summary));
        }
    }

    /** Ends the match if it has not ended, and sends away whoever is left. */
    private void close(Conclusion cause) {
        if (closed) return;
        closed = true;
        end(cause, endedAt);
        // Only its own play can tell a session that the match is finished, and only its game that it is closed.
        boolean passesOn = cause.reason() == Reason.DESYNC || cause.reason() == Reason.REFUSED;
        String message =
                cause.last() == null ? cause.message() : "the match is over, and this session did not catch up";
        for (Seat seat : seating.all()) {
            seating.dismiss(seat, 0, 0, passesOn ? cause.reason() : Reason.ABORTED, (int) cause.tick(), message);
        }
        account(0);
    }

    private void dissent(Seat seat, int tick) {
        String message = "the world here differs from " + (judge == null ? "that of most players" : "the server's");
        seating.dismiss(seat, present(), log.closed(), Reason.DESYNC, tick, message);
    }

    private void dismiss(Seat seat, Reason reason, String message) {
        seating.dismiss(seat, present(), log.closed(), reason, 0, message);
    }

    private int present() {
        return clock == null || ending != null ? 0 : clock.present();
    }

    /** Returns the players that have a world to give to a joiner. */
    private List<Seat> donors() {
        return seating.all().stream()
                .filter(seat -> seat.plays() && seat.offer != null && seat.offer.nextRow() > log.oldest())
                .filter(seat -> log.agreed() - seat.nextCheck < Timeline.MAX_LEAD)
                .toList();
    }

    private void update(Seat seat, long now) {
        seat.updatedAt = now;
        if (now - seat.line.heardAt > SILENT_MILLIS) return;
        Offer offer = seat.offer;
        boolean opened = offer != null && offer.nextRow() >= 0;
        boolean fromStart = !opened
                && log.oldest() == 0
                && (log.closed() < SNAPSHOT_AFTER || (judge == null && donors().isEmpty()));
        int firstRow = offer != null && opened ? Math.min(offer.nextRow(), log.closed()) : fromStart ? 0 : log.closed();
        int firstCheck = offer != null && opened ? Math.min(offer.nextAgreed(), firstRow) : firstRow;
        if (firstCheck < log.oldest()) {
            dismiss(
                    seat,
                    Reason.FELL_BEHIND,
                    "the server keeps only the last " + Ledger.KEPT_SECONDS + " s of a match");
            return;
        }
        Beat beat = offer == null
                ? new Beat(0, 0, -1)
                : new Beat(offer.stamp(), clock == null ? 0 : clock.time(seat.offeredAt), (int) (now - seat.offeredAt));
        int awaited = (clock == null ? absent() : clock.late(now)) & ((1 << seat.terms.slots()) - 1);
        // A session that is behind gets a burst for each offer, so one that stops reading gets little.
        log.read(
                firstRow,
                firstCheck,
                !seat.offerAnswered,
                (checks, rows) -> seat.line.send(new Update(
                        beat, log.closed(), fromStart, awaited, seat.nextCheck, seat.nextOrder, checks, rows)));
        seat.offerAnswered = true;
    }

    private void account(long bytes) {
        if (bytes != memoryBytes) services.counters().memoryBytes.addAndGet(bytes - memoryBytes);
        memoryBytes = bytes;
    }
}
