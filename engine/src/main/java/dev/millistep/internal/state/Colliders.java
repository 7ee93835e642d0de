package dev.millistep.internal.state;

import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.shape.Surface;
import dev.millistep.internal.state.Schema.Kind;

/** One row for each collider, with the values that hold for it once the body's have been filled in. */
public final class Colliders extends Table {
    public static final int SENSOR = 1;
    public static final int LOWER_FRICTION = 1 << 1;

    /** It or its body is switched off: it meets nothing, and queries pass it by. It stays in the grid. */
    public static final int ABSENT = 1 << 2;

    /** It is switched off itself, whatever its body is. */
    public static final int SWITCHED_OFF = 1 << 3;

    /** It is solid only to what comes from its own +y side. */
    public static final int ONE_WAY = 1 << 4;

    /** It has a {@link #SURFACE_VELOCITY}, and a {@link #ROLLING_RESISTANCE}. */
    public static final int CONVEYS = 1 << 5;

    public static final int RESISTS_ROLLING = 1 << 6;

    /** In contract units. Two belts at this speed still differ by what an {@code int} holds. */
    public static final int MAX_SURFACE_SPEED = 100_000;

    public static final int MAX_ROLLING_RESISTANCE = 1000;

    /** From this radius on, as a length, the usual cap on spin is enough for rolling. No collider's is under the second. */
    private static final long ROLLS_WITHIN_CAP = (Scales.MAX_ROLLING_SPEED << Scales.SPIN_ARM_SHIFT) / Scales.MAX_SPIN;

    private static final long LEAST_RADIUS = Scales.length(5);

    static final long MOST_ROLLING_SPIN = (Scales.MAX_ROLLING_SPEED << Scales.SPIN_ARM_SHIFT) / LEAST_RADIUS;

    static final Schema SCHEMA = new Schema("collider", 2);

    public static final int BODY = SCHEMA.ints("body", Kind.BODY, 1);
    public static final int INDEX = SCHEMA.ints("index", Kind.NUMBER, 1);
    public static final int FLAGS = SCHEMA.ints("flags", Kind.FLAGS, 1);

    /**
     * The step's: a box, in whole contract units, that holds the collider with room to move. Low x, y, z, then high x,
     * y, z, all inclusive. The grid is a cache of this column.
     */
    public static final int BOUNDS = SCHEMA.ints("bounds", Kind.NUMBER, 6);

    /** One bit, and a mask of such bits. Without layers they are 1 and -1. */
    public static final int LAYER = SCHEMA.ints("layer", Kind.FLAGS, 1);

    public static final int HITS = SCHEMA.ints("hits", Kind.FLAGS, 1);

    /** As in {@link Solid}. A segment is a capsule with an offset and a rotation. */
    public static final int SHAPE = SCHEMA.ints("shape", Kind.NUMBER, 1);

    public static final int HALF = SCHEMA.ints("half", Kind.LENGTH, 3);
    public static final int RADIUS = SCHEMA.ints("radius", Kind.LENGTH, 1);

    /** From {@link Bodies#POSITION} to the shape's centre, on the body's own axes. */
    public static final int OFFSET = SCHEMA.ints("offset", Kind.LENGTH, 3);

    public static final int ROTATION = SCHEMA.ints("rotation", Kind.ROTATION, 4);

    /** Both in contract units. */
    public static final int FRICTION = SCHEMA.ints("friction", Kind.NUMBER, 1);

    public static final int RESTITUTION = SCHEMA.ints("restitution", Kind.NUMBER, 1);

    /** On the body's own axes. */
    public static final int SURFACE_VELOCITY = SCHEMA.ints("surfaceVelocity", Kind.VELOCITY, 3);

    public static final int ROLLING_RESISTANCE = SCHEMA.ints("rollingResistance", Kind.NUMBER, 1);

    /** The same body's collider with the next index, or NONE. */
    public static final int NEXT = SCHEMA.ints("next", Kind.LAYOUT, 1);

