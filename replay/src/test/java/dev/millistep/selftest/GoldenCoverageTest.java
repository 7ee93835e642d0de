package dev.millistep.selftest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.JointType;
import dev.millistep.Shape;
import dev.millistep.World;
import dev.millistep.internal.math.TickRate;
import dev.millistep.internal.parallel.ParallelFor;
import dev.millistep.lockstep.MatchReplay;
import dev.millistep.replay.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The stored goldens really do what {@code selftest} says that they cover. */
class GoldenCoverageTest {
    private static Witness watch(Golden golden, int revision) throws IOException {
        Witness witness = new Witness();
        assertThat(golden.verify(revision, witness::newWorld).verified()).isTrue();
        return witness;
    }

    private static Set<String> watchSolver(Golden golden) throws IOException {
        SolverWitness witness = new SolverWitness();
        assertThat(golden.verify(2, witness::newWorld).verified()).isTrue();
        return witness.seen;
    }

    @Test
    void theNewestRevisionHasEveryShapeJointAndTickRate() throws IOException {
        int revision = World.newestPhysicsRevision();
        Set<String> seen = new TreeSet<>();
        for (Golden golden : Golden.of(revision)) seen.addAll(watch(golden, revision).seen);
        for (Shape.Type type : Shape.Type.values()) assertThat(seen).contains(type + " is hit");
        for (JointType type : JointType.values()) assertThat(seen).contains(type + " joint under load");
        for (TickRate rate : TickRate.values()) assertThat(seen).contains(Witness.rate(rate.perSecond));
    }

    @ParameterizedTest
    @EnumSource(names = {"GAMEPLAY", "RATE20", "RATE120"})
    void gameplayHasItsSurfacesAndLinkagesAtEachRate(Golden golden) throws IOException {
        assertThat(watch(golden, 2).seen)
                .contains("body on a conveyor", "character on a conveyor", "character on a kinematic body")
                .contains("body on a one-way platform from below", "character on a one-way platform from below")
                .contains("rolling resistance", "WHEEL joint under load", "joint breaks")
                .contains("sensor entered", "falls asleep");
        assertThat(watchSolver(golden)).contains("mild linkage", "hard linkage");
    }

    @Test
    void inTheServedMatchCharactersCrossALevelWhilePlayersComeAndGo() throws IOException {
        Witness witness = new Witness();
        try (InputStream in = Golden.SERVED.open(2);
                MatchReplay replay = MatchReplay.open(in.readAllBytes(), () -> new Outing(2), Limits.defaults())) {
            assertThat(witness.watch(replay.world()).named("walker2")).isNull();
            List<String> events = new ArrayList<>();
            while (replay.step()) replay.events().forEach(event -> events.add(event.kind()));
            assertThat(events).containsExactlyInAnyOrder("thrown", "dropped");
            assertThat(replay.world().named("walker2")).isNotNull();
            assertThat(replay.world().state().keys()).containsExactlyInAnyOrder("reads", "queries");
            assertThat(replay.result()).contains("walked");
        }
        assertThat(witness.seen).contains("character on HEIGHTFIELD", "character on MESH", "character on HULL");
    }

    @ParameterizedTest
    @MethodSource("dev.millistep.selftest.FixtureWriter#revisions")
    void everyShapeMeetsEveryOtherBothStaticAndDynamic(int revision) throws IOException {
        Set<String> seen = watch(Golden.SHAPES, revision).seen;
        for (Shape a : Script.SHAPES) {
            for (Shape b : Script.SHAPES) {
                assertThat(seen)
                        .contains(
                                Witness.meeting(a.type(), b.type(), false), Witness.meeting(a.type(), b.type(), true));
            }
        }
    }

