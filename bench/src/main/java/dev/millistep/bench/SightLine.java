package dev.millistep.bench;

import dev.millistep.Vec;
import java.util.List;
import java.util.stream.Stream;

/** A line of sight across the field scene. */
record SightLine(Vec origin, Vec direction) {
    static final int LENGTH = 50000;

    /** Returns nearly level rays at the height of the obstacles, the same ones each time. */
    static List<SightLine> acrossTheField(int count) {
        ParkMiller random = new ParkMiller(5);
        return Stream.generate(() -> new SightLine(
                        new Vec(random.next(-400000, 400000), 1500, random.next(-400000, 400000)),
                        new Vec(random.next(-1000, 1000), random.next(-30, 30), 2 * random.next(-500, 499) + 1)))
                .limit(count)
                .toList();
    }
}
