package dev.millistep.lockstep;

import dev.millistep.lockstep.internal.codec.Checks;
import dev.millistep.replay.internal.portable.Buffers;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Puts loss and delay on a real transport, to see a game as a distant player does. It acts on what is sent and on what
 * is received, so wrapping one end of a link is enough. It is perfect until told otherwise, may be changed at any time,
 * and serves one thread. A value out of range throws {@link IllegalArgumentException}.
 *
 * <pre>{@code
 * Transport<InetSocketAddress> far = LossyTransport.around(udp).delay(75).jitter(20).loss(5);
 * }</pre>
 *
 * <p>It starts no thread. A datagram that is due moves on at the next {@link #send} or {@link #receive}, so the game's
 * frames add to its delay.
 *
 * @param <A> the wrapped transport's addresses
 */
public final class LossyTransport<A> implements Transport<A> {
    /** In each direction. Like a router, it loses what does not fit. */
    private static final int MAX_WAITING = 4096;

    private static final int MAX_MILLIS = 60_000;

    private record Held<A>(long due, long order, A address, ByteBuffer bytes) {}

    private final Transport<A> real;
    private final LongSupplier clock;
    private final Random random;
    private final PriorityQueue<Held<A>> outgoing = newQueue();
    private final PriorityQueue<Held<A>> incoming = newQueue();

    /** One byte to spare, so that a datagram that is too long still looks it. */
    private final ByteBuffer arrival = ByteBuffer.allocate(MAX_DATAGRAM + 1);

    private long count;
    private int delay;
    private int jitter;
    private int loss;
    private int duplication;

    private LossyTransport(Transport<A> real, LongSupplier clock, Random random) {
        this.real = real;
        this.clock = clock;
        this.random = random;
    }

    /** Wraps a transport, which stays the game's to close. It goes by the system's clock. */
    public static <A> LossyTransport<A> around(Transport<A> real) {
        return new LossyTransport<>(real, () -> System.nanoTime() / 1_000_000, new Random());
    }

    /** Wraps a transport with a seed and a clock in milliseconds, so that the same traffic meets the same faults. */
    public static <A> LossyTransport<A> around(Transport<A> real, long seed, LongSupplier millis) {
        return new LossyTransport<>(real, millis, new Random(seed));
    }

    /** Delays each datagram by 0 to 60,000 ms, so that a round trip takes twice that longer. */
    public LossyTransport<A> delay(int millis) {
        delay = Checks.millis("delay", millis, 0, MAX_MILLIS);
        return this;
    }

    /** Delays each datagram by a further random time of up to this, 0 to 60,000 ms, which reorders them. */
    public LossyTransport<A> jitter(int millis) {
        jitter = Checks.millis("jitter", millis, 0, MAX_MILLIS);
        return this;
    }

    /** Loses 0 to 100 percent (not thousandths) of the datagrams in each direction. */
    public LossyTransport<A> loss(int percent) {
        loss = Checks.percent("loss", percent);
        return this;
    }

    /** Delivers 0 to 100 percent of the datagrams twice. */
    public LossyTransport<A> duplication(int percent) {
        duplication = Checks.percent("duplication", percent);
        return this;
    }

    /** Sends all that is still being delayed, at once. Call it after closing a session, or its goodbye never leaves. */
    public void flush() {
        sendDue(Long.MAX_VALUE);
    }

    @Override
    public void send(A to, ByteBuffer datagram) {
        long now = clock.getAsLong();
        hold(outgoing, now, to, datagram);
        sendDue(now);
    }

    @Override
    public @Nullable A receive(ByteBuffer into) {
        long now = clock.getAsLong();
        sendDue(now);
        // A flood must not keep the game here for ever.
        for (int read = 0; read < MAX_WAITING; read++) {
            A from = real.receive(Buffers.clear(arrival));
            if (from == null) break;
            hold(incoming, now, from, Buffers.flip(arrival));
        }
        if (!isDue(incoming, now)) return null;
        Held<A> next = incoming.remove();
        into.put(next.bytes().array(), 0, Math.min(next.bytes().limit(), into.remaining()));
        return next.address();
    }

    @Override
    public boolean sealed() {
        return real.sealed();
    }

    private void hold(PriorityQueue<Held<A>> queue, long now, A address, ByteBuffer datagram) {
        byte[] bytes = new byte[datagram.remaining()];
        datagram.get(bytes);
        if (random.nextInt(100) < loss) return;
        int copies = random.nextInt(100) < duplication ? 2 : 1;
        for (int i = 0; i < copies && queue.size() < MAX_WAITING; i++) {
            queue.add(new Held<>(now + delay + random.nextInt(jitter + 1), count++, address, ByteBuffer.wrap(bytes)));
        }
    }

    private void sendDue(long now) {
        while (isDue(outgoing, now)) {
            Held<A> next = outgoing.remove();
            real.send(next.address(), next.bytes());
        }
    }

    private boolean isDue(PriorityQueue<Held<A>> queue, long now) {
        return !queue.isEmpty() && queue.element().due() <= now;
    }

    private static <A> PriorityQueue<Held<A>> newQueue() {
        return new PriorityQueue<>(Comparator.<Held<A>>comparingLong(Held::due).thenComparingLong(Held::order));
    }
}
