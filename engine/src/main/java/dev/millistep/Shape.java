package dev.millistep;

import dev.millistep.internal.blueprint.Shapes;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An immutable shape, centred on its own origin. Sizes, radii and half lengths run from 10 to 1,000,000, and are checked
 * by the call that uses the shape. To give a body a shape, see {@link Collider}.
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
        SEGMENT
    }

    /** The shape as {@link Shapes} reads it. Nothing may change the array. */
    final int[] numbers;

    private final Type type;
    private final Vec size;
    private final int r;
    private final int half;
    private final Vec from;
    private final Vec to;

    private Shape(Type type, Vec size, int r, int half, Vec from, Vec to) {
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
            case SEGMENT -> new int[] {Shapes.SEGMENT, from.x(), from.y(), from.z(), to.x(), to.y(), to.z(), r};
        };
    }

    /** Returns a box with these full sizes along x, y and z. */
    public static Shape box(int x, int y, int z) {
        return new Shape(Type.BOX, new Vec(x, y, z), 0, 0, Vec.ZERO, Vec.ZERO);
    }

    /** Returns a ball of radius {@code r}. */
    public static Shape ball(int r) {
        return new Shape(Type.BALL, Vec.ZERO, r, 0, Vec.ZERO, Vec.ZERO);
    }

    /** Returns a capsule along y. {@code half} is half the length of its straight part, and may be 0. */
    public static Shape capsule(int r, int half) {
        return new Shape(Type.CAPSULE, Vec.ZERO, r, half, Vec.ZERO, Vec.ZERO);
    }

    /** Returns a truly round cylinder along y. {@code half} is half its length. */
    public static Shape cylinder(int r, int half) {
        return new Shape(Type.CYLINDER, Vec.ZERO, r, half, Vec.ZERO, Vec.ZERO);
    }

    /**
     * Returns a capsule between two points, each within ±500,000 on every axis. {@code r} may be 0, which makes a line,
     * unless the body is dynamic.
     */
    public static Shape segment(int fromX, int fromY, int fromZ, int toX, int toY, int toZ, int r) {
        return new Shape(Type.SEGMENT, Vec.ZERO, r, 0, new Vec(fromX, fromY, fromZ), new Vec(toX, toY, toZ));
    }

    /** Returns which kind of shape this is. */
    public Type type() {
        return type;
    }

    /** Returns a box's full size, and zeros for any other shape. */
    public Vec size() {
        return size;
    }

    /** Returns the radius, and 0 for a box. */
    public int r() {
        return r;
    }

    /** Returns half the straight length of a capsule or a cylinder, and 0 for any other shape. */
    public int half() {
        return half;
    }

    /** Returns a segment's first end, and zeros for any other shape. */
    public Vec from() {
        return from;
    }

    /** Returns a segment's second end, and zeros for any other shape. */
    public Vec to() {
        return to;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Shape that
                && type == that.type
                && size.equals(that.size)
                && r == that.r
                && half == that.half
                && from.equals(that.from)
                && to.equals(that.to);
    }

    @Override
    public int hashCode() {
        return Objects.hash(type.name(), size, r, half, from, to);
    }

    @Override
    public String toString() {
        return switch (type) {
            case BOX -> "box " + size;
            case BALL -> "ball r " + r;
            case CAPSULE -> "capsule r " + r + " half " + half;
            case CYLINDER -> "cylinder r " + r + " half " + half;
            case SEGMENT -> "segment from " + from + " to " + to + " r " + r;
        };
    }
}
