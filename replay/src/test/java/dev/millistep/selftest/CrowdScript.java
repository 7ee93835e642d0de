package dev.millistep.selftest;

import static dev.millistep.BodyDef.body;

/** A heap of all the shapes, large enough that every shared loop of a step is split between four workers. */
final class CrowdScript extends Script {
    private static final int SIDE = 16;
    private static final int LAYERS = 2;

    CrowdScript(int revision) {
        super(revision, falling());
    }

    @Override
    void play() {
        floor();
        for (int i = 0; i < SIDE * SIDE * LAYERS; i++) {
            int layer = i / (SIDE * SIDE);
            int x = 1400 * (i % SIDE) + 90 * layer;
            int z = 1100 * (i / SIDE % SIDE) - 70 * layer;
            g.dynamicBody(body().at(x, 460 + 920 * layer, z)
                    .facing(0, 0, i % 5 == 2 ? 900 : 0)
                    .collider(shape(i)));
        }
        steps(10);
    }
}
