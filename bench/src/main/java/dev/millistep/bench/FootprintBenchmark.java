package dev.millistep.bench;

import com.sun.management.ThreadMXBean;
import dev.millistep.scene.Scene;
import dev.millistep.scene.SceneRun;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.lang.ref.Reference;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Counts the bytes that a world holds and that its steps allocate. The serial collector's count of the heap is exact. */
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 0)
@Measurement(iterations = 1)
@Fork(
        value = 1,
        jvmArgsAppend = {"-XX:+UseSerialGC", "-XX:MarkSweepDeadRatio=0"})
public class FootprintBenchmark {
    /** JMH reports the public fields. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Counts {
        public double heldPerBody;

        /** Both over the last third of the scene. */
        public double allocatedPerStep;

        public double shareOfStepsThatAllocate;

        @Param("PILE")
        StandardScene scene;

        @Param("1")
        double scale;
    }

    private record Played(long heapInUse, int entities) {}

    /** The heap without the world is counted last, because the JVM still frees what its start left while the scene plays. */
    @Benchmark
    public void play(Counts counts) {
        Scene scene = MillistepSimulator.sceneOf(counts.scene.layout(counts.scale));
        Played played = playToEnd(scene, counts);
        counts.heldPerBody = (double) (played.heapInUse - heapInUseWith(scene)) / played.entities;
    }

    private static Played playToEnd(Scene scene, Counts counts) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        SceneRun run = scene.start();
        int steadyTicks = scene.ticks() / 3;
        for (int tick = steadyTicks; tick < scene.ticks(); tick++) run.advance();
        for (int tick = 0; tick < steadyTicks; tick++) {
            run.script();
            long before = threads.getCurrentThreadAllocatedBytes();
            run.world().step();
            long allocated = threads.getCurrentThreadAllocatedBytes() - before;
            counts.allocatedPerStep += (double) allocated / steadyTicks;
            counts.shareOfStepsThatAllocate += (double) Long.signum(allocated) / steadyTicks;
        }
        return new Played(heapInUseWith(run), run.world().entityCount());
    }

    /** The first collection only queues what has a cleaner. */
    static long heapInUseWith(Object kept) {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        try {
            memory.gc();
            memory.gc();
            return memory.getHeapMemoryUsage().getUsed();
        } finally {
            Reference.reachabilityFence(kept);
        }
    }
}
