package dev.millistep.bench;

import dev.millistep.Shape;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.AuxCounters;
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

/** Milliseconds to build a mesh, and the bytes that it then holds. */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 2)
@Measurement(iterations = 3)
@Fork(
        value = 1,
        jvmArgsAppend = {"-XX:+UseSerialGC", "-XX:MarkSweepDeadRatio=0"})
public class MeshBenchmark {
    /** JMH reports the public field. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Hills {
        public double heldPerTriangle;

        @Param("708")
        int cells;

        int[] points;
        int[] triangles;

        @Nullable
        Shape mesh;

        @Setup(Level.Iteration)
        public void make() {
            points = Landscapes.hillPoints(cells);
            triangles = Landscapes.hillTriangles(cells);
        }

        @TearDown(Level.Iteration)
        public void weigh() {
            long with = FootprintBenchmark.heapInUseWith(this);
            mesh = null;
            heldPerTriangle = (with - FootprintBenchmark.heapInUseWith(this)) * 3.0 / triangles.length;
        }
    }

    @Benchmark
    public void build(Hills hills) {
        hills.mesh = Shape.mesh(hills.points, hills.triangles);
    }
}
