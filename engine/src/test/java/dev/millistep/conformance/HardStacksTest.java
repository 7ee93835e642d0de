package dev.millistep.conformance;

import static dev.millistep.Collider.ball;
import static dev.millistep.Collider.box;
import static dev.millistep.Collider.capsule;
import static dev.millistep.Collider.cylinder;
import static dev.millistep.conformance.Kit.at;
import static dev.millistep.conformance.Kit.atOrigin;
import static dev.millistep.conformance.Kit.block;
import static dev.millistep.conformance.Kit.distance;
import static dev.millistep.conformance.Kit.speed;
import static dev.millistep.conformance.Kit.within;
import static dev.millistep.conformance.Stage.earth;
import static dev.millistep.conformance.Stage.space;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.Collider;
import dev.millistep.Entity;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Stacks that are tall, small, large or top-heavy, and bodies that are made inside each other. */
class HardStacksTest {
    private final Stage s = earth(options -> options.sleep(false));
    private final List<Entity> stack = new ArrayList<>();

    private void standsStill(int mostMove) {
        s.fixed(at(0, -1000, 0, box(900000, 2000, 900000)));
        s.runTo(240);
        for (Entity e : stack) {
            within("its move", Reading.of(e).distanceTo(s.at(0, e).position()), 0, mostMove);
            within("its speed", s.highestFrom(210, e, Reading::speed), 0, 19);
        }
    }

    @ParameterizedTest
    @CsvSource({"20, 1000", "10, 300", "10, 100", "3, 10", "4, 100000"})
    void aCarelessTowerStands(int count, int size) {
        SplittableRandom random = new SplittableRandom(1);
        int off = size / 100;
        for (int i = 0; i < count; i++) {
            stack.add(s.dynamic(at(random.nextInt(-off, off + 1), size / 2 + i * size, 0, block(size))
                    .facing(random.nextInt(200), 0, 0)));
        }
        standsStill(4 + count * Math.min(size, 4000) / 200);
    }

    @Test
    void aTowerDoesNotSagInTheTicksAfterItIsBuilt() {
        for (int i = 0; i < 20; i++) stack.add(s.dynamic(at(0, 500 + i * 1000, 0, block(1000))));
        s.fixed(at(0, -1000, 0, box(900000, 2000, 900000)));
        s.runTo(30);
        within("its top's sag", s.highest(stack.get(19), read -> 19500 - read.y()), 0, 20);
    }

    @Test
    void aBrickWallStands() {
        for (int row = 0; row < 12; row++) {
            for (int i = 0; i < 8 - row % 2; i++) {
                stack.add(s.dynamic(at(i * 1000 + row % 2 * 500, row * 400 + 200, 0, box(1000, 400, 500))));
            }
        }
        standsStill(50);
    }

    @ParameterizedTest
    @CsvSource({"12, 500", "16, 500", "13, 1000"})
    void aWallOfHundredsOfBricksStandsAndSleeps(int courses, int size) {
        Stage stage = earth();
        stage.fixed(at(0, -1000, 0, box(900000, 2000, 900000)));
        for (int row = 0; row < courses; row++) {
            int inset = (courses - row) % 2;
            for (int i = 0; i < 24 - inset; i++) {
                stack.add(stage.dynamic(at(i * 1000 + inset * 500, row * size + size / 2, 0, box(1000, size, size))));
            }
        }
        stage.runTo(240);
        for (Entity e : stack) {
            within("its move", Reading.of(e).distanceTo(stage.at(0, e).position()), 0, size / 8);
            assertThat(e.sleeping()).isTrue();
        }
    }

    @Test
    void eightDrumsStand() {
        for (int i = 0; i < 8; i++) stack.add(s.dynamic(at(i % 2 * 50, 400 + i * 800, 0, cylinder(600, 400))));
        standsStill(20);
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 1000, 20000})
    void aCubeCarries100TimesItsMassOffCentre(int size) {
        stack.add(s.dynamic(at(0, size / 2, 0, block(size)).mass(1000)));
        stack.add(s.dynamic(at(size / 10, size * 3 / 2, 0, block(size)).mass(100000)));
        standsStill(30);
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 30, 1000, 40000})
    void everyShapeOfAnySizeComesToSleepAfterAFall(int size) {
        for (Collider shape : List.of(block(size), cylinder(2 * size - 10, size), box(size, size * 2, size))) {
            Stage stage = earth();
            stage.fixed(at(0, -1000, 0, box(1000000, 2000, 1000000)));
            Entity e =
                    stage.dynamic(at(0, 3 * size, 0, shape).facing(100, 120, 70).mass(1000));
            stage.runTo(size > 1000 ? 600 : 150);
            assertThat(e.sleeping()).as("%s sleeps", shape).isTrue();
        }
    }

    @Test
    void manyBodiesMadeAtOnePointPartGentlyAndKeepNoSpeed() {
        Stage stage = space();
        for (int i = 0; i < 12; i++) {
            Collider shape = List.of(ball(500), block(1000), capsule(300, 400), cylinder(500, 300))
                    .get(i % 4);
            stack.add(stage.dynamic(atOrigin(shape).facing(i * 170, i * 50, 0)));
        }
        stage.runTo(200);
        for (Entity e : stack) {
            List<Reading> path = stage.path(e);
            for (int t = 1; t < path.size(); t++) {
                within("move", path.get(t).distanceTo(path.get(t - 1).position()), 0, 53);
            }
            within("speed", speed(e), 0, 0);
            for (Entity other : stack) {
                assertThat(other == e || distance(e, other) > 590).isTrue();
            }
        }
    }
}
