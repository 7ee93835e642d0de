package dev.millistep.selftest;

import static dev.millistep.BodyDef.body;

import dev.millistep.Collider;
import dev.millistep.Entity;
import dev.millistep.Quaternion;
import dev.millistep.Shape;
import java.util.stream.IntStream;

/** Drops every convex shape on a heightfield, a tilting mesh and hulls, and slides it across their joins. */
final class LevelsScript extends Script {
    private static final Shape ROCK = Shape.hull(
            -500, -300, -400, 450, -350, -300, 0, -300, 520, -380, 250, 200, 400, 300, 150, 50, 420, -350, 530, -40,
            260);

    LevelsScript(int revision) {
        super(revision, falling());
    }

    @Override
    void play() {
        int[] hills = IntStream.range(0, 13 * 13)
                .map(i -> i % 13 > 9 ? 0 : 90 * Math.abs(i % 13 - 4) + 140 * (i / 13 % 3))
                .toArray();
        Shape land = Shape.heightfield(1000, 13, hills);
        Shape slab = Shape.hull(0, 0, 0, 6000, 0, 0, 0, 0, 12000, 6000, 0, 12000, 3000, -2000, 6000);
        g.staticBody(body().collider(Collider.of(land)));
        g.staticBody(body().at(12000, 0, 0).collider(Collider.of(slab)));
        g.staticBody(body().at(18000, 0, 0).collider(Collider.mesh(slab.points(), slab.triangles())));
        g.staticBody(body().at(44000, -500, 6000).collider(Collider.box(40000, 1000, 12000)));
        g.staticBody(body().at(20000, 0, 6000).collider(Collider.of(ROCK).sensor(true)));
        Entity tray = g.kinematicBody(body().at(0, 0, -16000).collider(Collider.mesh(land.points(), land.triangles())));

        for (int i = 0; i <= SHAPES.size(); i++) {
            Collider shape = i < SHAPES.size() ? shape(i) : Collider.of(ROCK);
            int z = 1200 + 1900 * i;
            g.dynamicBody(
                    body().at(4000, 1500, z).facing(new Quaternion(i, 2, 1, 9)).collider(shape));
            g.dynamicBody(body().at(4000, 2900, z).collider(Collider.of(ROCK).facing(new Quaternion(7, i, 0, 2))));
            g.dynamicBody(body().at(4000, 1500, z - 16000).collider(shape));
            g.dynamicBody(
                    body().at(11000, 500, z).velocity(15000, 0, 0).friction(0).collider(shape));
            g.staticBody(body().at(0, 0, 20000 + z).collider(shape));
            g.dynamicBody(body().at(0, 1200, 20000 + z).collider(Collider.of(ROCK)));
        }
        for (int tick = 1; tick <= 60; tick++) {
            g.setFacing(tray, new Quaternion(0, 2 * tick, tick, 2000));
            g.step();
        }
    }
}
