package dev.millistep.bench;

import java.time.Duration;

/** Plays a scene until HotSpot has compiled the step, which takes about six seconds on two cores. */
final class WarmUp {
    private static final Duration TIME = Duration.ofSeconds(Integer.getInteger("warmUpSeconds", 6));

    /** A small copy of a scene warms the same code, and overruns the time by less. */
    private static final double SCALE = 0.2;

    private WarmUp() {}

    static void play(Engine engine, StandardScene scene, double scale, int workers) {
        Layout small = scene.layout(Math.min(scale, SCALE));
        long end = System.nanoTime() + TIME.toNanos();
        while (System.nanoTime() - end < 0) {
            try (Simulator simulator = engine.load(small, workers)) {
                for (int tick = 0; tick < small.ticks(); tick++) simulator.advance();
            }
        }
    }
}
