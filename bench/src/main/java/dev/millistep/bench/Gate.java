package dev.millistep.bench;

import dev.millistep.Vec;

/**
 * How well an engine simulated a scene. Speed counts only at a quality that a game could use: the pyramids stand, and
 * nothing falls through a floor.
 */
record Gate(int farthestMove, int belowFloor) {
    static final int PYRAMID_TOLERANCE = 250;

    static Gate measure(Layout layout, Simulator simulator) {
        double farthest = 0;
        int below = 0;
        for (int i = 0; i < layout.bodies().size(); i++) {
            Layout.Body body = layout.bodies().get(i);
            if (!body.dynamic()) continue;
            Vec now = simulator.position(i);
            double level =
                    Math.hypot(now.x() - body.at().get(0), now.z() - body.at().get(2));
            farthest = Math.max(farthest, Math.hypot(level, now.y() - body.at().get(1)));
            // A planar scene is seen from above, and has no floor.
            if (now.y() < 0 && layout.meta().plane() == null) below++;
        }
        return new Gate((int) Math.round(farthest), below);
    }

    boolean passes(StandardScene scene) {
        return belowFloor == 0 && (scene != StandardScene.PYRAMIDS || farthestMove <= PYRAMID_TOLERANCE);
    }
}
