package dev.millistep.server;

import dev.millistep.lockstep.Rules;
import dev.millistep.lockstep.Transport;
import dev.millistep.lockstep.UdpTransport;
import dev.millistep.lockstep.internal.codec.Checks;
import dev.millistep.lockstep.internal.recording.RuleBook;
import dev.millistep.lockstep.internal.rules.ScopedRules;
import dev.millistep.replay.Limits;
import dev.millistep.server.internal.Hub;
import dev.millistep.server.internal.MatchFiles;
import dev.millistep.server.internal.ServerOptions;
import dev.millistep.server.internal.ServerThreads;
import dev.millistep.server.internal.TicketOffice;
import dev.millistep.server.internal.WebSocketPort;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds many matches for {@linkplain dev.millistep.lockstep.Session sessions}, which need not reach each other. It keeps each
 * match's clock, relays the inputs, and fills in those that are late. With {@linkplain Builder#rules rules} it also plays
 * each match, and has the result that counts. A match opens when its first player comes. Any thread may call any method.
 */
public final class MatchServer implements AutoCloseable {
    private final Hub hub;
    private final Transport<?> transport;
    private final @Nullable ServerThreads threads;

    private MatchServer(Hub hub, Transport<?> transport, @Nullable ServerThreads threads) {
        this.hub = hub;
        this.transport = transport;
        this.threads = threads;
    }

    /** Starts describing a server. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Returns the address and port on which it listens.
     *
     * @throws IllegalStateException if it runs {@linkplain Builder#over over a transport}
     */
    public InetSocketAddress address() {
        if (threads == null) throw new IllegalStateException("this server has no socket of its own");
        return threads.address();
    }

    /** Returns the address and port on which it takes {@linkplain Builder#webSocket WebSocket players}, if it does. */
    public Optional<InetSocketAddress> webSocketAddress() {
        return threads == null ? Optional.empty() : threads.webSocketAddress();
    }

    /**
     * Receives, runs the matches and sends, for a server that runs {@linkplain Builder#over over a transport}. Call it at
     * least once a tick.
     *
     * @param millis any clock in milliseconds that does not jump
     * @throws IllegalStateException if the server has its own threads
     */
    public void advance(long millis) {
        if (threads != null) throw new IllegalStateException("this server listens on a socket, and runs by itself");
        hub.run(transport, millis, Integer.MAX_VALUE);
    }

    /**
     * Removes a slot's player, whose session ends with {@code REMOVED} and whose ticket is no good from then on. That also
     * holds for one who is away. Returns whether the slot has had a player.
     */
    public boolean remove(String matchId, int slot) {
        return hub.remove(matchId, slot);
    }

    /** Returns the server's counters, which keep counting. */
    public ServerStats stats() {
        return hub.counters();
    }

    /**
     * Returns whether a lobby should send it new matches: it is running and not full, and rules that never returned do not
     * occupy every core.
     */
    public boolean healthy() {
        return (threads == null || threads.responsive()) && hub.takesMatches();
    }

    /** Takes no new match from now on. Those that it has go on, and their players may still come back. */
    public void drain() {
        hub.drain();
    }

    /**
     * Ends every match as {@code ABORTED}, tells its sessions, stores its replay so far, and stops. Closing again does
     * nothing.
     */
    @Override
    public void close() {
        hub.close();
        if (threads != null) threads.close();
    }

    /** A server's options. A value out of range throws {@link IllegalArgumentException}. */
    public static final class Builder {
        private final List<Supplier<Rules>> rules = new ArrayList<>();
        private @Nullable TicketOffice office;
        private @Nullable Path folder;
        private @Nullable InetSocketAddress webSocket;
        private int timeoutMillis = 10_000;
        private int startWaitMillis = 10_000;
        private int maxMatches = 1000;
        private long maxMemoryBytes = Runtime.getRuntime().maxMemory() / 3;
        private Limits limits = Limits.defaults();
        private Consumer<MatchReport> listener = report -> {};

        private Builder() {}

        /**
         * Admits only sessions with {@link Tickets} of this secret, 32 to 1,024 random bytes. Without one it admits anyone,
         * and so listens on loopback only.
         */
        public Builder secret(byte[] secret) {
            office = new TicketOffice(secret);
            return this;
        }

        /**
         * Referees matches of these rules, and refuses those of rules that it was not given. Call it once for each game or
         * version. The supplier makes a new instance at each call, on any thread. Without rules the server only relays.
         */
        public Builder rules(Supplier<? extends Rules> supplier) {
            Rules sample = supplier.get();
            rules.add(
                    sample instanceof ScopedRules
                            ? supplier::get
                            : ScopedRules.of(supplier, sample.getClass().getClassLoader()));
            return this;
        }

