package dev.millistep.lockstep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.lockstep.Ending.Reason;
import dev.millistep.lockstep.Party.Guest;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Players come and go in a match with no server. */
class ReturningPlayersTest {
    private static Party party(int players, int ticks) {
        Party party = new Party(Brawl.match(players, ticks));
        party.rules = Brawl.Bodiless::new;
        return party;
    }

    @ParameterizedTest
    @CsvSource({"2, 90, p1", "2, 90, new", "3, 0, p1", "4, 90, p1", "4, 90, new", "4, 500, p1", "4, 500, new"})
    void aPlayerWhoCrashesComesBackToItsSlot(int players, int framesAway, String address) {
        Party party = party(players, 800).start().run(200);
        party.get(1).crash();
        party.run(framesAway);
        if (!address.equals("p1")) party.admit(1, address);
        party.comeBack(1, address);
        party.finish().assertFinishedAlike(0, players);
        Guest stayer = party.get(0);
        assertThat(stayer.ticksOf("timed out", 1)).hasSize(1);
        assertThat(stayer.ticksOf("joined", 1)).hasSize(2);
        // Once the new session speaks, nobody waits out the old one's timeout.
        assertThat(stayer.session.stats().stalls()).isLessThan(Math.min(framesAway, 320) + 60);
        assertThat(stayer.verify(MatchVerifier.of(Brawl.Bodiless::new)).digest())
                .contains(party.get(players).session.digest());
    }

    @Test
    void aSlotServesOneStayAfterAnother() {
        Party party = party(3, 1500).start().run(60);
        Guest guest = party.get(2);
        for (int stay = 2; stay <= 6; stay++) {
            guest.crash();
            guest = party.comeBack(2, "p2");
            int stays = stay;
            party.until(() -> party.get(0).ticksOf("joined", 2).size() == stays).run(20);
        }
        party.finish().assertFinishedAlike(0, 1, 7);
    }

    @Test
    void twoPlayersComeBackAtOnce() {
        Party party = party(5, 700).start().run(200);
        for (int slot = 0; slot < 2; slot++) party.get(slot).crash();
        for (int slot = 0; slot < 2; slot++) party.comeBack(slot, Party.address(slot));
        party.finish().assertFinishedAlike(2, 3, 4, 5, 6);
        assertThat(party.get(2).ticksOf("joined", 0)).hasSize(2);
        assertThat(party.get(2).ticksOf("joined", 1)).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void aPlayerWhoLeftComesBackOnlyWhenAdmitted(int slot) {
        Party party = new Party(Brawl.match(3, 700).withSlots(4)).start().run(60);
        party.get(2).session.close();
        party.get(2).crash();
        Guest back = party.run(10).comeBack(slot, "p2");
        party.run(200);
        assertThat(back.session.running()).isFalse();
        party.guests.subList(0, 2).forEach(guest -> guest.session.admit(slot, "p2"));
        party.finish().assertFinishedAlike(0, 1, 3);
        assertThat(party.get(0).ticksOf("joined", slot)).last().matches(tick -> tick > 250);
    }

    @Test
    void aNoShowCostsTheTimeoutAndMayStillCome() {
        Party party = party(3, 400);
        party.add(0);
        party.add(1);
        assertThat(party.run(30).get(0).session.waitingFor()).containsExactly(2);
        party.until(() -> party.get(0).tick() > 0);
        assertThat(party.frames).isBetween(300L, 330L);
        party.run(200).comeBack(2, "p2");
        party.finish().assertFinishedAlike(0, 1, 2);
        assertThat(party.get(0).tickOf("joined", 2)).isBetween(200L, 330L);
    }

    @ParameterizedTest
    @CsvSource({"30, 450", "3, 700"})
    void sevenVoteOutOneWhoHoldsThemUp(int framesAFrame, int mostStalls) {
        Party party = party(8, 900).start().run(30);
        party.get(5).framesAFrame = framesAFrame;
        party.until(() -> party.get(0).session.waitingFor().equals(List.of(5)));
        party.finish().assertAgreed(0, 1, 2, 3, 4, 6, 7);
        assertThat(party.get(5).ending().toString()).startsWith("DROPPED").endsWith("since it held most players up");
        assertThat(party.get(0).session.stats().stalls()).isLessThan(mostStalls);
    }

    @Test
    void aNetworkThatIsSlowForAllGetsNobodyDropped() {
        Party party = new Party(new SimulatedNetwork(1).delay(150).jitter(100).loss(20), Brawl.match(5, 300));
        party.rules = Brawl.Bodiless::new;
        party.options = builder -> builder.rollbackWindow(0).timeout(2000);
        party.start().finish().assertFinishedAlike(0, 1, 2, 3, 4);
        assertThat(party.get(0).session.stats().stalls()).isGreaterThan(300);
    }

    @Test
    void overHalfOfThePlayersRemoveOneForGood() {
        Party party = party(4, 500).start().run(30);
        party.get(0).session.remove(3);
        party.get(1).session.remove(3);
        assertThat(party.run(60).get(0).ticksOf("left", 3)).isEmpty();
        party.get(2).session.remove(3);
        party.run(60).assertEnded(Reason.REMOVED, 3);
        party.comeBack(3, "p3");
        party.finish().assertFinishedAlike(0, 1, 2);
        assertThat(party.get(0).ticksOf("joined", 3)).hasSize(1);
        assertThat(party.get(4).ending().message()).contains("has not admitted this one");
    }

    @Test
    void oneOfTwoCannotRemoveTheOther() {
        Party party = party(2, 200).start().run(30);
        party.get(0).session.remove(1);
        party.finish().assertFinishedAlike(0, 1);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void aFrozenPlayerDoesNotWinWhenTheOthersStartARematch(int players) {
        Party party = party(players, 200).start().run(60);
        party.trusting = false;
        party.get(0).paused = true;
        party.split(List.of(0), List.of(1, 2));
        party.finish().network.mend();
        for (int slot = 1; slot < players; slot++) party.add(slot);
        party.run(30).get(0).paused = false;
        party.finish().assertEnded(Reason.NO_MAJORITY, 0);
        if (players == 3) party.assertFinishedAlike(3, 4);
    }
}
