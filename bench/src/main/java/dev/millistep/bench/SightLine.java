package dev.millistep.bench;

import dev.millistep.Vec;
import java.util.List;
import java.util.stream.Stream;

/** A ray for a benchmark. */
record SightLine(Vec origin, Vec direction) {
    static final int LENGTH = 50000;

    /** Returns rays from over the hills that dip by up to so many thousandths, the same ones each time. */
    static List<SightLine> overTheHills(int count, int dip) {
        ParkMiller random = new ParkMiller(9);
        return Stream.generate(() -> new SightLine(
                        new Vec(random.next(-300000, 300000), 5500, random.next(-300000, 300000)),
                        new Vec(random.next(-1000, 1000), -random.next(0, dip), 2 * random.next(-500, 499) + 1)))
                .limit(count)
                .toList();
    }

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
