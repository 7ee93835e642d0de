package dev.millistep.scene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each example does what its comments say. */
class ExamplesTest {
    private List<JsonNode> trace;

    private void play(String example) throws IOException {
        trace = Scenes.trace(SceneReader.read(Scenes.EXAMPLES.resolve(example + ".json")));
    }

    private double read(int tick, String body, String key) {
        return trace.get(tick).get("bodies").required(body).required(key).asDouble();
    }

    private double[] path(String body, String key) {
        return IntStream.range(0, trace.size())
                .mapToDouble(tick -> read(tick, body, key))
                .toArray();
    }

    private Stream<JsonNode> events(String kind) {
        return trace.stream().flatMap(line -> line.get(kind).valueStream());
    }

    private static List<String> partners(Stream<JsonNode> contacts, String body) {
        return contacts.map(contact ->
                        List.of(contact.get("a").asText(), contact.get("b").asText()))
                .filter(pair -> pair.contains(body))
                .map(pair -> pair.get(1 - pair.indexOf(body)))
                .toList();
    }

    /** Returns the mean ticks between a value's rises through a level. */
    private static double period(double[] values, double level) {
        int[] rises = IntStream.range(1, values.length)
                .filter(i -> values[i - 1] < level && values[i] >= level)
                .toArray();
        return (rises[rises.length - 1] - rises[0]) / (rises.length - 1.0);
    }

    @Test
    void theCarJumpsTurnsLeftAndStopsOnItsWheels() throws IOException {
        play("car");
        int end = trace.size() - 1;
        assertThat(Arrays.stream(path("chassis", "y")).max().orElseThrow()).isGreaterThan(2800);
        assertThat(read(end, "chassis", "yaw")).isBetween(450.0, 1100.0);
        assertThat(read(end, "chassis", "y")).isCloseTo(900 - 20_000 / Math.pow(2 * Math.PI * 1.8, 2), within(5.0));
        assertThat(trace.get(end).at("/bodies/chassis/sleeping").asBoolean()).isTrue();
    }

    @Test
    void theRagdollComesToRestAtTheFootOfTheStairs() throws IOException {
        play("ragdoll");
        int end = trace.size() - 1;
        assertThat(read(end, "hips", "x")).isGreaterThan(2000);
        assertThat(trace.get(end).at("/bodies/head/sleeping").asBoolean()).isTrue();
    }

    @Test
    void pachinkoBallsBounceOffThePegsAndDrain() throws IOException {
        play("pachinko");
        assertThat(partners(events("contacts"), "pegs")).hasSizeGreaterThan(20);
        List<Double> lastHeights = new ArrayList<>();
        for (int tick = 1; tick < trace.size(); tick++) {
            for (JsonNode ball : trace.get(tick).get("leftBounds")) lastHeights.add(read(tick - 1, ball.asText(), "y"));
        }
        assertThat(lastHeights)
                .hasSizeBetween(16, 20)
                .allMatch(y -> y < -45000 || y > -5000, "below or over the walls");
    }

    @Test
    void bouncingBallsKeepAllTheirSpeedAtAWallAndHalfAtTheFloor() throws IOException {
        play("bouncing-balls");
        List<Double> atWalls = new ArrayList<>();
        List<Double> atTheFloor = new ArrayList<>();
        for (String ball : List.of("ball0", "ball1", "ball2", "ball3")) {
            for (int tick = 1; tick < trace.size(); tick++) {
                // A contact may be listed one tick before its bounce, if the tick ends just short of the surface.
                Stream<JsonNode> contacts = Stream.of(tick - 1, tick)
                        .flatMap(t -> trace.get(t).get("contacts").valueStream());
                List<String> hit = partners(contacts, ball);
                double keptLevel = read(tick, ball, "vx") / read(tick - 1, ball, "vx");
                if (hit.equals(List.of("walls")) && keptLevel < 0) atWalls.add(keptLevel);
                if (hit.equals(List.of("floor")) && read(tick - 1, ball, "vy") < -8000 && read(tick, ball, "vy") > 0) {
                    atTheFloor.add(speedAtTheFloor(tick, ball) / speedAtTheFloor(tick - 1, ball));
                }
            }
        }
        assertThat(atWalls)
                .hasSizeGreaterThan(1)
                .allSatisfy(kept -> assertThat(kept).isCloseTo(-1, within(0.005)));
        assertThat(atTheFloor)
                .hasSizeGreaterThan(3)
                .allSatisfy(kept -> assertThat(kept).isCloseTo(0.5, within(0.02)));
    }

