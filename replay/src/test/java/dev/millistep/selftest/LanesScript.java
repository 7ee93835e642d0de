package dev.millistep.selftest;

import static dev.millistep.BodyDef.body;
import static dev.millistep.Collider.ball;
import static dev.millistep.Collider.box;

/** Enough calm contacts of each kind to fill lanes, towers that must be solved exactly, a wall that is stiffened in lanes, and bodies that coast. */
final class LanesScript extends Script {
    /** Each kind has a colour's worth on its own, since a JIT leaves short loops to scalar code. */
    private static final int COPIES = 40;

    private static final int TOWERS = 2;
    private static final int LEVELS = 16;

    LanesScript(int revision) {
        super(revision, falling().sleep(false));
    }

    @Override
    void play() {
        floor();
        // Each copy is a little different, so that a lane that took its neighbour's numbers would show.
        for (int i = 0; i < COPIES; i++) {
            int x = 2000 * i - 40_000;
            g.dynamicBody(body().at(x, 300, 0).collider(box(1000, 600, 3000)));
            g.dynamicBody(body().at(x + i, 800, -800)
                    .facing(5 * i, 0, 0)
                    .velocity(300, 0, 5 * i)
                    .collider(box(500, 400, 500)));
            g.dynamicBody(body().at(x, 300, 4000).collider(box(1500, 600, 1500)));
            g.dynamicBody(
                    body().at(x - 2 * i, 900, 4100).velocity(200, 0, -3 * i).collider(ball(300)));
            g.dynamicBody(body().at(x, 500, 8000).collider(ball(500)));
            g.dynamicBody(body().at(x + i / 4, 1300, 8001).collider(ball(300)));
        }
        for (int tower = 0; tower < TOWERS; tower++) {
            for (int level = 0; level < LEVELS; level++) {
                g.dynamicBody(body().at(2000 * tower + level % 3, 150 + 300 * level, -5000 + tower * (level % 2))
                        .collider(box(300, 300, 300)));
            }
        }
        for (int level = 0; level < LEVELS; level++) {
            for (int x = level % 2 * 300; x < 4800; x += 600) {
                g.dynamicBody(body().at(x, 150 + 300 * level, -20_000).collider(box(590, 300, 300)));
            }
        }
        g.dynamicBody(body().at(0, 300, -10_000).velocity(2000, 0, 500).collider(ball(300)));
        g.dynamicBody(
                body().at(0, 300, -14_000).friction(0).velocity(1000, 0, -300).collider(box(600, 600, 600)));
        steps(12);
        // The hashes have pinned them, and the last snapshot would be most of the file.
        g.entities().forEach(g::destroy);
        steps(1);
    }
}
