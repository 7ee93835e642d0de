package dev.millistep.conformance;

import static dev.millistep.Collider.ball;
import static dev.millistep.Collider.box;
import static dev.millistep.Collider.capsule;
import static dev.millistep.Collider.cylinder;
import static dev.millistep.Collider.of;
import static dev.millistep.conformance.Kit.at;
import static dev.millistep.conformance.Kit.atOrigin;
import static dev.millistep.conformance.Kit.cube;
import static dev.millistep.conformance.Kit.floor;
import static dev.millistep.conformance.Kit.near;
import static dev.millistep.conformance.Kit.position;
import static dev.millistep.conformance.Kit.runner;
import static dev.millistep.conformance.Kit.same;
import static dev.millistep.conformance.Kit.speed;
import static dev.millistep.conformance.Kit.within;
import static dev.millistep.conformance.Surfaces.PRISM;
import static dev.millistep.conformance.Surfaces.sheet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.BodyDef;
import dev.millistep.Collider;
import dev.millistep.Entity;
import dev.millistep.FrictionCombine;
import dev.millistep.Snapshot;
import dev.millistep.Vec;
import dev.millistep.internal.control.WorldControl;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What bodies do on a floor of triangles is what they do on one box, whatever the size of the triangles. */
class MeshFloorsTest {
    private static Stage onTriangles(int cell, int restitution) {
        Stage stage = Stage.earth();
        stage.fixed(atOrigin(of(sheet(2 * (12_000 / cell), cell))).restitution(restitution));
        return stage;
    }

