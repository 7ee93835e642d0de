package dev.millistep.internal.body;

import static dev.millistep.internal.math.Scales.LENGTH_SHIFT;
import static dev.millistep.internal.math.Scales.ONE;
import static dev.millistep.internal.math.Scales.SPIN_ARM_SHIFT;
import static dev.millistep.internal.math.Scales.SPIN_BITS;
import static dev.millistep.internal.math.Scales.UNIT_BITS;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Mat3;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.math.Wide;

/**
 * Converts between a body's spin and its <em>scaled spin</em>: the spin about each principal axis times the radius of
 * gyration about that axis, put together again on the world's axes.
 *
 * <p>A scaled spin is a velocity, and a body's kinetic energy is half its mass times the squared lengths of its velocity and
 * scaled spin. So one lever both measures a solver row and answers it, rows carry no size or mass, and a row that was built
 * for a slightly different rotation still cannot add energy.
 */
public final class Inertia {
    /** Levers are fractions of 2 to this power. */
    public static final int LEVER_BITS = 20;

    private static final int MATRIX_BITS = 26;
    private static final int INVERSE_BITS = 36;
    private static final int GUARD_BITS = 4;

    /** A lever about a long body's axis is no longer than the body is thick, so only a stale or far-flung one gets here. */
    private static final long MAX_LEVER = 1024L << LEVER_BITS;

    /** 2^36 times what turns a scaled spin about the axis of least radius into a spin. It is 0 if nothing turns the body. */
    private long inverse;

    /** The radii of gyration, as lengths, and the least of them. */
    int radiusX;

    int radiusY;
    int radiusZ;
    private int least;

    /** The least radius over each radius, as fractions of ONE. */
    private int ratioX;

    private int ratioY;
    private int ratioZ;

    /** Those ratios as a symmetric matrix on the world's axes. */
    private int xx;

    private int yy;
    private int zz;
    private int xy;
    private int xz;
    private int yz;

    private boolean uneven;
    private boolean planar;

    /** Makes it that of a body that nothing can turn. */
    public void setLocked() {
        inverse = 0;
        least = 0;
        uneven = false;
    }

    /** Takes the radii of gyration. If it then {@link #isUneven}, {@link #orient} must follow. */
    public void setRadii(int x, int y, int z, boolean turnsOnlyAboutZ) {
        planar = turnsOnlyAboutZ;
        if (inverse != 0 && x == radiusX && y == radiusY && z == radiusZ) {
            return;
        }
        radiusX = x;
        radiusY = y;
        radiusZ = z;
        least = Math.min(x, Math.min(y, z));
        inverse = (1L << (SPIN_ARM_SHIFT + INVERSE_BITS)) / least;
        uneven = x != y || x != z;
        if (uneven) {
            ratioX = (int) (((long) least << UNIT_BITS) / x);
            ratioY = (int) (((long) least << UNIT_BITS) / y);
            ratioZ = (int) (((long) least << UNIT_BITS) / z);
        }
    }

    /** Takes another's radii, for {@link #orient} to turn some other way. */
    public void setRadii(Inertia other) {
        setRadii(other.radiusX, other.radiusY, other.radiusZ, other.planar);
    }

    public boolean isLocked() {
        return inverse == 0;
    }

    /** Whether it depends on how the body is turned. */
    public boolean isUneven() {
        return uneven;
    }

    /** For a symmetric top, whether its axis has the least radius, as a rod's has and a disc's has not. */
    boolean isSlender() {
        return uneven
                && (long) ratioX + ratioY + ratioZ
                        < ONE + 2 * (Math.min(ratioX, Math.min(ratioY, ratioZ)) + (ONE >> 10));
    }

    /** For a symmetric top, the part of its spin about its axis that is not along its angular momentum, as a fraction of ONE. */
    long rollPart() {
        long ratio = Math.min(ratioX, Math.min(ratioY, ratioZ));
        long square = Fixed.mulUnit(ratio, ratio);
        return isSlender() ? ONE - square : ONE - ONE * ONE / Math.max(square, ONE / 2);
    }

    /** Takes the directions in which the principal axes now point. */
    public void orient(Mat3 axes) {
        Vec3 u = axes.x;
        Vec3 v = axes.y;
        Vec3 w = axes.z;
        xx = entry(u.x, u.x, v.x, v.x, w.x, w.x);
        yy = entry(u.y, u.y, v.y, v.y, w.y, w.y);
        zz = entry(u.z, u.z, v.z, v.z, w.z, w.z);
        xy = entry(u.x, u.y, v.x, v.y, w.x, w.y);
        xz = entry(u.x, u.z, v.x, v.z, w.x, w.z);
        yz = entry(u.y, u.z, v.y, v.z, w.y, w.z);
    }

    private int entry(long u1, long u2, long v1, long v2, long w1, long w2) {
        long sum =
                Fixed.dot(Fixed.mulUnit(u1, ratioX), Fixed.mulUnit(v1, ratioY), Fixed.mulUnit(w1, ratioZ), u2, v2, w2);
        return (int) Fixed.shift(sum, 2 * UNIT_BITS - MATRIX_BITS);
    }

    /** Turns a scaled spin into a spin. */
    public Vec3 unscale(Vec3 v) {
        if (uneven) {
            int down = excessBits(v, Long.SIZE - MATRIX_BITS - 4);
            applyRatios(v.scaleByPowerOfTwo(-down)).scaleByPowerOfTwo(down);
        }
        return v.scale(inverse, INVERSE_BITS);
    }

