package dev.millistep.conformance;

import static dev.millistep.Collider.ball;
import static dev.millistep.Collider.box;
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
import static dev.millistep.conformance.Kit.within;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.BodyDef;
import dev.millistep.BodyType;
import dev.millistep.CharacterDef;
import dev.millistep.Collider;
import dev.millistep.Entity;
import dev.millistep.JointDef;
import dev.millistep.Shape;
import dev.millistep.Vec;
import dev.millistep.World;
import dev.millistep.conformance.Course.Ground;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Contract 11: a character jumps, is carried, pushes and is pushed. */
class CharactersTest {
    @ParameterizedTest
    @CsvSource({"12000, 30", "6000, 60", "20000, 20", "10000, 120"})
    void aHeldJumpIsOneParabola(int speed, int rate) {
        Stage s = Stage.earth(options -> options.tickRate(rate));
        s.fixed(floor());
        Entity hero = s.dynamic(hero(0, 0, 0));
        s.runTo(2 * rate, tick -> {
            s.world.walk(hero, 3000, 0);
            if (tick >= 5 && tick <= 12) s.world.jump(hero, speed);
        });
        near("highest", s.highest(hero, Reading::y), 800 + (double) speed * speed / 80000, 2);
        near("ticks in the air", ticksInTheAir(s, hero), 2.0 * speed * rate / 40000, 1);
        near("x", hero.x(), 6000, 2);
    }

    @Test
    void itFallsOffACliffAndKeepsItsVelocityInTheAir() {
        Stage s = Stage.earth();
        s.fixed(at(0, -500, 0, box(4000, 1000, 4000)));
        Entity hero = s.dynamic(hero(0, 0, 0));
        walk(s, hero, 25, 4000, 0);
        s.runTo(45);
        within("vy", hero.vy(), -40000, -30000);
        near("vx", hero.vx(), 4000, 150);
        assertThat(hero.ground()).isNull();
        assertThat(hero.groundNormal()).isEqualTo(Vec.ZERO);
    }

    @ParameterizedTest
    @CsvSource({"50, 130, true", "0, 600, true", "400, 0, true", "50, 130, false"})
    void itStaysOnALiftThatStartsStopsAndGoesDown(int across, int up, boolean awake) {
        Stage s = Stage.earth();
        Entity lift = s.kinematic(at(0, -200, 0, box(4000, 400, 4000)));
        Entity hero = s.dynamic(hero(0, 0, 0));
        int start = awake ? 5 : 30;
        s.runTo(start);
        assertThat(hero.sleeping()).isNotEqualTo(awake);
        s.runTo(start + 85, tick -> {
            near("place", Kit.position(hero), new Vec(lift.x(), lift.y() + 1000, 0), 2);
            int t = tick - start;
            if (t < 30) s.world.setNextPosition(lift, lift.x() + across, lift.y() + up, 0);
            if (t >= 45 && t < 75) s.world.setNextPosition(lift, lift.x(), lift.y() - up, 0);
            if (t == 20) near("ground velocity", hero.groundVelocity(), new Vec(30 * across, 30 * up, 0), 1);
        });
        assertThat(hero.ground()).isEqualTo(lift);
        same("ticks in the air", ticksInTheAir(s, hero), 0);
    }

    @Test
    void itWalksAndJumpsRelativeToAPlatform() {
        Stage s = Stage.earth();
        Entity train = s.kinematic(at(0, -200, 0, box(20000, 400, 4000)));
        Entity hero = s.dynamic(hero(0, 0, 0));
        s.runTo(62, tick -> {
            if (tick < 2) return;
            s.world.setNextPosition(train, train.x() + 500, train.y() + 50, 0);
            s.world.walk(hero, -1000, 0);
            if (tick == 20) s.world.jump(hero, 12000);
        });
        near("x on the train", hero.x() - train.x(), -2000, 3);
        near("ticks in the air", ticksInTheAir(s, hero), 18, 1);
    }

    @ParameterizedTest
    @CsvSource({"2000, 60, 30", "4000, 150, 30", "500, 15, 120"})
    void itKeepsItsPlaceOnATurntable(int radius, int turn, int rate) {
        Stage s = Stage.earth(options -> options.tickRate(rate));
        Entity disc = s.kinematic(at(0, -200, 0, box(10000, 400, 10000)));
        Entity hero = s.dynamic(hero(radius, 0, 0));
        s.runTo(3);
        s.runTo(3 + 3 * 3600 / turn, tick -> s.world.setFacing(disc, turn * (tick - 2), 0, 0));
        near("after three turns", Kit.position(hero), new Vec(radius, 800, 0), 5);
    }

