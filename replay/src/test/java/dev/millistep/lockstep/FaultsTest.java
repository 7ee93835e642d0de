package dev.millistep.lockstep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.World;
import dev.millistep.lockstep.Ending.Reason;
import dev.millistep.lockstep.Party.Guest;
import dev.millistep.lockstep.internal.rollback.Timeline;
import dev.millistep.lockstep.internal.rules.InputRow;
import dev.millistep.lockstep.internal.wire.Packet;
import dev.millistep.replay.Status;
import dev.millistep.replay.Verdict;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FaultsTest {
    private static Party playing(int players) {
        return new Party(Brawl.match(players, 200)).start().run(80);
    }

    @ParameterizedTest
    @CsvSource({"1, 3", "3, 1", "0, 2"})
    void aOneWayLinkDropsThePlayerThatIsNotHeard(int from, int to) {
        Party party = playing(4);
        party.network.cut(Party.address(from), Party.address(to));
        party.finish()
                .assertFinishedAlike(InputRow.slotsOf(0b1111 & ~(1 << from)).stream()
                        .mapToInt(i -> i)
                        .toArray());
        party.assertEnded(Reason.DROPPED, from);
    }

    @Test
    void twoPlayersThatLoseEachOtherCostOneOfThem() {
        Party party = playing(4);
        party.split(List.of(0), List.of(1));
        party.finish().assertFinishedAlike(0, 2, 3);
        party.assertEnded(Reason.DROPPED, 1);
    }

    @Test
    void aDeafPlayerTakesNobodyWithIt() {
        Party party = playing(4);
        for (int slot = 1; slot < 4; slot++) {
            party.network.cut(Party.address(slot), "p0");
            party.run(15);
        }
        party.finish().assertFinishedAlike(1, 2, 3);
        party.assertEnded(Reason.NO_MAJORITY, 0);
    }

    @Test
    void aPlayerThatNobodyHearsConfirmsNothingOfItsOwn() {
        Party party = playing(3);
        party.until(() -> party.get(2).tick() == 194);
        party.network.cut("p2", "p0");
        party.network.cut("p2", "p1");
        party.finish().assertFinishedAlike(0, 1);
        assertThat(party.get(2).ending().result()).isEmpty();
        assertThat(party.get(2).session.confirmedTick())
                .isLessThanOrEqualTo(party.get(0).tickOf("left", 2));
    }

    @Test
    void inATwoAgainstTwoSplitNeitherSideGoesOn() {
        Party party = playing(4);
        party.split(List.of(0, 3), List.of(1, 2));
        party.finish().assertEnded(Reason.NO_MAJORITY, 0, 1, 2, 3);
        assertThat(party.get(1).ending().message())
                .isEqualTo("slots [0, 3] are out of reach, and slots [1, 2] are too few to go on");
    }

    @Test
    void twoPeersLeavingInOneTickHoldNobodyUp() {
        Party party = playing(4);
        long stallsBefore = party.get(2).session.stats().stalls();
        party.get(0).session.close();
        party.get(1).session.close();
        party.guests.subList(0, 2).forEach(guest -> guest.paused = true);
        party.finish().assertFinishedAlike(2, 3);
        party.assertEnded(Reason.CLOSED, 0, 1);
        assertThat(party.get(2).session.stats().stalls() - stallsBefore).isLessThan(5);
        assertThat(party.get(0).verify(MatchVerifier.of(Brawl::new)).replay().status())
                .isEqualTo(Status.UNFINISHED);
        assertThat(party.get(0)
                        .verify(MatchVerifier.of(Brawl::new).allowingUnfinished())
                        .digest())
                .contains(party.get(0).session.digest());
    }

    @Test
    void twoPeersCrashingInOneTickAreDroppedAtTheSameTicksByAll() {
        Party party = playing(5);
        // The survivors hold different amounts of their inputs.
        party.network.cut("p0", "p2");
        party.network.cut("p1", "p3");
        party.run(4).guests.subList(0, 2).forEach(guest -> guest.paused = true);
        party.finish().assertFinishedAlike(2, 3, 4);
    }

    @Test
    void playersMayCrashOneByOneUntilTwoAreLeftAndThenLeave() {
        Party party = new Party(Brawl.match(4, 200));
        party.options = builder -> builder.timeout(1000);
        party.start();
        for (int slot = 3; slot > 1; slot--) party.run(70).get(slot).paused = true;
        party.run(70).get(1).session.close();
        party.get(1).paused = true;
        party.finish().assertFinishedAlike(0);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void aFiveSecondPauseIsWaitedOut(int slot) {
        Party party = playing(3);
        party.get(slot).paused = true;
        party.run(150).get(slot).paused = false;
        party.finish().assertFinishedAlike(0, 1, 2);
        assertThat(party.get(1).tickOf("left", slot)).isEqualTo(Long.MAX_VALUE);
    }

    @Test
    void aPausePastTheTimeoutIsToldThatItWasDropped() {
        Party party = new Party(Brawl.match(3, 300));
        party.options = builder -> builder.timeout(3000);
        party.start().run(80).get(0).paused = true;
        party.run(150).get(0).paused = false;
        party.finish().assertFinishedAlike(1, 2);
        party.assertEnded(Reason.DROPPED, 0);
    }

    @Test
    void aPauseOfEveryoneDropsNobody() {
        Party party = playing(3);
        party.split(List.of(0, 1, 2), List.of(0, 1, 2));
        party.run(10).guests.forEach(guest -> guest.paused = true);
        party.run(900).guests.forEach(guest -> guest.paused = false);
        party.network.mend();
        party.finish().assertFinishedAlike(0, 1, 2);
    }

    @Test
    void aPeerThatAnswersWithoutAgreeingEndsTheMatchWithinTheLead() {
        Party party = new Party(Brawl.match(2, 5000)).inTheClear();
        party.options = builder -> builder.timeout(2000);
        party.add(0);
        party.wiring = Tap.of(
                party,
                (to, packet) -> packet instanceof Packet.Report report
                        ? Tap.with(report, new Packet.Run<>(0, List.of()), report.inputs())
                        : packet);
        party.start().run(300);
        assertThat(party.get(0).tick()).isEqualTo(Timeline.MAX_LEAD);
        party.until(() -> party.get(0).session.ending().isPresent()).assertEnded(Reason.TIMED_OUT, 0);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFullDiskStopsTheRecordingAndNotTheMatch(boolean unchecked) {
        Party party = new Party(Brawl.match(2, 200));
        party.options = builder -> builder.record(new OutputStream() {
            private int room = 700;

            @Override
            public void write(int b) throws IOException {
                if (room-- > 0) return;
                IOException full = new IOException("No space left on device");
                if (unchecked) throw new UncheckedIOException(full);
                throw full;
            }
        });
        party.add(0);
        party.options = builder -> {};
        party.start().run(150);
        assertThat(party.get(0).session.recordingFailure().orElseThrow()).hasMessageContaining("No space left");
        party.finish().assertFinishedAlike(0, 1);
        assertThat(party.get(0).session.recordingFailure()).isPresent();
        assertThat(party.get(1).session.recordingFailure()).isEmpty();
    }

    @Test
    void rulesThatThrowAnErrorAreRulesThatThrew() {
        Party party = new Party(Brawl.match(2, 200));
        party.rules = Brawl.Unwritten::new;
        party.start().finish().assertEnded(Reason.RULES_THREW, 0, 1);
        Verdict verdict =
                party.get(0).verify(MatchVerifier.of(Brawl.Unwritten::new)).replay();
        assertThat(verdict.status()).isEqualTo(Status.RULES_THREW);
        assertThat(verdict.tick()).isEqualTo(41);
    }

    @Test
    void rulesThatThrowOnAPredictionWaitForTheRealInputs() {
        AtomicInteger thrown = new AtomicInteger();
        Party party = new Party(Brawl.match(2, 200));
        // Real inputs count the ticks, so a predicted one, which repeats the last, is always wrong.
        party.bot = (slot, tick) -> new int[] {(int) (tick % 100), 0, tick % 7 == 0 ? 1 : 0};
        party.rules = () -> new Brawl() {
            @Override
            public void tick(World world, Inputs inputs) {
                super.tick(world, inputs);
                boolean wrong = inputs.get(0, X) != world.tick() % 100 || inputs.get(1, X) != world.tick() % 100;
                if (wrong && world.tick() % 10 == 9) {
                    throw new IllegalStateException("throw " + thrown.incrementAndGet());
                }
            }
        };
        party.start().finish().assertFinishedAlike(0, 1);
        assertThat(thrown.get()).isGreaterThan(10);
    }

    @Test
    void aPredictedResultIsNoResult() {
        Party party = new Party(Brawl.match(2, 200));
        party.bot = (slot, tick) -> new int[] {(int) (tick % 100), 0, 0};
        party.rules = () -> new Brawl() {
            @Override
            public void tick(World world, Inputs inputs) {
                if (inputs.get(0, X) != inputs.get(1, X)) inputs.end("only in a prediction");
                super.tick(world, inputs);
            }
        };
        party.start().finish().assertFinishedAlike(0, 1);
        assertThat(party.get(0).ending().result()).contains("0 drops");
    }

    @Test
    void rulesThatThrowOnRealInputsEndTheMatchEverywhereWithAReplayThatDoesTheSame() {
        Party party = new Party(Brawl.match(3, 200));
        party.rules = Brawl.Throwing::new;
        party.start().watch("fan");
        party.finish().assertEnded(Reason.RULES_THREW, 0, 1, 2, 3);
        for (Guest guest : party.guests) {
            assertThat(guest.ending().tick()).isEqualTo(40);
            assertThat(guest.tick()).isEqualTo(40);
            assertThat(guest.ending().cause().orElseThrow()).isInstanceOf(ArithmeticException.class);
            MatchVerdict verdict = guest.verify(MatchVerifier.of(Brawl.Throwing::new));
            assertThat(verdict.replay().status()).isEqualTo(Status.RULES_THREW);
            assertThat(verdict.replay().message()).contains("ArithmeticException: planted");
        }
    }
}
