package dev.millistep.bench;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Milliseconds for the first ticks of a scene, for comparisons in which whole scenes would take too long. */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 0)
@Measurement(iterations = 3)
@Fork(1)
public class OpeningBenchmark {
    @Param("PILE")
    public StandardScene scene;

    @Param("90")
    public int ticks;

    @Param("1")
    public double scale;

    @Param("1")
    public int workers;

    /** Whether each of the ticks is played as two, at 60 a second. */
    @Param("false")
    public boolean sixty;

    private Simulator simulator;

    @Setup(Level.Trial)
    public void warmUp() {
        WarmUp.play(Engine.MILLISTEP, scene, scale, workers);
    }

    @Setup(Level.Iteration)
    public void load() {
        Layout layout = scene.layout(scale);
        simulator = Engine.MILLISTEP.load(sixty ? layout.atSixtyTicks() : layout, workers);
    }

    @TearDown(Level.Iteration)
    public void close() {
        simulator.close();
    }

    @Benchmark
    public void play() {
        for (int tick = 0; tick < (sixty ? 2 * ticks : ticks); tick++) simulator.advance();
    }
}
