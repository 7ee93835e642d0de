package dev.millistep.bench;

import static dev.millistep.BodyDef.body;

import dev.millistep.Collider;
import dev.millistep.World;
import dev.millistep.replay.Recorder;
import java.io.IOException;
import java.io.OutputStream;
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

/** Milliseconds for a tick that takes a keyframe and writes it, while a hundred balls bounce among static tiles. */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 300)
@Measurement(iterations = 100)
@Fork(1)
public class KeyframeBenchmark {
    @Param("16384")
    public int tiles;

    /** Every tick, or none. */
    @Param("true")
    public boolean keyframes;

    private final World world = World.builder().gravity(0, -40000, 0).build();
    private Recorder recorder;

    @Setup(Level.Trial)
    public void start() throws IOException {
        recorder = Recorder.builder()
                .keyframeInterval(keyframes ? 1 : Integer.MAX_VALUE)
                .rollbackWindow(0)
                .start(world, OutputStream.nullOutputStream());
        int side = (int) Math.sqrt(tiles);
        for (int i = 0; i < tiles; i++) {
            world.staticBody(body().at(i % side * 1000, -500, i / side * 1000)
                    .restitution(1000)
                    .collider(Collider.box(1000, 1000, 1000)));
        }
        for (int i = 0; i < 100; i++) {
            world.dynamicBody(body().at(i % 10 * 1000, 1000 + 40 * i, i / 10 * 1000)
                    .restitution(1000)
                    .collider(Collider.ball(300)));
        }
    }

    @TearDown(Level.Trial)
    public void close() throws IOException {
        recorder.close();
    }

    @Benchmark
    public void tick() {
        world.step();
    }
}
