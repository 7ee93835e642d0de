package dev.millistep.lockstep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.lockstep.Ending.Reason;
import dev.millistep.lockstep.internal.peer.PeerLink;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Peers on a simulated network, played by bots. In every frame it checks what must hold whatever goes wrong: that no two
 * peers confirm different things, and that each event is predicted before it is confirmed or cancelled.
 */
final class Party {
    final class Guest {
        final String name;
        final int slot;
        final Session<String> session;
        final ByteArrayOutputStream recording;
        final List<Event> confirmed = new ArrayList<>();
        final List<String> predicted = new ArrayList<>();
        int cancelled;
        boolean paused;
        boolean crashed;
        /** It runs in one of so many of the others' frames. */
        int framesAFrame = 1;
        /** Whether it joins a match that has begun. */
        boolean cameLate;

        private long inputsTaken;
        private final Map<String, List<Long>> ticks = new HashMap<>();

        Guest(String name, int slot, Session<String> session, ByteArrayOutputStream recording) {
            this.name = name;
            this.slot = slot;
            this.session = session;
            this.recording = recording;
            this.cameLate = slot >= match.players();
        }

        void crash() {
            paused = crashed = true;
        }

        long tick() {
            return session.world().tick();
        }

        Ending ending() {
            return session.ending().orElseThrow(() -> new AssertionError(name + " has not ended"));
        }

        MatchVerdict verify(MatchVerifier verifier) {
            return verifier.verify(new ByteArrayInputStream(recording.toByteArray()));
        }

        /** Returns the tick of a confirmed "joined" or "left", or the highest long if there was none. */
        long tickOf(String kind, int player) {
            return ticksOf(kind, player).stream().findFirst().orElse(Long.MAX_VALUE);
        }

        /** Returns the ticks of the confirmed events of a kind, such as "joined", that name a slot. */
        List<Long> ticksOf(String kind, int player) {
            return ticks.getOrDefault(kind + List.of(player), List.of());
        }

        private boolean saw(String kind, int player, long tick) {
            return ticksOf(kind, player).contains(tick);
        }

        void frame() {

            long forTick = cameLate ? inputDelay + tick() : inputDelay + inputsTaken;
            session.advance(now, bot.input(slot, forTick)).forEach(this::hear);
            if (session.tookInput()) inputsTaken++;
            if (session.ending().isPresent()) {
                assertThat(predicted).as("still predicted at %s", name).isEmpty();
            }
            if (!trusting || !session.running() || session.confirmedTick() == 0) return;
            String digest = session.digest();
            if (!digests.computeIfAbsent(session.confirmedTick(), tick -> digest)
                    .equals(digest)) {
                throw new AssertionError(name + " confirmed other inputs by tick " + session.confirmedTick());
            }
        }

        private void hear(Event event) {
            String what = event.predictedTick() + event.kind() + event.values();
            if (event.phase() == Event.Phase.PREDICTED) {
                predicted.add(what);
                return;
            }
            if (!predicted.remove(what)) throw new AssertionError(event + " was never predicted");
            if (event.phase() == Event.Phase.CONFIRMED) {
                confirmed.add(event);
                ticks.computeIfAbsent(event.kind() + event.values(), unused -> new ArrayList<>())
                        .add(event.tick());
            }
            if (event.phase() == Event.Phase.CANCELLED) cancelled++;
        }
    }

    interface Bot {
        int[] input(int slot, long tick);
    }

    final SimulatedNetwork network;
    final Match match;
    final List<Guest> guests = new ArrayList<>();
    Supplier<Rules> rules = Brawl::new;
    Bot bot = Brawl::bot;
    int inputDelay = 2;
    long frames;
    int framesASecond = 30;

    /** False if the peers lie, so that they may confirm different things. */
    boolean trusting = true;

    Consumer<Session.Builder<String>> options = builder -> {};
    UnaryOperator<Transport<String>> wiring = transport -> transport;

    boolean clear;

    /** Tells the session of a slot where the others are. */
    BiConsumer<Session.Builder<String>, Integer> introduce = this::giveAddresses;

    private final Map<Long, String> digests = new HashMap<>();
    private long now;

    /** Runs once in every frame, before the guests. */
    LongConsumer eachFrame = millis -> {};

    Party(SimulatedNetwork network, Match match) {
        this.network = network;
        this.match = match;
    }

    /** A party on a network with 60 to 100 ms of delay, 10% loss and some duplicates. */
    Party(Match match) {
        this(new SimulatedNetwork(1).delay(60).jitter(40).loss(10).duplication(5), match);
    }

    /** Has the transports say that they are sealed, so that a {@link Tap} can read and change packets. */
    Party inTheClear() {
        clear = true;
        return this;
    }

    static String address(int slot) {
        return "p" + slot;
    }

    /** Adds the starting players that are not there yet. */
    Party start() {
        while (guests.size() < match.players()) add(guests.size());
        return this;
    }

    Guest add(int slot) {
        return add(address(slot), slot, match);
    }

    /** Has every player admit a slot, and adds its peer. */
    Guest join(int slot) {
        admit(slot, address(slot));
        return add(slot);
    }

