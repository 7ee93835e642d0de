package dev.millistep.lockstep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.lockstep.Party.Guest;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A second playing, between the same addresses and under the same id, takes nothing from the first. */
class RematchTest {
    private static final Match MATCH = Brawl.match(2, 60);

    @ParameterizedTest
    @CsvSource({"false, 7", "false, 8", "true, 7", "true, 8"})
    void everyDatagramOfTheFirstPlayingMayComeAgainAtAnyTime(boolean sealedTransport, long seed) {
        List<ByteBuffer> stale = new ArrayList<>();
        Party first = new Party(new SimulatedNetwork(1).delay(40), MATCH);
        first.clear = sealedTransport;
        first.wiring = inner -> new Tap(inner, sealedTransport, (to, datagram) -> {
            if (to.equals("p0")) {
                stale.add(ByteBuffer.allocate(datagram.remaining())
                        .put(datagram.duplicate())
                        .flip());
            }
            return datagram;
        });
        first.start().run(30).get(1).session.close();

        Party second = new Party(
                new SimulatedNetwork(2).delay(40), Match.of(MATCH.id(), seed, 2).withSettings(MATCH.settings()));
        second.clear = sealedTransport;
        second.add(0);
        for (int frame = 0; frame < 50; frame++) {
            if (frame == 10) second.start();
            for (ByteBuffer datagram : stale) second.network.endpoint("p1").send("p0", datagram.duplicate());
            second.run(1);
        }
        assertBothPlayToTheEnd(second, 0, 1);
        assertThat(second.get(0).session.stats().otherMatch()).isPositive();
    }

    @Test
    void eachPlayerMayStartTheRematchAsSoonAsItHasAnEnding() {
        for (int seed = 0; seed < 100; seed++) {
            Party party =
                    new Party(new SimulatedNetwork(seed).delay(50).jitter(60).loss(5), MATCH);
            party.rules = Brawl.Bodiless::new;
            party.start().until(() -> {
                for (Guest old : List.of(party.get(0), party.get(1))) {
                    if (old.paused || old.session.ending().isEmpty()) continue;
                    old.paused = true;
                    party.add(old.slot);
                }
                return party.guests.size() == 4;
            });
            assertBothPlayToTheEnd(party, 2, 3);
        }
    }

    @Test
    void aPlayerThatQuitWaitsForTheOthersToFinishAndStartAgain() {
        Party party = new Party(Brawl.match(3, 200)).start().run(40);
        party.trusting = false;
        party.get(2).session.close();
        party.get(2).paused = true;
        party.add(2);
        party.until(() -> party.get(0).session.ending().isPresent()
                && party.get(1).session.ending().isPresent());
        party.add(0);
        party.add(1);
        party.finish().assertFinishedAlike(3, 4, 5);
    }

    @Test
    void aSpectatorMayRestartAnyNumberOfTimes() {
        Party party = new Party(new SimulatedNetwork(1).delay(20), Brawl.match(1, 1200)).start();
        for (int restart = 0; restart < 20; restart++) {
            Guest fan = party.watch("fan");
            party.until(() -> fan.session.running() || fan.session.ending().isPresent());
            assertThat(fan.session.ending()).isEmpty();
            fan.paused = true;
        }
    }

    private static void assertBothPlayToTheEnd(Party party, int one, int other) {
        party.finish().assertFinishedAlike(one, other);
        for (int slot = 0; slot < 2; slot++) {
            assertThat(party.get(one).tickOf("left", slot)).isEqualTo(Long.MAX_VALUE);
        }
    }
}