    @Test
    void everyConvexShapeMeetsAHullAMeshAndAHeightfield() throws IOException {
        Witness witness = watch(Golden.LEVELS, 2);
        for (Shape.Type a : EnumSet.range(Shape.Type.BOX, Shape.Type.HULL)) {
            assertThat(witness.seen).contains(Witness.meeting(a, Shape.Type.HULL, true));
            for (Shape.Type b : EnumSet.range(Shape.Type.HULL, Shape.Type.HEIGHTFIELD)) {
                assertThat(witness.seen).contains(Witness.meeting(a, b, false));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("dev.millistep.selftest.FixtureWriter#revisions")
    void everyKindOfJointButTheWheelBearsALoad(int revision) throws IOException {
        Set<String> seen = watch(Golden.JOINTS, revision).seen;
        for (JointType type : EnumSet.complementOf(EnumSet.of(JointType.WHEEL))) {
            assertThat(seen).contains(type + " joint under load");
        }
        assertThat(seen)
                .contains(
                        "spring",
                        "HINGE motor",
                        "SLIDER motor",
                        "HINGE at a limit",
                        "SLIDER at a limit",
                        "joint breaks");
    }

    @ParameterizedTest
    @MethodSource("dev.millistep.selftest.FixtureWriter#revisions")
    void stacksSleepAndWake(int revision) throws IOException {
        assertThat(watch(Golden.STACKS, revision).seen).contains("falls asleep", "wakes", "kinematic contact");
    }

    @ParameterizedTest
    @MethodSource("dev.millistep.selftest.FixtureWriter#revisions")
    void thePlaneHasContactsAndJoints(int revision) throws IOException {
        assertThat(watch(Golden.PLANE, revision).seen).contains("contact in a plane", "joint in a plane");
    }

    @ParameterizedTest
    @MethodSource("dev.millistep.selftest.FixtureWriter#revisions")
    void fastBodiesHitAndCrossSensors(int revision) throws IOException {
        assertThat(watch(Golden.FAST, revision).seen)
                .contains("fast body hits a wall", "fast bodies hit each other", "sensor crossed within a tick");
    }

    @ParameterizedTest
    @MethodSource("dev.millistep.selftest.FixtureWriter#revisions")
    void everyCallIsMadeAmidSpawningAndRollback(int revision) throws IOException, ClassNotFoundException {
        Witness witness = watch(Golden.CHANGES, revision);
        // The calls that revision 1 lacks are in goldens of revision 2.
        witness.callCodes.addAll(watch(Golden.GAMEPLAY, 2).callCodes);
        witness.callCodes.addAll(watch(Golden.LEVELS, 2).callCodes);
        assertThat(witness.callCodes)
                .hasSameSizeAs(Class.forName("dev.millistep.internal.call.Call").getEnumConstants());
        assertThat(witness.seen)
                .contains("spawned in play", "destroyed in play", "body leaves the bounds")
                .contains("sensor entered", "sensor left", "rollback");
    }

    @ParameterizedTest
    @MethodSource("dev.millistep.selftest.FixtureWriter#revisions")
    void theExtremesReachTheCapOnPairs(int revision) throws IOException {
        assertThat(watch(Golden.EXTREMES, revision).seen).contains("too many pairs");
    }

    @Test
    void everyKindOfContactReachesTheLanesBesideTowersAndCoasting() throws IOException {
        assertThat(watchSolver(Golden.LANES))
                .contains("four points between movers", "one point between movers", "round between movers")
                .contains("lanes against what is still", "stiff island in lanes", "hard stack", "coasting");
    }

    /** The stepping thread takes whatever its helpers do not, so only their stacks show that they took any. */
    @ParameterizedTest
    @MethodSource("dev.millistep.selftest.FixtureWriter#revisions")
    void helpersDoPartOfTheCrowdsWork(int revision) throws Exception {
        Set<Thread> helpers = ConcurrentHashMap.newKeySet();
        ExecutorService pool = Executors.newCachedThreadPool();
        World.Builder options = World.builder()
                .workers(
                        2,
                        task -> pool.execute(() -> {
                            helpers.add(Thread.currentThread());
                            task.run();
                        }));
        ExecutorService stepper = Executors.newSingleThreadExecutor();
        Set<String> wanted = Set.of("solver", "step");
        Set<String> seen = new TreeSet<>();
        try {
            for (int round = 0; round < 500 && !seen.containsAll(wanted); round++) {
                Future<Boolean> verified = stepper.submit(
                        () -> Golden.CROWD.verify(revision, options::build).verified());
                while (!verified.isDone()) helpers.forEach(helper -> notePackages(helper, seen));
                assertThat(verified.get()).isTrue();
            }
        } finally {
            stepper.shutdownNow();
            pool.shutdownNow();
        }
        assertThat(seen).containsAll(wanted);
    }

    private static void notePackages(Thread helper, Set<String> seen) {
        for (StackTraceElement frame : helper.getStackTrace()) {
            String name = frame.getClassName();
            if (name.startsWith(ParallelFor.class.getName())) return;
            if (name.startsWith("dev.millistep.internal.")) seen.add(name.replaceFirst(".*\\.(\\w+)\\.[^.]+$", "$1"));
        }
    }
}
