package dev.millistep.conformance;

import static dev.millistep.Collider.ball;
import static dev.millistep.Collider.box;
import static dev.millistep.Collider.cylinder;
import static dev.millistep.JointDef.fixed;
import static dev.millistep.JointDef.hinge;
import static dev.millistep.conformance.Kit.at;
import static dev.millistep.conformance.Kit.atOrigin;
import static dev.millistep.conformance.Kit.cube;
import static dev.millistep.conformance.Kit.floor;
import static dev.millistep.conformance.Kit.length;
import static dev.millistep.conformance.Kit.near;
import static dev.millistep.conformance.Kit.speed;
import static dev.millistep.conformance.Kit.within;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.Entity;
import dev.millistep.Joint;
import dev.millistep.JointDef;
import dev.millistep.JointType;
import dev.millistep.Vec;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Ordinary scenes in which a load or a hit passes through joints. Each has a textbook answer at any size and mass. */
class JointsAndContactsTest {
    private static final int G = 40_000;

    private static Stage awake() {
        return Stage.earth(options -> options.sleep(false));
    }

    private static double gap(Joint joint) {
        Vec a = joint.anchorA();
        Vec b = joint.anchorB();
        return length(a.x() - b.x(), a.y() - b.y(), a.z() - b.z());
    }

    @ParameterizedTest
    @CsvSource({"3000, 20000", "2000, 3000", "3400, 5000000"})
    void aBalancedSeesawWithTwoHeavyRidersStaysStill(int arm, int riderMass) {
        Stage stage = awake();
        Entity plank = stage.dynamic(atOrigin(box(8000, 200, 1500)).mass(1000));
        stage.dynamic(cube(-arm, 600, 0).mass(riderMass));
        stage.dynamic(cube(arm, 600, 0).mass(riderMass));
        stage.world.joint(hinge(plank).at(0, 1500, 0).axis(0, 0, 1));
        stage.runTo(60);
        within("farthest move", stage.farthestMove(), 0, 30);
    }

    /** Three axles make enough joints to be iterated, if the wheels are heavy enough. */
    @ParameterizedTest
    @CsvSource({"2, 1200000, 15000, 1000", "2, 90000000, 9000, 3000", "2, 300000, 20000, 200", "3, 200000, 15000, 1000"
    })
    void aCarWithNoRestitutionLandsWithoutBouncing(int axles, int mass, int wheelMass, int drop) {
        Stage stage = awake();
        stage.fixed(floor());
        Entity car = stage.dynamic(at(0, 700 + drop, 0, box(3600, 500, 1400)).mass(mass));
        for (int i = 0; i < 2 * axles; i++) {
            Entity wheel = stage.dynamic(at(
                            i / 2 * 2400 / (axles - 1) - 1200,
                            400 + drop,
                            i % 2 * 1800 - 900,
                            cylinder(400, 120).facing(0, 900, 0))
                    .mass(wheelMass));
            stage.world.joint(hinge(wheel, car).axis(0, 0, -1));
        }
        stage.runTo(60);
        int landed = (int) Math.ceil(30 * Math.sqrt(2.0 * drop / G));
        within("rebound", stage.highestFrom(landed, car, Reading::y) - 700, -20, 20);
    }

    @ParameterizedTest
    @CsvSource({"1000, 1000, 800, 0", "10, 500000, 500, 900", "50000, 100, 1000, -1200"})
    void aBallBouncesOffAWeldedPanelAsOffAWall(int panelMass, int ballMass, int restitution, int height) {
        Stage stage = Stage.space();
        Entity panel =
                stage.dynamic(atOrigin(box(200, 3000, 3000)).mass(panelMass).restitution(restitution));
        Entity ball = stage.dynamic(at(-3000, height, 0, ball(300))
                .mass(ballMass)
                .restitution(restitution)
                .velocity(10_000, 0, 0));
        stage.world.joint(fixed(panel));
        stage.runTo(20);
        near("vx", ball.vx(), -10 * restitution, 100);
    }

