package dev.millistep.lockstep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.millistep.BodyDef;
import dev.millistep.Collider;
import dev.millistep.Entity;
import dev.millistep.Shape;
import dev.millistep.World;
import dev.millistep.lockstep.Ending.Reason;
import dev.millistep.lockstep.Party.Guest;
import dev.millistep.lockstep.internal.agreement.Ledger;
import dev.millistep.lockstep.internal.wire.Packet;
import dev.millistep.replay.Status;
import java.nio.ByteBuffer;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FollowersTest {
    /** Has a snapshot of some hundred pieces, and keeps a handle from its setup. */
    private static final class Large extends Brawl {
        private Entity map;

        @Override
        public void setup(World world, Match match) {
            super.setup(world, match);
            map = world.spawn();
            map.fields().set("tiles", new Random(1).ints(30_000).toArray());
        }

        @Override
        public void tick(World world, Inputs inputs) {
            super.tick(world, inputs);
            world.state().set("map", map);
        }
    }

    @Test
    void aLateJoinerPlaysFromASnapshotWithoutStallingTheOthers() {
        Party party = new Party(Brawl.match(2, 500).withSlots(3));
        party.rules = Large::new;
        Guest joiner = party.start().run(200).join(2);
        party.finish().assertFinishedAlike(0, 1, 2);
        assertThat(joiner.tickOf("joined", 2)).isBetween(245L, 330L);
        assertThat(party.get(0).session.stats().stalls()).isLessThan(5);

        MatchVerifier verifier = MatchVerifier.of(Large::new)
                .expectingDigest(party.get(0).session.digest());
        assertThat(joiner.verify(verifier).replay().status()).isEqualTo(Status.MISMATCH);
        assertThat(joiner.verify(verifier.allowingSnapshot()).result())
                .isEqualTo(joiner.ending().result());
    }

    @Test
    void aJoinerTurnsToAnotherPlayerWhenTheSenderOfItsSnapshotLeavesHalfway() {
        Party party = new Party(Brawl.match(3, 600).withSlots(4)).inTheClear();
        party.rules = Large::new;
        party.options = builder -> builder.timeout(2000);
        AtomicInteger pieces = new AtomicInteger();
        AtomicReference<String> asked = new AtomicReference<>();
        party.wiring = Tap.of(party, (to, packet) -> {
            if (packet instanceof Packet.Fetch) asked.set(to);
            if (packet instanceof Packet.Piece piece && piece.index() > 0) pieces.incrementAndGet();
            return packet;
        });
        Guest joiner = party.start().run(200).join(3);
        party.until(() -> pieces.get() > 40);
        Guest sender = party.get(Integer.parseInt(asked.get().substring(1)));
        sender.paused = true;
        party.run(15);
        assertThat(joiner.session.running()).isFalse();
        party.finish();
        party.assertFinishedAlike(sender.slot == 0 ? 1 : 0, 3);
        assertThat(joiner.tickOf("joined", 3)).isLessThan(500);
    }

    @ParameterizedTest
    @ValueSource(strings = {"peers", "relay", "referee"})
    void aJoinerIsNotSentTheLevelThatItsOwnSetupMade(String mode) {
        Shape ground = Shape.heightfield(
                200, 200, new Random(1).ints(40_000, -4000, -2000).toArray());
        Party party = new Party(Brawl.match(1, 330).withSlots(2));
        party.rules = () -> new Brawl() {
            @Override
            public void setup(World world, Match match) {
                super.setup(world, match);
                world.staticBody(BodyDef.body().collider(Collider.of(ground)));
            }
        };
        if (!mode.equals("peers")) Venue.of(party, mode.equals("referee"));
        party.start().run(200);
        if (mode.equals("peers")) party.admit(1, "p1");
        AtomicInteger received = new AtomicInteger();
        party.wiring = inner -> new Transport<>() {
            @Override
            public void send(String to, ByteBuffer datagram) {
                inner.send(to, datagram);
            }

            @Override
            public String receive(ByteBuffer into) {
                String from = inner.receive(into);
                received.addAndGet(into.position());
                return from;
            }
        };
        Guest joiner = party.add(1);
        party.until(joiner.session::running);
        assertThat(received.get()).isLessThan(ground.toBytes().length / 2);
        party.finish().assertAgreed(0, 1);
        assertThat(joiner.session.world().shapes()).containsExactly(ground);
    }

    @Test
    void twoJoinersAtOnceGetInOneAfterTheOther() {
        Party party = new Party(Brawl.match(1, 450).withSlots(3)).start().run(200);
        party.join(1);
        party.join(2);
        party.finish().assertFinishedAlike(0, 1, 2);
        assertThat(Math.abs(party.get(0).tickOf("joined", 1) - party.get(0).tickOf("joined", 2)))
                .isBetween(45L, 100L);
    }

    @Test
    void aJoinerThatCrashesOnceVotedInNeverPlays() {
        Party party = new Party(Brawl.match(2, 300).withSlots(3)).inTheClear();
        party.options = builder -> builder.timeout(2000);
        party.start().run(50);
        AtomicInteger reports = new AtomicInteger();
        party.wiring = Tap.of(party, (to, packet) -> {
            if (packet instanceof Packet.Report) reports.incrementAndGet();
            return packet;
        });
        Guest joiner = party.join(2);
        party.until(() -> reports.get() > 2);
        joiner.paused = true;
        party.finish().assertFinishedAlike(0, 1);
        assertThat(party.get(0).tickOf("joined", 2)).isEqualTo(Long.MAX_VALUE);
    }

    @Test
    void aJoinerThatRestartsJustAsItIsVotedInStillGetsIn() {
        Party party = new Party(Brawl.match(2, 400).withSlots(3)).inTheClear();
        AtomicInteger reportsToJoiner = new AtomicInteger();
        party.wiring = Tap.of(party, (to, packet) -> {
            if (packet instanceof Packet.Report && to.equals("p2")) reportsToJoiner.incrementAndGet();
            return packet;
        });
        Guest first = party.start().run(200).join(2);
        party.until(() -> reportsToJoiner.get() > 0);
        first.paused = true;
        Guest second = party.run(30).add(2);
        party.finish().assertEnded(Reason.FINISHED, 0, 1, 3);
        assertThat(second.tickOf("joined", 2)).isLessThan(300);
    }

    @Test
    void aJoinerThatOnePlayerDoesNotAdmitStaysOutAndLearnsWho() {
        Party party = new Party(Brawl.match(2, 600).withSlots(3));
        party.options = builder -> builder.timeout(2000);
        party.start().run(30).get(0).session.admit(2, "p2");
        Guest joiner = party.add(2);
        party.finish().assertFinishedAlike(0, 1);
        assertThat(joiner.ending().message()).startsWith("slots [1] did not admit this player");
        assertThat(party.get(1).session.stats().unknownAddress()).isPositive();
    }

    @Test
    void aJoinerWithOtherRulesIsRefusedAndTheMatchGoesOn() {
        Party party = new Party(Brawl.match(2, 150).withSlots(3)).start().run(30);
        party.rules = Brawl.Second::new;
        Guest joiner = party.join(2);
        party.rules = Brawl::new;
        party.finish().assertFinishedAlike(0, 1);
        assertThat(joiner.ending().toString()).startsWith("REFUSED").contains("brawl 1, and this peer has brawl 2");
    }

    @Test
    void anAdmissionTakesNothingFromAPlayerWhoIsThere() {
        Party party = new Party(Brawl.match(2, 300).withSlots(3)).start().run(30);
        Session<String> session = party.get(0).session;
        assertThatIllegalArgumentException().isThrownBy(() -> session.admit(0, "thief"));
        assertThatIllegalArgumentException().isThrownBy(() -> session.admit(2, "p1"));
        session.admit(1, "thief");
        session.admit(2, "first choice");
        party.join(2);
        party.finish().assertFinishedAlike(0, 1, 2);
        assertThat(party.get(0).ticksOf("left", 1)).isEmpty();
    }

    @Test
    void spectatorsSeeTheWholeMatchOrTheRestOfItAndNeverRollBack() {
        Party party = new Party(Brawl.match(2, 400)).start();
        Guest early = party.watch("early");
        Guest late = party.run(250).watch("late");
        party.finish().assertFinishedAlike(2, 0, 1, 3);
        assertThat(early.recording.toByteArray())
                .isEqualTo(party.get(0).recording.toByteArray());
        assertThat(late.verify(MatchVerifier.of(Brawl::new).allowingSnapshot())
                        .replay()
                        .unprovenSnapshots())
                .isOne();
        assertThat(early.session.stats().rollbacks() + early.cancelled).isZero();
    }

    @Test
    void aSpectatorOutlivesThePlayerThatFedIt() {
        Party party = new Party(Brawl.match(3, 300)).start();
        party.watch("fan");
        for (int slot = 0; slot < 2; slot++) {
            party.run(80).get(slot).session.close();
            party.get(slot).paused = true;
        }
        party.finish().assertFinishedAlike(3, 2);
    }

    @Test
    void aSpectatorThatNeverAnswersCostsTheMatchNothing() {
        Party party = new Party(new SimulatedNetwork(1).delay(50), Brawl.match(2, 2400)).inTheClear();
        party.rules = Brawl.Bodiless::new;
        party.options = builder -> builder.timeout(1000);
        AtomicInteger sentToThem = new AtomicInteger();
        party.wiring = Tap.of(party, (to, packet) -> {
            if (!to.startsWith("p")) sentToThem.incrementAndGet();
            return packet;
        });
        party.start().get(0).session.admitSpectator("ghost");
        Guest sleeper = party.watch("sleeper");
        party.run(40);
        sleeper.paused = true;
        party.run(160);
        sentToThem.set(0);
        party.run(Ledger.KEPT_SECONDS * 30);
        assertThat(sentToThem).hasValue(0);
        assertThat(party.get(0).session.stats().stalls()).isZero();

        sleeper.paused = false;
        party.finish().assertFinishedAlike(0, 1);
        party.assertEnded(Reason.FELL_BEHIND, 2);
    }

    @Test
    void aSpectatorLeftAloneTimesOut() {
        Party party = new Party(Brawl.match(2, 300)).start();
        party.watch("fan");
        party.run(60).guests.subList(0, 2).forEach(guest -> guest.paused = true);
        party.finish().assertEnded(Reason.TIMED_OUT, 2);
    }

    @Test
    void silentSpectatorsMakeRoomForNewOnes() {
        Party party = new Party(Brawl.match(1, 500)).start();
        Session<String> session = party.get(0).session;
        for (int i = 0; i < 32; i++) session.admitSpectator("ghost" + i);
        assertThatIllegalStateException().isThrownBy(() -> session.admitSpectator("fan"));
        party.run(320).watch("fan");
        party.finish().assertFinishedAlike(0, 1);
    }
}
