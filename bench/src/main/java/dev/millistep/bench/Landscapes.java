package dev.millistep.bench;

import dev.millistep.bench.Layout.Body;
import dev.millistep.bench.Layout.Meta;
import dev.millistep.bench.Layout.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The benchmarks' heightfield and meshes. */
final class Landscapes {
    /** The hills have a million triangles with this many cells each way. */
    static final int CELLS_FOR_A_MILLION = 708;

    private static final int CELL = 1000;

    private Landscapes() {}

    /** A square of bodies, half of them rocks, over a valley. */
    static Layout terrain(int side, List<Shape> props) {
        ParkMiller random = new ParkMiller(7);
        List<List<Integer>> heights = IntStream.rangeClosed(0, 128)
                .mapToObj(j -> IntStream.rangeClosed(0, 128)
                        .mapToObj(i -> valleyHeight(i, j))
                        .toList())
                .toList();
        List<Shape> shapes = new ArrayList<>();
        for (int rock = 0; rock < 4; rock++) {
            shapes.add(Shape.hull(Stream.generate(
                            () -> List.of(random.next(-500, 500), random.next(-400, 400), random.next(-500, 500)))
                    .limit(16)
                    .toList()));
        }
        shapes.addAll(props);
        List<Body> bodies =
                new ArrayList<>(List.of(Body.of("static", Shape.heightfield(CELL, heights), -64000, 0, -64000)));
        for (int i = 0; i < side * side; i++) {
            bodies.add(Body.of(
                    "dynamic", shapes.get(random.next(0, 7)), across(i % side, side), 14000, across(i / side, side)));
        }
        return new Layout(Meta.LEVEL, StandardScene.USUAL_TICKS, bodies, null);
    }

    /** The ground of {@link #terrain}, which has 129 samples each way. */
    static int valleyHeight(int i, int j) {
        return 2 * ((i - 64) * (i - 64) + (j - 64) * (j - 64)) + 150 * wave(i, 14) + 120 * wave(j, 18);
    }

    private static int wave(int k, int period) {
        return Math.abs(k % period - period / 2);
    }

    private static int across(int k, int side) {
        return (int) Math.round(((double) k / side - 0.5) * 96000);
    }

    /** The points of rough hills, up to 5,000 high and centred on the origin, on a grid that has been shaken. */
    static int[] hillPoints(int cells) {
        ParkMiller random = new ParkMiller(8);
        return IntStream.range(0, (cells + 1) * (cells + 1))
                .flatMap(point -> {
                    int i = point % (cells + 1);
                    int j = point / (cells + 1);
                    return IntStream.of(
                            (i - cells / 2) * CELL + random.next(-200, 200),
                            120 * wave(i, 46) + 100 * wave(j, 38) + random.next(0, 340),
                            (j - cells / 2) * CELL + random.next(-200, 200));
                })
                .toArray();
    }

    static int[] hillTriangles(int cells) {
        return IntStream.range(0, cells * cells)
                .map(cell -> cell + cell / cells)
                .flatMap(a -> IntStream.of(a, a + cells + 1, a + cells + 2, a, a + cells + 2, a + 1))
                .toArray();
    }

    /** One mesh of a million triangles. */
    static Layout hills() {
        Shape mesh = Shape.mesh(triples(hillPoints(CELLS_FOR_A_MILLION)), triples(hillTriangles(CELLS_FOR_A_MILLION)));
        return new Layout(Meta.LEVEL, StandardScene.USUAL_TICKS, List.of(Body.of("static", mesh, 0, 0, 0)), null);
    }

    private static List<List<Integer>> triples(int[] numbers) {
        return IntStream.range(0, numbers.length / 3)
                .mapToObj(i -> List.of(numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]))
                .toList();
    }
}
