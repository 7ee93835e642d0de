package dev.millistep.lockstep;

import dev.millistep.World;
import dev.millistep.lockstep.internal.agreement.Ledger;
import dev.millistep.lockstep.internal.agreement.Roster;
import dev.millistep.lockstep.internal.codec.Checks;
import dev.millistep.lockstep.internal.peer.Clock;
import dev.millistep.lockstep.internal.peer.Outbox;
import dev.millistep.lockstep.internal.peer.Peer;
import dev.millistep.lockstep.internal.peer.PeerLink;
import dev.millistep.lockstep.internal.peer.PeerLinks;
import dev.millistep.lockstep.internal.peer.ServerLink;
import dev.millistep.lockstep.internal.peer.ServerTime;
import dev.millistep.lockstep.internal.recording.MatchWriter;
import dev.millistep.lockstep.internal.role.Client;
import dev.millistep.lockstep.internal.role.Farewell;
import dev.millistep.lockstep.internal.role.Follower;
import dev.millistep.lockstep.internal.role.Player;
import dev.millistep.lockstep.internal.role.Role;
import dev.millistep.lockstep.internal.rollback.SessionCounters;
import dev.millistep.lockstep.internal.rollback.Timeline;
import dev.millistep.lockstep.internal.rules.Conclusion;
import dev.millistep.lockstep.internal.rules.InputRow;
import dev.millistep.lockstep.internal.rules.Payload;
import dev.millistep.lockstep.internal.rules.Referee;
import dev.millistep.lockstep.internal.rules.Terms;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One peer of a networked match, with the other peers or with a server. It starts no thread and reads no clock: the game
 * calls {@link #advance} once a tick, from one thread, until there is an {@link #ending}.
 *
 * <pre>{@code
 * try (Session<InetSocketAddress> session = Session.builder(new Tag(), match, udp).peer(1, friend).play(0)) {
 *     while (session.ending().isEmpty()) {
 *         session.advance(millis(), stickX(), stickZ());
 *         draw(session.world());
 *         waitForNextFrame();
 *     }
 * }
 * }</pre>
 *
 * <p>A tick is <em>confirmed</em> once every player has reported the same inputs and the same world for it, or the
 * server has. Nothing that is confirmed on any peer is ever taken back. Traffic is encrypted, and a {@linkplain
 * Builder#key key from the lobby} also proves who the peers are.
 *
 * @param <A> the transport's addresses
 */
public final class Session<A> implements AutoCloseable {
    private final World world;
    private final PeerLinks<A> links;
    private final Peer peer;
    private final EventLog events;
    private final @Nullable MatchWriter recording;
    private final Stats stats;
    private final boolean served;
    private Role role;
    private @Nullable Ending ending;
    private long tickedAt;

    private Session(
            PeerLinks<A> links,
            @Nullable ServerLink<A> server,
            Peer peer,
            EventLog events,
            @Nullable MatchWriter recording) {
        this.world = peer.timeline().referee().world();
        this.links = links;
        this.peer = peer;
        this.events = events;
        this.recording = recording;
        this.served = server != null;
        ServerTime time = new ServerTime(peer.terms());
        this.stats = new Stats(peer, time);
        if (server != null) {
            role = new Client(peer, server, time);
        } else {
            role = (peer.bit() & peer.roster().playing()) != 0 ? Player.starting(peer) : new Follower(peer);
        }
    }

    /** Starts describing a session. The rules become its own. The transport stays the game's, to close. */
    public static <A> Builder<A> builder(Rules rules, Match match, Transport<A> transport) {
        return new Builder<>(rules, match, transport);
    }

    /**
     * Runs one frame: receives, rolls back if a prediction was wrong, plays the next tick, and sends. It plays no tick
     * while it waits for others, and several while it catches up. After the ending it only gives the
     * cancellations that {@link #close} left.
     *
     * @param millis any clock in milliseconds that does not jump, such as {@code System.nanoTime() / 1_000_000}
     * @param input this player's, as {@link Rules#inputs()} declares it. A spectator's is ignored.
     * @return the news of what the rules emitted
     * @throws IllegalArgumentException if the rules do not allow the input. Nothing has changed then.
     */
    public List<Event> advance(long millis, int... input) {
        List<Integer> values =
                peer.slot() == PeerLink.SPECTATOR ? List.of() : peer.terms().check(InputRow.boxed(input));
        if (ending().isPresent()) return events.take();
        peer.clock().frame(millis);
        if (!served) {
            links.receive(role::receive);
            links.greet();
        }
        long before = world.tick();
        role = role.advance(values);
        if (world.tick() != before) tickedAt = millis;
        if (role instanceof Farewell) {
            links.pin();
            if (recording != null) recording.close();
        }
        return events.take();
    }

    /**
     * Gives a command, which the rules see {@linkplain Inputs#commands once}, as a rule in the tick of this player's next
     * input. Commands keep their order, and none is lost while the player stays. Beyond a burst of 16 KiB they go at 8 KiB
     * a second, where each counts as 16 bytes more than it has.
     *
     * @param command 1 to 4,096 bytes, which are copied
     * @throws IllegalArgumentException if it is empty or too long
     * @throws IllegalStateException if this is a spectator, or 64 KiB are waiting
     */
    public void command(byte[] command) {
        requirePlayer("gives no commands");
        peer.outbox().commands.add(command);
    }

    /**
     * Returns how much of a tick has passed since the last frame that played one, in thousandths, which is the {@code
     * fraction} to draw between two ticks with. It stays at 1,000 through a stall, so the picture stands still and never jumps back.
     *
     * @param millis the clock of {@link #advance}, now
     */
    public int tickFraction(long millis) {
        if (!running() || world.tick() == 0) return 1000;
        return (int) Math.min(
                Math.max(0, Math.min(millis - tickedAt, 1000)) * peer.terms().tickRate(), 1000);
    }

    /**
     * Returns the slots that the match is waiting for, in order: those that have not come for the start, or that held up
     * the last frame. With a server nobody waits once the match runs, and these are the slots whose inputs it has been
     * filling in for half a second.
     */
    public List<Integer> waitingFor() {
        return InputRow.slotsOf(role.awaited());
    }

    /** Returns whether the last {@link #advance} used its input. If not, keep a tapped button down for the next. */
    public boolean tookInput() {
        return role.tookInput();
    }

    /** Returns whether ticks are being played: false while connecting or fetching a snapshot, and at the end. */
    public boolean running() {
        return role.running();
    }

    /**
     * Returns the world, to read between frames. Changing it outside the rules is a desync. It is the same object all
     * along, predicted while the match runs, and at the last confirmed tick after it.
     */
    public World world() {
        return world;
    }

    /** Returns how many of the world's ticks are confirmed. */
    public long confirmedTick() {
        return peer.timeline().base().after().tick();
    }

    /** Returns the SHA-256 of the match and its confirmed inputs, in hex, as a {@link MatchVerdict} has it. */
    public String digest() {
        return peer.timeline().base().digest().hex();
    }

    /** Returns how the match ended, once the session has nothing left to do. */
    public Optional<Ending> ending() {
        if (ending == null && role instanceof Farewell farewell) {
            Conclusion conclusion = farewell.ending();
            if (conclusion != null) ending = new Ending(conclusion);
        }
        return Optional.ofNullable(ending);
    }

    /** Returns why the recording stopped early, such as a full disk. The match goes on without it. */
    public Optional<IOException> recordingFailure() {
        return Optional.ofNullable(recording == null ? null : recording.failure());
    }

    /** Returns the session's counters, which keep counting. */
    public Stats stats() {
        return stats;
    }

    /**
     * Gives a slot's address from now on: that of a late joiner, or of a player who comes back from a new address or after
     * leaving. It is voted in once every player has admitted it. While the slot's player is still heard at its old address,
     * that one stays. A player who was dropped needs no admission to come back from the same address.
     *
     * @throws IllegalArgumentException if the slot is this peer's, or another slot's player is playing at the address
     * @throws IllegalStateException if the match has a server
     */
    public void admit(int slot, A address) {
        requirePeers();
        links.admit(checkOther(slot), address);
    }

    /**
     * Asks to remove a slot's player. That happens once over half of the players have asked, so call it on every peer, for
     * instance on a confirmed event of the rules. The rules see the player {@linkplain Inputs#timedOut dropped}. It ends with
     * {@link Ending.Reason#REMOVED}, and comes back only if it is admitted again, or has a new ticket.
     *
     * @throws IllegalArgumentException if the slot is this peer's
     * @throws IllegalStateException if this is a spectator
     */
    public void remove(int slot) {
        requirePlayer("has no vote");
        if (InputRow.has(peer.roster().members(), checkOther(slot))) {
            peer.outbox().unwanted |= 1 << slot;
        } else {
            for (PeerLink link : links.to(1 << slot)) link.barred = true;
        }
    }

    /**
     * Lets the peer at an address watch. One player's admission is enough while that player stays.
     *
     * @throws IllegalArgumentException if the address is a player's
     * @throws IllegalStateException if there are 32 spectators and none has timed out, or the match has a server
     */
    public void admitSpectator(A address) {
        requirePeers();
        links.admit(PeerLink.SPECTATOR, address);
    }

    /**
     * Leaves the match, telling the others so that they go on at once, and finishes the recording. The ending is {@link
     * Ending.Reason#CLOSED} unless there already was one. Closing again does nothing.
     */
    @Override
    public void close() {
        try {
            role.leave();
        } finally {
            if (!(role instanceof Farewell)) {
                role = Farewell.atOnce(peer, Conclusion.closed(peer.timeline().confirmed()), null);
            }
            if (recording != null) recording.close();
        }
    }

    private int checkOther(int slot) {
        Checks.range("slot", slot, 0, peer.terms().slots() - 1);
        if (slot == peer.slot()) throw new IllegalArgumentException("slot " + slot + " is this peer's own");
        return slot;
    }

    private void requirePlayer(String what) {
        if (peer.slot() == PeerLink.SPECTATOR) throw new IllegalStateException("a spectator " + what);
    }

    private void requirePeers() {
        if (served) throw new IllegalStateException("this match has a server, which admits whoever has a ticket");
    }

    /** What a session has counted so far. */
    public static final class Stats {
        private final Peer peer;
        private final SessionCounters counters;

        private final ServerTime time;

        private Stats(Peer peer, ServerTime time) {
            this.time = time;
            this.peer = peer;
            this.counters = peer.counters();
        }

        /** Returns the calls of {@link Session#advance} while the match was running. */
        public long frames() {
            return counters.frames;
        }

        /** Returns the frames that played no new tick, for want of inputs or to let a slower peer catch up. */
        public long stalls() {
            return counters.stalls;
        }

        /** Returns the number of rollbacks. */
        public long rollbacks() {
            return counters.rollbacks;
        }

        /** Returns the most ticks that one rollback took back. Only a disconnect takes it past the window. */
        public int longestRollback() {
            return counters.longestRollback;
        }

        /**
         * Returns the usual round trip to another player in milliseconds, waits for frames included, if known.
         *
         * @throws IllegalArgumentException if the match has no such slot
         */
        public OptionalInt ping(int slot) {
            return peer
                    .links()
                    .to(1 << Checks.range("slot", slot, 0, peer.terms().slots() - 1))
                    .stream()
                    .mapToInt(link -> link.pace.roundTrip())
                    .filter(millis -> millis >= 0)
                    .findAny();
        }

        /** Returns the usual round trip to the server in milliseconds, waits for frames included, if there is one. */
        public OptionalInt serverPing() {
            return time.roundTrip() < 0 ? OptionalInt.empty() : OptionalInt.of(time.roundTrip());
        }

        /** Returns the ticks in which the server filled in another input than this player gave, since that came late. */
        public long lateInputs() {
            return counters.lateInputs;
        }

        /** Returns the datagrams dropped because they were damaged, forged or made no sense. */
        public long malformed() {
            return counters.malformed;
        }

        /** Returns the datagrams dropped because they had an input that the rules do not allow. */
        public long outOfRange() {
            return counters.outOfRange;
        }

        /** Returns the datagrams dropped because they belong to another match or another playing of this one, or overtook the handshake. */
        public long otherMatch() {
            return counters.otherMatch;
        }

        /** Returns the datagrams dropped because their sender was not admitted. */
        public long unknownAddress() {
            return counters.unknownAddress;
        }

        @Override
        public String toString() {
            return frames() + " frames, " + stalls() + " stalled; " + rollbacks() + " rollbacks of up to "
                    + longestRollback() + " ticks; dropped " + malformed() + " malformed, " + outOfRange()
                    + " out of range, " + otherMatch() + " of another match, " + unknownAddress() + " from strangers";
        }
    }

    /**
     * A session's options. Peers need not choose the same. A value out of range throws {@link
     * IllegalArgumentException}.
     *
     * @param <A> the transport's addresses
     */
    public static final class Builder<A> {
        private static final int MAX_TICKS = 30;
        private static final int DEFAULT_WINDOW = 8;

        private final Rules rules;
        private final Match match;
        private final Transport<A> transport;
        private final Map<Integer, A> peers = new TreeMap<>();
        private byte[] key = new byte[0];
        private byte[] joinData = new byte[0];
        private @Nullable A server;
        private String ticket = "";
        private int inputDelay = 2;
        private @Nullable Integer window;
        private int timeout = 10_000;
        private Path evidence = Paths.get(System.getProperty("java.io.tmpdir"));
        private MatchWriter.@Nullable Target recording;

        private Builder(Rules rules, Match match, Transport<A> transport) {
            this.rules = rules;
            this.match = match;
            this.transport = transport;
        }

        /**
         * Gives a slot's address. A player needs every other player's, and a spectator at least one. This peer's own is
         * ignored, so all may be given the same list.
         */
        public Builder<A> peer(int slot, A address) {
            peers.put(Checks.range("slot", slot, 0, match.slots() - 1), address);
            return this;
        }

        /**
         * Plays only with peers that have the same secret: 16 to 64 random bytes, which a lobby makes for this match and hands
         * to each peer over a channel that it trusts. Without one, traffic is still encrypted, but someone who can change it
         * while a link opens can stand in the middle.
         */
        public Builder<A> key(byte[] secret) {
            Checks.range("the length of the key", secret.length, 16, 64);
            key = secret.clone();
            return this;
        }

        /**
         * Plays through a match server, in place of {@linkplain #peer peers}.
         *
         * @param lobbyTicket the one that the game's lobby has signed for this match and slot
         */
        public Builder<A> server(A address, String lobbyTicket) {
            ticket = ServerLink.check(lobbyTicket);
            server = address;
            return this;
        }

        /** Plays through a match server that has no secret, and so is on this machine. */
        public Builder<A> server(A address) {
            ticket = "";
            server = address;
            return this;
        }

        /** Joins with a copy of up to 1,024 bytes that the rules {@linkplain Inputs#joinData see}, such as a name and a team. */
        public Builder<A> joinData(byte[] data) {
            joinData = Payload.checkJoinData(data).clone();
            return this;
        }

        /** Delays this player's inputs by 0 to 30 ticks, which spares the others rollbacks. The default is 2. */
        public Builder<A> inputDelay(int ticks) {
            inputDelay = Checks.range("inputDelay", ticks, 0, MAX_TICKS);
            return this;
        }

        /**
         * Predicts up to 0 to 30 ticks before it stalls. 0 is plain lockstep. The default is 8, or 16 at 60 ticks a second
         * and 30 at 120.
         */
        public Builder<A> rollbackWindow(int ticks) {
            window = Checks.range("rollbackWindow", ticks, 0, MAX_TICKS);
            return this;
        }

        /**
         * Drops a player after 1,000 to 600,000 ms of silence, during which the match stands still. The default is
         * 10,000. Starting and joining may take six times as long. With a server, it is how long the server may be silent.
         */
        public Builder<A> timeout(int millis) {
            timeout = Checks.millis("timeout", millis, 1000, 600_000);
            return this;
        }

        /** Puts the folder of a desync's evidence in this one, and not in the system's temporary folder. */
        public Builder<A> evidence(Path folder) {
            evidence = folder;
            return this;
        }

        /** Records the confirmed match in a file that does not exist yet. */
        public Builder<A> record(Path file) {
            recording = MatchWriter.Target.of(file);
            return this;
        }

        /** Records the confirmed match in a stream, and closes it at the end. */
        public Builder<A> record(OutputStream stream) {
            recording = () -> stream;
            return this;
        }

        /**
         * Returns a session that plays a slot. In one from {@link Match#players()} up, or if the match has begun, it joins
         * late.
         *
         * @throws IOException if the recording's file exists or cannot be made
         * @throws IllegalArgumentException if the slot is out of range, an address is missing, or the rules' name,
         *     version or inputs are not allowed
         */
        public Session<A> play(int slot) throws IOException {
            Checks.range("slot", slot, 0, match.slots() - 1);
            List<Integer> missing =
                    new ArrayList<>(InputRow.slotsOf(Roster.starting(match).playing() & ~(1 << slot)));
            missing.removeAll(peers.keySet());
            if (server == null && slot < match.players() && !missing.isEmpty()) {
                throw new IllegalArgumentException("slots " + missing + " need an address; give each with peer");
            }
            return start(slot);
        }

        /**
         * Returns a session that watches the confirmed match, from whenever it arrives.
         *
         * @throws IOException if the recording's file exists or cannot be made
         * @throws IllegalArgumentException if no player has an address, or the rules' name, version or inputs are not
         *     allowed
         */
        public Session<A> watch() throws IOException {
            return start(PeerLink.SPECTATOR);
        }

        private Session<A> start(int slot) throws IOException {
            if (server != null && (!peers.isEmpty() || key.length > 0)) {
                throw new IllegalArgumentException(
                        "a session with a server takes no peer and no key: its ticket is its key");
            }
            Referee referee = Referee.start(rules, match);
            Terms terms = referee.terms();
            Clock clock = new Clock(timeout);
            SessionCounters counters = new SessionCounters();
            PeerLinks<A> links = new PeerLinks<>(transport, terms, slot, key, clock, counters);
            peers.forEach((other, address) -> {
                if (other != slot) links.admit(other, address);
            });
            if (server == null && links.all().isEmpty() && (slot == PeerLink.SPECTATOR || slot >= match.players())) {
                throw new IllegalArgumentException("there is nobody to follow; give the players' addresses with peer");
            }
            MatchWriter writer = recording == null ? null : new MatchWriter(recording.open(), terms);
            Ledger ledger = new Ledger(terms.tickRate(), writer);
            EventLog events = new EventLog(terms.tickRate());
            Timeline timeline = new Timeline(referee, ledger, events, counters);
            int usual = Math.max(DEFAULT_WINDOW, DEFAULT_WINDOW * terms.tickRate() / World.TICKS_PER_SECOND);
            int ticks = window == null ? Math.min(usual, MAX_TICKS) : window;
            Outbox outbox = new Outbox(terms, joinData);
            Peer peer = new Peer(
                    terms, slot, inputDelay, ticks, evidence, clock, links, outbox, timeline, ledger, counters);
            ServerLink<A> link =
                    server == null ? null : new ServerLink<>(transport, server, ticket, terms, clock, counters);
            return new Session<>(links, link, peer, events, writer);
        }
    }
}
