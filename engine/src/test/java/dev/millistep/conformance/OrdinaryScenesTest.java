package dev.millistep.conformance;

import static dev.millistep.Collider.ball;
import static dev.millistep.Collider.box;
import static dev.millistep.Collider.capsule;
import static dev.millistep.Collider.cylinder;
import static dev.millistep.conformance.Kit.at;
import static dev.millistep.conformance.Kit.block;
import static dev.millistep.conformance.Kit.cube;
import static dev.millistep.conformance.Kit.distance;
import static dev.millistep.conformance.Kit.floor;
import static dev.millistep.conformance.Kit.near;
import static dev.millistep.conformance.Kit.speed;
import static dev.millistep.conformance.Kit.within;

import dev.millistep.BodyDef;
import dev.millistep.Collider;
import dev.millistep.Entity;
import dev.millistep.Shape;
import dev.millistep.stress.Energy;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Ordinary scenes without joints, of the kinds that games report against physics engines. */
class OrdinaryScenesTest {
    private static final int G = 40_000;

    private static Stage awake() {
        return Stage.earth(options -> options.sleep(false));
    }

    private static BodyDef lively(BodyDef def) {
        return def.restitution(1000).friction(0);
    }

    @ParameterizedTest
    @CsvSource({"200, 5230, 30000, 40000", "60, 3111, -70000, 90000"})
    void aBankShotLandsWhereTheMirrorSays(int radius, int z, int vx, int vz) {
        Stage stage = Stage.space();
        stage.fixed(lively(at(0, 0, -500, box(90_000, 9000, 1000))));
        Entity ball = stage.dynamic(lively(at(0, 0, z, ball(radius))).velocity(vx, 0, -vz));
        stage.runTo(15);
        near("x", ball.x(), vx / 2.0, 20);
        near("z", ball.z(), 2 * radius + vz / 2.0 - z, 20);
    }

    @ParameterizedTest
    @CsvSource({"200, 400, 1300", "900, 150, 600", "100, 100, 2000"})
    void aTumblingLivelyBoxGainsNoEnergy(int x, int y, int z) {
        Stage stage = Stage.earth();
        stage.fixed(lively(floor()));
        Entity box = stage.dynamic(
                lively(at(0, 4000, 0, box(x, y, z))).facing(1100, -500, 100).angularVelocity(-4000, -6000, 1000));
        double start = Energy.of(box, G);
        stage.runTo(150, tick -> within("energy, %", 100 * Energy.of(box, G) / start, 0, 103));
    }

    @ParameterizedTest
    @CsvSource({"30, 1000", "34, 600"})
    void aTallTowerStands(int count, int size) {
        Stage stage = Stage.earth();
        stage.fixed(floor());
        for (int i = 0; i < count; i++) stage.dynamic(at(0, size / 2 + i * size, 0, block(size)));
        stage.runTo(300);
        within("farthest move sideways", stage.farthestSway(), 0, 300);
    }

    @ParameterizedTest
    @CsvSource({"11, 15", "13, 18"})
    void aTowerStandsOnALayerOfLooseCrates(int side, int count) {
        Stage stage = awake();
        stage.fixed(floor());
        for (int i = 0; i < side * side; i++) {
            stage.dynamic(cube((i % side - side / 2) * 1000, 500, (i / side - side / 2) * 1000));
        }
        for (int i = 0; i < count; i++) stage.dynamic(cube(i * 6 % 41 - 20, 1500 + i * 1000, i * 13 % 41 - 20));
        stage.runTo(240);
        within("farthest move sideways", stage.farthestSway(), 0, 300);
    }

    @ParameterizedTest
    @CsvSource({"1000, 1000", "400, 3000", "1000, 10000", "1000, 1000000"})
    void aCubeCarriesManyTimesItsMass(int size, int ratio) {
        Stage stage = awake();
        stage.fixed(floor());
        stage.dynamic(at(0, size / 2, 0, block(size)).mass(1000));
        stage.dynamic(at(0, size * 3 / 2, 0, block(size)).mass(1000 * ratio));
        stage.runTo(90);
        within("farthest move", stage.farthestMove(), 0, size / 10);
    }

