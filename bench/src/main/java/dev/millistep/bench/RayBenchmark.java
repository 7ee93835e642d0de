package dev.millistep.bench;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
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

/** Microseconds per ray on the field scene, one second into it. */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 8)
@Measurement(iterations = 8)
@Fork(1)
public class RayBenchmark {
    private static final int RAYS = 50000;

    @Param("MILLISTEP")
    public Engine engine;

    private final List<SightLine> rays = SightLine.acrossTheField(RAYS);
    private Simulator simulator;
    private IntSupplier job = () -> 0;

    @Setup(Level.Trial)
    public void load() {
        simulator = engine.load(StandardScene.FIELD.layout(1), 1);
        for (int tick = 0; tick < 30; tick++) simulator.advance();
    }

    @Setup(Level.Iteration)
    public void prepare() {
        job = simulator.prepare(rays);
    }

    @TearDown(Level.Trial)
    public void close() {
        simulator.close();
    }

    @Benchmark
    @OperationsPerInvocation(RAYS)
    public int nearestHit() {
        return job.getAsInt();
    }
}
