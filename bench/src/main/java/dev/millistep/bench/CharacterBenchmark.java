package dev.millistep.bench;

import static dev.millistep.BodyDef.body;

import dev.millistep.BodyDef;
import dev.millistep.Collider;
import dev.millistep.Entity;
import dev.millistep.FrictionCombine;
import dev.millistep.GameMath;
import dev.millistep.World;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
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
import org.openjdk.jmh.annotations.Warmup;

/** Milliseconds for a tick, with its commands, while a thousand capsules run about on the ground of the scene terrain. */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 4)
@Measurement(iterations = 6)
@Fork(1)
public class CharacterBenchmark {
    private static final int COUNT = 1000;
    private static final int TICKS = 300;
    private static final int PACE = 4000;

    /** Characters that walk, or locked capsules without friction whose velocity is set. */
    @Param("true")
    public boolean characters;

    private World world;
    private final List<Entity> runners = new ArrayList<>();

    @Setup(Level.Iteration)
    public void start() {
        world = World.builder().gravity(0, -40000, 0).build();
        int[] heights = IntStream.range(0, 129 * 129)
                .map(k -> Landscapes.valleyHeight(k % 129, k / 129))
                .toArray();
        world.staticBody(body().at(-64000, 0, -64000).collider(Collider.heightfield(1000, 129, heights)));
        runners.clear();
        for (int k = 0; k < COUNT; k++) {
            int i = 16 + k % 32 * 3;
            int j = 16 + k / 32 * 3;
            BodyDef def = body().at(1000 * (i - 64), Landscapes.valleyHeight(i, j) + 900, 1000 * (j - 64))
                    .collider(Collider.capsule(300, 500))
                    .lockRotations(true)
                    .mass(1000);
            runners.add(world.dynamicBody(
                    characters ? def.character(350, 450) : def.friction(0).frictionCombine(FrictionCombine.MIN)));
        }
    }

    /** Each turns by a sixth of a circle once a second. */
    @Benchmark
    @OperationsPerInvocation(TICKS)
    public long tick() {
        for (int tick = 0; tick < TICKS; tick++) {
            for (int k = 0; k < COUNT; k++) {
                int heading = 137 * k + (tick + k) / 30 * 600;
                int vx = PACE * GameMath.cos(heading) / 1000;
                int vz = PACE * GameMath.sin(heading) / 1000;
                if (characters) {
                    world.walk(runners.get(k), vx, vz);
                } else {
                    world.setVelocityXZ(runners.get(k), vx, vz);
                }
            }
            world.step();
        }
        return world.hash();
    }
}
