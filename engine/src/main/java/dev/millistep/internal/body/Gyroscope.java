package dev.millistep.internal.body;

import static dev.millistep.internal.math.Scales.ONE;
import static dev.millistep.internal.math.Scales.SPIN_ARM_SHIFT;
import static dev.millistep.internal.math.Scales.SPIN_BITS;
import static dev.millistep.internal.math.Scales.UNIT_BITS;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Series;
import dev.millistep.internal.math.Vec3;

/**
 * The gyroscopic term. On a body's principal axes, its energy is the squared length of its scaled spin. Euler's equations
 * then split into two plain rotations of that vector, so no step can add energy.
 */
final class Gyroscope {
    /** The series for sines and cosines are good up to this angle, as a fraction of ONE radian. */
    private static final long MAX_ANGLE = ONE * 3 / 4;

    /** Enough for the thinnest rod that rolls as fast as it may. */
    private static final int MOST_PIECES = 128;

    private final long[] radii = new long[3];
    private final long[] spins = new long[3];

    /** Advances a scaled spin on the principal axes by a number of half substeps. */
    void advance(Inertia inertia, Vec3 local, int halves) {
        radii[0] = inertia.radiusX;
        radii[1] = inertia.radiusY;
        radii[2] = inertia.radiusZ;
        spins[0] = local.x;
        spins[1] = local.y;
        spins[2] = local.z;
        int middle = middleAxis();
        int first = before(middle);
        int second = after(middle);
        if (radii[second] == radii[middle]) {
            precess(first, middle, 2 * halves);
        } else if (radii[first] == radii[middle]) {
            precess(second, middle, 2 * halves);
        } else {
            precess(first, middle, halves);
            precess(second, middle, 2 * halves);
            precess(first, middle, halves);
        }
        local.set(spins[0], spins[1], spins[2]);
    }

    private static int after(int axis) {
        return axis == 2 ? 0 : axis + 1;
    }

    private static int before(int axis) {
        return axis == 0 ? 2 : axis - 1;
    }

    private int middleAxis() {
        if ((radii[1] <= radii[0]) == (radii[0] <= radii[2]) || radii[0] == radii[1] || radii[0] == radii[2]) {
            return 0;
        }
        return (radii[0] <= radii[1]) == (radii[1] <= radii[2]) || radii[1] == radii[2] ? 1 : 2;
    }

    /** Rotates the other two spins about an end axis, as fast as that axis differs from the middle one. */
    private void precess(int axis, int middle, int quarters) {
        int u = after(axis);
        int v = before(axis);
        long excess = Fixed.difference(radii[axis], radii[axis], radii[middle], radii[middle]);
        long product = Fixed.mul(radii[u], radii[v]);
        long rate = Fixed.withSignOf(excess, Fixed.fraction(Math.min(Math.abs(excess), product), product));
        long spin = Fixed.mul(spins[axis], 1L << SPIN_ARM_SHIFT) / radii[axis];
        long whole = Fixed.mulShift(spin, rate * quarters, SPIN_BITS + 2);
        int pieces = (int) Math.min(MOST_PIECES, 1 + Math.abs(whole) / MAX_ANGLE);
        long angle = pieces == 1 ? whole : Fixed.clamp(whole / pieces, MAX_ANGLE);
        long square = Fixed.mulUnit(angle, angle);
        long cos = Series.cos(square);
        long sin = Fixed.mulUnit(angle, Series.sinc(square));
        for (int i = 0; i < pieces; i++) {
            long spinU = spins[u];
            spins[u] = Fixed.mulShift(spinU, cos, UNIT_BITS) - Fixed.mulShift(spins[v], sin, UNIT_BITS);
            spins[v] = Fixed.mulShift(spins[v], cos, UNIT_BITS) + Fixed.mulShift(spinU, sin, UNIT_BITS);
        }
    }
}
