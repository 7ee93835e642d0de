package dev.millistep.internal.resources;

import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.shape.Geometry;
import org.jspecify.annotations.Nullable;

/**
 * What calls, queries and tables are charged to {@link Work}. Each physics revision's step has its own charges.
 *
 * <p>A server refuses a replay that passes its limit of work, so raising a charge can turn down a replay that used to verify.
 */
public final class Costs {
    /** One item of a list that is made or walked: an entity, a joint, a key, a collider or a pair. */
    public static final int LIST_ITEM = 1;

    /** One byte of a recorded call. */
    public static final int CALL_BYTE = 1;

    public static final int RANDOM_DRAW = 1;
    public static final int COMMAND = 16;

    /** Setting or removing a field, before the length of what it holds. */
    public static final int FIELD_CHANGE = 16;

    /** Making or destroying an entity or a joint, which updates several indexes. */
    public static final int ENTITY = 200;

    public static final int JOINT = 200;

    /** Checking, weighing and placing one collider of a new body. */
    public static final int COLLIDER = 200;

    /** Each collider, pair or joint that goes with a destroyed body. */
    public static final int ROW_REMOVED = 16;

    /** A query, and then each collider that it tests against a ray or a point, or against a shape. */
    public static final int QUERY = 64;

    public static final int RAY_TEST = 8;
    private static final int SHAPE_TEST = 128;

    /** A measure of a hull counts again for each so many of its corners. */
    private static final int CORNERS_PER_MEASURE = 32;

    /** A step or a restore of a world with nothing in it. */
    public static final int EMPTY_STEP = 200;

    /** Each page that a restore copies, and each row that it must put in the indexes again. */
    public static final int PAGE_RESTORED = 16;

    public static final int ROW_REINDEXED = 32;

    /** Each row of a restore from another world's snapshot, which shares no page and needs every index built again. */
    public static final int FOREIGN_ROW = 50;

    /** Rows whose pages can be looked over for one unit. What changed in them was charged as it changed. */
    private static final int ROWS_PER_UNIT = 64;

    /** Ints that can be copied for one unit: a cache line. */
    private static final int INTS_PER_UNIT = 16;

    /** An estimate of a row's entries in indexes and caches: about two tree nodes with their keys. */
    private static final int INDEX_BYTES = 160;

    /** An estimate of the headers of a string and its array. */
    private static final int OBJECT_HEADER_BYTES = 40;

    private Costs() {}

    /** How many measures of two primitives one measure of these two solids is worth. */
    public static int measuresOf(Solid a, Solid b) {
        int ofA = cornersOf(a) / CORNERS_PER_MEASURE;
        int ofB = cornersOf(b) / CORNERS_PER_MEASURE;
        // Clipping one face against another takes the product of their sizes.
        return (1 + ofA) * (1 + ofB);
    }

    private static int cornersOf(Solid solid) {
        return solid.kind == Solid.HULL ? solid.hull().cornerCount() : 0;
    }

    public static long ofRayTest(Solid target) {
        return (long) RAY_TEST + cornersOf(target);
    }

    public static long ofShapeTest(Solid shape, Solid target) {
        return (long) SHAPE_TEST * measuresOf(shape, target);
    }

    /** The work of hashing or saving a world. */
    public static long ofSaving(int rows) {
        return 1L + rows / ROWS_PER_UNIT;
    }

    /** The work of a restore before any page is copied, for the rows of the world and the snapshot together. */
    public static long ofRestoring(long rows) {
        return EMPTY_STEP + rows / ROWS_PER_UNIT;
    }

    public static long ofCopying(int[] array) {
        return array.length / INTS_PER_UNIT;
    }

    /** The memory of a row with so many ints and references. */
    public static int bytesOfRow(int cells, boolean indexed) {
        return Integer.BYTES * cells + (indexed ? INDEX_BYTES : 0);
    }

    /** The memory of a string, an array or a geometry that a row refers to. */
    public static long bytesOf(@Nullable Object object) {
        if (object instanceof Geometry geometry) {
            return geometry.memory();
        }
        if (object instanceof String text) {
            return OBJECT_HEADER_BYTES + (long) Character.BYTES * text.length();
        }
        return object instanceof int[] array ? OBJECT_HEADER_BYTES + (long) Integer.BYTES * array.length : 0;
    }
}
