package dev.millistep.internal.geometry;

import static dev.millistep.internal.math.Fixed.mul;
import static dev.millistep.internal.math.Fixed.mulShift;
import static dev.millistep.internal.math.Scales.ONE;
import static dev.millistep.internal.math.Scales.UNIT_BITS;

import dev.millistep.internal.math.Mat3;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Rotations;
import dev.millistep.internal.math.Trig;
import dev.millistep.internal.math.Vec3;

/** How a body's mass lies about its centre: the mean product of each two coordinates, with a trace below 2^60. */
final class Spread {
    /** Anything below the trace over this power of two is rounding, and not a property of the shape. */
    private static final int NOISE_BITS = 25;

    /** Jacobi's method needs about nine turns for a 3 by 3 matrix. */
    private static final int MAX_TURNS = 24;

    private long xx;
    private long yy;
    private long zz;
    private long xy;
    private long xz;
    private long yz;

    private final Mat3 frame = new Mat3();
    private final Quat turn = new Quat();

    void clear() {
        xx = 0;
        yy = 0;
        zz = 0;
        xy = 0;
        xz = 0;
        yz = 0;
    }

    /** Adds v times its transpose, times factor / 2^60. */
    void addOuterProduct(Vec3 v, long factor) {
        addProduct(v, v, factor);
    }

    /** Adds u times the transpose of v, times factor / 2^60. It must be followed by the same with the two exchanged. */
    void addProduct(Vec3 u, Vec3 v, long factor) {
        xx += term(u.x, v.x, factor);
        yy += term(u.y, v.y, factor);
        zz += term(u.z, v.z, factor);
        xy += term(u.x, v.y, factor);
        xz += term(u.x, v.z, factor);
        yz += term(u.y, v.z, factor);
    }

    private static long term(long a, long b, long factor) {
        return mulShift(mul(a, b), factor, 2 * UNIT_BITS);
    }

    long momentAboutZ() {
        return xx + yy;
    }

    /** Writes the principal axes, and the mean squared distance from each. */
    void principalMoments(Quat axes, Vec3 moments) {
        long noise = (xx + yy + zz) >> NOISE_BITS;
        frame.set(axes.set(0, 0, 0, ONE));
        for (int turns = 0; turns < MAX_TURNS && turnTowardsPrincipal(axes, noise); turns++) {
            frame.set(axes);
        }
        long x = between(frame.x, frame.x);
        long y = between(frame.y, frame.y);
        long z = between(frame.z, frame.z);
        y = Math.abs(y - x) <= noise ? x : y;
        z = Math.abs(z - x) <= noise ? x : Math.abs(z - y) <= noise ? y : z;
        moments.set(y + z, x + z, x + y);
    }

    /** Turns about one axis so that the largest product of two others vanishes, unless none is left. */
    private boolean turnTowardsPrincipal(Quat axes, long noise) {
        int pivot = 0;
        long largest = 0;
        for (int axis = 0; axis < 3; axis++) {
            long product = between(frame.axis((axis + 1) % 3), frame.axis((axis + 2) % 3));
            if (Math.abs(product) > Math.abs(largest)) {
                pivot = axis;
                largest = product;
            }
        }
        if (Math.abs(largest) <= noise) {
            return false;
        }
        Vec3 first = frame.axis((pivot + 1) % 3);
        Vec3 second = frame.axis((pivot + 2) % 3);
        long gap = between(first, first) - between(second, second);
        long angle = Trig.atan2(gap < 0 ? -2 * largest : 2 * largest, Math.abs(gap)) / 2;
        Rotations.about(pivot == 0 ? ONE : 0, pivot == 1 ? ONE : 0, pivot == 2 ? ONE : 0, angle, turn);
        axes.setProduct(axes, turn).renormalize();
        return true;
    }

    /** The mean product of the coordinates along two directions. */
    private long between(Vec3 a, Vec3 b) {
        return term(a.x, b.x, xx)
                + term(a.y, b.y, yy)
                + term(a.z, b.z, zz)
                + (term(a.x, b.y, xy) + term(a.y, b.x, xy))
                + (term(a.x, b.z, xz) + term(a.z, b.x, xz))
                + (term(a.y, b.z, yz) + term(a.z, b.y, yz));
    }
}
