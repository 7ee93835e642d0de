package dev.millistep.stress;

import dev.millistep.BodyDef;
import dev.millistep.Collider;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Seeded choices that favour the ends of a range, and every order of magnitude alike. */
final class Dice {
    private final SplittableRandom random;

    Dice(long seed) {
        random = new SplittableRandom(seed);
    }

    boolean oneIn(int n) {
        return random.nextInt(n) == 0;
    }

    int between(int low, int high) {
        return (int) random.nextLong(low, high + 1L);
    }

    int within(int limit) {
        return between(-limit, limit);
    }

    int magnitude(int low, int high) {
        if (oneIn(6) || low == high) return oneIn(2) ? low : high;
        return Math.max(low, (int) Math.exp(random.nextDouble(Math.log(low), Math.log(high))));
    }

    /** A vector of at most this length, often along an axis. */
    int[] vector(int length) {
        double[] v = {random.nextGaussian(), random.nextGaussian(), random.nextGaussian()};
        if (oneIn(4)) {
            v = new double[3];
            v[between(0, 2)] = oneIn(2) ? 1 : -1;
        }
        double scale = length / Math.sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
        return new int[] {(int) (v[0] * scale), (int) (v[1] * scale), (int) (v[2] * scale)};
    }

    /** A shape that fits in a ball of 1.5 times the largest measure. */
    Collider shape(int smallest, int largest) {
        int a = magnitude(smallest, largest);
        int b = oneIn(3) ? a : magnitude(smallest, largest);
        return switch (between(0, 3)) {
            case 0 -> Collider.box(a, b, oneIn(2) ? a : magnitude(smallest, largest));
            case 1 -> Collider.ball(a);
            case 2 -> Collider.capsule(Math.max(10, a / 2), Math.max(10, b / 2));
            default -> Collider.cylinder(a, b);
        };
    }

    Collider convex(int smallest, int largest) {
        return oneIn(2) ? shape(smallest, largest) : hull(smallest, largest);
    }

    /** A hull whose centroid is its origin. */
    Collider hull(int smallest, int largest) {
        int x = magnitude(smallest, largest);
        int y = oneIn(2) ? x : magnitude(smallest, largest);
        int z = oneIn(2) ? x : magnitude(smallest, largest);

        IntStream.Builder points = IntStream.builder();
        int[][] least = {{x / 2, 0, 0}, {0, y / 2, 0}, {0, 0, z / 2}};
        for (int i = 0, pairs = 3 + magnitude(1, 60); i < pairs; i++) {
            int[] p = i < 3 ? least[i] : new int[] {within(x / 2), within(y / 2), within(z / 2)};
            points.add(p[0]).add(p[1]).add(p[2]).add(-p[0]).add(-p[1]).add(-p[2]);
        }
        return Collider.hull(points.build().toArray());
    }

    BodyDef turned(BodyDef def) {
        return oneIn(3) ? def : def.facing(within(1800), within(900), within(1800));
    }
}