        /** Stores each refereed match's replay and result in a folder, which it makes if need be. */
        public Builder store(Path replays) {
            folder = replays;
            return this;
        }

        /**
         * Also takes players over WebSocket, at this TCP address. They meet those who come over UDP in the same matches.
         * It needs {@code org.java-websocket:Java-WebSocket}.
         */
        public Builder webSocket(InetSocketAddress address) {
            webSocket = address;
            return this;
        }

        /** Tells a listener of each match that has ended, after its files are stored. Several threads may call it at once. */
        public Builder onEnd(Consumer<MatchReport> reports) {
            listener = reports;
            return this;
        }

        /**
         * Drops a player after 1,000 to 600,000 ms of silence, and gives up on rules that take that long over a tick, or
         * six times as long over their setup. The default is 10,000.
         */
        public Builder timeoutMillis(int millis) {
            timeoutMillis = Checks.range("timeoutMillis", millis, 1000, 600_000);
            return this;
        }

        /**
         * Starts a match 0 to 600,000 ms after its first player has come, even if others have not. They may join late. The
         * default is 10,000.
         */
        public Builder startWaitMillis(int millis) {
            startWaitMillis = Checks.range("startWaitMillis", millis, 0, 600_000);
            return this;
        }

        /** Refuses new matches while it holds this many, 1 to 100,000. The default is 1,000. */
        public Builder maxMatches(int count) {
            maxMatches = Checks.range("maxMatches", count, 1, 100_000);
            return this;
        }

        /**
         * Refuses new matches while its matches hold three quarters of this many bytes, and ends the largest while they hold more than
         * all of it. The default is a third of the heap.
         */
        public Builder maxMemoryBytes(long bytes) {
            if (bytes < 1) {
                throw new IllegalArgumentException("maxMemoryBytes is " + bytes + ", and must be at least 1");
            }
            maxMemoryBytes = bytes;
            return this;
        }

        /** Ends a match that passes these limits on ticks, entities, work and memory, in place of {@link Limits#defaults()}. */
        public Builder limits(Limits ofEachMatch) {
            limits = ofEachMatch;
            return this;
        }

        /**
         * Returns a server that listens on a UDP socket, with threads of its own. Port 0 picks a free one.
         *
         * @throws IOException if the port is taken, or the folder cannot be written
         * @throws IllegalArgumentException if it has no secret and the address is not loopback, has a folder and no rules,
         *     or has the same rules twice
         */
        public MatchServer listen(InetSocketAddress address) throws IOException {
            requireLoopbackOrSecret(address);
            if (webSocket != null) requireLoopbackOrSecret(webSocket);
            ServerOptions options = options();
            UdpTransport udp = UdpTransport.bind(address);
            ServerThreads threads;
            try {
                threads =
                        new ServerThreads(udp, webSocket == null ? null : new WebSocketPort(webSocket, office == null));
            } catch (IOException | RuntimeException | LinkageError failure) {
                udp.close();
                throw failure;
            }
            Hub hub = new Hub(options, threads.forRules(), threads.forReports());
            threads.start(hub);
            return new MatchServer(hub, udp, threads);
        }

        /**
         * Returns a server with no thread and no clock, for a test on a {@code SimulatedNetwork}. {@link #advance} runs it, the
         * rules too, so here rules that stall hold up every match. The transport stays the caller's, to close.
         *
         * @throws IOException if the folder cannot be written
         * @throws IllegalArgumentException for what {@link #listen} refuses
         */
        public MatchServer over(Transport<?> transport) throws IOException {
            if (webSocket != null) throw new IllegalArgumentException("only a server that listens can take WebSockets");
            if (office == null
                    && transport instanceof UdpTransport udp
                    && !udp.address().getAddress().isLoopbackAddress()) {
                throw new IllegalArgumentException(
                        "a server with no secret admits anyone, so its socket must be on loopback");
            }
            return new MatchServer(new Hub(options(), Runnable::run, Runnable::run), transport, null);
        }

        private void requireLoopbackOrSecret(InetSocketAddress address) {
            if (office == null
                    && !address.isUnresolved()
                    && !address.getAddress().isLoopbackAddress()) {
                throw new IllegalArgumentException(
                        "a server with no secret admits anyone, so it listens on loopback only, and not on "
                                + address.getHostString());
            }
        }

        private ServerOptions options() throws IOException {
            if (folder != null && rules.isEmpty()) {
                throw new IllegalArgumentException("a server with no rules only relays, and has no replays to store");
            }
            RuleBook book = rules.isEmpty() ? null : new RuleBook(rules);
            if (folder != null) MatchFiles.prepare(folder);
            return new ServerOptions(
                    office, book, folder, timeoutMillis, startWaitMillis, maxMatches, maxMemoryBytes, limits, listener);
        }
    }
}
