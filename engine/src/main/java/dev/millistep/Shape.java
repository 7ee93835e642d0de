package dev.millistep;

import dev.millistep.internal.blueprint.Blueprint;
import dev.millistep.internal.blueprint.Shapes;
import dev.millistep.internal.bytes.ByteReader;
import dev.millistep.internal.bytes.ByteWriter;
import dev.millistep.internal.bytes.MalformedException;
import dev.millistep.internal.shape.BadGeometryException;
import dev.millistep.internal.shape.Geometry;
import dev.millistep.internal.shape.GeometryBytes;
import dev.millistep.internal.shape.Heightfield;
import dev.millistep.internal.shape.Hull;
import dev.millistep.internal.shape.TriangleMesh;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An immutable shape, in length units, of which 1000 are 1. To give a body one, see {@link Collider}.
 *
 * <p>A primitive is centred on its own origin. Its sizes, radii and half lengths run from 10 to 1,000,000, and are checked by
 * the call that uses it. A hull, a mesh or a heightfield is checked and built at once, so make it once and keep it: any number
 * of bodies, worlds and threads can share it. Those three need physics revision 2.
 */
public final class Shape {
    /** The kinds of shape. Later releases may add more. */
    public enum Type {
        /** Has a {@link Shape#size()}. */
        BOX,
        /** Has a radius {@link Shape#r()}. */
        BALL,
        /** Has a radius {@link Shape#r()} and a {@link Shape#half()} length. */
        CAPSULE,
        /** Has a radius {@link Shape#r()} and a {@link Shape#half()} length. */
        CYLINDER,
        /** Has two ends, {@link Shape#from()} and {@link Shape#to()}, and a radius {@link Shape#r()}. */
        SEGMENT,
        /** Has corners, {@link Shape#points()}, and {@link Shape#triangles()} that cover it. */
        HULL,
        /** Has {@link Shape#points()} and {@link Shape#triangles()}. */
        MESH,
        /** Has a {@link Shape#cell()} size, and {@link Shape#heights()} in rows of {@link Shape#columns()}. */
        HEIGHTFIELD
    }

    /** Among the heights of a {@link #heightfield}, a hole: it removes the triangles that would use that sample. */
    public static final int NO_HEIGHT = Heightfield.HOLE;

    /** Null for a primitive. */
    final @Nullable Geometry geometry;

    /** The shape as {@link Shapes} reads it. Nothing may change the array. */
    final int[] numbers;

    private final Type type;
    private final Vec size;
    private final int r;
    private final int half;
    private final Vec from;
    private final Vec to;

    private Shape(Type type, Vec size, int r, int half, Vec from, Vec to) {
        geometry = null;
        this.type = type;
        this.size = size;
        this.r = r;
        this.half = half;
        this.from = from;
        this.to = to;
        numbers = switch (type) {
            case BOX -> new int[] {Shapes.BOX, size.x(), size.y(), size.z()};
            case BALL -> new int[] {Shapes.BALL, r};
            case CAPSULE -> new int[] {Shapes.CAPSULE, r, half};
            case CYLINDER -> new int[] {Shapes.CYLINDER, r, half};
            default -> new int[] {Shapes.SEGMENT, from.x(), from.y(), from.z(), to.x(), to.y(), to.z(), r};
        };
    }

    Shape(Geometry geometry) {
        this.geometry = geometry;
        type = geometry instanceof Hull ? Type.HULL : geometry instanceof Heightfield ? Type.HEIGHTFIELD : Type.MESH;
        numbers = GeometryBytes.numbersOf(geometry);
        size = Vec.ZERO;
        r = 0;
        half = 0;
        from = Vec.ZERO;
        to = Vec.ZERO;
    }

    /** Returns a box with these full sizes along x, y and z, in length units. */
    public static Shape box(int x, int y, int z) {
        return new Shape(Type.BOX, new Vec(x, y, z), 0, 0, Vec.ZERO, Vec.ZERO);
    }

    /** Returns a ball of radius {@code r}, in length units. */
    public static Shape ball(int r) {
        return new Shape(Type.BALL, Vec.ZERO, r, 0, Vec.ZERO, Vec.ZERO);
    }