    @Test
    void itRidesADynamicCartAndDoesNotDriveOneThatSlopes() {
        Stage s = Stage.earth();
        s.fixed(floor().friction(0));
        Entity cart = s.dynamic(
                at(0, 200, 0, box(4000, 400, 4000)).mass(50000).friction(0).velocity(3000, 0, 0));
        Entity rider = s.dynamic(hero(0, 400, 0).velocity(3000, 0, 0));
        Entity wedge = s.dynamic(at(
                        0,
                        0,
                        9000,
                        Collider.hull(
                                -2000, 0, -900, -2000, 0, 900, 2000, 0, -900, 2000, 0, 900, 2000, 2000, -900, 2000,
                                2000, 900))
                .mass(3000)
                .friction(0));
        s.dynamic(hero(0, 1036, 9000));
        s.runTo(90);
        near("rider", rider.x(), cart.x(), 10);
        near("cart", cart.x(), 9000, 10);
        near("wedge's speed", wedge.vx(), 0, 250);
    }

    @Test
    void itsWeightTipsASeesaw() {
        Stage s = Stage.earth();
        s.fixed(floor());
        Entity plank = s.dynamic(at(0, 600, 0, box(6000, 100, 1000)).mass(2000));
        s.world.joint(JointDef.hinge(plank).at(0, 600, 0).axis(0, 0, 1));
        Entity hero = s.dynamic(hero(2000, 650, 0));
        s.runTo(90);
        within("roll", plank.roll(), -115, -95);
        near("x", hero.x(), 2000, 120);
        same("ticks in the air", ticksInTheAir(s, hero), 0);
    }

    @ParameterizedTest
    @CsvSource({"500, 3000, 30, true", "2000, 3000, 120, true", "1000000, 3000, 30, false", "20000, 8000, 120, false"})
    void itPushesALightCrateAndNotAHeavyOne(int mass, int pace, int rate, boolean moves) {
        Stage s = Stage.earth(options -> options.tickRate(rate));
        s.fixed(floor());
        Entity crate = s.dynamic(cube(2000, 500, 0).mass(mass));
        Entity hero = s.dynamic(hero(0, 0, 0));
        walk(s, hero, 2 * rate, pace, 0);
        within("crate", crate.x(), moves ? 4500 : 1999, moves ? 8000 : 2030);
        near("hero's y", hero.y(), 800, 2);
    }

    @Test
    void itStepsOnAHeavyPalletAndKicksALightBox() {
        Stage s = Stage.earth();
        s.fixed(floor());
        Entity pallet = s.dynamic(at(3000, 100, 0, box(3000, 200, 2000)).mass(40000));
        Entity parcel = s.dynamic(at(2000, 100, 5000, box(600, 200, 600)).mass(100));
        Entity climber = s.dynamic(hero(0, 0, 0));
        Entity kicker = s.dynamic(hero(0, 0, 5000));
        s.runTo(30, tick -> {
            s.world.walk(climber, 3000, 0);
            s.world.walk(kicker, 3000, 0);
        });
        assertThat(climber.ground()).isEqualTo(pallet);
        near("kicker's y", s.highest(kicker, Reading::y), 800, 2);
        within("parcel", parcel.x(), 3300, 4000);
    }

    @Test
    void aLevelBlowMakesItSkidAndAnUpwardOneThrowsIt() {
        Stage s = Stage.earth();
        s.fixed(floor());
        Entity skids = s.dynamic(hero(0, 0, 0));
        Entity flies = s.dynamic(hero(0, 0, 5000));
        s.runTo(5);
        s.world.applyImpulse(skids, 12000, 0, 0);
        s.world.applyImpulse(flies, 5000, 6000, 0);
        s.runTo(13);
        near("in the air", Kit.position(flies), new Vec(1333, 978, 5000), 2);
        s.runTo(30);
        near("skid", skids.x(), 12000.0 * 12000 / (2 * 60000), 210);
        same("ticks in the air", ticksInTheAir(s, skids), 0);
        near("both stop", Kit.speed(skids) + Kit.speed(flies), 0, 1);
    }

