package dev.millistep.stress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.Vec;
import dev.millistep.World;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded random worlds, with overflow checks on. {@code -Dworlds=N} makes a long run and {@code -DfirstSeed=N} moves it. */
class RandomWorldsTest {
    private static final int WORLDS = Integer.getInteger("worlds", 60);
    private static final long FIRST_SEED = Long.getLong("firstSeed", 0);

    @Test
    void nothingLeavesAClosedBoxOrGainsEnergyInIt() {
        forEachSeed(seed -> new ClosedBox(seed).check());
    }

    /** Solving a tumbling linkage exactly takes far longer, so there are fewer of these. */
    @Test
    void norDoJointedBodies() {
        forEachSeed(seed -> {
            if (seed % 10 == 2 || seed % 20 == 3) new ClosedBox(seed, true).check();
        });
    }

    @Test
    void extremesNeverOverflowAndPlayTheSameAnywhere() {
        forEachSeed(seed -> {
            List<String> atCentre = new WildWorld(seed, Vec.ZERO, World.builder()).play(false);
            List<String> atEdge =
                    new WildWorld(seed, new Vec(300_001, -299_999, 123_457), World.builder()).play(seed % 4 == 0);
            assertThat(atEdge.equals(atCentre)).as("the same at the edge").isTrue();
        });
    }

    @Test
    void extremesOfHullsAndSurfacesNeverOverflowAndPlayTheSameAnywhere() {
        forEachSeed(seed -> {
            List<String> atCentre = new WildWorld(seed, Vec.ZERO, World.builder(), true).playBriefly();
            List<String> atEdge =
                    new WildWorld(seed, new Vec(300_001, -299_999, 123_457), World.builder(), true).playBriefly();
            // The grid's layout is not the same at the edge, so the limit may come in another tick.
            int ticks = Math.min(atCentre.size(), atEdge.size());
            assertThat(atEdge.subList(0, ticks).equals(atCentre.subList(0, ticks)))
                    .as("the same at the edge")
                    .isTrue();
        });
    }

    @Test
    void nothingThrownAtARandomMeshPassesThroughIt() {
        forEachSeed(seed -> new Cave(seed).check());
    }

    @Test
    void nothingThatSlidesOverARandomFlatMeshCatchesOnIt() {
        forEachSeed(seed -> new Rink(seed).check());
    }

    /** A lying cylinder meets the corner of a triangle with the very bottom of its cap. */
    @Test
    void norDoesTheCapOfALyingCylinder() {
        new Rink(20_494).check();
    }

    /** Only its leading end is over the next triangle when they meet, and then it leaves the last one. */
    @Test
    void norDoesAFastRodDipAtASeam() {
        new Rink(626).check();
    }

    @Test
    void charactersStayOutOfTheScenery() {
        forEachSeed(seed -> {
            if (seed % 5 == 0) new Playground(seed).check();
        });
    }

    @Test
    void sleepAndCoastingChangeNothingThatAReadShows() {
        forEachSeed(seed -> new Yard(seed).check());
    }

    /** Worlds that once let a body out or gave it energy. */
    @ParameterizedTest
    @ValueSource(
            longs = {
                55, 170, 373, 514, 705, 817, 970, 1364, 1398, 2511, 2833, 3042, 3141, 3333, 3362, 3595, 3627, 3659,
                3744, 3768, 4092, 4481, 5419, 5542, 5612
            })
    void hardBoxesHold(long seed) {
        new ClosedBox(seed).check();
    }

    private static void forEachSeed(LongConsumer check) {
        List<String> failures = new ArrayList<>();
        for (long seed = FIRST_SEED; seed < FIRST_SEED + WORLDS; seed++) {
            try {
                check.accept(seed);
            } catch (AssertionError e) {
                failures.add("seed " + seed + ": " + e.toString().replaceAll("\\s+", " ") + origin(e));
            } catch (RuntimeException e) {
                failures.add("seed " + seed + ": " + e + origin(e));
            }
        }
        assertThat(failures.size()).as(String.join("\n", failures)).isZero();
    }

    private static String origin(Throwable e) {
        List<String> frames = new ArrayList<>();
        for (StackTraceElement frame : e.getStackTrace()) {
            if (frame.getClassName().matches("dev\\.millistep\\.(?!internal\\.math|stress).*") && frames.size() < 3) {
                frames.add(frame.getFileName() + ":" + frame.getLineNumber());
            }
        }
        return " " + frames;
    }
}
