package dev.millistep.selftest;

import static dev.millistep.BodyDef.body;
import static dev.millistep.Collider.ball;
import static dev.millistep.Collider.box;
import static dev.millistep.Collider.capsule;
import static dev.millistep.Collider.cylinder;

import dev.millistep.Entity;
import dev.millistep.GameMath;

/** Stacks settle, sleep and are knocked over. Bodies cross tiles and ride a platform. */
final class StacksScript extends Script {
    StacksScript(int revision) {
        super(revision, falling());
    }

    @Override
    void play() {
        floor();
        for (int level = 0; level < 12; level++) cube(7 * (level % 3), 500 + 1000 * level, 0, 1000);
        for (int level = 0; level < 4; level++) {
            for (int i = 0; i < 4 - level; i++) cube(6000 + 1050 * i + 525 * level, 500 + 1000 * level, 0, 1000);
        }
        cube(-5000, 500, 0, 1000);
        Entity heavy = cube(-5000, 1500, 0, 50_000);
        for (int level = 0; level < 3; level++) {
            g.dynamicBody(body().at(-9000, 300 + 600 * level, 0).collider(cylinder(500, 300)));
        }

        for (int i = 0; i < 24; i++) {
            g.staticBody(body().at(1500 * (i / 2), 250, 9250 + 1500 * (i % 2)).collider(box(1500, 500, 1500)));
        }
        for (int i = 0; i < SHAPES.size(); i++) {
            g.dynamicBody(body().at(2000 * i, 1200, 10000)
                    .friction(50)
                    .velocity(4000, 0, 0)
                    .collider(shape(i)));
        }
        g.dynamicBody(body().at(15700, 100, 9950).collider(box(300, 300, 300)));
        Entity runner =
                g.dynamicBody(body().at(0, 1000, 8900).lockRotations(true).collider(capsule(300, 200)));

        Entity platform = g.kinematicBody(body().at(0, 500, -10000)
                .collider(box(3000, 400, 4000).at(-1500, 0, 0))
                .collider(box(3000, 400, 4000).at(1500, 0, 0)));
        cube(-300, 1200, -10000, 1000);
        cube(4500, 500, -10000, 1000);

        for (int tick = 0; tick < 90; tick++) {
            g.setVelocityXZ(runner, 4000, 0);
            if (tick % 40 == 20 && runner.grounded()) g.applyImpulse(runner, 0, 2500, 0);
            if (tick < 50) {
                g.setNextPosition(platform, 50 * tick, 500 + GameMath.sin(70 * tick, 200), -10000);
                g.setFacing(platform, 8 * tick, 0, 0);
            }
            if (tick == 60) {
                g.dynamicBody(body().at(7500, 1500, -4000)
                        .mass(5000)
                        .velocity(0, 2000, 20000)
                        .collider(ball(500)));
                g.applyImpulse(heavy, 150_000, 0, 0);
            }
            g.step();
        }
    }

    private Entity cube(int x, int y, int z, int mass) {
        return g.dynamicBody(body().at(x, y, z).mass(mass).collider(box(1000, 1000, 1000)));
    }
}
