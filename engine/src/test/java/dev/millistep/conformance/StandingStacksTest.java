package dev.millistep.conformance;

import static dev.millistep.Collider.ball;
import static dev.millistep.Collider.box;
import static dev.millistep.Collider.capsule;
import static dev.millistep.Collider.cylinder;
import static dev.millistep.conformance.Kit.at;
import static dev.millistep.conformance.Kit.atOrigin;
import static dev.millistep.conformance.Kit.block;
import static dev.millistep.conformance.Kit.cube;
import static dev.millistep.conformance.Kit.distance;
import static dev.millistep.conformance.Kit.floor;
import static dev.millistep.conformance.Kit.speed;
import static dev.millistep.conformance.Kit.within;
import static dev.millistep.conformance.Stage.earth;
import static dev.millistep.conformance.Stage.space;

import dev.millistep.Collider;
import dev.millistep.Entity;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Stacks stand still without the help of sleep, and bodies made inside each other part gently. */
class StandingStacksTest {
    private static Stage awakeOnAFloor() {
        Stage s = earth(options -> options.sleep(false));
        s.fixed(floor());
        return s;
    }

    @Test
    void aTowerOfTenStands() {
        Stage s = awakeOnAFloor();
        for (int i = 0; i < 9; i++) s.dynamic(cube(0, 500 + i * 1000, 0));
        Entity top = s.dynamic(cube(0, 9500, 0));
        s.runTo(600);
        within("top cube's move", distance(top, 0, 9500, 0), 0, 130);
        within("its speed", speed(top), 0, 20);
    }

    @Test
    void aCubeCarries100TimesItsMass() {
        Stage s = awakeOnAFloor();
        s.dynamic(cube(0, 500, 0));
        Entity heavy = s.dynamic(cube(0, 1500, 0).mass(100000));
        s.runTo(300);
        within("heavy cube's move", distance(heavy, 0, 1500, 0), 0, 180);
        within("its speed", speed(heavy), 0, 20);
    }

    @Test
    void fiveDrumsStack() {
        Stage s = awakeOnAFloor();
        for (int i = 0; i < 4; i++) s.dynamic(at(i % 2 * 50, 400 + i * 800, 0, cylinder(600, 400)));
        Entity top = s.dynamic(at(0, 3600, 0, cylinder(600, 400)));
        s.runTo(300);
        within("top drum's move", distance(top, 0, 3600, 0), 0, 50);
    }

    static List<Arguments> shapesAndLeastDistances() {
        return List.of(
                Arguments.of(ball(500), 990),
                Arguments.of(block(1000), 990),
                Arguments.of(capsule(300, 200), 590),
                Arguments.of(cylinder(500, 500), 990));
    }

    @ParameterizedTest
    @MethodSource("shapesAndLeastDistances")
    void bodiesWithOneCentrePartGently(Collider shape, int leastDistance) {
        Stage s = space();
        Entity a = s.dynamic(atOrigin(shape));
        Entity b = s.dynamic(atOrigin(shape));
        double mostInOneTick = 0;
        for (int tick = 1; tick <= 60; tick++) {
            double before = distance(a, b);
            s.runTo(tick);
            mostInOneTick = Math.max(mostInOneTick, distance(a, b) - before);
        }
        within("distance", distance(a, b), leastDistance, 1100);
        within("most in one tick", mostInOneTick, 0, 110);
    }

    @ParameterizedTest
    @ValueSource(ints = {12, 16})
    void aWallWithAGateStands(int courses) {
        Stage s = awakeOnAFloor();
        for (int course = 0; course < courses; course++) {
            for (int x = course % 2 * 500 - 7500; x <= 7500; x += 1000) {
                if (Math.abs(x) > 3000 - course * 500) s.dynamic(at(x, course * 500 + 250, 0, box(990, 500, 500)));
            }
        }
        s.runTo(150);
        within("the farthest move", s.farthestMove(), 0, 250);
    }

    /** The mean load of the whole island is far below that at the chimney's foot. */
    @Test
    void aBondedChimneyOnAWideBaseStandsAKnock() {
        Stage s = awakeOnAFloor();
        for (int y = 0; y < 3; y++) {
            for (int x = y * 500 - 5500; x <= 5500 - y * 500; x += 1000) {
                for (int z = y * 500 - 3500; z <= 3500 - y * 500; z += 1000) {
                    s.dynamic(at(x, y * 500 + 250, z, box(990, 500, 990)));
                }
            }
        }
        Entity top = null;
        for (int y = 3; y < 25; y++) {
            for (int side = -250; side <= 250; side += 500) {
                top = s.dynamic(
                        y % 2 == 0
                                ? at(side, y * 500 + 250, 0, box(490, 500, 1000))
                                : at(0, y * 500 + 250, side, box(1000, 500, 490)));
            }
        }
        s.world.applyImpulse(top, 0, 0, 50);
        s.runTo(240);
        within("the farthest move", s.farthestMove(), 0, 250);
    }
}