    /** Turns a spin that is within its caps into a scaled spin, given the principal axes. */
    public Vec3 scale(Vec3 v, Mat3 axes) {
        if (!uneven) {
            return v.set(scaled(v.x, least), scaled(v.y, least), scaled(v.z, least));
        }
        toLocal(axes, v);
        return toWorld(axes, v.set(scaled(v.x, radiusX), scaled(v.y, radiusY), scaled(v.z, radiusZ)));
    }

    private static long scaled(long spin, long radius) {
        return Fixed.shift(Fixed.mul(spin, radius), SPIN_ARM_SHIFT);
    }

    /** No scaled spin of up to this size stands for more than this spin. */
    public long scaledAtLeast(long spin) {
        return scaled(spin, least);
    }

    long spinFactor() {
        return inverse << (Long.SIZE - 16 - INVERSE_BITS);
    }

    /** No scaled spin of this size stands for more spin than the result, for a body of this {@link #spinFactor}. */
    static long spinAtMost(long scaledSize, long spinFactor) {
        return Math.multiplyHigh(Fixed.mul(scaledSize, 1L << 16), spinFactor) + Long.signum(scaledSize);
    }

    /** Writes the three entries of a row's lever, given the arm crossed with the row's direction, as a length. */
    public void lever(long x, long y, long z, int[] out, int at) {
        long alongX = uneven ? Fixed.shiftHalfUp(Fixed.dot(x, y, z, xx, xy, xz), MATRIX_BITS) : x;
        long alongY = uneven ? Fixed.shiftHalfUp(Fixed.dot(x, y, z, xy, yy, yz), MATRIX_BITS) : y;
        long alongZ = uneven ? Fixed.shiftHalfUp(Fixed.dot(x, y, z, xz, yz, zz), MATRIX_BITS) : z;
        out[at] = planar ? 0 : overLeast(alongX);
        out[at + 1] = planar ? 0 : overLeast(alongY);
        out[at + 2] = overLeast(alongZ);
    }

    /** The same for a lever of any size, given as a position, in fractions of ONE. */
    public void wideLever(Vec3 v, long[] out, int at) {
        int down = INVERSE_BITS + SPIN_ARM_SHIFT + LENGTH_SHIFT - UNIT_BITS;
        out[at] = planar ? 0 : Wide.term(uneven ? wideDot(v, xx, xy, xz) : v.x, inverse, down);
        out[at + 1] = planar ? 0 : Wide.term(uneven ? wideDot(v, xy, yy, yz) : v.y, inverse, down);
        out[at + 2] = Wide.term(uneven ? wideDot(v, xz, yz, zz) : v.z, inverse, down);
    }

    private static long wideDot(Vec3 v, long x, long y, long z) {
        int down = MATRIX_BITS - GUARD_BITS;
        return Fixed.shift(Wide.term(v.x, x, down) + Wide.term(v.y, y, down) + Wide.term(v.z, z, down), GUARD_BITS);
    }

    /** The largest ratio, as a fraction of ONE, of a lever that an arm can give to the radius that resists it. */
    public long leverage(Vec3 direction, long armAsPosition, Mat3 axes, Vec3 scratch) {
        long largest = isLocked() ? 0 : ONE;
        if (uneven) {
            largest = Math.max(
                    scratch.setCross(axes.x, direction).length() * ratioX,
                    Math.max(
                            scratch.setCross(axes.y, direction).length() * ratioY,
                            scratch.setCross(axes.z, direction).length() * ratioZ));
            largest >>= UNIT_BITS;
        }
        return Wide.product(
                Wide.product(armAsPosition, largest, UNIT_BITS), inverse, INVERSE_BITS + SPIN_BITS - UNIT_BITS);
    }

    /** As a length, or 0 if it is locked. */
    public int leastRadius() {
        return least;
    }

    private int overLeast(long length) {
        long lever = (Math.multiplyHigh(length << 27, inverse) + 1) >> 1;
        return (int) Fixed.clamp(lever, MAX_LEVER);
    }

    private Vec3 applyRatios(Vec3 v) {
        return v.set(
                Fixed.shift(Fixed.dot(v.x, v.y, v.z, xx, xy, xz), MATRIX_BITS),
                Fixed.shift(Fixed.dot(v.x, v.y, v.z, xy, yy, yz), MATRIX_BITS),
                Fixed.shift(Fixed.dot(v.x, v.y, v.z, xz, yz, zz), MATRIX_BITS));
    }

    /** As {@link Mat3#toWorld}, for a scaled spin, which a large body makes too long for that. */
    static Vec3 toWorld(Mat3 axes, Vec3 v) {
        int down = excessBits(v, Integer.SIZE - 1);
        return axes.toWorld(v.scaleByPowerOfTwo(-down), v).scaleByPowerOfTwo(down);
    }

    static Vec3 toLocal(Mat3 axes, Vec3 v) {
        int down = excessBits(v, Integer.SIZE - 1);
        return axes.toLocal(v.scaleByPowerOfTwo(-down), v).scaleByPowerOfTwo(down);
    }

    private static int excessBits(Vec3 v, int bits) {
        return Math.max(0, Fixed.bitLength(Math.abs(v.x) | Math.abs(v.y) | Math.abs(v.z)) - bits);
    }
}
