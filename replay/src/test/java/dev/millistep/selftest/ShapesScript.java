package dev.millistep.selftest;

import static dev.millistep.BodyDef.body;

import dev.millistep.BodyDef;

/** Each shape lands on each: askew on a static one, askew on a dynamic one, and squarely. */
final class ShapesScript extends Script {
    ShapesScript(int revision) {
        super(revision, falling());
    }

    @Override
    void play() {
        floor();
        for (int lower = 0; lower < SHAPES.size(); lower++) {
            for (int upper = 0; upper < SHAPES.size(); upper++) {
                int x = 5000 * lower;
                int z = 5000 * upper;
                g.staticBody(
                        body().at(x, 600, z).facing(130 * upper, 0, 90 * lower).collider(shape(lower)));
                g.dynamicBody(askew(upper, lower).at(x + 60, 2200, z - 40));
                if (upper < lower) continue;
                g.dynamicBody(body().at(-5000 - x, 650, z).collider(shape(lower)));
                g.dynamicBody(askew(upper, lower).at(-5040 - x, 2200, z + 30));
                g.staticBody(body().at(x, 600, -5000 - z).collider(shape(lower)));
                g.dynamicBody(body().at(x + 100, 2000, -5000 - z)
                        .facing(0, 0, 900 * (lower % 2))
                        .collider(shape(upper)));
            }
        }
        BodyDef compound = body().at(-9000, 2000, -9000).angularVelocity(900, 2500, -1400);
        for (int i = 0; i < SHAPES.size(); i++) {
            compound.collider(shape(i).at(500 * i, 100 * i, 0).facing(200 * i, 0, 0));
        }
        g.dynamicBody(compound);
        // These start deep in each other.
        for (int i = 0; i < 8; i++) g.dynamicBody(body().at(-20000, 600, -20000).collider(shape(i)));
        steps(45);
    }

    private static BodyDef askew(int shape, int turn) {
        return body().facing(310 + 170 * turn, 230, -150 * shape)
                .angularVelocity(200, -300, 100 * turn)
                .collider(shape(shape));
    }
}
