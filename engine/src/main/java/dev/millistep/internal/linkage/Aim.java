package dev.millistep.internal.linkage;

import static dev.millistep.internal.body.Velocities.SPIN;
import static dev.millistep.internal.math.Scales.SPIN_BITS;
import static dev.millistep.internal.math.Scales.UNIT_BITS;

import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.body.Velocities;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.math.Wide;
import java.util.Arrays;

/** The motion that a row resists: a direction for the two centres, and a lever for each spin. Levers are positions. */
final class Aim {
    /** 76 million units. Only a slider without limits gets there. */
    private static final long MAX_LEVER = 1L << 46;

    private final Vec3 direction = new Vec3();
    private final Vec3 leverA = new Vec3();
    private final Vec3 leverB = new Vec3();
    private final long[] fractions = new long[Row.FRACTIONS];

    Aim along(Vec3 unit, Vec3 armA, Vec3 armB) {
        acrossArms(unit, armA, armB);
        direction.set(unit);
        return this;
    }

    /** As {@link #along}, for only the part of the anchors' motion that comes from spin. */
    Aim acrossArms(Vec3 unit, Vec3 armA, Vec3 armB) {
        direction.clear();
        Wide.cross(armA, unit, leverA);
        Wide.cross(armB, unit, leverB).negate();
        leverB.set(
                Fixed.clamp(leverB.x, MAX_LEVER), Fixed.clamp(leverB.y, MAX_LEVER), Fixed.clamp(leverB.z, MAX_LEVER));
        return this;
    }

    /** The lever is 2^32 positions, which makes the row's rate a spin. */
    Aim about(Vec3 unit) {
        direction.clear();
        leverA.set(unit).scaleByPowerOfTwo(SPIN_BITS - UNIT_BITS);
        leverB.set(leverA).negate();
        return this;
    }

    /** What each of two bodies' velocities and scaled spins adds to its rate. The result lasts until the next call. */
    long[] fractions(RigidBody a, RigidBody b) {
        describe(a, 1, leverA, 0);
        describe(b, -1, leverB, Velocities.STRIDE);
        return fractions;
    }

    private void describe(RigidBody body, int sign, Vec3 lever, int at) {
        fractions[at] = sign * direction.x;
        fractions[at + 1] = sign * direction.y;
        fractions[at + 2] = sign * direction.z;
        if (body.moves && !lever.isZero()) {
            body.inertia.wideLever(lever, fractions, at + SPIN);
        } else {
            Arrays.fill(fractions, at + SPIN, at + Velocities.STRIDE, 0);
        }
    }
}