    private double speedAtTheFloor(int tick, String ball) {
        return Math.sqrt(Math.pow(read(tick, ball, "vy"), 2) + 2 * 20000 * (read(tick, ball, "y") - 500));
    }

    @Test
    void thePendulumsKeepTheirPeriodsAndTheRopeItsLength() throws IOException {
        play("pendulum");
        double wideSwingFactor = 1.0174;
        assertThat(period(path("onRod", "x"), -4000))
                .isCloseTo(30 * 2 * Math.PI * Math.sqrt(5000.0 / 40000) * wideSwingFactor, withinPercentage(1));
        assertThat(period(path("onSpring", "vy"), 0)).isCloseTo(30, withinPercentage(2));
        double longest = IntStream.range(0, trace.size())
                .mapToDouble(tick -> Math.hypot(read(tick, "onRope", "x") - 1500, read(tick, "onRope", "y") - 6000))
                .max()
                .orElseThrow();
        assertThat(longest).isCloseTo(4000, within(40.0));
    }

    @Test
    void theSlopeGivesEachBodyItsTextbookSpeed() throws IOException {
        play("slope");
        double downhill = 40000 * Math.sin(Math.toRadians(20));
        double pressing = 40000 * Math.cos(Math.toRadians(20));
        assertThat(speedAfterASecond("ice")).isCloseTo(downhill, withinPercentage(1));
        assertThat(speedAfterASecond("ball")).isCloseTo(downhill * 5 / 7, withinPercentage(1));
        assertThat(speedAfterASecond("drum")).isCloseTo(downhill * 2 / 3, withinPercentage(1));
        assertThat(speedAfterASecond("sled")).isCloseTo(downhill - 0.2 * pressing, withinPercentage(1));
        assertThat(read(150, "crate", "x")).isCloseTo(read(0, "crate", "x"), within(5.0));
    }

    private double speedAfterASecond(String body) {
        return Math.hypot(read(30, body, "vx"), read(30, body, "vy"));
    }

    @Test
    void thePlatformersRunnerClearsEveryObstacleAndReachesTheGoal() throws IOException {
        play("platformer");
        assertThat(partners(events("contacts"), "runner"))
                .containsSubsequence("start", "yard", "stairs", "ledge", "lift", "tower")
                .doesNotContain("bar", "beam", "highShot", "lowShot");
        assertThat(trace.subList(76, 138))
                .allMatch(line -> line.at("/bodies/runner/grounded").asBoolean());
        assertThat(List.of(100, 110, 120))
                .map(tick -> trace.get(tick).at("/queries/canStand").asBoolean())
                .containsExactly(true, false, true);
        assertThat(trace.get(230).at("/queries/aim/entity").asText()).isEqualTo("crate0");
        assertThat(partners(events("contacts"), "highShot")).anyMatch(name -> name.startsWith("crate"));
        assertThat(partners(events("contacts"), "lowShot")).contains("crate0");
        assertThat(events("sensorEvents"))
                .map(JsonNode::toString)
                .containsExactly("{\"sensor\":\"goal\",\"collider\":0,\"other\":\"runner\",\"entered\":true}");
        assertThat(read(360, "runner", "y")).isCloseTo(5800, within(8.0));
    }

    @Test
    void theParksMarblesEndInTheBowlAndItsHullsRestOnTheLand() throws IOException {
        play("park");
        for (String marble : List.of("marble0", "marble1", "marble2", "marble3")) {
            assertThat(Math.hypot(read(300, marble, "x"), read(300, marble, "z")))
                    .isLessThan(3200);
            assertThat(read(300, marble, "y")).isBetween(590.0, 1500.0);
        }
        assertThat(partners(events("contacts"), "gem")).startsWith("park").endsWith("land");
        for (String hull : List.of("gem", "rock")) {
            assertThat(trace.get(300).at("/bodies/" + hull + "/sleeping").asBoolean())
                    .isTrue();
        }
    }

    @Test
    void theBridgeCarriesTheCrateAndBreaksUnderTheBoulder() throws IOException {
        play("bridge");
        assertThat(read(150, "crate", "y")).isBetween(-700.0, 100.0);
        assertThat(trace.subList(0, 151))
                .allMatch(line -> line.get("brokenJoints").isEmpty());
        assertThat(events("brokenJoints")).map(JsonNode::asText).containsExactly("weakLink");
        assertThat(read(300, "boulder", "y")).isLessThan(-4000);
        assertThat(read(30, "barrier", "pitch")).isCloseTo(0, within(5.0));
        assertThat(read(150, "barrier", "pitch")).isCloseTo(-800, within(10.0));
    }
}
