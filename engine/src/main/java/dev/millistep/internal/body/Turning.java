package dev.millistep.internal.body;

import static dev.millistep.internal.math.Scales.MAX_SPIN;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Vec3;

/** Makes the turn that a body has summed up. One thread uses an instance at a time. */
public final class Turning {
    private final Vec3 roll = new Vec3();

    /**
     * Turns a copy of the body's rotation by a scaled turn, which is changed.
     *
     * <p>A rod first rolls about its own axis and then swings, as a free symmetric top does. Turned about its spin in one go,
     * a rod that rolls fast would swing its ends along a cone, away from where its contacts' rows expect them.
     */
    public Quat turn(RigidBody body, Quat rotation, Vec3 scaledTurn) {
        Vec3 angle = body.inertia.unscale(scaledTurn);
        if (body.rod && angle.lengthBound() <= 2 * MAX_SPIN) {
            body.axes.toWorld(body.extras.ownAxis, roll);
            roll.setAlong(roll, Fixed.mulUnit(angle.along(roll), body.inertia.rollPart()));
            angle.subtract(roll);
            rotate(rotation, roll);
        }
        return rotate(rotation, angle);
    }

    private static Quat rotate(Quat rotation, Vec3 angle) {
        long size = angle.lengthBound();
        if (size <= MAX_SPIN) {
            return rotation.turn(angle.x, angle.y, angle.z);
        }
        int halvings = Fixed.bitLength(size / MAX_SPIN);
        angle.scaleByPowerOfTwo(-halvings);
        for (int i = 0; i < 1 << halvings; i++) {
            rotation.turn(angle.x, angle.y, angle.z);
        }
        return rotation;
    }
}
