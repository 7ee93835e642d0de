package dev.millistep.conformance;

import static dev.millistep.Collider.ball;
import static dev.millistep.Collider.box;
import static dev.millistep.Collider.cylinder;
import static dev.millistep.conformance.Kit.at;
import static dev.millistep.conformance.Kit.cube;
import static dev.millistep.conformance.Kit.floor;
import static dev.millistep.conformance.Kit.near;
import static dev.millistep.conformance.Kit.refused;
import static dev.millistep.conformance.Kit.runner;
import static dev.millistep.conformance.Kit.speed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.BodyDef;
import dev.millistep.Entity;
import dev.millistep.JointDef;
import dev.millistep.Snapshot;
import dev.millistep.Vec;
import dev.millistep.World;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BeltsAndRollingTest {
    private static final int G = 40_000;

    private static BodyDef belt(int speed) {
        return at(0, -200, 0, box(90_000, 400, 90_000).surfaceVelocity(speed, 0, 0));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 40})
    void aBeltBringsCratesToItsSpeedByFriction(int crates) {
        Stage stage = Stage.earth();
        stage.fixed(belt(5000));
        Entity crate = stage.dynamic(cube(0, 500, 0));
        for (int i = 1; i < crates; i++) stage.dynamic(cube(0, 500, 1100 * i));
        stage.runTo(6);
        near("vx after 6 ticks", crate.vx(), 0.5 * G / 5, 100);
        stage.runTo(90);
        near("vx", crate.vx(), 5000, 2);
        near("the ground's velocity", crate.groundVelocity(), new Vec(5000, 0, 0), 0);
    }

    @Test
    void aBeltRunsInItsCollidersFrameAndHoweverSlowly() {
        Stage stage = Stage.earth();
        stage.fixed(at(0, -200, 0, box(9000, 400, 9000).facing(300, 0, 0).surfaceVelocity(10, 0, 0))
                .facing(600, 0, 0));
        Entity crate = stage.dynamic(cube(0, 500, 0));
        stage.runTo(300);
        near("x", crate.x(), 0, 1);
        near("z", crate.z(), -100, 2);
    }

    @Test
    void aBeltCarriesWhatIsJointedAndWhatWalks() {
        Stage stage = Stage.earth();
        stage.fixed(belt(3000));
        Entity front = stage.dynamic(cube(0, 500, 0));
        stage.world.joint(JointDef.distance(front, stage.dynamic(cube(-2000, 500, 0))));
        Entity hero = stage.dynamic(runner(0, 500, 5000).character(300, 450));
        stage.runTo(30);
        near("the crate's vx", front.vx(), 3000, 2);
        near("standing", hero.vx(), 3000, 2);
        stage.runTo(60, tick -> stage.world.walk(hero, -1000, 0));
        near("walking", hero.vx(), 2000, 2);
    }

    @Test
    void treadsDriveTheirOwnBody() {
        Stage stage = Stage.earth();
        stage.fixed(floor());
        Entity tank = stage.dynamic(at(0, 250, 0, box(3000, 500, 2000).surfaceVelocity(-4000, 0, 0)));
        stage.runTo(30);
        near("vx", tank.vx(), 4000, 2);
    }

    /** The inertia is in units of mass times radius squared, and the resistance may be the floor's. */
    @ParameterizedTest
    @CsvSource({"false, 500, 35, 0, 0.4, 30", "false, 40, 10, 80, 0.4, 60", "true, 900, 50, 20, 0.5, 30"})
    void rollingResistanceStopsABodyWhereTheTextbookSays(
            boolean drum, int radius, int own, int ofFloor, double inertia, int rate) {
        Stage stage = Stage.earth(options -> options.tickRate(rate));
        stage.fixed(floor().rollingResistance(ofFloor));
        Entity body =
                stage.dynamic(at(0, radius, 0, drum ? cylinder(radius, 700).facing(0, 900, 0) : ball(radius))
                        .rollingResistance(own)
                        .velocity(5000, 0, 0)
                        .angularVelocity(0, 0, (int) Math.round(-10 * Math.toDegrees(5000.0 / radius))));
        stage.runTo(8 * rate);
        near("x", body.x(), 5000.0 * 5000 * (1 + inertia) / (2 * Math.max(own, ofFloor) / 1000.0 * G), 60);
        assertThat(body.sleeping()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(ints = {60, 100})
    void itHoldsABallOnlyOnASlopeThatIsGentlerThanItself(int resistance) {
        Kit.Slope slope = new Kit.Slope(5);
        Stage stage = Stage.earth(options -> options.sleep(false));
        stage.fixed(slope.ground());
        Entity ball = stage.dynamic(slope.above(500, 0, ball(500)).rollingResistance(resistance));
        stage.runTo(90);
        double acceleration = Math.max(0, G * (slope.sin() - resistance / 1000.0 * slope.cos()) * 5 / 7);
        near("speed", speed(ball), 3 * acceleration, acceleration > 0 ? 20 : 0);
        near("distance", stage.farthestMove(), 4.5 * acceleration, acceleration > 0 ? 40 : 2);
    }

    @Test
    void itSlowsACartByItsWeightAndThenHoldsIt() {
        Stage stage = Stage.earth();
        stage.fixed(floor().rollingResistance(50));
        Entity cart = stage.dynamic(at(0, 400, 0, box(2000, 200, 1000)).mass(100_000));
        for (int i = 0; i < 4; i++) {
            Entity wheel = stage.dynamic(
                    at(i < 2 ? 900 : -900, 400, i % 2 * 2000 - 1000, ball(400)).mass(5000));
            stage.world.joint(JointDef.hinge(wheel, cart).axis(0, 0, 1));
        }
        stage.world.applyImpulse(cart, 640_000, 0, 0);
        stage.runTo(150);
        near("x", cart.x(), 5000.0 * 5000 / (2 * 0.05 * G * 120 / 128), 200);
        assertThat(cart.sleeping()).isTrue();
    }

    @Test
    void theyReadBackAndAreRefusedOutOfRange() {
        World world = World.builder().gravity(0, 0, 0).build();
        world.staticBody(belt(7).collider(ball(10).rollingResistance(3)).rollingResistance(9));
        BodyDef read = World.from(Snapshot.fromBytes(world.snapshot().toBytes()))
                .entities()
                .get(0)
                .definition();
        assertThat(read.colliders())
                .map(c -> c.surfaceVelocity().x() + " " + c.rollingResistance().getAsInt())
                .containsExactly("7 9", "0 3");
        refused(() -> world.staticBody(belt(100_001)), "colliders[0].surfaceVelocity", "100000");
        refused(() -> world.staticBody(floor().rollingResistance(1001)), "rollingResistance", "0 to 1000");
        World old = World.builder().gravity(0, 0, 0).physicsRevision(1).build();
        refused(() -> old.staticBody(belt(1)), "surfaceVelocity", "revision 2");
        refused(() -> old.staticBody(floor().rollingResistance(1)), "rollingResistance", "revision 2");
    }
}
