package dev.millistep.conformance;

import static dev.millistep.Collider.ball;
import static dev.millistep.Collider.box;
import static dev.millistep.conformance.Kit.at;
import static dev.millistep.conformance.Kit.cube;
import static dev.millistep.conformance.Kit.floor;
import static dev.millistep.conformance.Kit.near;
import static dev.millistep.conformance.Kit.position;
import static dev.millistep.conformance.Kit.refused;
import static dev.millistep.conformance.Kit.same;
import static dev.millistep.conformance.Kit.speed;
import static dev.millistep.conformance.Kit.within;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.Entity;
import dev.millistep.Joint;
import dev.millistep.JointDef;
import dev.millistep.Snapshot;
import dev.millistep.Vec;
import dev.millistep.World;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A second is the same at every tick rate, and a skipped step takes no time. */
class TickRatesTest {
    private static final int G = 40_000;

    @Retention(RetentionPolicy.RUNTIME)
    @ParameterizedTest
    @ValueSource(ints = {20, 30, 60, 120})
    private @interface AtEachRate {}

    private static Stage earth(int rate) {
        return Stage.earth(options -> options.tickRate(rate));
    }

    private static Stage space(int rate) {
        return Stage.space(options -> options.tickRate(rate));
    }

    @AtEachRate
    void aThrowFollowsTheSameParabola(int rate) {
        Stage stage = earth(rate);
        Entity ball =
                stage.dynamic(at(0, 0, 0, ball(100)).velocity(3000, 20_000, 0).angularVelocity(0, 900, 0));
        stage.runTo(rate);
        near("position", position(ball), new Vec(3000, 0, 0), 1);
        near("vy", ball.vy(), -20_000, 1);
        near("yaw", ball.yaw(), 900, 1);
    }

    @AtEachRate
    void aForceOrTorqueLastsATickAndDampingIsPerSecond(int rate) {
        Stage stage = space(rate);
        Entity pushed = stage.dynamic(cube(0, 0, 0));
        Entity damped = stage.dynamic(cube(0, 0, 9000)
                .velocity(10_000, 0, 0)
                .damping(2000)
                .angularVelocity(0, 9000, 0)
                .angularDamping(1000));
        stage.world.applyForce(pushed, 120_000, 0, 0);
        stage.world.applyTorque(pushed, 0, 20_000, 0);
        stage.runTo(rate);
        near("pushed", pushed.vx(), 120_000.0 / rate, 1);
        near("turned", pushed.wy(), 10 * Math.toDegrees(120.0 / rate), 2);
        near("damped", damped.vx(), 10_000 / Math.pow(1 + 2.0 / rate, rate), 1);
        near("damped spin", damped.wy(), 9000 / Math.pow(1 + 1.0 / rate, rate), 1);
    }

    @AtEachRate
    void aCubeSlidesDownASlopeAsTheTextbookSays(int rate) {
        Kit.Slope slope = new Kit.Slope(40);
        Stage stage = earth(rate);
        stage.fixed(slope.ground());
        Entity cube = stage.dynamic(slope.restingCube(0));
        stage.runTo(rate);
        near("speed", speed(cube), G * (slope.sin() - 0.5 * slope.cos()), 100);
    }

    @AtEachRate
    void aBounceReachesItsHeightAndReportsItsForce(int rate) {
        Stage stage = earth(rate);
        stage.fixed(floor().restitution(500));
        Entity ball = stage.dynamic(at(0, 8100, 0, ball(100)).restitution(500).mass(1000));
        stage.runTo(rate * 5 / 4);
        near("rebound", stage.highestFrom(rate * 3 / 4, ball, Reading::y), 2100, 20);
        double landing = Math.sqrt(2.0 * G * 8000);
        within("force", stage.contactsOf(ball).get(0).contact().force(), 0.99 * landing * rate, 1.01 * landing * rate);
    }

    @AtEachRate
    void aStackSleepsAfterHalfASecond(int rate) {
        Stage stage = earth(rate);
        stage.fixed(floor());
        Entity alone = stage.dynamic(cube(5000, 500, 0));
        for (int i = 0; i < 10; i++) stage.dynamic(cube(0, 500 + 1000 * i, 0));
        stage.runTo(rate / 2 - 1);
        assertThat(alone.sleeping()).isFalse();
        stage.runTo(rate * 7 / 10);
        assertThat(alone.sleeping()).isTrue();
        stage.runTo(3 * rate);
        within("farthest move", stage.farthestMove(), 0, 30);
        assertThat(stage.world.entities()).filteredOn(e -> e.mass() > 0).allMatch(Entity::sleeping);
    }

