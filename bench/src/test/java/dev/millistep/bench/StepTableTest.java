package dev.millistep.bench;

import static dev.millistep.bench.StandardScene.ARENA;
import static dev.millistep.bench.StandardScene.PILE;
import static dev.millistep.bench.StandardScene.PYRAMIDS;
import static dev.millistep.bench.StandardScene.TERRAIN;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StepTableTest {
    private static Timing timing(String engine, StandardScene scene, double ms, Gate gate) {
        return new Timing(engine, scene, ms, OptionalDouble.of(3 * ms), gate);
    }

    @Test
    void theTableComparesOnSharedScenesAndShowsMissedGates() {
        StepTable table = new StepTable(List.of(
                timing("Ours", ARENA, 0.5, new Gate(9000, 0)),
                timing("Ours", PYRAMIDS, 4, new Gate(250, 0)),
                timing("Ours", PILE, 12.345, new Gate(9000, 2)),
                timing("Theirs", ARENA, 1, new Gate(9000, 0)),
                timing("Theirs", PYRAMIDS, 32, new Gate(251, 0))));
        assertThat(table.markdown().lines().skip(2))
                .containsExactly(
                        "| `arena` | 0.500 | 3.00 | 0.500 |",
                        "| `pyramids` | 4.00 | 3.00 | 0.125 (Theirs fails: moved 251) |",
                        "| `pile` | 12.3 (Ours fails: 2 below the floor) | 3.00 |  |",
                        "| geometric mean of all |  |  | 0.250 |");
    }

    @Test
    void theMeanOfTheFirstFiveLeavesOutTheLaterScenes() {
        StepTable table = new StepTable(Stream.of(StandardScene.values())
                .flatMap(scene -> Stream.of(
                        timing("Ours", scene, scene == TERRAIN ? 256 : 1, new Gate(0, 0)),
                        timing("Theirs", scene, 1, new Gate(0, 0))))
                .toList());
        assertThat(table.markdown().lines())
                .endsWith(
                        "| geometric mean of the first five |  |  | 1.00 |", "| geometric mean of all |  |  | 2.00 |");
    }
}
