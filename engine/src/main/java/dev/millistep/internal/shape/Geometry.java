package dev.millistep.internal.shape;

import dev.millistep.internal.bytes.ByteWriter;

/**
 * The numbers of a hull, a mesh or a heightfield, with what has been worked out from them. It never changes, so worlds,
 * snapshots and threads share it. A world's state holds only its {@link #id}.
 */
public abstract sealed class Geometry permits Hull, Surface {
    /** The first 224 bits of the SHA-256 of its {@link GeometryBytes bytes}, in hexadecimal. */
    public final String id;

    Geometry(String id) {
        this.id = id;
    }

    /** A copy of its points: x, y and z of each, in contract units. */
    public abstract int[] points();

    /** A copy of its triangles: three indices into {@link #points} for each. */
    public abstract int[] triangles();

    /** About how many bytes it takes. */
    public abstract long memory();

    abstract void write(ByteWriter out);

    static void requireTriples(String argument, int[] numbers, String triple, int most) {
        if (numbers.length % 3 != 0) {
            throw new BadGeometryException(
                    argument,
                    argument + " has " + numbers.length + " numbers, and needs three for each " + triple + ".");
        }
        if (numbers.length / 3 > most) {
            throw new BadGeometryException(
                    argument, argument + " has " + numbers.length / 3 + ", and may have at most " + most + ".");
        }
    }

    static void requirePoints(int[] points, int most, int limit) {
        requireTriples("points", points, "point", most);
        for (int i = 0; i < points.length; i++) {
            if (points[i] < -limit || points[i] > limit) {
                throw BadGeometryException.outOfRange("points[" + i / 3 + "][" + i % 3 + "]", points[i], -limit, limit);
            }
        }
    }
}
