package dev.millistep.conformance;

import dev.millistep.Shape;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/** The hulls, meshes and heightfields that the tests of levels are written in. */
public final class Surfaces {
    /** Six-sided, 1200 across its corners and 500 high. */
    public static final Shape PRISM = prism(6, 600, 250);

    private Surfaces() {}

    public static Shape prism(int sides, int radius, int half) {
        return Shape.hull(IntStream.range(0, 2 * sides)
                .flatMap(i -> IntStream.of(
                        (int) Math.round(radius * Math.cos(2 * Math.PI * i / sides)), i < sides ? -half : half, (int)
                                Math.round(radius * Math.sin(2 * Math.PI * i / sides))))
                .toArray());
    }

    public static int[] boxCorners(int x, int y, int z) {
        return IntStream.range(0, 8)
                .flatMap(i -> IntStream.of((i & 1) == 0 ? -x : x, (i & 2) == 0 ? -y : y, (i & 4) == 0 ? -z : z))
                .toArray();
    }

    /** The surface of a hull, as a mesh. */
    public static Shape skin(Shape hull) {
        return Shape.mesh(hull.points(), hull.triangles());
    }

    /** A mesh of so many cells each way, centred on its origin, with the height that a function gives each x and z. */
    public static Shape sheet(int cells, int cell, IntBinaryOperator height) {
        Shape field = heightfield(
                cells + 1, cell, (i, j) -> height.applyAsInt(i * cell - cells * cell / 2, j * cell - cells * cell / 2));
        int[] points = field.points();
        for (int at = 0; at < points.length; at++) points[at] -= at % 3 == 1 ? 0 : cells * cell / 2;
        return Shape.mesh(points, field.triangles());
    }

    public static Shape sheet(int cells, int cell) {
        return sheet(cells, cell, (x, z) -> 0);
    }

    /** So many samples each way, with the height that a function gives each column and row. */
    public static Shape heightfield(int side, int cell, IntBinaryOperator height) {
        return Shape.heightfield(
                cell,
                side,
                IntStream.range(0, side * side)
                        .map(i -> height.applyAsInt(i % side, i / side))
                        .toArray());
    }
}