    @Test
    void itIsPushedByAWallAndByAHeavyBall() {
        Stage s = Stage.earth();
        s.fixed(floor());
        Entity wall = s.kinematic(at(-1000, 1000, 0, box(200, 2000, 2000)));
        Entity pushed = s.dynamic(hero(0, 0, 0));
        s.dynamic(at(-2000, 800, 5000, ball(800)).mass(20000).velocity(9000, 0, 0));
        Entity struck = s.dynamic(hero(0, 0, 5000));
        s.runTo(30, tick -> s.world.setNextPosition(wall, wall.x() + 100, 1000, 0));
        near("before the wall", pushed.x(), 2400, 5);
        within("struck", struck.x(), 2000, 9000);
    }

    @Test
    void itReportsItsGroundOnceAndSensorsOnAStep() {
        Stage s = Stage.earth();
        Course.stairs(s, Ground.MESH, 4, 300, 500);
        s.fixed(at(2250, 2500, 0, box(100, 1500, 1000).sensor(true)));
        Entity hero = s.dynamic(hero(0, 0, 0));
        s.runTo(60, tick -> {
            s.world.walk(hero, 3000, 0);
            if (tick > 0) assertThat(s.world.touching(hero)).isNotEmpty();
        });
        assertThat(s.contactsOf(hero)).hasSize(1);
        assertThat(s.visitsOf(hero)).containsExactly(true, false);
    }

    @Test
    void aTeleportOrALostGroundEndsItsFooting() {
        Stage s = Stage.earth();
        Entity lift = s.kinematic(at(0, -200, 0, box(4000, 400, 4000)));
        Entity slab = s.fixed(at(9000, -200, 0, box(4000, 400, 4000)));
        Entity moved = s.dynamic(hero(0, 0, 0));
        Entity dropped = s.dynamic(hero(9000, 0, 0));
        s.runTo(30, tick -> s.world.setFacing(lift, 100 * tick, 0, 0));
        s.world.teleport(moved, 50000, 800, 0);
        s.world.jump(moved, 9000);
        s.world.setFacing(lift, 3000, 0, 0);
        s.world.destroy(slab);
        assertThat(dropped.ground()).isNull();
        s.runTo(33);
        near("moved", Kit.position(moved), new Vec(50000, 600, 0), 2);
        near("dropped", dropped.y(), 600, 2);
    }

    @Test
    void anyBodyReadsItsGround() {
        Stage s = Stage.earth();
        Kit.Slope slope = new Kit.Slope(20);
        Entity hill = s.fixed(slope.ground());
        Entity crate = s.dynamic(slope.restingCube(0));
        s.runTo(5);
        assertThat(crate.ground()).isEqualTo(hill);
        near("normal", crate.groundNormal(), new Vec(-342, 940, 0), 1);
    }

    @Test
    void badValuesAreRefusedByName() {
        World world = Stage.earth().world;
        Entity hero = world.dynamicBody(hero(0, 0, 0));
        Entity crate = world.dynamicBody(cube(5000, 0, 0));
        refused(() -> world.dynamicBody(hero(0, 0, 0).lockRotations(false)), "lockRotations");
        refused(() -> world.dynamicBody(hero(0, 0, 0).character(-1, 450)), "stepHeight", "0 to 100000");
        refused(() -> world.dynamicBody(hero(0, 0, 0).character(350, 900)), "maxSlope", "0 to 850");
        refused(() -> world.kinematicBody(cube(0, 0, 0).character(350, 450)), "character", "dynamic");
        refused(() -> world.spawn(BodyDef.body().character(350, 450)), "character");
        refused(() -> world.walk(hero, 200_000, 1000), "velocity", "200000");
        refused(() -> world.jump(hero, -1), "speed", "0 to 200000");
        refused(() -> world.walk(crate, 1, 1), "character");
        refused(() -> world.lockRotations(hero, false), "setCharacter");

        World old = Stage.earth(options -> options.physicsRevision(1)).world;
        Entity body = old.dynamicBody(cube(0, 0, 0));
        refused(() -> old.dynamicBody(hero(0, 0, 0)), "character", "revision 1");
        refused(() -> old.jump(body, 1), "revision 1");
        refused(() -> old.setCharacter(body, new CharacterDef(1, 1)), "revision 1");
        refused(() -> old.setType(body, BodyType.STATIC), "revision 1");
        refused(() -> old.setShape(body, 0, Shape.ball(100), 0, 0, 0), "revision 1");
        refused(() -> old.staticBody(atOrigin(ball(100).oneWay(true))), "oneWay", "revision 1");
    }
}
