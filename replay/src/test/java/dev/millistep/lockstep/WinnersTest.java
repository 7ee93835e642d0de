package dev.millistep.lockstep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.World;
import dev.millistep.lockstep.Ending.Reason;
import dev.millistep.lockstep.Party.Guest;
import dev.millistep.lockstep.internal.wire.Packet;
import dev.millistep.replay.Status;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rules give the match to whoever stays, so only a player that is known to have left may be counted as gone. */
class WinnersTest {
    private static final MatchVerifier SERVER = MatchVerifier.of(Forfeit::new);

    private static final class Forfeit extends Brawl {
        @Override
        public void tick(World world, Inputs inputs) {
            super.tick(world, inputs);
            for (int slot = 0; slot < inputs.match().slots(); slot++) {
                if (inputs.status(slot) == Inputs.Status.LEFT) inputs.end("slot " + slot + " forfeits");
            }
        }
    }

    private static Party party(int players) {
        Party party = new Party(Brawl.match(players, 5000));
        party.rules = Forfeit::new;
        return party;
    }

    private static void assertNobodyWon(Party party) {
        for (Guest guest : party.finish().guests) {
            assertThat(guest.ending().result()).as("%s", party.endings()).isEmpty();
            assertThat(guest.verify(SERVER).replay().status()).isEqualTo(Status.UNFINISHED);
        }
    }

    @ParameterizedTest
    @CsvSource({"0, 11", "0, 30", "1, 11", "1, 30"})
    void oneOfTwoCannotWinByFreezing(int slot, int seconds) {
        Party party = party(2).start().run(60);
        party.get(slot).paused = true;
        party.run(30 * seconds).get(slot).paused = false;
        assertNobodyWon(party);
        party.assertEnded(Reason.NO_MAJORITY, 0, 1);
    }

    @ParameterizedTest
    @CsvSource({"p0, p1", "p1, p0"})
    void oneOfTwoCannotWinByCuttingItsLinkInOneDirection(String from, String to) {
        Party party = party(2).start().run(60);
        party.network.cut(from, to);
        assertNobodyWon(party);
    }

    @Test
    void oneOfTwoCannotWinByPullingItsCable() {
        Party party = party(2).start().run(60);
        party.split(List.of(0), List.of(1));
        assertNobodyWon(party);
    }

    @Test
    void twoOfFourCannotWinByFreezingTogether() {
        Party party = party(4).start().run(60);
        party.guests.subList(0, 2).forEach(guest -> guest.paused = true);
        party.run(400).guests.forEach(guest -> guest.paused = false);
        assertNobodyWon(party);
    }

    @Test
    void oneOfTwoCannotWinByHoldingBackItsChecksUntilTheOtherGivesUp() {
        Party party = party(2).inTheClear();
        party.options = builder -> builder.timeout(1000);
        party.wiring = Tap.of(
                party,
                (to, packet) -> packet instanceof Packet.Report report
                        ? Tap.with(report, new Packet.Run<>(0, List.of()), report.inputs())
                        : packet);
        party.add(0);
        party.wiring = transport -> transport;
        party.start();
        assertNobodyWon(party);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void oneOfTwoThatQuitsHasLeft(int slot) {
        Party party = party(2).start().run(60);
        party.get(slot).session.close();
        party.get(slot).paused = true;
        MatchVerdict verdict = party.finish().get(1 - slot).verify(SERVER);
        assertThat(verdict.result()).contains("slot " + slot + " forfeits");
        assertThat(verdict.left()).containsExactly(slot);
        assertThat(verdict.timedOut()).isEmpty();
    }

    @Test
    void rulesAndVerdictsTellWhoLeftFromWhoTimedOut() {
        Party party = new Party(Brawl.match(4, 200)).start().run(40);
        party.get(0).session.close();
        party.get(0).paused = true;
        party.run(40).get(1).paused = true;
        party.finish().assertFinishedAlike(2, 3);
        Guest stayer = party.get(2);
        assertThat(stayer.tickOf("timed out", 0)).isEqualTo(Long.MAX_VALUE);
        assertThat(stayer.tickOf("timed out", 1))
                .isEqualTo(stayer.tickOf("left", 1))
                .isLessThan(200);
        MatchVerdict verdict = stayer.verify(MatchVerifier.of(Brawl::new));
        assertThat(List.of(verdict.left(), verdict.timedOut())).containsExactly(List.of(0), List.of(1));
    }

    @Test
    void aGoodbyeThatOnlyOnePlayerHearsIsAGoodbyeForAll() {
        Party party = new Party(Brawl.match(3, 200)).start().run(40);
        party.network.cut("p0", "p1");
        party.get(0).session.close();
        party.get(0).paused = true;
        party.finish().assertFinishedAlike(1, 2);
        assertThat(party.get(1).verify(MatchVerifier.of(Brawl::new)).left()).containsExactly(0);
    }

    @Test
    void aLonePlayerOutlivesAJoinerThatNeverPlayed() {
        Party party = new Party(Brawl.match(1, 300).withSlots(2)).inTheClear();
        party.wiring =
                Tap.of(party, (to, packet) -> packet instanceof Packet.Report && to.equals("p0") ? null : packet);
        party.start().run(30).join(1);
        party.finish().assertFinishedAlike(0);
    }
}
