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

/** Microseconds per ray. */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 8)
@Measurement(iterations = 8)
@Fork(1)
public class RayBenchmark {
    private static final int RAYS = 50000;

    /** What the rays are cast on, and how. */
    public enum Target {
        /** The field scene, one second into it. */
        FIELD,
        /** Lines of sight, over a mesh of a million triangles. */
        ACROSS_HILLS,
        /** Steep rays on the same mesh. */
        DOWN_ON_HILLS
    }

    @Param("MILLISTEP")
    public Engine engine;

    @Param("FIELD")
    public Target target;

    private List<SightLine> rays = List.of();
    private Simulator simulator;
    private IntSupplier job = () -> 0;

    @Setup(Level.Trial)
    public void load() {
        rays = switch (target) {
            case FIELD -> SightLine.acrossTheField(RAYS);
            case ACROSS_HILLS -> SightLine.overTheHills(RAYS, 200);
            case DOWN_ON_HILLS -> SightLine.overTheHills(RAYS, 20_000);
        };
        simulator = engine.load(target == Target.FIELD ? StandardScene.FIELD.layout(1) : Landscapes.hills(), 1);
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