    private static void asOnABox(int cell, BodyDef def, int ticks, int tolerance) {
        Stage plain = Stage.earth();
        plain.fixed(floor().restitution(def.restitution()));
        Entity expected = plain.dynamic(def);
        plain.runTo(ticks);
        Stage stage = onTriangles(cell, def.restitution());
        Entity body = stage.dynamic(def);
        stage.runTo(ticks);
        near("position", position(body), position(expected), tolerance);
        assertThat(body.sleeping()).isEqualTo(expected.sleeping());
        same(
                "contacts begun",
                stage.contactsOf(body).size(),
                plain.contactsOf(expected).size());
        assertThat(stage.path(body))
                .map(Reading::grounded)
                .isEqualTo(plain.path(expected).stream().map(Reading::grounded).toList());
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 1000, 6000})
    void aCrateSlidesToAStop(int cell) {
        asOnABox(cell, at(-5000, 300, -1000, box(1200, 600, 900)).velocity(15_000, 0, 4000), 60, 40);
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 1000, 6000})
    void aBallAndAWheelSkidAndThenRoll(int cell) {
        asOnABox(cell, at(-9000, 400, -1000, ball(400)).velocity(9000, 0, 2000), 60, 20);
        // While it skids across an edge, friction is shared unevenly between two contacts. That may steer it by half a
        // degree.
        asOnABox(cell, at(-9000, 400, 70, cylinder(400, 150).facing(0, 900, 0)).velocity(9000, 0, 0), 60, 100);
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 1000, 6000})
    void thingsBounceStraightOffACornerAndOffAnEdge(int cell) {
        for (int x : new int[] {0, 3, 100}) {
            asOnABox(cell, at(x, 3000, 0, ball(300)).restitution(800), 40, 4);
            asOnABox(cell, at(x, 3000, 0, box(900, 500, 700)).restitution(600), 20, 10);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 1000, 6000})
    void aTowerStandsAndSleeps(int cell) {
        Stage stage = onTriangles(cell, 0);
        Entity top = null;
        for (int i = 0; i < 8; i++) top = stage.dynamic(cube(130, 500 + 1000 * i, 270));
        stage.runTo(120);
        near("top", position(top), new Vec(130, 7500, 270), 25);
        assertThat(top.sleeping()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 1000})
    void aRunnerThatPressesOnAWallSlidesAlongIt(int cell) {
        Stage stage = onTriangles(cell, 0);
        stage.fixed(atOrigin(of(sheet(2 * (12_000 / cell), cell)).facing(0, 900, 0))
                .friction(0)
                .frictionCombine(FrictionCombine.MIN));
        for (Collider shape : List.of(capsule(300, 200), box(600, 1000, 600))) {
            int start = (int) stage.world.tick();
            Entity runner = stage.dynamic(
                    at(-9000, 500, 300, shape).lockRotations(true).friction(0).frictionCombine(FrictionCombine.MIN));
            stage.runTo(start + 60, tick -> stage.world.setVelocityXZ(runner, 6000, -3000));
            near("position", position(runner), new Vec(3000, 500, 300), 10);
            stage.world.destroy(runner);
        }
    }

    @Test
    void aRunnerCrossesHillsWithoutBeingStopped() {
        Stage stage = Stage.earth();
        stage.fixed(at(0, 0, 0, of(Surfaces.heightfield(41, 500, (i, j) ->
                        (int) (400 * Math.sin(i / 3.0) * Math.cos(j / 4.0)))))
                .friction(0));
        Entity runner = stage.dynamic(runner(1000, 1200, 3000));
        stage.runTo(10);
        stage.runTo(130, tick -> stage.world.setVelocityXZ(runner, 4000, 2500));
        // A slope of 15 degrees takes a fifteenth of a level speed.
        for (Reading read : stage.pathFrom(12, runner)) within("vx", read.vx(), 3200, 4700);
    }

    @Test
    void aBallSwingsInABowlAndLosesOnlyWhatItsCreasesTake() {
        Stage stage = Stage.earth();
        stage.fixed(atOrigin(of(sheet(60, 200, (x, z) -> (x * x + z * z) / 20_000)))
                .friction(0));
        Entity ball = stage.dynamic(at(-4000, 1130, 50, ball(300)).friction(0));
        stage.runTo(60);
        // Each crease turns it by 1/50 of a radian, and takes the square of that from its energy of motion.
        within("height on the far side", stage.highestFrom(30, ball, Reading::y), 1080, 1132);
    }

    @Test
    void aTurningMeshCarriesAHullRound() {
        Stage stage = Stage.earth();
        Entity table = stage.kinematic(atOrigin(of(sheet(16, 500))));
        Entity prism = stage.dynamic(at(2000, 250, 0, of(PRISM)));
        stage.runTo(90, tick -> stage.world.setFacing(table, 10 * (tick + 1), 0, 0));
        near("position", position(prism), new Vec(0, 250, -2000), 80);
    }

    @Test
    void aFastMeshPushesWhatItMeetsAndPassesNothing() {
        Stage stage = Stage.space();
        Entity wall = stage.kinematic(at(-20_000, 0, 0, of(sheet(10, 1000)).facing(0, 0, 900)));
        List<Entity> things = List.of(
                stage.dynamic(at(0, 0, 0, ball(20))),
                stage.dynamic(at(700, 2000, 1300, of(PRISM)).facing(100, 200, 300)),
                stage.dynamic(at(1900, -2000, -1000, box(40, 40, 40))));
        stage.runTo(6, tick -> stage.world.setNextPosition(wall, -20_000 + 6000 * (tick + 1), 0, 0));
        assertThat(things).allMatch(thing -> thing.x() > wall.x() && speed(thing) < 200_000);
    }

    @Test
    void aHeapOnHillsIsTheSameWithWorkersAndAfterARollback() {
        ExecutorService pool = Executors.newCachedThreadPool();
        List<Long> hashes = new ArrayList<>();
        for (int workers : new int[] {1, 3}) {
            Stage stage = Stage.earth(options -> options.workers(workers, pool));
            stage.fixed(atOrigin(of(sheet(30, 700, (x, z) -> (x * x + z * z) / 30_000))));
            List<Collider> shapes =
                    List.of(of(PRISM), box(700, 500, 600), ball(300), capsule(200, 300), cylinder(400, 200));
            for (int i = 0; i < 150; i++) {
                stage.world.dynamicBody(
                        at(i % 10 * 1300 - 6000, 3500 + i / 100 * 900, i / 10 % 10 * 1300 - 6000, shapes.get(i % 5)));
            }
            stage.runTo(15);
            Snapshot middle = stage.world.snapshot();
            stage.runTo(workers == 1 ? 15 : 20);
            stage.world.restore(middle);
            stage.runTo(30);
            hashes.add(stage.world.hash());
        }
        pool.shutdown();
        assertThat(hashes.get(1)).isEqualTo(hashes.get(0));
    }

    @Test
    void aSlabOnMoreTrianglesThanTheUsualCapOnPairsDropsNone() {
        Stage stage = Stage.space();
        stage.fixed(atOrigin(of(sheet(190, 100))));
        stage.dynamic(at(0, 507, 0, box(19_000, 1000, 19_000)));
        stage.runTo(1);
        assertThat(WorldControl.of(stage.world).memory()).isGreaterThan(100L * 2 * 190 * 190);
        assertThat(stage.world.overloaded()).isFalse();
    }
}
