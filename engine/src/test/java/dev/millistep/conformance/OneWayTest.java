package dev.millistep.conformance;

import static dev.millistep.Collider.ball;
import static dev.millistep.Collider.box;
import static dev.millistep.Collider.capsule;
import static dev.millistep.conformance.Course.hero;
import static dev.millistep.conformance.Course.ticksInTheAir;
import static dev.millistep.conformance.Course.walk;
import static dev.millistep.conformance.Kit.at;
import static dev.millistep.conformance.Kit.atOrigin;
import static dev.millistep.conformance.Kit.cube;
import static dev.millistep.conformance.Kit.floor;
import static dev.millistep.conformance.Kit.near;
import static dev.millistep.conformance.Kit.refused;
import static dev.millistep.conformance.Kit.same;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.Collider;
import dev.millistep.Entity;
import dev.millistep.Vec;
import dev.millistep.conformance.Course.Ground;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Contract 11: one-way platforms. */
class OneWayTest {
    /** A ledge whose top is at 2100. */
    private static Entity ledge(Stage s, Ground kind) {
        s.fixed(floor());
        Collider shape = switch (kind) {
            case BOXES -> box(4000, 200, 4000);
            case HULLS -> Collider.hull(Surfaces.boxCorners(2000, 100, 2000));
            case MESH -> Collider.of(Surfaces.sheet(4, 1000)).at(0, 100, 0);
            case HEIGHTFIELD ->
                Collider.of(Surfaces.heightfield(9, 500, (i, j) -> 100)).at(-2000, 0, -2000);
        };
        return s.fixed(at(0, 2000, 0, shape.oneWay(true)));
    }

    @ParameterizedTest
    @EnumSource
    void itIsPassedFromBelowAndStoodOn(Ground kind) {
        for (Collider shape : List.of(ball(300), Kit.block(600), capsule(100, 200))) {
            for (int speed : new int[] {16000, 13200, 60000}) {
                Stage s = Stage.earth();
                Entity ledge = ledge(s, kind);
                Entity b = s.dynamic(at(130, 300, 70, shape).lockRotations(true).velocity(0, speed, 0));
                s.runTo(100);
                near("highest", s.highest(b, Reading::y), 300 + (double) speed * speed / 80000, 6);
                near("place", Kit.position(b), new Vec(130, 2400, 70), 2);
                assertThat(b.ground()).isEqualTo(ledge);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aJumpThatDoesNotClearItFallsBackUnreported(Ground kind) {
        for (int speed : new int[] {12000, 12850}) {
            Stage s = Stage.earth();
            Entity ledge = ledge(s, kind);
            Entity b = s.dynamic(at(130, 300, 70, ball(300)).velocity(0, speed, 0));
            s.runTo(40);
            near("place", Kit.position(b), new Vec(130, 300, 70), 2);
            assertThat(s.contactsOf(ledge)).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource
    void itStopsABulletFromAboveAndNothingFromTheSide(Ground kind) {
        Stage s = Stage.space();
        ledge(s, kind);
        Entity bullet = s.dynamic(at(0, 30000, 1000, ball(10)).velocity(0, -200000, 0));
        Entity side = s.dynamic(at(-5000, 2200, -1000, ball(300)).velocity(10000, 0, 0));
        s.runTo(30);
        near("bullet", bullet.y(), 2110, 1);
        near("from the side", Kit.position(side), new Vec(5000, 2200, -1000), 0);
    }

    @Test
    void itsSideIsItsOwn() {
        Stage s = Stage.space();
        s.fixed(atOrigin(box(4000, 100, 4000).facing(0, 0, 900).oneWay(true)));
        Entity stopped = s.dynamic(at(-2000, 0, 1000, ball(200)).velocity(4000, 0, 0));
        Entity passes = s.dynamic(at(2000, 0, -1000, ball(200)).velocity(-4000, 0, 0));
        s.runTo(30);
        near("stopped", stopped.x(), -250, 1);
        near("passes", passes.x(), -2000, 0);
    }

    @Test
    void aRisingOnePicksUpWhatIsOverItAndPassesDownThroughWhatIsUnder() {
        Stage s = Stage.earth();
        s.fixed(floor());
        Entity lift = s.kinematic(at(0, 2000, 0, box(4000, 100, 4000).oneWay(true)));
        Entity crate = s.dynamic(cube(0, 500, 0));
        s.runTo(21, tick -> s.world.setNextPosition(lift, 0, lift.y() - 100, 0));
        near("under it", crate.y(), 500, 1);
        s.runTo(41, tick -> s.world.setNextPosition(lift, 0, lift.y() + 100, 0));
        near("on it", crate.y(), lift.y() + 550, 3);
    }

    @ParameterizedTest
    @EnumSource
    void aCharacterJumpsUpThroughItWalksOnItAndDropsThrough(Ground kind) {
        Stage s = Stage.earth();
        Entity ledge = ledge(s, kind);
        Entity hero = s.dynamic(hero(-1500, 0, 0));
        s.runTo(2);
        s.world.jump(hero, 14000);
        s.runTo(25);
        s.runTo(50, tick -> {
            s.world.walk(hero, 3000, 500);
            s.world.setFacing(hero, 10 * tick, 0, 0);
            assertThat(hero.ground()).isEqualTo(ledge);
        });
        s.world.teleport(hero, hero.x(), hero.y() - 50, hero.z());
        s.runTo(70);
        near("y", hero.y(), 800, 1);
    }

    @Test
    void aCharacterAndABallCrossTheCrestsOfAOneWayMesh() {
        Stage s = Stage.earth();
        s.fixed(atOrigin(Course.strip(1000, 0, 2000, 400, 3000, 300, 4000, -300, 5000, -300, 6000, -350)
                .oneWay(true)));
        Entity hero = s.dynamic(hero(0, 0, 0));
        Entity ball = s.dynamic(at(0, 300, 3000, ball(300)).velocity(11000, 0, 0));
        walk(s, hero, 50, 6000, 0);
        near("hero", hero.y(), 450, 2);
        near("ball", ball.y(), -50, 2);
        same("ticks in the air", ticksInTheAir(s, hero), 0);
    }

    @Test
    void aSensorCannotBeOne() {
        refused(() -> Stage.earth().fixed(atOrigin(ball(100).sensor(true).oneWay(true))), "colliders[0].oneWay");
    }
}