    void admit(int slot, String address) {
        for (Guest guest : guests) {
            if (guest.slot != PeerLink.SPECTATOR && guest.slot != slot) guest.session.admit(slot, address);
        }
    }

    /** Starts a new session in a starting player's slot, while the match goes on. */
    Guest comeBack(int slot, String name) {
        Guest guest = add(name, slot, match);
        guest.cameLate = true;
        return guest;
    }

    Guest watch(String name) {
        for (Guest guest : guests) guest.session.admitSpectator(name);
        return add(name, PeerLink.SPECTATOR, match);
    }

    Guest add(String name, int slot, Match itsMatch) {
        ByteArrayOutputStream recording = new ByteArrayOutputStream();
        Transport<String> endpoint = new Tap(network.endpoint(name), clear, (to, datagram) -> datagram);
        Session.Builder<String> builder = Session.builder(rules.get(), itsMatch, wiring.apply(endpoint))
                .inputDelay(inputDelay)
                .record(recording);
        introduce.accept(builder, slot);
        options.accept(builder);
        try {
            guests.add(new Guest(
                    name, slot, slot == PeerLink.SPECTATOR ? builder.watch() : builder.play(slot), recording));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return guests.get(guests.size() - 1);
    }

    private void giveAddresses(Session.Builder<String> builder, int slot) {
        for (int other = 0; other < match.players(); other++) builder.peer(other, address(other));
        for (Guest guest : guests) {
            if (guest.slot != PeerLink.SPECTATOR) builder.peer(guest.slot, guest.name);
        }
    }

    Guest get(int index) {
        return guests.get(index);
    }

    /** Loses all that is sent either way between one group of slots and another. */
    void split(List<Integer> some, List<Integer> others) {
        for (int one : some) {
            for (int other : others) {
                network.cut(address(one), address(other));
                network.cut(address(other), address(one));
            }
        }
    }

    Party run(int count) {
        for (int i = 0; i < count; i++) {
            now = network.advance((int) ((frames + 1) * 1000 / framesASecond - frames * 1000 / framesASecond));
            frames++;
            eachFrame.accept(now);
            for (Guest guest : guests) {
                if (!guest.paused && frames % guest.framesAFrame == 0) guest.frame();
            }
        }
        return this;
    }

    Party until(BooleanSupplier condition) {
        for (int left = 20_000; !condition.getAsBoolean(); left--) {
            if (left == 0) throw new AssertionError("it never happened: " + endings());
            run(1);
        }
        return this;
    }

    /** Runs until every guest that is not paused has an ending. */
    Party finish() {
        return until(() -> guests.stream()
                .allMatch(guest -> guest.paused || guest.session.ending().isPresent()));
    }

    List<String> endings() {
        return guests.stream()
                .map(guest -> guest.name + "@" + guest.tick() + " " + guest.session.ending())
                .toList();
    }

    void assertEnded(Reason reason, int... indices) {
        for (int index : indices) {
            assertThat(get(index).ending().reason()).as("%s", endings()).isEqualTo(reason);
        }
    }

    /** Asserts that these guests finished with one digest, world and result, whatever inputs counted. */
    void assertAgreed(int... indices) {
        assertEnded(Reason.FINISHED, indices);
        assertThat(IntStream.of(indices)
                        .mapToObj(this::get)
                        .map(guest -> List.of(
                                guest.session.digest(),
                                guest.session.world().hash(),
                                guest.ending().result()))
                        .distinct())
                .hasSize(1);
    }

    /** Asserts that these guests finished just as a plain match does in which the bots give the same inputs. */
    void assertFinishedAlike(int... indices) {
        assertEnded(Reason.FINISHED, indices);
        Guest witness = get(indices[0]);
        LocalMatch plain = new LocalMatch(rules.get(), match);
        List<Event> events = new ArrayList<>();
        int present = 0;
        for (long tick = 0; plain.ending().isEmpty(); tick++) {
            int[][] inputs = new int[match.slots()][];
            for (int slot = 0; slot < inputs.length; slot++) {
                boolean joins = witness.saw("joined", slot, tick);
                if (witness.saw("timed out", slot, tick)) plain.timeOut(slot);
                if (joins || witness.saw("left", slot, tick)) present ^= 1 << slot;
                if ((present >> slot & 1) == 0) continue;
                inputs[slot] = tick < inputDelay ? new int[rules.get().inputs().size()] : bot.input(slot, tick);
            }
            plain.step(inputs).stream()
                    .filter(event -> event.phase() == Event.Phase.CONFIRMED)
                    .forEach(events::add);
        }
        assertThat(witness.confirmed).isEqualTo(events);
        for (int index : indices) {
            Guest guest = get(index);
            assertThat(guest.session.world().hash())
                    .as(guest.name)
                    .isEqualTo(plain.world().hash());
            assertThat(guest.session.digest()).as(guest.name).isEqualTo(plain.digest());
            assertThat(guest.ending().result())
                    .isEqualTo(plain.ending().orElseThrow().result());
            assertThat(guest.confirmed)
                    .isEqualTo(events.subList(events.size() - guest.confirmed.size(), events.size()));
        }
    }
}