    @AtEachRate
    void aPlatformCarriesACrateAtItsOwnSpeed(int rate) {
        Stage stage = earth(rate);
        Entity deck = stage.kinematic(at(0, -200, 0, box(9000, 400, 9000)));
        Entity disc = stage.kinematic(at(0, -200, 20_000, box(9000, 400, 9000)));
        Entity crate = stage.dynamic(cube(0, 500, 0));
        Entity rider = stage.dynamic(cube(0, 500, 20_000));
        stage.runTo(2 * rate, tick -> {
            stage.world.setNextPosition(deck, (tick + 1) * 2400 / rate, -200, 0);
            stage.world.setFacing(disc, (tick + 1) * 600 / rate, 0, 0);
        });
        same("the deck's vx", deck.vx(), 2400);
        near("the crate's vx", crate.vx(), 2400, 3);
        near("the disc's spin", disc.wy(), 600, 1);
        near("the rider's spin", rider.wy(), 600, 3);
    }

    @AtEachRate
    void aBulletIsSeenByASensorAndStoppedByAPlate(int rate) {
        Stage stage = space(rate);
        stage.fixed(at(3000, 0, 0, box(10, 2000, 2000).sensor(true)));
        stage.fixed(at(7000, 0, 0, box(10, 2000, 2000)));
        Entity bullet = stage.dynamic(at(0, 0, 0, ball(20)).velocity(200_000, 0, 0));
        stage.runTo(rate / 10);
        near("x", bullet.x(), 6975, 6);
        assertThat(stage.visitsOf(bullet)).containsExactly(true, false);
    }

    @AtEachRate
    void aJointReadsItsLoadAndAMotorGivesItsTorque(int rate) {
        Stage stage = earth(rate);
        Joint hook =
                stage.world.joint(JointDef.ball(stage.dynamic(cube(0, 0, 0))).at(0, 1000, 0));
        Entity wheel = stage.dynamic(cube(5000, 0, 0));
        stage.world.joint(JointDef.hinge(wheel).at(5000, 0, 0).axis(0, 1, 0).motor(70_000, 1000));
        stage.runTo(rate / 5);
        near("the hook's load", hook.force(), G, 40);
        stage.runTo(rate);
        near("spin", wheel.wy(), 10 * Math.toDegrees(6), 5);
    }

    @Test
    void aRateIsOneOfFourAndNeedsTheSecondRevision() {
        refused(() -> World.builder().tickRate(50), "tickRate", "50", "20, 30, 60 or 120");
        refused(() -> World.builder().physicsRevision(1).tickRate(60).build(), "tickRate", "revision");
        refused(() -> World.builder().physicsRevision(1).build().skipStep(), "skipStep", "revision");
    }

    @Test
    void aSnapshotKeepsTheRateAndASkipToCome() {
        Stage stage = earth(60);
        stage.dynamic(cube(0, 0, 0));
        stage.world.skipStep();
        World copy = World.from(Snapshot.fromBytes(stage.world.snapshot().toBytes()));
        copy.step();
        same("rate", copy.tickRate(), 60);
        same("vy", copy.entities().get(0).vy(), 0);
    }

    @Test
    void skippedStepsOnlyDelayWhatHappens() {
        Stage plain = earth(30);
        Stage paused = earth(30);
        for (Stage stage : List.of(plain, paused)) {
            stage.fixed(floor());
            for (int i = 0; i < 5; i++) {
                stage.dynamic(cube(130 * i, 900 + 1300 * i, 0).angularVelocity(0, 0, 700));
            }
            stage.world.joint(JointDef.ball(stage.dynamic(cube(9000, 3000, 0))).at(7000, 3000, 0));
        }
        plain.runTo(40);
        paused.runTo(60, tick -> {
            if (tick % 3 == 1) paused.world.skipStep();
        });
        for (int i = 1; i < plain.world.entities().size(); i++) {
            assertThat(Reading.of(paused.world.entities().get(i)))
                    .isEqualTo(Reading.of(plain.world.entities().get(i)));
        }
    }

    @Test
    void aSkippedStepReportsTheExitOfWhatWasDestroyed() {
        Stage stage = space(30);
        stage.fixed(at(0, 0, 0, box(3000, 3000, 3000).sensor(true)));
        Entity visitor = stage.dynamic(cube(0, 0, 0));
        stage.runTo(1);
        stage.world.destroy(visitor);
        stage.runTo(5, tick -> stage.world.skipStep());
        stage.runTo(6);
        assertThat(stage.visitsOf(visitor)).containsExactly(true, false);
    }

    @Test
    void aSkippedStepTakesCommandsAndLetsForcesLapse() {
        Stage stage = space(30);
        Entity hit = stage.dynamic(cube(0, 0, 0));
        Entity door = stage.kinematic(cube(0, 0, 5000));
        stage.world.applyImpulse(hit, 3000, 0, 0);
        stage.world.applyForce(hit, 0, 90_000, 0);
        stage.world.setNextPosition(door, 0, 20_000, 5000);
        stage.world.skipStep();
        stage.runTo(1);
        near("held", position(hit), Vec.ZERO, 0);
        same("the door's y", door.y(), 20_000);
        assertThat(stage.world.rayHit(0, 30_000, 5000, 0, -1, 0, 20_000)).isNotNull();
        stage.runTo(2);
        near("moving on", position(hit), new Vec(100, 0, 0), 0);
    }
}
