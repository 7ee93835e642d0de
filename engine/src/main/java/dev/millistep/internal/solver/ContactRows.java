package dev.millistep.internal.solver;

import dev.millistep.internal.body.Inertia;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.state.Manifolds;

/**
 * Where each coefficient of a contact is, in {@link ContactConstraint#rows} and among a {@link Batch}'s columns.
 *
 * <p>A <em>row</em> is one direction in which a contact pushes. With v for velocities and s for scaled spins, its speed is
 *
 * <pre>direction . (vA - vB) + leverA . sA + leverB . sB</pre>
 *
 * <p>An impulse is measured as the change that it makes to the relative velocity of the two centres. A gets its share of
 * that along the direction and along leverA, and B the rest, against the direction and along leverB. A row's mass is the
 * impulse that changes its speed by 1. All of these are fractions of {@link #ROW_ONE}, whatever the bodies' sizes and masses.
 */
public final class ContactRows {
    public static final int ROW_BITS = Inertia.LEVER_BITS;
    public static final long ROW_ONE = 1L << ROW_BITS;

    /** A direction takes three places. The normal points from B towards A. */
    static final int NORMAL = 0;

    static final int TANGENT_1 = 3;
    static final int TANGENT_2 = 6;

    /** A lever takes six places: three for A, then three for B. These two are friction's. */
    static final int LEVER_1 = 9;

    static final int LEVER_2 = 15;

    /** Both tangents have one mass, so that sliding is resisted exactly against its direction. */
    static final int FRICTION_MASS = 21;

    /** The coefficient of friction. */
    static final int GRIP = 22;

    static final int SHARE_A = 23;

    /** Within a point, which starts with its lever: its mass, then what its impulse does to the speed along each tangent. */
    static final int MASS = 6;

    static final int ON_TANGENT = 7;

    /** Then what an impulse at each earlier point does to its own speed. */
    static final int ON_POINT = 9;

    private static final int POINTS = 24;
    private static final int POINT = 12;

    /** A contact of several points also resists twisting about the normal, with this part of friction's limit. */
    static final int TWIST_LEVER = POINTS + Manifolds.MAX_POINTS * POINT;

    static final int TWIST_MASS = TWIST_LEVER + 6;
    static final int TWIST_GRIP = TWIST_MASS + 1;

    static final int SIZE = TWIST_GRIP + 1;
    static final int SIZE_FOR_ONE_POINT = POINTS + ON_POINT;

    private ContactRows() {}

    static int point(int index) {
        return POINTS + index * POINT;
    }

    /** A velocity times a coefficient. */
    public static long times(long velocity, long coefficient) {
        return round(Fixed.mul(velocity, coefficient));
    }

    /** Brings a sum of such products back to the scale of a velocity. */
    public static long round(long products) {
        return Fixed.shiftHalfUp(products, ROW_BITS);
    }

    /**
     * Writes two tangents of a normal, all three as fractions of {@link #ROW_ONE}. In space they are the basis of Duff and
     * others, "Building an Orthonormal Basis, Revisited", which needs no root. In a plane the second is zero.
     */
    public static void tangents(Vec3 normal, boolean planar, Vec3 first, Vec3 second) {
        if (planar) {
            first.set(-normal.y, normal.x, 0);
            second.clear();
            return;
        }
        long inverse = ROW_ONE * ROW_ONE / (ROW_ONE + Math.abs(normal.y));
        long x = times(normal.x, inverse);
        long across = -times(x, normal.z);
        first.set(ROW_ONE - times(x, normal.x), -Fixed.withSignOf(normal.y, normal.x), across);
        second.set(across, -Fixed.withSignOf(normal.y, normal.z), ROW_ONE - times(times(normal.z, inverse), normal.z));
    }
}
