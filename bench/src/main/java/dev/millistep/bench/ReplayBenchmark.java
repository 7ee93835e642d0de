package dev.millistep.bench;

import dev.millistep.World;
import dev.millistep.replay.Limits;
import dev.millistep.replay.Recorder;
import dev.millistep.replay.Replays;
import dev.millistep.replay.Verdict;
import dev.millistep.scene.Scene;
import dev.millistep.scene.SceneRun;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Milliseconds per tick of the arena scene: played, played and recorded to memory, and verified on one thread. */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@OperationsPerInvocation(StandardScene.ARENA_TICKS)
@Warmup(iterations = 4)
@Measurement(iterations = 8)
@Fork(1)
public class ReplayBenchmark {
    private final Scene arena = MillistepSimulator.sceneOf(StandardScene.ARENA.layout(1));
    private byte[] replay;

    @Setup
    public void recordOnce() throws IOException {
        WarmUp.play(Engine.MILLISTEP, StandardScene.ARENA, 1, 1);
        replay = record();
    }

    @Benchmark
    public void play() {
        playOut(arena.start());
    }

    @Benchmark
    public byte[] record() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        World world = arena.newWorld();
        try (Recorder recorder = Recorder.builder().start(world, bytes)) {
            SceneRun run = arena.start(world);
            recorder.flush();
            playOut(run);
        }
        return bytes.toByteArray();
    }

    @Benchmark
    public void verify() {
        Verdict verdict = Replays.verify(new ByteArrayInputStream(replay), Limits.defaults());
        if (!verdict.verified()) throw new IllegalStateException(verdict.message());
    }

    private void playOut(SceneRun run) {
        for (int tick = 0; tick < arena.ticks(); tick++) run.advance();
    }
}
