package dev.millistep.selftest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.JointType;
import dev.millistep.Shape;
import dev.millistep.World;
import dev.millistep.internal.parallel.ParallelFor;
import java.io.IOException;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/** The stored goldens really do what {@code selftest} says that they cover. */
class GoldenCoverageTest {
    private static Witness watch(Golden golden) throws IOException {
        Witness witness = new Witness();
        assertThat(golden.verify(witness::newWorld).verified()).isTrue();
        return witness;
    }

    @Test
    void everyShapeMeetsEveryOtherBothStaticAndDynamic() throws IOException {
        Set<String> seen = watch(Golden.SHAPES).seen;
        for (Shape.Type a : Shape.Type.values()) {
            for (Shape.Type b : Shape.Type.values()) {
                assertThat(seen).contains(Witness.meeting(a, b, false), Witness.meeting(a, b, true));
            }
        }
    }

    @Test
    void everyKindOfJointBearsALoad() throws IOException {
        Set<String> seen = watch(Golden.JOINTS).seen;
        for (JointType type : JointType.values()) assertThat(seen).contains(type + " joint under load");
        assertThat(seen)
                .contains(
                        "spring",
                        "HINGE motor",
                        "SLIDER motor",
                        "HINGE at a limit",
                        "SLIDER at a limit",
                        "joint breaks");
    }

    @Test
    void stacksSleepAndWake() throws IOException {
        assertThat(watch(Golden.STACKS).seen).contains("falls asleep", "wakes", "kinematic contact");
    }

    @Test
    void thePlaneHasContactsAndJoints() throws IOException {
        assertThat(watch(Golden.PLANE).seen).contains("contact in a plane", "joint in a plane");
    }

    @Test
    void fastBodiesHitAndCrossSensors() throws IOException {
        assertThat(watch(Golden.FAST).seen)
                .contains("fast body hits a wall", "fast bodies hit each other", "sensor crossed within a tick");
    }

    @Test
    void everyCallIsMadeAmidSpawningAndRollback() throws IOException, ClassNotFoundException {
        Witness witness = watch(Golden.CHANGES);
        assertThat(witness.callCodes)
                .hasSameSizeAs(Class.forName("dev.millistep.internal.call.Call").getEnumConstants());
        assertThat(witness.seen)
                .contains("spawned in play", "destroyed in play", "body leaves the bounds")
                .contains("sensor entered", "sensor left", "rollback");
    }

    @Test
    void theExtremesReachTheCapOnPairs() throws IOException {
        assertThat(watch(Golden.EXTREMES).seen).contains("too many pairs");
    }

    /** The stepping thread takes whatever its helpers do not, so only their stacks show that they took any. */
    @Test
    void helpersDoPartOfTheCrowdsWork() throws Exception {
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
                Future<Boolean> verified =
                        stepper.submit(() -> Golden.CROWD.verify(options::build).verified());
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
