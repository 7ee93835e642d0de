package dev.millistep.lockstep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.World;
import dev.millistep.lockstep.internal.rules.Emitted;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MovedEventsTest {
    private static final Emitted CLICK = new Emitted("click", List.of(1));

    private final EventLog log = new EventLog(30);

    private void play(int from, int to, int... clicks) {
        for (int tick = from; tick < to; tick++) {
            log.played(tick, Arrays.binarySearch(clicks, tick) >= 0 ? List.of(CLICK) : List.of());
        }
    }

    private List<String> news() {
        return log.take().stream()
                .map(event -> event.phase() + " " + event.tick() + " " + event.predictedTick())
                .toList();
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 9, 10, 12, 15})
    void anEventThatMovesByUpToFiveTicksIsPredictedOnceEvenIfItMovesIntoTheFuture(int moved) {
        play(0, 11, 10);
        log.takeBack(4);
        play(4, 20, moved);
        for (int tick = 0; tick < 20; tick++) log.confirm(tick);
        assertThat(news()).containsExactly("PREDICTED 10 10", "CONFIRMED " + moved + " 10");
    }

    @Test
    void oneThatMovesFurtherIsAnotherEvent() {
        play(0, 11, 10);
        log.takeBack(4);
        play(4, 20, 16);
        assertThat(news()).containsExactly("PREDICTED 10 10", "CANCELLED 10 10", "PREDICTED 16 16");
    }

    @Test
    void twoAlikeStayTwoAndOtherValuesAreAnotherEvent() {
        play(0, 11, 10);
        log.takeBack(8);
        play(8, 12, 9, 11);
        log.takeBack(11);
        log.played(11, List.of(new Emitted("click", List.of(2))));
        log.end();
        assertThat(news())
                .containsExactlyInAnyOrder(
                        "PREDICTED 10 10",
                        "PREDICTED 11 11",
                        "PREDICTED 11 11",
                        "CANCELLED 10 10",
                        "CANCELLED 11 11",
                        "CANCELLED 11 11");
    }

    @Test
    void aPressThatIsPredictedToLastDoesNotSoundTwiceInASession() {
        Party party = new Party(new SimulatedNetwork(1).delay(130), Brawl.match(2, 200));
        // Slot 0's timer runs only while slot 1 holds its button, which it lets go of just before each ring.
        party.bot = (slot, tick) -> new int[] {0, 0, tick % 22 == 18 || tick % 22 == 19 ? 0 : 1};
        party.rules = () -> new Brawl() {
            @Override
            public void tick(World world, Inputs inputs) {
                int held = world.state().getInt("drops") + inputs.get(1, DROP);
                world.state().set("drops", held);
                if (inputs.get(1, DROP) == 1 && held % 20 == 18) inputs.emit("ring");
                if (world.tick() == 199) inputs.end("over");
            }
        };
        party.start().finish();
        assertThat(party.get(0).confirmed)
                .filteredOn(event -> event.tick() != event.predictedTick())
                .hasSizeGreaterThan(5);
        assertThat(party.get(0).cancelled).isZero();
    }
}
