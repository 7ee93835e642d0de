package dev.millistep.bench;

import dev.millistep.Entity;
import dev.millistep.RayHits;
import dev.millistep.Vec;
import dev.millistep.World;
import dev.millistep.scene.Scene;
import dev.millistep.scene.SceneReader;
import dev.millistep.scene.SceneRun;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntSupplier;

/** Millistep at its default settings. */
final class MillistepSimulator implements Simulator {
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final SceneRun run;
    private final List<Entity> bodies;

    MillistepSimulator(Layout layout, int workers, int physicsRevision) {
        Scene scene = sceneOf(layout);
        scene.options().workers(workers, threads).physicsRevision(physicsRevision);
        run = scene.start();
        bodies = run.world().entities();
    }

    static Scene sceneOf(Layout layout) {
        try {
            return SceneReader.read("benchmark", new ByteArrayInputStream(layout.toJson()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void advance() {
        run.advance();
    }

    @Override
    public Vec position(int body) {
        Entity e = bodies.get(body);
        return new Vec(e.x(), e.y(), e.z());
    }

    @Override
    public IntSupplier prepare(List<SightLine> rays) {
        World world = run.world();
        RayHits found = new RayHits();
        return () -> {
            int hits = 0;
            for (SightLine ray : rays) {
                Vec o = ray.origin();
                Vec d = ray.direction();
                hits += world.rayHit(o.x(), o.y(), o.z(), d.x(), d.y(), d.z(), SightLine.LENGTH, null, found)
                        .size();
            }
            return hits;
        };
    }

    @Override
    public void close() {
        threads.shutdown();
    }
}
