package dev.millistep.viewer;

import static dev.millistep.viewer.SeriesTable.Channel.PLAIN;
import static dev.millistep.viewer.SeriesTable.Channel.POSITION;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SeriesTableTest {
    /** The size of a body that is jolted at random, so that only its speed foretells its place. */
    private static int packedSize(int tickRate, boolean moves) {
        SeriesTable table = new SeriesTable(0, List.of(PLAIN, PLAIN, PLAIN, POSITION));
        Random random = new Random(1);
        int speed = 0;
        int place = 0;
        for (int tick = 0; tick < 256; tick++) {
            int before = speed;
            speed = 2 * tickRate * random.nextInt(-1000, 1000);
            if (moves) place += (before + speed) / (2 * tickRate);
            table.add(tick, new long[0], speed, 0, 0, place);
        }
        return table.pack(tickRate).length;
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 30, 60, 120})
    void aPlaceThatFollowsFromTheSpeedTakesAlmostNoRoom(int tickRate) {
        assertThat(packedSize(tickRate, true) - packedSize(tickRate, false)).isLessThan(32);
    }
}