    /** Returns a capsule along y, in length units. {@code half} is half the length of its straight part, and may be 0. */
    public static Shape capsule(int r, int half) {
        return new Shape(Type.CAPSULE, Vec.ZERO, r, half, Vec.ZERO, Vec.ZERO);
    }

    /** Returns a truly round cylinder along y, in length units. {@code half} is half its length. */
    public static Shape cylinder(int r, int half) {
        return new Shape(Type.CYLINDER, Vec.ZERO, r, half, Vec.ZERO, Vec.ZERO);
    }

    /**
     * Returns a capsule between two points, each within ±500,000 length units on every axis. {@code r} may be 0, which makes a line,
     * unless the body is dynamic.
     */
    public static Shape segment(int fromX, int fromY, int fromZ, int toX, int toY, int toZ, int r) {
        return new Shape(Type.SEGMENT, Vec.ZERO, r, 0, new Vec(fromX, fromY, fromZ), new Vec(toX, toY, toZ));
    }

    /**
     * Returns the convex hull of 4 to 6,000,000 points, given as x, y and z of each, within ±500,000 length units. Points that
     * are inside it or repeated do not count. One with over 512 corners is simplified: it keeps its extent along x, y and z, and
     * in any other direction loses about 1% of its longest side at most.
     *
     * @throws ContractException if a value is out of range, or the points have no volume
     */
    public static Shape hull(int... points) {
        return built("hull", () -> Hull.of(points));
    }

    /**
     * Returns a surface of triangles, for a static or kinematic body. It is solid from both sides and has no inside. Triangles
     * with no area are passed over. It copies the arrays.
     *
     * @param points x, y and z of up to 6,000,000 points, within ±1,000,000 length units
     * @param triangles three indices of points for each of up to 2,000,000 triangles, wound either way
     * @throws ContractException if a value is out of range, or no triangle has any area
     */
    public static Shape mesh(int[] points, int[] triangles) {
        return built("mesh", () -> TriangleMesh.of(points.clone(), triangles.clone()));
    }

    /**
     * Returns a surface over a square grid, for a static or kinematic body. Its first sample is at its origin, and each cell is
     * cut from its low corner to its high one in x and z. It has 2 to 2049 samples each way. It copies the array.
     *
     * @param cell the length units between samples: at least 10, and at most what makes a side 2,048,000 long
     * @param columns how many samples there are along x
     * @param heights a row of {@code columns} for each z, each within ±1,000,000 length units or {@link #NO_HEIGHT}
     * @throws ContractException if a value is out of range, or holes leave no triangle
     */
    public static Shape heightfield(int cell, int columns, int[] heights) {
        return built("heightfield", () -> Heightfield.of(cell, columns, heights.clone()));
    }

    private static Shape built(String call, Supplier<Geometry> builder) {
        try {
            return new Shape(builder.get());
        } catch (BadGeometryException bad) {
            throw ContractException.newCheck().call(call, null).refuse(bad.argument, bad.problem);
        }
    }

    /**
     * Reads what {@link #toBytes()} wrote. The bytes need not be trusted.
     *
     * @throws LevelException if they are damaged
     */
    public static Shape fromBytes(byte[] bytes) {
        ByteReader in = new ByteReader().over(bytes, 0, bytes.length);
        try {
            Shape shape = read(in, cost -> {});
            if (in.remaining() > 0) {
                throw new MalformedException(in.remaining() + " bytes follow its end");
            }
            return shape;
        } catch (MalformedException e) {
            throw new LevelException("The shape is damaged: " + e.problem() + ".");
        }
    }

    /** Returns canonical bytes: equal shapes give equal bytes. For a file of several, see {@link Level}. */
    public byte[] toBytes() {
        return write(new ByteWriter()).toArray();
    }

    ByteWriter write(ByteWriter out) {
        if (geometry != null) {
            GeometryBytes.write(geometry, out);
            return out;
        }
        out.unsigned(numbers[0]);
        for (int i = 1; i < Blueprint.AT; i++) {
            out.signed(i < numbers.length ? numbers[i] : 0);
        }
        return out;
    }

