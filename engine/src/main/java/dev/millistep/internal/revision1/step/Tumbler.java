package dev.millistep.internal.revision1.step;

import static dev.millistep.internal.math.Fixed.mulUnit;

import dev.millistep.internal.math.Mat3;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Vec3;

/** Follows the turning of a body whose inertia differs from axis to axis. */
final class Tumbler {
    /** Below about 3 degrees a second, the gyroscopic term changes a spin by less than a read shows in a tick. */
    private static final long SLOW_SPIN = 1L << 20;

    private final Quat turn = new Quat();
    private final Mat3 axes = new Mat3();
    private final Vec3 before = new Vec3();
    private final Vec3 change = new Vec3();
    private final long[] spins = new long[3];

    /** Turns its inertia to where it is a fraction of the way through its next turn, for rows that are to be built. */
    void orientInertia(Body body, long fraction) {
        if (body.tumbles) {
            turn.set(body.rotation)
                    .turn(mulUnit(body.wx, fraction), mulUnit(body.wy, fraction), mulUnit(body.wz, fraction));
            body.inertia.orient(principalAxes(body, turn));
        }
    }

    private Mat3 principalAxes(Body body, Quat rotation) {
        return axes.set(body.inertiaAxes.isIdentity() ? rotation : turn.setProduct(rotation, body.inertiaAxes));
    }

    /** Advances the spin by a substep, or half of one. */
    void tumble(Body body, boolean half) {
        if (!body.jointed && Vec3.lengthBound(body.wx, body.wy, body.wz) < SLOW_SPIN) {
            return;
        }
        principalAxes(body, body.rotation).toLocal(body.spin(before), before);
        spins[0] = before.x;
        spins[1] = before.y;
        spins[2] = before.z;
        body.gyroscope.advance(spins, half ? 1 : 0);
        axes.toWorld(change.set(spins[0], spins[1], spins[2]).subtract(before), change);
        body.setSpin(change.add(body.spin(before)));
        body.holdLimits();
    }
}
