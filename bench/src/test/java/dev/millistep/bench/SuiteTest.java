package dev.millistep.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.openjdk.jmh.runner.RunnerException;

class SuiteTest {
    @Test
    void theReportedGateIsThatOfTheWorldThatWasTimed() throws RunnerException {
        // No time is checked here, so another benchmark may be running.
        System.setProperty("jmh.ignoreLock", "true");
        Layout layout = StandardScene.FIELD.layout(0.01);
        try (Simulator simulator = Engine.MILLISTEP.load(layout, 1)) {
            for (int tick = 0; tick < layout.ticks(); tick++) simulator.advance();
            Timing timing = new Suite(true, Jvm.current(List.of("-DwarmUpSeconds=0")))
                    .step(Engine.MILLISTEP, StandardScene.FIELD, 0.01, 1);
            assertThat(timing.gate()).isEqualTo(Gate.measure(layout, simulator));
        }
    }
}
