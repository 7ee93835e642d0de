package dev.millistep.bench;

import dev.millistep.BodyType;
import dev.millistep.Entity;
import dev.millistep.Snapshot;
import dev.millistep.World;
import dev.millistep.scene.SceneRun;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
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
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;

/**
 * A rollback of eight ticks beside the same eight ticks played plainly. Each iteration is one frame, and the window moves
 * on through the scene, so the percentiles are those that a game would see.
 */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 60)
@Measurement(iterations = 200)
@Fork(1)
public class RollbackBenchmark {
    static final int WINDOW = 8;

    /** A world, and a snapshot of it at the start of the window. */
    @State(Scope.Thread)
    public static class Window {
        @Param({"ARENA", "FIELD"})
        public StandardScene scene;

        /** Whether a static body is destroyed inside the window, which a restore then has to undo. */
        @Param({"false", "true"})
        public boolean destroysStatic;

        final Snapshot start = new Snapshot();
        final Snapshot[] saved = Stream.generate(Snapshot::new).limit(WINDOW).toArray(Snapshot[]::new);
        SceneRun run;
        World world;
        Entity victim;

        @Setup(Level.Trial)
        public void load() {
            WarmUp.play(Engine.MILLISTEP, scene, 1, 1);
            run = MillistepSimulator.sceneOf(scene.layout(1)).start();
            world = run.world();
            victim = world.entities().stream()
                    .filter(e -> e.type() == BodyType.STATIC)
                    .skip(1)
                    .findFirst()
                    .orElseThrow();
            world.snapshot(start);
        }

        @Setup(Level.Iteration)
        public void moveOn(BenchmarkParams params) {
            world.restore(start);
            run.advance();
            world.snapshot(start);
            // A rollback finds the world at the end of the window.
            if (params.getBenchmark().endsWith(".rollback")) playAndSave();
        }

        void play(int round) {
            if (destroysStatic && round == WINDOW / 2) world.destroy(victim);
            run.advance();
        }

        long playAndSave() {
            long hashes = 0;
            for (int round = 0; round < WINDOW; round++) {
                play(round);
                world.snapshot(saved[round]);
                hashes ^= world.hash();
            }
            return hashes;
        }
    }

    @Benchmark
    public void plain(Window window) {
        for (int round = 0; round < WINDOW; round++) window.play(round);
    }

    @Benchmark
    public long rollback(Window window) {
        window.world.restore(window.start);
        return window.playAndSave();
    }
}