    @ParameterizedTest
    @CsvSource({"50, 100, 5000", "200, 150, 4000", "30, -200, 9000"})
    void aCrateDroppedOnALightCubeStaysOnIt(int ratio, int x, int y) {
        Stage stage = awake();
        stage.fixed(floor());
        stage.dynamic(cube(0, 500, 0));
        Entity heavy = stage.dynamic(at(x, y, 0, block(2000)).mass(1000 * ratio));
        stage.runTo(120);
        within("miss", distance(heavy, x, 2000, 0), 0, 150);
    }

    @ParameterizedTest
    @CsvSource({"1000, 20000, 10000", "700, 60000, 8000", "1500, 100000, 11000"})
    void aLoadedSledKeepsItsLoadOverTiles(int tile, int loadMass, int speed) {
        Stage stage = Stage.earth();
        for (int x = -3000; x < 60_000; x += tile) {
            stage.fixed(at(x, -500, 0, box(tile, 1000, 6000)).friction(0));
        }
        Entity sled = stage.dynamic(
                at(0, 150, 0, box(3000, 300, 2000)).mass(1000).friction(0).velocity(speed, 0, 0));
        Entity load =
                stage.dynamic(cube(0, 800, 0).mass(loadMass).friction(1000).velocity(speed, 0, 0));
        stage.runTo(150);
        near("slip", load.x() - sled.x(), 0, 20);
    }

    @ParameterizedTest
    @CsvSource({"20, 8000, 5", "12, 9000, 3", "50, 9500, 10"})
    void aLongThinPipeRollsAtItsTextbookRate(int radius, int half, int degrees) {
        Stage stage = Stage.earth();
        Kit.Slope slope = new Kit.Slope(degrees);
        stage.fixed(slope.ground());
        Entity pipe = stage.dynamic(
                slope.above(radius, 0, cylinder(radius, half)).facing(0, 900, 0).mass(1000));
        stage.runTo(15);
        near("speed", speed(pipe), G * slope.sin() / 3, 50);
    }

    /** Sliding turns into rolling at 1 over 1 + the inertia over the mass times the squared radius. */
    @ParameterizedTest
    @CsvSource({
        "BALL, 50, 14000, 0.4",
        "BALL, 10, 9000, 0.4",
        "BALL, 110, 70000, 0.4",
        "CYLINDER, 40, 15000, 0.5",
        "CAPSULE, 30, 12000, 0.4833"
    })
    void aSmallFastBodyEndsUpRolling(Shape.Type type, int radius, int speed, double inertia) {
        Stage stage = Stage.earth();
        stage.fixed(floor());
        Collider shape = type == Shape.Type.BALL
                ? ball(radius)
                : type == Shape.Type.CYLINDER ? cylinder(radius, 30) : capsule(radius, 100);
        Entity body = stage.dynamic(
                at(0, radius, 0, shape).facing(0, 900, 0).mass(400).velocity(speed, 0, 0));
        stage.runTo(60);
        near("vx", body.vx(), speed / (1 + inertia), speed / 100);
        near("wz", Math.toRadians(-body.wz() / 10.0) * radius, body.vx(), speed / 100);
    }

    @ParameterizedTest
    @CsvSource({"500, 4500", "700, 9000"})
    void perfectBallsInAClosedRoomKeepTheirEnergy(int radius, int speed) {
        Stage stage = Stage.space();
        for (int side : new int[] {-3500, 3500}) {
            stage.fixed(lively(at(side, 0, 0, box(1000, 8000, 8000))));
            stage.fixed(lively(at(0, side, 0, box(8000, 1000, 8000))));
            stage.fixed(lively(at(0, 0, side, box(8000, 8000, 1000))));
        }
        List<Entity> balls = new ArrayList<>();
        int span = 2 * speed + 1;
        for (int i = 0; i < 27; i++) {
            balls.add(stage.dynamic(
                    lively(at(i % 3 * 1800 - 1800, i / 3 % 3 * 1800 - 1800, i / 9 * 1800 - 1800, ball(radius)))
                            .velocity(i * 7919 % span - speed, i * 3571 % span - speed, i * 1223 % span - speed)));
        }
        double start = balls.stream().mapToDouble(e -> Energy.of(e, 0)).sum();
        stage.runTo(330);
        near("% kept", 100 * balls.stream().mapToDouble(e -> Energy.of(e, 0)).sum() / start, 100, 2);
    }

