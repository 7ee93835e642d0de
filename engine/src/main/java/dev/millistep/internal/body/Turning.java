package dev.millistep.internal.body;

import static dev.millistep.internal.math.Scales.MAX_SPIN;
import static dev.millistep.internal.math.Scales.SPIN_BITS;
import static dev.millistep.internal.math.Scales.UNIT_BITS;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Mat3;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Trig;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.math.Wide;

/** Makes the turn that a body has summed up. One thread uses an instance at a time. */
public final class Turning {
    private static final long WHOLE_TURN = Trig.timesPi(2L << SPIN_BITS);

    private final Vec3 roll = new Vec3();
    private final Vec3 swing = new Vec3();
    private final Quat swung = new Quat();
    private final Mat3 axes = new Mat3();

    /**
     * Turns a copy of the body's rotation by a scaled turn, which is changed.
     *
     * <p>A top first rolls about its own axis and then swings, as a free one does. Turned about its spin in one go, a rod that
     * rolls fast would swing its ends along a cone, away from where its contacts' rows expect them.
     */
    public Quat turn(RigidBody body, Quat rotation, Vec3 scaledTurn) {
        Vec3 angle = body.inertia.unscale(scaledTurn);
        if (body.top) {
            roll.set(body.axis(roll));
            roll.scale(Fixed.mulShift(Wide.along(angle, roll), body.inertia.rollPart(), UNIT_BITS), UNIT_BITS);
            swing.set(angle.subtract(roll));
            rotate(rotation, roll);
        }
        return rotate(rotation, angle);
    }

    /** Writes the axes to which the last turn of a top swung the world's, leaving its roll out. */
    Mat3 swing() {
        return axes.set(rotate(swung.set(0, 0, 0, Scales.ONE), swing).renormalize());
    }

    /** Turns a rotation by an angle of any size, in the scale of a spin. The angle is changed. */
    public static Quat rotate(Quat rotation, Vec3 angle) {
        if (angle.lengthBound() <= MAX_SPIN) {
            return rotation.turn(angle.x, angle.y, angle.z);
        }
        if (angle.lengthBound() > WHOLE_TURN) {
            long size = angle.length();
            angle.scale(Fixed.mulDiv(size % WHOLE_TURN, 1L << 60, size), 60);
        }
        int halvings = Fixed.bitLength(angle.lengthBound() / MAX_SPIN);
        angle.scaleByPowerOfTwo(-halvings);
        for (int i = 0; i < 1 << halvings; i++) {
            rotation.turn(angle.x, angle.y, angle.z);
        }
        return rotation;
    }
}
