package dev.millistep.bench;

import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.util.ListStatistics;

/** Milliseconds per tick. An iteration plays a whole scene from its start, since ticks differ widely in cost. */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 0)
@Measurement(iterations = 3)
@Fork(1)
public class StepBenchmark {
    /**
     * The scene that the running benchmark is named after, freshly loaded. JMH reports its public fields, the {@link
     * Gate} and the 99th percentile of the ticks, beside the time; its summary adds up the iterations' values.
     */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Loaded {
        public int farthestMove;
        public int belowFloor;
        public double slowTickMs;

        @Param("MILLISTEP")
        Engine engine;

        @Param("1")
        double scale;

        @Param("1")
        int workers;

        Layout layout;
        Simulator simulator;
        ListStatistics tickMs;

        @Setup(Level.Trial)
        public void warmUp(BenchmarkParams params) {
            // Native code needs no warming, and a jbullet run is long enough to warm itself.
            if (engine.isMillistep()) WarmUp.play(engine, scene(params), scale, workers);
        }

        @Setup(Level.Iteration)
        public void load(BenchmarkParams params) {
            layout = scene(params).layout(scale);
            simulator = engine.load(layout, workers);
            tickMs = new ListStatistics();
        }

        private static StandardScene scene(BenchmarkParams params) {
            String name = params.getBenchmark();
            return StandardScene.valueOf(
                    name.substring(name.lastIndexOf('.') + 1).toUpperCase(Locale.ROOT));
        }

        void play() {
            for (int tick = 0; tick < layout.ticks(); tick++) {
                long start = System.nanoTime();
                simulator.advance();
                tickMs.addValue((System.nanoTime() - start) / 1e6);
            }
        }

        @TearDown(Level.Iteration)
        public void measure() {
            Gate gate = Gate.measure(layout, simulator);
            farthestMove = gate.farthestMove();
            belowFloor = gate.belowFloor();
            slowTickMs = tickMs.getPercentile(99);
            simulator.close();
        }
    }

    @Benchmark
    @OperationsPerInvocation(StandardScene.ARENA_TICKS)
    public void arena(Loaded scene) {
        scene.play();
    }

    @Benchmark
    @OperationsPerInvocation(StandardScene.USUAL_TICKS)
    public void pyramids(Loaded scene) {
        scene.play();
    }

    @Benchmark
    @OperationsPerInvocation(StandardScene.USUAL_TICKS)
    public void pile(Loaded scene) {
        scene.play();
    }

    @Benchmark
    @OperationsPerInvocation(StandardScene.BALLS_TICKS)
    public void balls(Loaded scene) {
        scene.play();
    }

    @Benchmark
    @OperationsPerInvocation(StandardScene.USUAL_TICKS)
    public void field(Loaded scene) {
        scene.play();
    }

    @Benchmark
    @OperationsPerInvocation(StandardScene.CROWD_TICKS)
    public void crowd(Loaded scene) {
        scene.play();
    }

    @Benchmark
    @OperationsPerInvocation(StandardScene.RAGDOLLS_TICKS)
    public void ragdolls(Loaded scene) {
        scene.play();
    }

    @Benchmark
    @OperationsPerInvocation(StandardScene.USUAL_TICKS)
    public void terrain(Loaded scene) {
        scene.play();
    }
}
