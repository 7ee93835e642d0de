package dev.millistep.internal.revision1.solver;

import static dev.millistep.internal.math.Fixed.dot;
import static dev.millistep.internal.math.Fixed.mul;
import static dev.millistep.internal.math.Fixed.mulUnit;
import static dev.millistep.internal.math.Scales.UNIT_BITS;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Mat3;
import dev.millistep.internal.math.Vec3;

/**
 * A body's inverse inertia for each unit of its mass, on the world's axes. It is kept as a matrix of fractions times a
 * power of two, so that it has the same precision for every size of body.
 */
public final class Inertia {
    /** {@link #respond} gives spins with this many bits after the point. */
    static final int SPIN_FRACTION_BITS = 22;

    private long xx;
    private long yy;
    private long zz;
    private long xy;
    private long xz;
    private long yz;

    /** The matrix is in units of 2^-30 / 4^sizeBits for each squared length. */
    private int sizeBits = 16;

    private boolean diagonal = true;

    private final Vec3 principal = new Vec3();

    /** Makes it that of a body that nothing can turn. */
    public void setLocked() {
        principal.clear();
        sizeBits = 16;
        setDiagonal(0, 0, 0);
    }

    /** Takes the radii of gyration. Unless they are equal, {@link #orient} must follow. */
    public void setGyration(Vec3 radii) {
        sizeBits = Fixed.bitLength(Math.min(radii.x, Math.min(radii.y, radii.z))) - 1;
        long x = inverseSquare(radii.x);
        principal.set(
                x, radii.y == radii.x ? x : inverseSquare(radii.y), radii.z == radii.x ? x : inverseSquare(radii.z));
        setDiagonal(principal.x, principal.y, principal.z);
    }

    /** Makes it that of a body that turns only about z. */
    public void keepOnlyZ() {
        setDiagonal(0, 0, zz);
    }

    private long inverseSquare(long radius) {
        long inverse = (1L << (UNIT_BITS + sizeBits)) / radius;
        return mulUnit(inverse, inverse);
    }

    private void setDiagonal(long x, long y, long z) {
        xx = x;
        yy = y;
        zz = z;
        xy = 0;
        xz = 0;
        yz = 0;
        diagonal = true;
    }

    /** Whether it is the same however the body is turned. */
    public boolean isUniform() {
        return principal.x == principal.y && principal.y == principal.z;
    }

    /** Takes the directions in which the principal axes now point. */
    public void orient(Mat3 axes) {
        setDiagonal(0, 0, 0);
        diagonal = false;
        addAxis(axes.x, principal.x);
        addAxis(axes.y, principal.y);
        addAxis(axes.z, principal.z);
    }

    private void addAxis(Vec3 axis, long inverse) {
        long x = mulUnit(axis.x, inverse);
        long y = mulUnit(axis.y, inverse);
        xx += mulUnit(x, axis.x);
        xy += mulUnit(x, axis.y);
        xz += mulUnit(x, axis.z);
        yy += mulUnit(y, axis.y);
        yz += mulUnit(y, axis.z);
        zz += mulUnit(mulUnit(axis.z, inverse), axis.z);
    }

    /**
     * Works out the spin that a push gives through a lever, in radians for each 2^sizeBits of length that the push moves
     * the centre by. No lever is so long against the radii of gyration that this passes 2^10.
     */
    void respond(Lever lever) {
        int down = UNIT_BITS + sizeBits - SPIN_FRACTION_BITS;
        lever.sizeBits = sizeBits;
        if (diagonal) {
            lever.spinX = mul(lever.x, xx) >> down;
            lever.spinY = mul(lever.y, yy) >> down;
            lever.spinZ = mul(lever.z, zz) >> down;
        } else {
            lever.spinX = dot(lever.x, lever.y, lever.z, xx, xy, xz) >> down;
            lever.spinY = dot(lever.x, lever.y, lever.z, xy, yy, yz) >> down;
            lever.spinZ = dot(lever.x, lever.y, lever.z, xz, yz, zz) >> down;
        }
    }
}
