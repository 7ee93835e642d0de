package dev.millistep.internal.blueprint;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.math.Rotations;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.shape.GeometryBytes;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Entities;
import dev.millistep.internal.state.State;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A body's colliders as their author gave them, packed in an array of ints. The physics keeps only what follows from
 * them, so this is what reads a definition back, goes into replays, and proves a stranger's snapshot consistent.
 */
public final class Blueprint {
    public static final int WIDTH = 19;

    public static final int SENSOR = 1;
    public static final int OFF = 1 << 1;
    public static final int OWN_FRICTION = 1 << 2;
    public static final int OWN_RESTITUTION = 1 << 3;
    public static final int OWN_AVERAGE = 1 << 4;
    public static final int OWN_MIN = 1 << 5;

    /**
     * The facing is three parts of a quaternion. The two bits after this one say which part is left out: the largest, which
     * is {@link Scales#ONE}.
     */
    private static final int QUATERNION = 1 << 6;

    private static final int LEFT_OUT_SHIFT = 7;

    public static final int ONE_WAY = 1 << 9;

    /** On the first collider: after the last one, each has {@link #SURFACE_WIDTH} more ints. */
    private static final int HAS_SURFACES = 1 << 10;

    /** Its surface's velocity, and then its rolling resistance. */
    public static final int SURFACE_WIDTH = 4;

    public static final int ROLLING_RESISTANCE = 3;

    /** Where each value is among a collider's ints. First come the numbers that {@link Shapes} reads. */
    public static final int SHAPE = 0;

    public static final int AT = 8;
    public static final int FACING = 11;
    public static final int FLAGS = 14;
    public static final int FRICTION = 15;
    public static final int RESTITUTION = 16;
    public static final int LAYER = 17;
    public static final int HITS = 18;

    private Blueprint() {}

    public static boolean has(int[] blueprint, int collider, int flags) {
        return (blueprint[collider * WIDTH + FLAGS] & flags) != 0;
    }

    /** Puts a quaternion in place of a collider's angles, once its flags are set. It changes the array of parts. */
    public static void setQuaternion(int[] blueprint, int collider, int[] parts) {
        int largest = Rotations.scaleToLargest(parts);
        blueprint[collider * WIDTH + FLAGS] |= QUATERNION | (largest << LEFT_OUT_SHIFT);
        for (int i = 0; i < 3; i++) {
            blueprint[collider * WIDTH + FACING + i] = parts[i < largest ? i : i + 1];
        }
    }

    /** The four parts of a collider's quaternion, or null if it has angles. */
    public static int @Nullable [] quaternion(int[] blueprint, int collider) {
        if (!has(blueprint, collider, QUATERNION)) {
            return null;
        }
        int largest = (blueprint[collider * WIDTH + FLAGS] >> LEFT_OUT_SHIFT) & 3;
        int[] parts = new int[4];
        parts[largest] = (int) Scales.ONE;
        for (int i = 0; i < 3; i++) {
            parts[i < largest ? i : i + 1] = blueprint[collider * WIDTH + FACING + i];
        }
        return parts;
    }

    /** The id of a collider's geometry, or null if its shape is a primitive. */
    public static @Nullable String geometryId(int[] blueprint, int collider) {
        int start = collider * WIDTH + SHAPE;
        return blueprint[start] < GeometryBytes.HULL ? null : GeometryBytes.idAt(blueprint, start + 1);
    }

    public static int layer(int[] blueprint, int collider) {
        return blueprint[collider * WIDTH + LAYER];
    }

    public static int hits(int[] blueprint, int collider) {
        return blueprint[collider * WIDTH + HITS];
    }

    public static int colliderCount(int[] blueprint) {
        return blueprint.length / widthOf(blueprint);
    }

    public static int widthOf(int[] blueprint) {
        return blueprint.length >= WIDTH && has(blueprint, 0, HAS_SURFACES) ? WIDTH + SURFACE_WIDTH : WIDTH;
    }

    /** One of a collider's surface ints, which are zeros if the blueprint has none. */
    public static int surface(int[] blueprint, int collider, int index) {
        return has(blueprint, 0, HAS_SURFACES)
                ? blueprint[colliderCount(blueprint) * WIDTH + collider * SURFACE_WIDTH + index]
                : 0;
    }

    /** Adds every collider's surface ints to a blueprint that has none, unless they are all zeros. */
    public static int[] withSurfaces(int[] blueprint, int[] surfaces) {
        if (Arrays.equals(surfaces, new int[surfaces.length])) {
            return blueprint;
        }
        int[] longer = Arrays.copyOf(blueprint, blueprint.length + surfaces.length);
        System.arraycopy(surfaces, 0, longer, blueprint.length, surfaces.length);
        longer[FLAGS] |= HAS_SURFACES;
        return longer;
    }

    /** Returns the blueprint of an entity with a body, as commands have left it. */
    public static int[] of(State state, int entity) {
        int[] given = Objects.requireNonNull(state.entities.getArray(entity, Entities.BLUEPRINT));
        if (state.entities.isDestroyed(entity)) {
            return given;
        }
        Colliders colliders = state.colliders;
        int first = state.bodies.get(state.entities.get(entity, Entities.BODY), Bodies.FIRST_COLLIDER);
        int[] copy = given.clone();
        int start = 0;
        for (int row = first; row != NONE; row = colliders.next(row)) {
            copy[start + FLAGS] = (copy[start + FLAGS] & ~OFF) | (colliders.is(row, Colliders.SWITCHED_OFF) ? OFF : 0);
            copy[start + LAYER] = Integer.numberOfTrailingZeros(colliders.get(row, Colliders.LAYER));
            copy[start + HITS] = colliders.get(row, Colliders.HITS);
            start += WIDTH;
        }
        return copy;
    }
}
