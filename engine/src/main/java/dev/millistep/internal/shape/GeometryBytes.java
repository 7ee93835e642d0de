package dev.millistep.internal.shape;

import dev.millistep.internal.bytes.ByteReader;
import dev.millistep.internal.bytes.ByteWriter;
import dev.millistep.internal.bytes.MalformedException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Geometry as bytes, which level files, snapshots and replays share: its kind, its counts, and then its numbers as
 * differences. Each geometry has one spelling, so a digest of the bytes can stand for it.
 */
public final class GeometryBytes {
    /** The codes of the kinds. They follow those of the primitive shapes. */
    public static final int HULL = 5;

    public static final int MESH = 6;
    public static final int HEIGHTFIELD = 7;

    /** An id fills the ints that a blueprint has for a shape's sizes. */
    public static final int ID_INTS = 7;

    private static final int DIGITS_IN_AN_INT = 8;

    /** Units of work to build each triangle of a surface. */
    private static final int WORK_PER_TRIANGLE = 32;

    /** What building a geometry takes: bytes of memory, and units of work. */
    public record Cost(long memory, long work) {}

    private GeometryBytes() {}

    public static void write(Geometry geometry, ByteWriter out) {
        geometry.write(out);
    }

    public static byte[] toBytes(Geometry geometry) {
        ByteWriter out = new ByteWriter();
        geometry.write(out);
        return out.toArray();
    }

    static ByteWriter writeHull(int[] corners, ByteWriter out) {
        return writeDifferences(corners, 3, out.unsigned(HULL).unsigned(corners.length / 3));
    }

    static ByteWriter writeMesh(int[] points, int[] triangles, ByteWriter out) {
        out.unsigned(MESH).unsigned(points.length / 3).unsigned(triangles.length / 3);
        return writeDifferences(triangles, 1, writeDifferences(points, 3, out));
    }

    static ByteWriter writeHeightfield(int cell, int columns, int[] heights, ByteWriter out) {
        out.unsigned(HEIGHTFIELD).unsigned(columns).unsigned(heights.length / columns);
        return writeDifferences(heights, 1, out.unsigned(cell));
    }

    /** Differences wrap round, as ints do. */
    private static ByteWriter writeDifferences(int[] values, int back, ByteWriter out) {
        for (int i = 0; i < values.length; i++) {
            int difference = values[i] - (i < back ? 0 : values[i - back]);
            out.signed(difference);
        }
        return out;
    }

    /**
     * Reads and builds a stranger's geometry, with every check that a game's gets.
     *
     * @param toll hears what building will cost before anything is allocated, and throws to refuse
     * @throws MalformedException if the bytes are not geometry
     */
    public static Geometry read(ByteReader in, Consumer<Cost> toll) {
        Counts counts = Counts.read(in);
        toll.accept(counts.cost());
        try {
            return switch (counts.kind) {
                case HULL -> readHull(in, counts.first);
                case MESH ->
                    TriangleMesh.of(
                            readDifferences(in, 3 * counts.first, 3), readDifferences(in, 3 * counts.second, 1));
                default ->
                    Heightfield.of(
                            in.upTo(Integer.MAX_VALUE, "a cell"),
                            counts.first,
                            readDifferences(in, counts.first * counts.second, 1));
            };
        } catch (BadGeometryException bad) {
            throw new MalformedException("a shape's " + bad.problem.substring(0, bad.problem.length() - 1));
        }
    }

    /** Reads only the counts at the start of a geometry's bytes. */
    public static Cost costOf(ByteReader in) {
        return Counts.read(in).cost();
    }

    private static Hull readHull(ByteReader in, int count) {
        int[] corners = readDifferences(in, 3 * count, 3);
        Hull hull = Hull.of(corners);
        if (!Arrays.equals(hull.points(), corners)) {
            throw new MalformedException("a hull's points are not its corners in order");
        }
        return hull;
    }

    private static int[] readDifferences(ByteReader in, int count, int back) {
        if (count > in.remaining()) {
            throw new MalformedException("the bytes end too soon");
        }
        int[] values = new int[count];
        for (int i = 0; i < count; i++) {
            values[i] = in.signedInt() + (i < back ? 0 : values[i - back]);
        }
        return values;
    }

    private record Counts(int kind, int first, int second) {
        static Counts read(ByteReader in) {
            int kind = in.upTo(Integer.MAX_VALUE, "a shape's kind");
            return switch (kind) {
                case HULL -> new Counts(kind, in.count(Hull.MAX_CORNERS, "a hull's number of corners"), 0);
                case MESH ->
                    new Counts(
                            kind,
                            in.count(TriangleMesh.MAX_POINTS, "a mesh's number of points"),
                            in.count(TriangleMesh.MAX_TRIANGLES, "a mesh's number of triangles"));
                case HEIGHTFIELD ->
                    new Counts(
                            kind,
                            in.count(Heightfield.MAX_SIDE, "a heightfield's number of columns"),
                            in.count(Heightfield.MAX_SIDE, "a heightfield's number of rows"));
                default -> throw new MalformedException("there is no shape " + kind);
            };
        }

        Cost cost() {
            return switch (kind) {
                case HULL -> new Cost(Hull.memoryOf(first), 4L * first * (first + 64));
                case MESH -> new Cost(TriangleMesh.memoryOf(first, second), first + (long) WORK_PER_TRIANGLE * second);
                default -> new Cost(Heightfield.memoryOf(first * second), WORK_PER_TRIANGLE / 4L * first * second);
            };
        }
    }

    static String idOf(ByteWriter bytes) {
        MessageDigest sha;
        try {
            sha = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException("every JVM has SHA-256", impossible);
        }
        sha.update(bytes.array(), 0, bytes.size());
        int[] ints = new int[ID_INTS];
        ByteBuffer.wrap(sha.digest()).asIntBuffer().get(ints);
        return idAt(ints, 0);
    }

    /** The id that some ints spell. */
    public static String idAt(int[] ints, int start) {
        StringBuilder id = new StringBuilder();
        for (int i = 0; i < ID_INTS; i++) {
            // The bit above the int keeps its leading zeros.
            id.append(Long.toHexString((1L << Integer.SIZE) | Integer.toUnsignedLong(ints[start + i])), 1, 9);
        }
        return id.toString();
    }

    /** A geometry as a blueprint holds it: the code of its kind, and then its id. */
    public static int[] numbersOf(Geometry geometry) {
        int[] numbers = new int[1 + ID_INTS];
        numbers[0] = geometry instanceof Hull ? HULL : geometry instanceof TriangleMesh ? MESH : HEIGHTFIELD;
        for (int i = 0; i < ID_INTS; i++) {
            numbers[1 + i] =
                    (int) Long.parseLong(geometry.id.substring(DIGITS_IN_AN_INT * i, DIGITS_IN_AN_INT * (i + 1)), 16);
        }
        return numbers;
    }
}
