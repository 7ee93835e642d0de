package dev.millistep.lockstep;

import dev.millistep.lockstep.internal.codec.Checks;
import dev.millistep.replay.internal.portable.Buffers;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A bad network in memory, with a clock of its own, for tests. The same seed and calls give the same run. It is perfect
 * until told otherwise, may be changed at any time, and serves one thread. A value out of range throws {@link
 * IllegalArgumentException}.
 */
public final class SimulatedNetwork {
    /** Like a socket, an endpoint that nobody reads loses what does not fit. */
    private static final int MAX_WAITING = 4096;

    private static final int MAX_MILLIS = 60_000;

    private final Random random;
    private final Map<String, Endpoint> endpoints = new HashMap<>();
    private final Set<List<String>> cutLinks = new HashSet<>();
    private long now;
    private long sent;
    private int delay;
    private int jitter;
    private int loss;
    private int duplication;

    /** Makes a network whose clock reads 0. */
    public SimulatedNetwork(long seed) {
        random = new Random(seed);
    }

    /** Delays each datagram by 0 to 60,000 ms, so that a round trip takes twice that. */
    public SimulatedNetwork delay(int millis) {
        delay = Checks.millis("delay", millis, 0, MAX_MILLIS);
        return this;
    }

    /** Delays each datagram by a further random time of up to this, 0 to 60,000 ms, which reorders them. */
    public SimulatedNetwork jitter(int millis) {
        jitter = Checks.millis("jitter", millis, 0, MAX_MILLIS);
        return this;
    }

    /** Loses 0 to 100 percent (not thousandths) of the datagrams. */
    public SimulatedNetwork loss(int percent) {
        loss = Checks.percent("loss", percent);
        return this;
    }

    /** Delivers 0 to 100 percent of the datagrams twice. */
    public SimulatedNetwork duplication(int percent) {
        duplication = Checks.percent("duplication", percent);
        return this;
    }

    /** Loses all that is sent from one endpoint to another from now on, in that direction only. */
    public void cut(String from, String to) {
        cutLinks.add(List.of(from, to));
    }

    /** Undoes every {@link #cut}. */
    public void mend() {
        cutLinks.clear();
    }

    /** Returns the endpoint that has this name as its address. It refuses datagrams over 1,200 bytes. */
    public Transport<String> endpoint(String name) {
        return endpoints.computeIfAbsent(name, Endpoint::new);
    }

    /** Moves the clock on by 0 to 60,000 ms, and returns what it reads then. */
    public long advance(int millis) {
        now += Checks.range("millis", millis, 0, MAX_MILLIS);
        return now;
    }

    private record Datagram(long due, long order, String from, ByteBuffer bytes) {}

    private final class Endpoint implements Transport<String> {
        private final String name;
        private final PriorityQueue<Datagram> waiting =
                new PriorityQueue<>(Comparator.comparingLong(Datagram::due).thenComparingLong(Datagram::order));

        Endpoint(String name) {
            this.name = name;
        }

        @Override
        public void send(String to, ByteBuffer datagram) {
            int length = Checks.range("a datagram's length", datagram.remaining(), 0, MAX_DATAGRAM);
            ByteBuffer bytes = Buffers.flip(ByteBuffer.allocate(length).put(datagram));
            Endpoint receiver = endpoints.get(to);
            if (receiver == null || cutLinks.contains(List.of(name, to)) || random.nextInt(100) < loss) return;
            int copies = random.nextInt(100) < duplication ? 2 : 1;
            for (int i = 0; i < copies && receiver.waiting.size() < MAX_WAITING; i++) {
                receiver.waiting.add(new Datagram(now + delay + random.nextInt(jitter + 1), sent++, name, bytes));
            }
        }

        @Override
        public @Nullable String receive(ByteBuffer into) {
            Datagram next = waiting.peek();
            if (next == null || next.due() > now) return null;
            waiting.remove();
            into.put(Buffers.slice(next.bytes(), 0, Math.min(next.bytes().limit(), into.remaining())));
            return next.from();
        }
    }
}
