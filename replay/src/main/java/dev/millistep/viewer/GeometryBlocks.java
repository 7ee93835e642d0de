package dev.millistep.viewer;

import dev.millistep.Shape;
import java.util.LinkedHashMap;
import java.util.Map;

/** The hulls, meshes and heightfields of a take, each packed once. {@code geometry.js} reads them. */
final class GeometryBlocks {
    /** By the shapes' ids. */
    final Map<String, byte[]> blocks = new LinkedHashMap<>();

    private long packedSize;

    void add(Shape shape) {
        if (shape.id().isEmpty() || blocks.containsKey(shape.id())) return;
        Block out = Block.ofNumbers();
        out.number(shape.cell());
        if (shape.type() == Shape.Type.HEIGHTFIELD) {
            out.number(shape.columns());
            addDifferences(shape.heights(), 1, out);
        } else {
            addDifferences(shape.points(), 3, out);
            addDifferences(shape.triangles(), 1, out);
        }
        byte[] block = out.finish();
        blocks.put(shape.id(), block);
        // Its id is in the page's index too.
        packedSize += block.length + Page.BYTES_PER_BLOCK + shape.id().length();
    }

    long packedSize() {
        return packedSize;
    }

    /** Adds a count, and then each value less the one that is {@code stride} before it. */
    private static void addDifferences(int[] values, int stride, Block out) {
        out.endSection();
        out.number(values.length);
        for (int i = 0; i < values.length; i++) out.number((long) values[i] - (i < stride ? 0 : values[i - stride]));
    }
}