    @ParameterizedTest
    @CsvSource({"1000, 10000", "600, 6000"})
    void aCrateDoesNotCatchOnTheSeamsOfOneDynamicDeck(int plank, int speed) {
        Stage stage = Stage.earth();
        stage.fixed(floor().friction(2000));
        BodyDef deck = at(0, 250, 0).friction(0);
        for (int i = 0; i < 20; i++) deck.collider(box(plank, 500, 4000).at(i * plank, 0, 0));
        stage.dynamic(deck);
        Entity crate = stage.dynamic(cube(0, 1000, 0).friction(0).velocity(speed, 0, 0));
        stage.runTo(45);
        near("vx", crate.vx(), speed, 200);
    }

    @ParameterizedTest
    @CsvSource({"10, 100", "14, 120", "8, 60"})
    void aStackOfPalletsComesToRest(int count, int percent) {
        Stage stage = Stage.earth();
        stage.fixed(floor());
        Entity top = null;
        int unit = percent / 10;
        for (int i = 0; i < count; i++) {
            BodyDef pallet = at(i * 7 % 21 - 10, i * 20 * unit, 0);
            for (int x = -45; x <= 45; x += 45) {
                pallet.collider(box(10 * unit, 16 * unit, 100 * unit).at(x * unit, 8 * unit, 0));
            }
            for (int z = -40; z <= 40; z += 20) {
                pallet.collider(box(110 * unit, 4 * unit, 15 * unit).at(0, 18 * unit, z * unit));
            }
            top = stage.dynamic(pallet);
        }
        stage.runTo(150);
        within("top one's speed in the fifth second", stage.highestFrom(120, top, Reading::speed), 0, 20);
        within("farthest move", stage.farthestMove(), 0, 50);
    }

    @ParameterizedTest
    @ValueSource(ints = {1000, 600, 2000})
    void aSlowFlatPressDoesNotFireACrateOutSideways(int size) {
        Stage stage = Stage.earth();
        stage.fixed(floor());
        Entity crate = stage.dynamic(at(0, size / 2, 0, block(size)));
        int start = size * 11 / 10 + 500;
        Entity press = stage.kinematic(at(0, start, 0, box(4000, 1000, 4000)));
        stage.runTo(
                90,
                tick -> stage.world.setNextPosition(
                        press,
                        0,
                        start - size / 50 * Math.min(20, tick + 1) + size / 20 * Math.max(0, Math.min(20, tick - 39)),
                        0));
        within("highest speed", stage.highest(crate, Reading::speed), 0, 3500);
        within("move", distance(crate, 0, size / 2, 0), 0, 100);
    }

    @ParameterizedTest
    @CsvSource({"4, 1000, 10000, 6000", "6, 800, 30000, 5000", "3, 600, 100000, 9000"})
    void aRowOfCratesAgainstAWallStopsABulldozer(int count, int size, int mass, int speed) {
        Stage stage = Stage.earth();
        stage.fixed(floor());
        stage.fixed(at(2100 + count * (size + 100), 1000, 0, box(1000, 2000, 9000)));
        List<Entity> crates = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            crates.add(stage.dynamic(at(1500 + size / 2 + i * (size + 100), size / 2, 0, block(size))));
        }
        Entity dozer =
                stage.dynamic(at(0, 750, 0, box(2000, 1500, 3000)).mass(mass).lockRotations(true));
        stage.runTo(90, tick -> stage.world.setVelocityXZ(dozer, speed, 0));
        for (Entity crate : crates) within("out of line", Math.hypot(crate.y() - size / 2.0, crate.z()), 0, 100);
    }
}
