package dev.millistep.internal.solver;

import static dev.millistep.internal.state.Table.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.internal.body.RigidBody;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ColouringTest {
    /** Contacts that share no body, and so are of one colour, with one, two, three and four points in turn. */
    private static Colouring ofOneColour(int contacts) {
        Colouring colouring = new Colouring();
        for (int i = 0; i < contacts; i++) colouring.add(new RigidBody(), new RigidBody(), 1 + i % 4);
        return colouring;
    }

    @Test
    void eachWorkersShareIsARunOfContactsWithTheMostPointsFirst() {
        Colouring colouring = ofOneColour(600);
        colouring.count(3, 1);
        for (int i = 0; i < 600; i++) {
            assertThat(colouring.shareOf(i)).isEqualTo(i / 200);
            assertThat(colouring.placeOf(i)).isEqualTo(50 * (3 - i % 4) + i % 200 / 4);
        }
    }

    @Test
    void aSmallColourIsNotCutUp() {
        Colouring colouring = ofOneColour(200);
        colouring.count(8, 1);
        assertThat(IntStream.range(0, 200).map(colouring::shareOf)).containsOnly(0);
    }

    @Test
    void aColourThatIsTooSmallForLanesHasNoShare() {
        Colouring colouring = ofOneColour(39);
        colouring.count(2, 40);
        assertThat(IntStream.range(0, 39).map(colouring::shareOf)).containsOnly(NONE);
    }
}
