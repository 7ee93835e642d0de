package dev.millistep.internal.revision1.step;

import static dev.millistep.internal.math.Fixed.mulShift;
import static dev.millistep.internal.math.Fixed.mulUnit;
import static dev.millistep.internal.math.Scales.SPIN_BITS;
import static dev.millistep.internal.math.Scales.UNIT_BITS;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Series;
import dev.millistep.internal.math.Vec3;

/**
 * The gyroscopic term. Measure each principal spin times its radius of gyration, and energy is the squared length of
 * that vector. Euler's equations then split into two plain rotations of it, so no step can add energy.
 */
final class Gyroscope {
    private final Vec3 radii = new Vec3();
    private int middle;

    /** How fast each end axis turns the other two spins, for each unit of its own. They are worked out when needed. */
    private long firstRate;

    private long secondRate;
    private boolean hasRates;

    void set(Vec3 gyration) {
        radii.set(gyration);
        hasRates = false;
    }

    /** Advances the spins about the principal axes by a substep, halved so many times. */
    void advance(long[] spins, int halvings) {
        if (!hasRates) {
            middle = middleAxis();
            firstRate = rate(before(middle));
            secondRate = rate(after(middle));
            hasRates = true;
        }
        if (secondRate == 0) {
            precess(spins, before(middle), firstRate, halvings);
        } else {
            precess(spins, before(middle), firstRate, halvings + 1);
            precess(spins, after(middle), secondRate, halvings);
            precess(spins, before(middle), firstRate, halvings + 1);
        }
    }

    private static int after(int axis) {
        return axis == 2 ? 0 : axis + 1;
    }

    private static int before(int axis) {
        return axis == 0 ? 2 : axis - 1;
    }

    private int middleAxis() {
        if ((radii.y <= radii.x) == (radii.x <= radii.z) || radii.x == radii.y || radii.x == radii.z) {
            return 0;
        }
        return (radii.x <= radii.y) == (radii.y <= radii.z) || radii.y == radii.z ? 1 : 2;
    }

    /** It is how much the axis differs from the middle one. */
    private long rate(int axis) {
        long excess = Fixed.difference(radii.get(axis), radii.get(axis), radii.get(middle), radii.get(middle));
        long product = Fixed.mul(radii.get(after(axis)), radii.get(before(axis)));
        return Long.signum(excess) * Fixed.fraction(Math.min(Math.abs(excess), product), product);
    }

    /** Rotates the other two spins about one end axis. */
    private void precess(long[] spins, int axis, long rate, int halvings) {
        if (rate == 0) {
            return;
        }
        int u = after(axis);
        int v = before(axis);
        long angle =
                Fixed.shift(mulUnit(Fixed.clamp(spins[axis], Scales.MAX_SPIN), rate), SPIN_BITS - UNIT_BITS + halvings);
        long square = mulUnit(angle, angle);
        long cos = Series.cos(square);
        long sin = mulUnit(angle, Series.sinc(square));
        long radiusU = radii.get(u);
        long radiusV = radii.get(v);
        long intoU = radiusU == radiusV ? sin : Fixed.div(sin * radiusV, radiusU);
        long intoV = radiusU == radiusV ? sin : Fixed.div(sin * radiusU, radiusV);
        long spinU = spins[u];
        long spinV = spins[v];
        spins[u] = mulShift(spinU, cos, UNIT_BITS) - mulShift(spinV, intoU, UNIT_BITS);
        spins[v] = mulShift(spinV, cos, UNIT_BITS) + mulShift(spinU, intoV, UNIT_BITS);
    }
}
