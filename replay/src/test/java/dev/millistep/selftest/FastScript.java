package dev.millistep.selftest;

import static dev.millistep.BodyDef.body;
import static dev.millistep.Collider.ball;
import static dev.millistep.Collider.box;

import dev.millistep.BodyDef;
import dev.millistep.Entity;

/** Bullets meet thin walls, sensors and each other. Rods spin fast, and balls bounce. */
final class FastScript extends Script {
    FastScript(int revision) {
        super(revision, falling());
    }

    @Override
    void play() {
        floor();
        g.staticBody(
                body().at(10000, 5000, 0).facing(50, 0, 30).restitution(600).collider(box(10, 10000, 30000)));
        g.staticBody(body().at(-10000, 5000, 0).restitution(600).collider(box(10, 10000, 30000)));
        for (int i = 0; i < SHAPES.size(); i++) {
            int z = 3000 * i - 6000;
            g.staticBody(body().at(3000, 3000, z).collider(shape(i + 1).sensor(true)));
            g.dynamicBody(body().at(0, 3000, z)
                    .facing(100 * i, 200, 300)
                    .restitution(200 * i)
                    .velocity(190_000, 0, 1000 * i)
                    .angularVelocity(0, 9000 * i, 7000)
                    .collider(shape(i)));
            g.dynamicBody(
                    body().at(-3000, 3000, z).mass(5).velocity(199_000, 0, 0).collider(ball(20)));
        }
        g.dynamicBody(body().at(-9000, 3000, 30000)
                .restitution(800)
                .velocity(200_000, 0, 0)
                .collider(ball(50)));
        g.dynamicBody(body().at(9000, 3020, 30000)
                .restitution(800)
                .velocity(-200_000, 0, 0)
                .collider(ball(50)));

        g.dynamicBody(body().at(0, 2200, -30000).angularVelocity(0, 1000, 70000).collider(box(4000, 60, 60)));
        g.dynamicBody(
                body().at(9000, 9000, -30000).angularVelocity(100, 20000, 50).collider(box(1500, 800, 200)));
        Entity bat = g.kinematicBody(body().at(30000, 400, 0)
                .collider(box(6000, 600, 100))
                .collider(ball(2500).sensor(true)));
        g.dynamicBody(body().at(32000, 300, 2000).collider(ball(300)));

        g.dynamicBody(body().at(0, 3000, -6000)
                .velocity(9000, 3000, 0)
                .collider(ball(200))
                .collider(ball(200).at(0, 300, 0)));

        // A cradle, and a light ball that falls on a heavy one.
        for (int i = 0; i < 4; i++) {
            g.dynamicBody(lively(-30000 + 600 * i, 300, 300));
        }
        g.dynamicBody(lively(-33000, 300, 300).velocity(15000, 0, 0));
        g.dynamicBody(lively(-40000, 2000, 600));
        g.dynamicBody(lively(-40000, 2810, 200));

        for (int tick = 0; tick < 45; tick++) {
            if (tick < 12) g.setFacing(bat, -700 * tick, 0, 0);
            g.step();
        }
    }

    private static BodyDef lively(int x, int y, int radius) {
        return body().at(x, y, 0).friction(0).restitution(1000).collider(ball(radius));
    }
}