    /** The door's effective mass at the point of the hit is its inertia about the hinge over the squared arm. */
    @ParameterizedTest
    @CsvSource({"1000, 1500", "20000, 600", "300, 1900"})
    void aBallBouncesOffAHingedDoorByItsEffectiveMass(int ballMass, int arm) {
        Stage stage = Stage.space();
        Entity door = stage.dynamic(at(1000, 0, 0, box(2000, 3000, 200))
                .mass(1000)
                .restitution(1000)
                .friction(0));
        Entity ball = stage.dynamic(at(arm, 0, 950, ball(300))
                .mass(ballMass)
                .restitution(1000)
                .friction(0)
                .velocity(0, 0, -10_000));
        stage.world.joint(hinge(door).at(0, 0, 0).axis(0, 1, 0));
        stage.runTo(2);
        double effective = 1000 * ((2000.0 * 2000 + 200 * 200) / 12 + 1000 * 1000) / arm / arm;
        near("vz", ball.vz(), -10_000 * (ballMass - effective) / (ballMass + effective), 100);
    }

    @ParameterizedTest
    @CsvSource({"2, 1000", "2, 400000", "8, 1000"})
    void weldedBallsBounceAsOneBody(int count, int topMass) {
        Stage stage = awake();
        stage.fixed(floor().restitution(1000).friction(0));
        List<Entity> balls = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            balls.add(stage.dynamic(at(0, 4500 + 1500 * i, 0, ball(500))
                    .mass(i == count - 1 ? topMass : 1000)
                    .restitution(1000)
                    .friction(0)));
            if (i > 0) stage.world.joint(fixed(balls.get(i - 1), balls.get(i)).at(0, 3750 + 1500 * i, 0));
        }
        stage.runTo(40);
        near("top of the bounce", stage.highestFrom(16, balls.get(0), Reading::y), 4500, 150);
    }

    @ParameterizedTest
    @CsvSource({"20000, 20000, 600", "1000000, 40000, 900", "3000, 90000, 1800"})
    void aDoorThatIsHitStaysOnItsHinge(int shotMass, int speed, int arm) {
        Stage stage = Stage.space();
        Entity door = stage.dynamic(at(1000, 0, 0, box(2000, 3000, 200)).mass(1000));
        stage.dynamic(at(arm, 0, 4000, ball(300)).mass(shotMass).velocity(0, 0, -speed));
        Joint hinge = stage.world.joint(hinge(door).at(0, 0, 0).axis(0, 1, 0));
        stage.runTo(11, tick -> within("gap", gap(hinge), 0, 40));
        assertThat(door.wy()).isPositive();
    }

    @Test
    void aCannonballCarriesOnThroughAWeldThatItBreaks() {
        Stage stage = Stage.space();
        Entity brick = stage.dynamic(cube(0, 0, 0).mass(1000));
        Entity ball = stage.dynamic(at(-3000, 0, 0, ball(300)).mass(9000).velocity(50_000, 0, 0));
        Joint weld = stage.world.joint(fixed(brick).breakForce(60_000));
        stage.runTo(5);
        assertThat(weld.isAlive()).isFalse();
        near("vx", ball.vx(), (9 * 50_000 - 60_000 / 30) / 10.0, 20);
    }

    @ParameterizedTest
    @CsvSource({"10, 500, 1000000", "14, 300, 300000", "6, 1000, 5000000"})
    void aWreckingBallOnALightChainKeepsNineTenthsOfItsEnergyForTenSeconds(int links, int length, int mass) {
        Stage stage = awake();
        Entity last = null;
        for (int i = 0; i <= links; i++) {
            Entity next = stage.dynamic(
                    i < links
                            ? at(i * length + length / 2, 0, 0, box(length * 4 / 5, 100, 100))
                                    .mass(1000)
                            : at(i * length + 500, 0, 0, ball(450)).mass(mass));
            stage.world.joint(JointDef.of(JointType.BALL, next, last).at(i * length, 0, 0));
            last = next;
        }
        stage.runTo(300);
        double spin = Math.toRadians(Reading.of(last).spin() / 10);
        double energy = (double) G * last.y() + speed(last) * speed(last) / 2 + 0.2 * 450 * 450 * spin * spin;
        within("% kept", 100 + 100 * energy / G / (links * length + 500), 90, 101);
    }

    @ParameterizedTest
    @CsvSource({"16, 50000", "22, 2000000"})
    void aNetHoldsAWeight(int side, int weight) {
        Stage stage = awake();
        Entity[][] knots = new Entity[side][side];
        for (int i = 0; i < side; i++) {
            for (int j = 0; j < side; j++) {
                Entity knot = stage.dynamic(
                        at(i * 1000, -j * 1000, 0, ball(100)).mass(i == side / 2 && j == side - 1 ? weight : 1000));
                knots[i][j] = knot;
                stage.world.joint(
                        j == 0
                                ? JointDef.distance(knot).to(i * 1000, 1000, 0)
                                : JointDef.distance(knot, knots[i][j - 1]));
                if (i > 0) stage.world.joint(JointDef.distance(knot, knots[i - 1][j]));
            }
        }
        stage.runTo(10);
        within("sag", stage.farthestMove(), 0, 50);
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 1000, 100_000})
    void aJointedCubeCarriesManyTimesItsMass(int ratio) {
        Stage stage = awake();
        stage.fixed(floor());
        Entity light = stage.dynamic(cube(0, 500, 0));
        stage.dynamic(cube(0, 1500, 0).mass(1000 * ratio));
        stage.world.joint(JointDef.distance(light).to(5000, 500, 0).min(0).max(9000));
        stage.runTo(90);
        within("farthest move", stage.farthestMove(), 0, 10);
    }

    @Test
    void aTowerOfThirtyStandsOnAJointedPlinth() {
        Stage stage = awake();
        Entity plinth = stage.dynamic(at(0, -100, 0, box(3000, 200, 3000)).mass(1000));
        stage.world.joint(fixed(plinth));
        for (int i = 0; i < 30; i++) stage.dynamic(cube(i * 6 % 41 - 20, 500 + i * 1000, i * 13 % 41 - 20));
        stage.runTo(150);
        within("farthest move", stage.farthestMove(), 0, 100);
    }

    /** A jointed body's friction is solved exactly, and must still be Coulomb's in any direction. */
    @ParameterizedTest
    @CsvSource({"10000, 0", "6000, 8000", "-9600, 2800"})
    void weldedCratesSlideStraightToTheirTextbookDistance(int vx, int vz) {
        Stage stage = awake();
        stage.fixed(floor().friction(500));
        Entity low = stage.dynamic(
                at(0, 100, 0, box(3000, 200, 3000)).mass(1000).friction(500).velocity(vx, 0, vz));
        Entity high = stage.dynamic(cube(0, 700, 0).mass(50_000).velocity(vx, 0, vz));
        stage.world.joint(fixed(high, low));
        stage.runTo(60);
        near("x", low.x(), vx / 4.0, 30);
        near("z", low.z(), vz / 4.0, 30);
        within("speed", speed(low), 0, 1);
    }

    @ParameterizedTest
    @CsvSource({"25, false", "28, true"})
    void weldedCratesSlipOnlyPastTheAngleOfFriction(int degrees, boolean slips) {
        Stage stage = awake();
        Kit.Slope slope = new Kit.Slope(degrees);
        stage.fixed(slope.ground().friction(500));
        Entity one = stage.dynamic(slope.restingCube(0).friction(500));
        Entity other = stage.dynamic(slope.restingCube(2000).friction(500).mass(40_000));
        stage.world.joint(fixed(one, other));
        stage.runTo(90);
        near("speed", speed(one), slips ? 3 * G * (slope.sin() - slope.cos() / 2) : 0, slips ? 50 : 0);
        assertThat(stage.farthestMove() > 5).isEqualTo(slips);
    }
}
