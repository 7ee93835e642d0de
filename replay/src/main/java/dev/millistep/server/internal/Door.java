package dev.millistep.server.internal;

import dev.millistep.lockstep.internal.wire.Envelope;
import dev.millistep.lockstep.internal.wire.Knock;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Answers {@link Knock}s, and keeps the lines that they open. A knock gets at most one answer, which is shorter than it. */
final class Door {
    /** A knock costs a few HMACs, so a flood of them gets about a tenth of the network's thread. */
    private static final int KNOCKS_A_SECOND = 10_000;

    /** A cookie is good for one to two of these. */
    private static final int COOKIE_MILLIS = 10_000;

    /** One ticket opens at most one line in this time. */
    private static final int REOPEN_MILLIS = 250;

    /** A line that has no seat is forgotten once this many newer ones have opened. */
    private static final int MAX_RECENT = 2048;

    private final @Nullable TicketOffice office;
    private final ServerCounters counters;
    private final SecureRandom random = new SecureRandom();
    private final byte[] cookieSecret = new byte[32];
    private final RateLimit knocks = new RateLimit(KNOCKS_A_SECOND);

    private final Map<Long, Line> byTag = new HashMap<>();
    /** The newest line of each ticket, or with no secret of each address, the oldest first. */
    private final Map<Object, Line> recent = new LinkedHashMap<>();

    Door(@Nullable TicketOffice office, ServerCounters counters) {
        this.office = office;
        this.counters = counters;
        random.nextBytes(cookieSecret);
    }

    @Nullable
    Line line(long tag) {
        return byTag.get(tag);
    }

    /**
     * Answers a datagram that has a knock's tag.
     *
     * @throws IllegalArgumentException if it gets no answer
     */
    void knock(Route<?> from, Envelope envelope, ByteBuffer content, long now) {
        if (Envelope.LENGTH + content.remaining() < Knock.MIN_BYTES || !knocks.allows(now)) {
            throw new IllegalArgumentException("a knock is too short, or one too many");
        }
        if (envelope.version() != Envelope.VERSION) {
            from.send(Knock.versionNotice());
            return;
        }
        Knock knock = Knock.read(content);
        long era = now / COOKIE_MILLIS;
        long cookie = cookie(from, era);
        if (knock.cookie() != cookie && knock.cookie() != cookie(from, era - 1)) {
            from.send(knock.answer(new Knock.Retry(cookie), new byte[0]));
            return;
        }
        byte[] key = office == null ? new byte[0] : office.keyOf(knock.claims());
        try {
            Line line = open(from, knock, content, key, now);
            if (line != null) from.send(knock.answer(line.welcome, key));
        } catch (IllegalArgumentException refused) {
            counters.refusals.incrementAndGet();
            from.send(knock.answer(new Knock.Refusal(String.valueOf(refused.getMessage())), key));
        }
    }

    /** Forgets a line that its session has left for a newer one. */
    void forget(Line line) {
        byTag.remove(line.seals.tag());
    }

    /** Forgets the lines that have had no seat for a while. */
    void sweep(long now, int timeout) {
        byTag.values().removeIf(line -> line.seat == null && now - line.heardAt > timeout);
        recent.values().removeIf(line -> !byTag.containsKey(line.seals.tag()));
    }

    /** Returns the knock's line, or null if it has to knock again. */
    private @Nullable Line open(Route<?> from, Knock knock, ByteBuffer content, byte[] key, long now) {
        if (office == null && !knock.claims().isEmpty()) {
            throw new IllegalArgumentException("it has no secret, and so cannot check a ticket");
        }
        if (office != null && knock.claims().isEmpty()) throw new IllegalArgumentException("it needs a ticket");
        if (!Knock.isSigned(content, key)) {
            throw new IllegalArgumentException("the ticket is not signed with its secret");
        }
        if (!knock.encrypts() && !from.transport().sealed()) {
            throw new IllegalArgumentException("its transport is not sealed, and this session says that it is");
        }
        Object holder = office == null ? from.address() : knock.claims();
        Line last = recent.get(holder);
        if (last != null && last.knock.nonce() == knock.nonce() && last.route.equals(from)) return last;
        if (last != null && now - last.openedAt < REOPEN_MILLIS) return null;
        Line line = new Line(from, knock, new Knock.Welcome(random.nextLong()), key, ticketOf(knock, key), now);
        if (last != null) displace(holder);
        if (recent.size() == MAX_RECENT) displace(recent.keySet().iterator().next());
        recent.put(holder, line);
        byTag.put(line.seals.tag(), line);
        return line;
    }

    private @Nullable TicketClaims ticketOf(Knock knock, byte[] key) {
        try {
            return office == null ? null : office.read(knock.claims(), key);
        } catch (IllegalArgumentException wrong) {
            throw new IllegalArgumentException("the ticket is no good: " + wrong.getMessage(), wrong);
        }
    }

    private void displace(Object holder) {
        Line line = recent.remove(holder);
        if (line != null && line.seat == null) forget(line);
    }

    private long cookie(Route<?> route, long era) {
        return Knock.cookie(cookieSecret, era + " " + route.address());
    }
}
