package dev.millistep.conformance;

import static dev.millistep.Collider.box;
import static dev.millistep.conformance.Course.hero;
import static dev.millistep.conformance.Course.ticksInTheAir;
import static dev.millistep.conformance.Course.walk;
import static dev.millistep.conformance.Kit.at;
import static dev.millistep.conformance.Kit.atOrigin;
import static dev.millistep.conformance.Kit.near;
import static dev.millistep.conformance.Kit.same;
import static dev.millistep.conformance.Kit.within;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.Collider;
import dev.millistep.Entity;
import dev.millistep.Vec;
import dev.millistep.conformance.Course.Figure;
import dev.millistep.conformance.Course.Ground;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Contract 11: where a character can walk. Each case runs on every kind of ground, and most with every figure. */
class StepsAndSlopesTest {
    private static void everywhere(BiConsumer<Ground, Figure> check) {
        List<String> faults = new ArrayList<>();
        for (Ground ground : Ground.values()) {
            for (Figure figure : Figure.values()) {
                // A flat foot would touch hundreds of the heightfield's small triangles.
                if (ground == Ground.HEIGHTFIELD && figure != Figure.CAPSULE) continue;
                try {
                    check.accept(ground, figure);
                } catch (AssertionError e) {
                    faults.add(figure + " on " + ground + ": " + e.toString().replaceAll("\\s+", " "));
                }
            }
        }
        assertThat(faults).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "350, 10, 4000, 30", "350, 100, 1000, 30", "350, 350, 1000, 30", "350, 350, 8000, 30", "350, 350, 60, 30",
        "350, 280, 20000, 30", "100, 100, 3000, 30", "20, 20, 3000, 30", "600, 600, 2500, 30", "350, 350, 8000, 20",
        "350, 350, 1000, 120", "350, 200, 5000, 60"
    })
    void itWalksUpAStep(int stepHeight, int height, int pace, int rate) {
        everywhere((ground, figure) -> {
            Stage s = Stage.earth(options -> options.tickRate(rate));
            Course.stairs(s, ground, 1, height, 300);
            Entity hero = s.dynamic(figure.standingAt(1400, 0, 0, stepHeight));
            int ticks = 1000 * rate / pace + 4;
            walk(s, hero, 2 + ticks, pace, 0);
            near("y", hero.y(), figure.half + height, 3);
            near("x", hero.x(), 1400 + (double) pace * ticks / rate, 15);
            near("vx", hero.vx(), pace, 1);
            same("ticks in the air", ticksInTheAir(s, hero), 0);
        });
    }

    @ParameterizedTest
    @CsvSource({"350, 380, 8000", "350, 354, 1000", "100, 130, 8000", "200, 230, 20000", "40, 60, 4000", "0, 20, 4000"})
    void itIsStoppedByAHigherStepAndSlidesAlongIt(int stepHeight, int height, int pace) {
        everywhere((ground, figure) -> {
            if (ground == Ground.HEIGHTFIELD && height < 60) return;
            int along = ground == Ground.HEIGHTFIELD ? 100 : 2000;
            Stage s = Stage.earth();
            Course.stairs(s, ground, 1, height, 300);
            Entity hero = s.dynamic(figure.standingAt(1200, 0, 0, stepHeight));
            walk(s, hero, 45, pace, along);
            near("highest", s.highest(hero, Reading::y), figure.half, 3);
            near("vz", hero.vz(), along, 20);
            within("x", hero.x(), 1490, 2050);
            same("ticks in the air", ticksInTheAir(s, hero), 0);
        });
    }

    @ParameterizedTest
    @CsvSource({
        "180, 300, 4000, 30",
        "180, 300, 700, 30",
        "200, 250, 9000, 30",
        "340, 400, 5000, 30",
        "180, 300, 12000, 20",
        "180, 300, 4000, 120"
    })
    void itStaysGroundedUpAndDownStairs(int rise, int tread, int pace, int rate) {
        everywhere((ground, figure) -> {
            Stage s = Stage.earth(options -> options.tickRate(rate));
            Course.stairs(s, ground, 6, rise, tread);
            Entity hero = s.dynamic(figure.standingAt(1000, 0, 0, 350));
            int ticks = (1200 + 6 * tread) * rate / pace + 2;
            walk(s, hero, 2 + ticks, pace, 0);
            near("y at the top", hero.y(), figure.half + 6 * rise, 3);
            walk(s, hero, 2 + 2 * ticks, -pace, 0);
            near("y at the bottom", hero.y(), figure.half, 3);
            near("x", hero.x(), 1000, 60);
            same("ticks in the air", ticksInTheAir(s, hero), 0);
        });
    }

    /** No box is this thin, so the kerb is sunk into the floor. */
    @Test
    void itWalksUpAStepOf3() {
        Stage s = Stage.earth();
        s.fixed(Kit.floor());
        s.fixed(at(52000, -7, 0, box(100000, 20, 20000)));
        Entity hero = s.dynamic(hero(0, 0, 0));
        walk(s, hero, 120, 4000, 0);
        near("place", Kit.position(hero), new Vec(15733, 803, 0), 2);
        same("ticks in the air", ticksInTheAir(s, hero), 0);
    }

    @Test
    void itStaysWhereItStopsOnTheEdgeOfAStair() {
        everywhere((ground, figure) -> {
            Stage s = Stage.earth();
            Course.stairs(s, ground, 3, 300, 600);
            Entity hero = s.dynamic(figure.standingAt(1270, 0, 0, 350));
            walk(s, hero, 20, 1000, 0);
            s.runTo(22);
            Vec stopped = Kit.position(hero);
            s.runTo(60);
            within("y", hero.y(), figure.half + 50, figure.half + 301);
            near("place", Kit.position(hero), stopped, 1);
            near(
                    "the tread's normal",
                    hero.groundNormal(),
                    new Vec(0, 1000, 0),
                    figure == Figure.STOUT || figure == Figure.CAPSULE ? 700 : 1);
            assertThat(hero.sleeping()).isTrue();
            same("ticks in the air", ticksInTheAir(s, hero), 0);
        });
    }

    @ParameterizedTest
    @EnumSource(names = {"BOXES", "MESH"})
    void itTakesStairsAtAnAngleAndAlongAWall(Ground ground) {
        Stage s = Stage.earth();
        Course.stairs(s, ground, 8, 200, 300);
        s.fixed(at(0, 3000, 1500, box(40000, 6000, 200)));
        Entity hero = s.dynamic(hero(1000, 0, 0));
        walk(s, hero, 42, 3000, 2000);
        near("at the top", Kit.position(hero), new Vec(5000, 2400, 1100), 30);
        walk(s, hero, 82, -3000, 2000);
        near("at the bottom", Kit.position(hero), new Vec(1000, 800, 1100), 60);
        same("ticks in the air", ticksInTheAir(s, hero), 0);
    }

    @ParameterizedTest
    @CsvSource({"0, 1710, true", "2000, 1710, true", "0, 1680, false", "2000, 1680, false", "2000, 1500, false"})
    void itClimbsOnlyAStepThatHasRoomOverIt(int ceilingFrom, int ceiling, boolean climbs) {
        Stage s = Stage.earth();
        Course.stairs(s, Ground.BOXES, 1, 100, 300);
        s.fixed(at(ceilingFrom + 9000, ceiling + 100, 0, box(20000 - ceilingFrom, 200, 4000)));
        Entity hero = s.dynamic(hero(1000, 0, 0));
        walk(s, hero, 60, 1000, 0);
        near("highest", s.highest(hero, Reading::y), climbs ? 900 : 800, 3);
        assertThat(hero.x() > 2500).isEqualTo(climbs);
    }

    @ParameterizedTest
    @CsvSource({"40, 4000", "10, 8000", "44, 12000", "25, 1000"})
    void itWalksOverASlopeAndBackAtItsPace(int degrees, int pace) {
        everywhere((ground, figure) -> {
            Stage s = Stage.earth();
            Course.ramp(s, ground, degrees, 1500);
            Entity hero = s.dynamic(figure.standingAt(1000, 0, 0, 150));
            int ticks = (int) (2500 + 1500 / Math.tan(Math.toRadians(degrees))) * 30 / pace + 1;
            walk(s, hero, 2 + ticks, pace, 0);
            near("y at the top", hero.y(), figure.half + 1500, 4);
            near("x at the top", hero.x(), 1000 + pace * ticks / 30.0, 10 + pace / 60);
            walk(s, hero, 2 + 2 * ticks, -pace, 0);
            near("y at the bottom", hero.y(), figure.half, 3);
            same("ticks in the air", ticksInTheAir(s, hero), 0);
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 40, 44})
    void itDoesNotCreepOnASlope(int degrees) {
        everywhere((ground, figure) -> {
            Stage s = Stage.earth(options -> options.sleep(false));
            Course.ramp(s, ground, degrees, degrees * 100);
            Entity hero = s.dynamic(figure.standingAt(1000, 0, 0, 350));
            walk(s, hero, 25, 4000, 0);
            Vec stopped = Kit.position(hero);
            s.runTo(120);
            near("place", Kit.position(hero), stopped, 2);
            double angle = Math.toRadians(degrees);
            near(
                    "normal",
                    hero.groundNormal(),
                    new Vec((int) (-1000 * Math.sin(angle)), (int) (1000 * Math.cos(angle)), 0),
                    3);
        });
    }

    @ParameterizedTest
    @CsvSource({"55, 8000", "47, 2000", "80, 20000"})
    void itGainsNoHeightOnASteepSlope(int degrees, int pace) {
        everywhere((ground, figure) -> {
            Stage s = Stage.earth();
            Course.ramp(s, ground, degrees, 6000);
            Entity hero = s.dynamic(figure.standingAt(1000, 0, 0, 350));
            walk(s, hero, 45, pace, 300);
            near("highest", s.highest(hero, Reading::y), figure.half, 3);
            same("ticks in the air", ticksInTheAir(s, hero), 0);
        });
    }

    @Test
    void itSlidesDownASteepSlopeHoweverItSteersAndJumps() {
        everywhere((ground, figure) -> {
            Stage s = Stage.earth();
            Course.ramp(s, ground, 50, 6000);
            Entity hero = s.dynamic(figure.standingAt(4500, 3500, 0, 350));
            s.runTo(45, tick -> {
                s.world.walk(hero, 3000, 0);
                if (hero.y() > figure.half + 10) s.world.jump(hero, 12000);
            });
            near("y", hero.y(), figure.half, 3);
        });
    }

    @ParameterizedTest
    @CsvSource({"340, 4000, true", "340, 300, true", "450, 4000, false", "450, 500, false", "3000, 9000, false"})
    void itFallsOffADropOfMoreThanAStep(int drop, int pace, boolean staysGrounded) {
        everywhere((ground, figure) -> {
            if (figure == Figure.STOUT && drop == 450) return;
            Stage s = Stage.earth();
            Course.stairs(s, ground, 1, drop, 300);
            Entity hero = s.dynamic(figure.standingAt(2200 + pace / 15, drop, 0, 350));
            walk(s, hero, 18 + 900 * 30 / pace, -pace, 0);
            near("y", hero.y(), figure.half, 3);
            assertThat(ticksInTheAir(s, hero) == 0).as("grounded throughout").isEqualTo(staysGrounded);
        });
    }

    @Test
    void itDoesNotSlideWhenItLandsOnASlope() {
        everywhere((ground, figure) -> {
            Stage s = Stage.earth();
            Course.ramp(s, ground, 35, 4000);
            Entity hero = s.dynamic(figure.standingAt(5000, 5000, 0, 350));
            s.runTo(30);
            near("x", hero.x(), 5000, 8);
            assertThat(hero.grounded()).isTrue();
        });
    }

    @Test
    void itCanJumpOutOfASteepGully() {
        Stage s = Stage.earth();
        s.fixed(atOrigin(Course.strip(-1000, 1800, 0, 0, 1000, 1800)));
        Entity hero = s.dynamic(hero(100, 1000, 0));
        s.runTo(30);
        assertThat(hero.grounded()).isTrue();
        int bottom = hero.y();
        s.world.jump(hero, 12000);
        s.runTo(39);
        near("top of the jump", hero.y(), bottom + 1800, 5);
    }

    @Test
    void itKeepsItsPaceAndItsFootingOverRoughTerrain() {
        Stage s = Stage.earth();
        s.fixed(at(-20000, 0, -20000, Collider.of(Surfaces.heightfield(81, 500, (i, j) ->
                (int) (500 * Math.sin(i * 0.4) * Math.cos(j * 0.3) + (i * 7 + j * 13) % 5 * 15)))));
        Entity hero = s.dynamic(hero(-15000, 700, -9000));
        s.runTo(15);
        walk(s, hero, 195, 5000, 3000);
        near("x", hero.x(), 15000, 200);
        near("z", hero.z(), 9000, 200);
        assertThat(s.pathFrom(15, hero)).allMatch(Reading::grounded);
    }

    @Test
    void itClimbsStairsInAPlane() {
        Stage s = Stage.earth(options -> options.plane(true));
        Course.stairs(s, Ground.BOXES, 5, 300, 400);
        Entity hero = s.dynamic(hero(0, 0, 70));
        walk(s, hero, 47, 4000, 999);
        near("place", Kit.position(hero), new Vec(6000, 2300, 70), 15);
        same("ticks in the air", ticksInTheAir(s, hero), 0);
    }
}
