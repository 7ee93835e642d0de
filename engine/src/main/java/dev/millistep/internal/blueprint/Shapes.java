package dev.millistep.internal.blueprint;

import static dev.millistep.internal.math.Scales.LENGTH_UNIT;
import static dev.millistep.internal.math.Scales.ONE;
import static dev.millistep.internal.math.Scales.length;

import dev.millistep.internal.contract.Check;
import dev.millistep.internal.contract.ContractLimits;
import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Roots;
import dev.millistep.internal.math.Rotations;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.shape.Geometry;
import dev.millistep.internal.shape.Hull;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Checks a shape, and turns it into the physics' {@link Solid}, without allocating. A shape is given as numbers: the code
 * of its kind, and then the arguments of the API's factory for that kind, or the id of its {@link Geometry}. The codes are in replays and snapshots.
 */
public final class Shapes {
    public static final int BOX = 0;
    public static final int BALL = 1;
    public static final int CAPSULE = 2;
    public static final int CYLINDER = 3;
    public static final int SEGMENT = 4;

    /** Where a segment's two ends and its radius are among its numbers. */
    private static final int FROM = 1;

    private static final int TO = 4;
    private static final int SEGMENT_RADIUS = 7;

    private static final long HALF_UNIT = LENGTH_UNIT / 2;

    private Shapes() {}

    /** Refuses a shape outside the contract's limits, naming {@code shape.r} and so on. A bare line has no volume. */
    public static void check(Check check, int[] shape, boolean needsVolume) {
        switch (shape[0]) {
            case BOX ->
                check.components(
                        "shape.size", shape[1], shape[2], shape[3], ContractLimits.MIN_SIZE, ContractLimits.MAX_SIZE);
            case BALL -> size(check, "shape.r", shape[1], false);
            case CAPSULE, CYLINDER -> {
                size(check, "shape.r", shape[1], false);
                size(check, "shape.half", shape[2], shape[0] == CAPSULE);
            }
            case SEGMENT -> {
                check.axes("shape.from", shape[FROM], shape[FROM + 1], shape[FROM + 2], ContractLimits.MAX_POSITION);
                check.axes("shape.to", shape[TO], shape[TO + 1], shape[TO + 2], ContractLimits.MAX_POSITION);
                if (needsVolume && shape[SEGMENT_RADIUS] == 0) {
                    throw check.refuse("shape.r", "shape.r is 0, and a dynamic body's segment needs at least 10.");
                }
                size(check, "shape.r", shape[SEGMENT_RADIUS], true);
            }
            default -> {
                // Geometry was checked as it was built.
            }
        }
    }

    private static void size(Check check, String argument, int value, boolean mayBeZero) {
        if (!mayBeZero) {
            check.range(argument, value, ContractLimits.MIN_SIZE, ContractLimits.MAX_SIZE);
        } else if (value != 0 && (value < ContractLimits.MIN_SIZE || value > ContractLimits.MAX_SIZE)) {
            throw check.refuse(
                    argument,
                    argument + " is " + value + ", and must be 0 or from " + ContractLimits.MIN_SIZE + " to "
                            + ContractLimits.MAX_SIZE + ".");
        }
    }

    /**
     * Makes the solid of a checked shape whose origin is at (x, y, z), in contract units.
     *
     * @param start where the shape begins in {@code numbers}
     * @param geometry what the numbers name, if they are not a primitive's
     * @param rotation the shape's turn, which becomes the solid's: a segment adds its own
     * @param scratch is overwritten
     */
    public static Solid place(
            int[] numbers,
            int start,
            @Nullable Geometry geometry,
            int x,
            int y,
            int z,
            Quat rotation,
            Quat scratch,
            Solid out) {
        int first = numbers[start + 1];
        out.centre.clear();
        switch (numbers[start]) {
            case BOX ->
                out.setShape(
                        Solid.BOX,
                        HALF_UNIT * first,
                        HALF_UNIT * numbers[start + 2],
                        HALF_UNIT * numbers[start + 3],
                        0);
            case BALL -> out.setShape(Solid.BALL, 0, 0, 0, length(first));
            case CAPSULE -> setCapsule(length(first), length(numbers[start + 2]), out);
            case CYLINDER -> out.setShape(Solid.CYLINDER, length(first), length(numbers[start + 2]), length(first), 0);
            case SEGMENT -> placeSegment(numbers, start, rotation, scratch, out);
            default -> placeGeometry(Objects.requireNonNull(geometry), rotation, out);
        }
        out.centre.set(out.centre.x + length(x), out.centre.y + length(y), out.centre.z + length(z));
        if (out.kind == Solid.BALL) {
            rotation.set(0, 0, 0, ONE);
        }
        out.axes.set(rotation);
        return out;
    }

    private static void placeGeometry(Geometry geometry, Quat rotation, Solid out) {
        out.setGeometry(geometry);
        Vec3 own = geometry instanceof Hull hull
                ? hull.moments.centroid
                : out.surface().middle(out.centre);
        out.axes.set(rotation).toWorld(own, out.centre);
    }

    private static void setCapsule(long radius, long half, Solid out) {
        out.setShape(half == 0 ? Solid.BALL : Solid.CAPSULE, 0, half, 0, radius);
    }

    private static void placeSegment(int[] numbers, int start, Quat rotation, Quat along, Solid out) {
        int from = start + FROM;
        int to = start + TO;
        long x = HALF_UNIT * (numbers[to] - numbers[from]);
        long y = HALF_UNIT * (numbers[to + 1] - numbers[from + 1]);
        long z = HALF_UNIT * (numbers[to + 2] - numbers[from + 2]);
        setCapsule(length(numbers[start + SEGMENT_RADIUS]), Roots.length(x, y, z), out);
        out.axes
                .set(rotation)
                .toWorld(
                        length(numbers[from]) + x,
                        length(numbers[from + 1]) + y,
                        length(numbers[from + 2]) + z,
                        out.centre);
        rotation.setProduct(rotation, Rotations.fromUp(x, y, z, along)).renormalize();
    }
}