    /** The head of its list in {@link Pairs}, or NONE. */
    public static final int FIRST_PAIR = SCHEMA.ints("firstPair", Kind.LAYOUT, 1);

    /** For a hull or a surface, its row in {@link Geometries}. */
    public static final int GEOMETRY = SCHEMA.ints("geometry", Kind.LAYOUT, 1);

    final Geometries geometries = new Geometries();

    public Colliders() {
        super(SCHEMA, SCHEMA.stride());
    }

    public int body(int collider) {
        return get(collider, BODY);
    }

    public int next(int collider) {
        return get(collider, NEXT);
    }

    public boolean isSurface(int collider) {
        return get(collider, SHAPE) == Solid.SURFACE;
    }

    public Surface surface(int collider) {
        return (Surface) geometries.geometry(get(collider, GEOMETRY));
    }

    public boolean is(int collider, int flags) {
        return has(collider, FLAGS, flags);
    }

    /** Whether each is on a layer that the other hits. */
    public boolean layersMeet(int a, int b) {
        return has(a, HITS, get(b, LAYER)) && has(b, HITS, get(a, LAYER));
    }

    /** The radius of the largest ball that fits in the shape. */
    public long innerRadius(int collider) {
        int thinnest = Math.min(get(collider, HALF), Math.min(get(collider, HALF + 1), get(collider, HALF + 2)));
        return (long) thinnest + get(collider, RADIUS);
    }

    /** The most spin that a body may have about the axis of this collider, if that is its only one. */
    public long rollingCap(int collider) {
        int shape = get(collider, SHAPE);
        boolean rolls = (shape == Solid.BALL || shape == Solid.CAPSULE || shape == Solid.CYLINDER)
                && (get(collider, OFFSET) | get(collider, OFFSET + 1) | get(collider, OFFSET + 2)) == 0;
        long radius = (long) get(collider, HALF) + get(collider, RADIUS);
        return rolls && radius < ROLLS_WITHIN_CAP
                ? (Scales.MAX_ROLLING_SPEED << Scales.SPIN_ARM_SHIFT) / Math.max(radius, LEAST_RADIUS)
                : Scales.MAX_SPIN;
    }

    /** No point of the shape is farther than this from its centre. */
    public long outerRadius(int collider) {
        return Vec3.lengthBound(get(collider, HALF), get(collider, HALF + 1), get(collider, HALF + 2))
                + get(collider, RADIUS);
    }

    /**
     * Whether two colliders' bounds overlap. Where both are round, so are the corners of their bounds, which keeps a heap
     * of balls from pairing diagonally.
     */
    public boolean boundsMeet(int a, int b) {
        long x = overlap(a, b, 0);
        long y = overlap(a, b, 1);
        long z = overlap(a, b, 2);
        long radiusA = get(a, RADIUS);
        long radiusB = get(b, RADIUS);
        if ((x | y | z) < 0 || radiusA == 0 || radiusB == 0) {
            return (x | y | z) >= 0;
        }
        long radii = (radiusA + radiusB) / Scales.LENGTH_UNIT;
        x = Fixed.max(0, radii - x);
        y = Fixed.max(0, radii - y);
        z = Fixed.max(0, radii - z);
        return x * x + y * y + z * z <= radii * radii;
    }

    private long overlap(int a, int b, int axis) {
        return Fixed.min(
                (long) get(a, BOUNDS + 3 + axis) - get(b, BOUNDS + axis),
                (long) get(b, BOUNDS + 3 + axis) - get(a, BOUNDS + axis));
    }

    /** Gives a solid this collider's shape, and leaves its pose alone. */
    public Solid shape(int collider, Solid out) {
        out.kind = get(collider, SHAPE);
        out.radius = get(collider, RADIUS);
        getInts(collider, HALF, out.half);
        if (!out.isSymmetric()) {
            out.geometry = geometries.geometry(get(collider, GEOMETRY));
        }
        return out;
    }
}
