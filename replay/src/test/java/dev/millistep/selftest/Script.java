package dev.millistep.selftest;

import static dev.millistep.BodyDef.body;

import dev.millistep.Collider;
import dev.millistep.Entity;
import dev.millistep.Shape;
import dev.millistep.World;
import dev.millistep.replay.Recorder;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** What happens in one golden replay of calls. */
abstract class Script {
    /** One of each type, all about 1000 across. */
    static final List<Shape> SHAPES = List.of(
            Shape.box(1000, 700, 900),
            Shape.ball(450),
            Shape.capsule(300, 350),
            Shape.cylinder(500, 350),
            Shape.segment(-600, -50, 0, 600, 50, 100, 150));

    final World g;

    Script(int revision, World.Builder options) {
        g = options.physicsRevision(revision).build();
    }

    static World.Builder falling() {
        return World.builder().gravity(0, -40000, 0);
    }

    static Collider shape(int index) {
        return Collider.of(SHAPES.get(index % SHAPES.size()));
    }

    abstract void play();

    final void record(OutputStream out) throws IOException {
        Recorder recorder = Recorder.builder().start(g, out);
        try (recorder) {
            play();
        }
    }

    /** Makes a floor whose top is at y = 0. */
    final Entity floor() {
        return g.staticBody(body().at(0, -500, 0).collider(Collider.box(200_000, 1000, 200_000)));
    }

    final void steps(int count) {
        for (int i = 0; i < count; i++) g.step();
    }
}