    /** {@code toll} is as for {@link GeometryBytes#read}. */
    static Shape read(ByteReader in, Consumer<GeometryBytes.Cost> toll) {
        if (in.peek() >= GeometryBytes.HULL) {
            return new Shape(GeometryBytes.read(in, toll));
        }
        int[] numbers = new int[Blueprint.AT];
        numbers[0] = (int) in.unsigned();
        for (int i = 1; i < numbers.length; i++) {
            numbers[i] = in.signedInt();
        }
        return ofNumbers(numbers, id -> null);
    }

    /** The shape at the start of a collider's numbers in a blueprint. */
    static Shape ofNumbers(int[] n, Function<String, @Nullable Geometry> geometries) {
        return switch (n[0]) {
            case Shapes.BOX -> box(n[1], n[2], n[3]);
            case Shapes.BALL -> ball(n[1]);
            case Shapes.CAPSULE -> capsule(n[1], n[2]);
            case Shapes.CYLINDER -> cylinder(n[1], n[2]);
            case Shapes.SEGMENT -> segment(n[1], n[2], n[3], n[4], n[5], n[6], n[7]);
            case GeometryBytes.HULL, GeometryBytes.MESH, GeometryBytes.HEIGHTFIELD -> {
                String id = GeometryBytes.idAt(n, 1);
                Geometry geometry = geometries.apply(id);
                if (geometry == null) {
                    throw new MalformedException("the shape " + id + " is missing");
                }
                yield new Shape(geometry);
            }
            default -> throw new MalformedException("there is no shape " + n[0]);
        };
    }

    static List<Shape> listOf(List<Geometry> geometries) {
        List<Shape> shapes = new ArrayList<>();
        geometries.forEach(geometry -> shapes.add(new Shape(geometry)));
        return Collections.unmodifiableList(shapes);
    }

    /** Returns which kind of shape this is. */
    public Type type() {
        return type;
    }

    /** Returns a box's full size in length units, and zeros for any other shape. */
    public Vec size() {
        return size;
    }

    /** Returns the radius in length units, and 0 for a shape that has none. */
    public int r() {
        return r;
    }

    /** Returns half the straight length of a capsule or a cylinder in length units, and 0 for any other shape. */
    public int half() {
        return half;
    }

    /** Returns a segment's first end in length units, and zeros for any other shape. */
    public Vec from() {
        return from;
    }

    /** Returns a segment's second end in length units, and zeros for any other shape. */
    public Vec to() {
        return to;
    }

    /**
     * Returns a copy of x, y and z of a hull's corners, a mesh's points or a heightfield's samples, in length units. A primitive
     * has none.
     */
    public int[] points() {
        return geometry == null ? new int[0] : geometry.points();
    }

    /**
     * Returns a copy of three indices into {@link #points()} for each triangle. A hull's are wound anticlockwise from outside
     * and a heightfield's from above, with its holes left out. A primitive has none.
     */
    public int[] triangles() {
        return geometry == null ? new int[0] : geometry.triangles();
    }

    /** Returns the length units between a heightfield's samples, and 0 for any other shape. */
    public int cell() {
        return geometry instanceof Heightfield field ? field.cell() : 0;
    }

    /** Returns how many samples a heightfield has along x, and 0 for any other shape. */
    public int columns() {
        return geometry instanceof Heightfield field ? field.columns() : 0;
    }

    /** Returns a copy of a heightfield's heights in length units, and none for any other shape. */
    public int[] heights() {
        return geometry instanceof Heightfield field ? field.heights() : new int[0];
    }

    /**
     * Returns what snapshots and replays call a hull, a mesh or a heightfield: the first 56 hexadecimal digits of the SHA-256
     * of its {@linkplain #toBytes() bytes}. A primitive's is empty.
     */
    public String id() {
        return geometry == null ? "" : geometry.id;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Shape that && Arrays.equals(numbers, that.numbers);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(numbers);
    }

    @Override
    public String toString() {
        return switch (type) {
            case BOX -> "box " + size;
            case BALL -> "ball r " + r;
            case CAPSULE -> "capsule r " + r + " half " + half;
            case CYLINDER -> "cylinder r " + r + " half " + half;
            case SEGMENT -> "segment from " + from + " to " + to + " r " + r;
            case HULL, MESH, HEIGHTFIELD -> type.name().toLowerCase(Locale.ROOT) + " " + id().substring(0, 8);
        };
    }
}
