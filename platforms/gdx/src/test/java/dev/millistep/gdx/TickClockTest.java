package dev.millistep.gdx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TickClockTest {
    @ParameterizedTest
    @ValueSource(ints = {20, 30, 60, 120})
    void unevenFramesNeverDrift(int rate) {
        TickClock clock = new TickClock(rate);
        Random random = new Random(1);
        long start = -123_456;
        long ticks = clock.due(start);
        long elapsed = 0;
        for (int frame = 0; frame < 10_000; frame++) {
            elapsed += random.nextInt(100);
            ticks += clock.due(start + elapsed);
            assertThat(ticks * 1000 + clock.fraction()).isEqualTo(elapsed * rate);
        }
    }

    @Test
    void aPauseIsMadeUpOnlyInPartAndTimeNeverRunsBack() {
        TickClock clock = new TickClock(60);
        assertThat(clock.due(0)).isZero();
        assertThat(clock.due(3_600_000)).isEqualTo(15);
        assertThat(clock.due(1000)).isZero();
        assertThat(clock.due(1050)).isEqualTo(3);
    }

    @Test
    void aRateOfZeroIsRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> new TickClock(0)).withMessageContaining("tickRate is 0");
    }
}
