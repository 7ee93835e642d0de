package dev.millistep.lockstep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millistep.World;
import dev.millistep.lockstep.Ending.Reason;
import dev.millistep.lockstep.Party.Guest;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SessionTest {
    @Test
    void fourPeersOnABadNetworkEndLikeAPlainMatch() {
        SimulatedNetwork network =
                new SimulatedNetwork(6).delay(150).jitter(30).loss(20).duplication(2);
        Party party = new Party(network, Brawl.match(4, 10_000).withSlots(5));
        party.options = builder -> builder.timeout(2000);
        party.start().run(3000);
        Guest joiner = party.join(4);
        party.run(3000);
        // Before the disconnect, which would reach the window on any network.
        assertThat(party.guests.subList(0, 4))
                .allMatch(guest -> guest.session.stats().longestRollback() == 8);
        party.get(2).paused = true;
        party.finish().assertFinishedAlike(0, 1, 3, 4);

        assertThat(party.get(0).tickOf("joined", 4)).isBetween(2900L, 3200L);
        assertThat(party.get(0).tickOf("left", 2)).isBetween(5800L, 6000L);
        for (Guest guest : List.of(party.get(0), party.get(1), party.get(3), joiner)) {
            Session.Stats stats = guest.session.stats();
            assertThat(stats.stalls() * 20).as("%s", stats).isLessThan(stats.frames());
            assertThat(guest.cancelled).isPositive();
        }
        MatchVerifier verifier = MatchVerifier.of(Brawl::new).expectingDigest(joiner.session.digest());
        assertThat(party.get(0).verify(verifier).result())
                .isEqualTo(joiner.ending().result());
        assertThat(party.get(1).recording.toByteArray())
                .isEqualTo(party.get(0).recording.toByteArray());
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "0, 6", "1, 0", "3, 2", "30, 0", "30, 30"})
    void rollbacksReachTheWindowAndNoFurther(int window, int delay) {
        Party party = new Party(new SimulatedNetwork(2).delay(100).loss(20), Brawl.match(2, 200));
        party.inputDelay = delay;
        party.bot = (slot, tick) -> Brawl.bot(slot, 3 * tick);
        party.options = builder -> builder.rollbackWindow(window);
        party.start().run(60);
        // An outage long enough to use up the widest window and delay.
        party.split(List.of(0), List.of(1));
        party.run(70).network.mend();
        party.finish().assertFinishedAlike(0, 1);
        assertThat(party.guests.stream()
                        .mapToInt(guest -> guest.session.stats().longestRollback())
                        .max())
                .hasValue(window);
    }

    @Test
    void stallsAtTheWindowWithoutTakingInput() {
        Party party =
                new Party(new SimulatedNetwork(3), Brawl.match(2, 300)).start().run(50);
        assertThat(party.get(0).session.tookInput()).isTrue();
        party.get(1).paused = true;
        party.run(40);
        assertThat(party.get(0).tick()).isEqualTo(party.get(1).tick() + party.inputDelay + 8);
        assertThat(party.get(0).session.tookInput()).isFalse();
    }

    @Test
    void eightPlayersWithTheWidestInputsFitTheDatagrams() {
        Party party = new Party(new SimulatedNetwork(4).delay(200).loss(10), Brawl.match(8, 150));
        party.rules = () -> new Brawl() {
            @Override
            public List<InputRange> inputs() {
                return Collections.nCopies(8, new InputRange("any", Integer.MIN_VALUE, Integer.MAX_VALUE));
            }

            @Override
            public void tick(World world, Inputs inputs) {
                for (int slot = 0; slot < 8; slot++) {
                    if (inputs.status(slot) == Inputs.Status.JOINED) inputs.emit("joined", slot);
                    world.state().set("sum", world.state().getInt("sum", 0) * 31 + inputs.get(slot, slot));
                }
                if (world.tick() == 149) inputs.end("over");
            }
        };
        party.inputDelay = 30;
        party.bot = (slot, tick) -> {
            int[] input = new int[8];
            Arrays.fill(input, tick % 2 == 0 ? Integer.MIN_VALUE + slot : Integer.MAX_VALUE - (int) tick);
            return input;
        };
        party.start().run(100).watch("fan");
        party.finish().assertFinishedAlike(0, 1, 2, 3, 4, 5, 6, 7, 8);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void eightPeersThatLoseHalfOfTheirDatagramsEndWithOneDigest(int seed) {
        Party party = new Party(new SimulatedNetwork(seed).delay(60).jitter(40).loss(50), Brawl.match(8, 300));
        party.rules = Brawl.Bodiless::new;
        party.start().finish().assertFinishedAlike(0, 1, 2, 3, 4, 5, 6, 7);
        for (int slot = 0; slot < 8; slot++) {
            assertThat(party.get(0).tickOf("left", slot)).isEqualTo(Long.MAX_VALUE);
        }
    }

    @Test
    void aFastClockWaitsForASlowOne() {
        Party party = new Party(new SimulatedNetwork(5).delay(100), Brawl.match(2, 5000)).start();
        long widestGap = 0;
        for (int frame = 0; frame < 900; frame++) {
            party.get(1).paused = frame % 20 == 0;
            party.run(1);
            widestGap = Math.max(
                    widestGap, Math.abs(party.get(0).tick() - party.get(1).tick()));
        }
        // Left alone, the gap would grow until the window stopped it, at 7.
        assertThat(widestGap).isLessThanOrEqualTo(3);
        assertThat(party.get(1).session.stats().stalls()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"20, 200", "30, 0", "30, 80", "30, 160", "60, 20", "60, 40", "60, 90", "120, 20", "120, 40"})
    void aSteadyNetworkWithinTheWindowStallsNoFrameAtAnyRate(int framesASecond, int delay) {
        Party party = new Party(new SimulatedNetwork(5).delay(delay), Brawl.match(2, 600));
        party.rules = Brawl.Bodiless::new;
        party.framesASecond = framesASecond;
        party.start().finish();
        assertThat(party.guests).allMatch(guest -> guest.session.stats().stalls() == 0);
    }

    @Test
    void theFractionOfATickRunsFromAFrameAndHoldsThroughAStall() {
        Party party =
                new Party(new SimulatedNetwork(3), Brawl.match(2, 300)).start().run(30);
        Session<String> session = party.get(0).session;
        long now = party.network.advance(0);
        assertThat(IntStream.of(-5, 0, 10, 33, 34, 5000).map(later -> session.tickFraction(now + later)))
                .containsExactly(0, 0, 300, 990, 1000, 1000);
        party.get(1).paused = true;
        assertThat(session.tickFraction(party.run(20).network.advance(0))).isEqualTo(1000);
        assertThat(session.waitingFor()).containsExactly(1);
    }

    @Test
    void equalClocksNeverWaitAndMeasureTheRoundTrip() {
        Party party = new Party(new SimulatedNetwork(5).delay(90), Brawl.match(3, 5000))
                .start()
                .run(300);
        for (Guest guest : party.guests) {
            assertThat(guest.session.stats().stalls()).isZero();
        }
        // 90 ms is three frames each way.
        assertThat(party.get(0).session.stats().ping(2).orElseThrow()).isBetween(195, 205);
        assertThat(party.get(0).session.stats().ping(0)).isEmpty();
    }

    @Test
    void waitsUpToTheTimeoutForAPeerThatStartsLate() {
        Party party = new Party(Brawl.match(3, 60));
        party.add(0);
        party.add(1);
        party.run(280);
        assertThat(party.get(0).session.running()).isFalse();
        party.start().finish().assertFinishedAlike(0, 1, 2);
    }

    @Test
    void namesThePeerThatNeverCame() {
        Party party = new Party(Brawl.match(2, 60));
        party.add(0);
        party.finish().assertEnded(Reason.TIMED_OUT, 0);
        assertThat(party.get(0).ending().message()).contains("slot 1 (p1)");
    }

    @Test
    void startsNoThread() {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        Party party = new Party(Brawl.match(2, 60)).start().run(30);
        assertThat(before).containsAll(Thread.getAllStackTraces().keySet());
        party.finish();
    }

    @Test
    void refusesItsOwnPlayersBadInputAndGoesOn() {
        Party party = new Party(Brawl.match(2, 60)).start().run(20);
        Session<String> session = party.get(0).session;
        assertThatIllegalArgumentException()
                .isThrownBy(() -> session.advance(0, 101, 0, 0))
                .withMessage("input x is 101, and must be -100 to 100");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> session.advance(0, 1))
                .withMessageContaining("[x, z, drop]");
        party.finish().assertFinishedAlike(0, 1);
    }

    @Test
    void refusesWrongOptionsBeforeMakingAFile(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("match.msr");
        Session.Builder<String> builder = Session.builder(
                        new Brawl(), Brawl.match(3, 60), new SimulatedNetwork(1).endpoint("a"))
                .record(file);
        assertThatIllegalArgumentException().isThrownBy(builder::watch).withMessageContaining("nobody to follow");
        builder.peer(1, "b");
        assertThatIllegalArgumentException().isThrownBy(() -> builder.play(0)).withMessageContaining("slots [2] need");
        builder.peer(2, "b");
        assertThatIllegalArgumentException().isThrownBy(() -> builder.play(0)).withMessageContaining("of slot 1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.rollbackWindow(31))
                .withMessageContaining("0 to 30");
        assertThat(file).doesNotExist();

        Files.writeString(file, "precious");
        assertThatThrownBy(() -> builder.peer(2, "c").play(0)).isInstanceOf(FileAlreadyExistsException.class);
        assertThat(file).hasContent("precious");
    }
}
