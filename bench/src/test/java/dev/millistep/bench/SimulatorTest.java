package dev.millistep.bench;

import static dev.millistep.bench.Layout.Shape.ball;
import static dev.millistep.bench.Layout.Shape.box;
import static dev.millistep.bench.Layout.Shape.capsule;
import static dev.millistep.bench.Layout.Shape.cylinder;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.millistep.bench.Layout.Body;
import dev.millistep.bench.Layout.Line;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A comparison is fair only if every adapter builds the same world. */
class SimulatorTest {
    private static final Body FLOOR = Body.of("static", box(90000, 2000, 90000), 0, -1000, 0);

    static Stream<Engine> engines() {
        return Stream.of(Engine.values()).filter(engine -> engine != Engine.JOLT || JoltSimulator.runsHere());
    }

    static Stream<Engine> peers() {
        return engines().filter(engine -> engine != Engine.MILLISTEP);
    }

    private static Simulator afterASecond(Engine engine, List<Line> script, Body... bodies) {
        Simulator simulator = engine.load(new Layout(Layout.Meta.AWAKE, 30, List.of(bodies), script), 1);
        for (int tick = 0; tick < 30; tick++) simulator.advance();
        return simulator;
    }

    @ParameterizedTest
    @MethodSource("engines")
    void shapesRestAtTheirSizes(Engine engine) {
        try (Simulator simulator = afterASecond(
                engine,
                List.of(),
                FLOOR,
                Body.of("dynamic", box(1000, 2000, 600), 0, 900, 0).turned(300, 900, 0),
                Body.of("dynamic", ball(450), 5000, 900, 0),
                Body.of("dynamic", capsule(300, 200), 10000, 900, 0).asRunner(),
                Body.of("dynamic", cylinder(400, 350), 15000, 900, 0))) {
            int[] heights = {-1000, 300, 450, 500, 350};
            for (int i = 0; i < heights.length; i++) {
                assertThat(simulator.position(i).y()).as("body %d", i).isCloseTo(heights[i], within(25));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("engines")
    void aCubeSlidesAsFarAsFriction500Allows(Engine engine) {
        Body cube = Body.of("dynamic", box(1000, 1000, 1000), 0, 500, 0).moving(10000, 0, 0);
        try (Simulator simulator = afterASecond(engine, List.of(), FLOOR, cube)) {
            assertThat(simulator.position(1).x()).isCloseTo(2500, within(200));
        }
    }

    @ParameterizedTest
    @MethodSource("engines")
    void theScriptPushesRunnersAndTurnsBars(Engine engine) {
        List<Line> script = List.of(
                new Line(0, 29, "applyForce", "runner", List.of(30000, 0, 0), null),
                new Line(0, 29, "setFacing", "bar", List.of(0, 0, 0), List.of(20, 0, 0)));
        try (Simulator simulator = afterASecond(
                engine,
                script,
                FLOOR,
                Body.of("dynamic", capsule(300, 200), 0, 90000, 0)
                        .named("runner")
                        .asRunner(),
                Body.of("kinematic", box(12000, 800, 400), 0, 500, 0).named("bar"),
                Body.of("dynamic", ball(450), 4000, 450, -1000))) {
            // x = (a / d)(t - (1 - exp(-d t)) / d), with a = 30000 and d = 3
            assertThat(simulator.position(1).x()).isCloseTo(6833, within(250));
            assertThat(simulator.position(3).z()).isLessThan(-3000);
        }
    }

    @ParameterizedTest
    @CsvSource({"JOLT, CROWD", "JBULLET, RAGDOLLS"})
    void anAdapterRefusesASceneThatItWouldBuildOnlyInPart(Engine engine, StandardScene scene) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> engine.load(scene.layout(0.01), 1))
                .withMessageContaining("planes or joints");
    }

    @ParameterizedTest
    @MethodSource("peers")
    void raysHitWhatMillistepsDo(Engine engine) {
        Layout field = StandardScene.FIELD.layout(0.05);
        List<SightLine> rays = SightLine.acrossTheField(400);
        try (Simulator ours = Engine.MILLISTEP.load(field, 1);
                Simulator theirs = engine.load(field, 1)) {
            int hits = ours.prepare(rays).getAsInt();
            assertThat(hits).isBetween(50, 350);
            assertThat(theirs.prepare(rays).getAsInt()).isCloseTo(hits, within(4));
        }
    }
}
