package dev.millistep.model;

import dev.millistep.Shape;
import java.util.IntSummaryStatistics;
import java.util.stream.IntStream;

/** Measures hulls and meshes. */
public final class Extents {
    private Extents() {}

    /** Returns a shape's size along its x, y and z, in length units. */
    public static IntStream of(Shape shape) {
        int[] points = shape.points();
        return IntStream.range(0, 3).map(axis -> {
            IntSummaryStatistics range = IntStream.range(0, points.length / 3)
                    .map(i -> points[3 * i + axis])
                    .summaryStatistics();
            return range.getMax() - range.getMin();
        });
    }
}
