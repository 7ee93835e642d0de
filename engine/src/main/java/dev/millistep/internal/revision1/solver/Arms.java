package dev.millistep.internal.revision1.solver;

import static dev.millistep.internal.math.Scales.positionToLength;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Vec3;

/** Where the points of the contact that is being loaded are, from each of its bodies. */
final class Arms {
    /** A kinematic body turns against what it meets with an arm of at most this length, about 596,000. */
    private static final long MAX_KINEMATIC_ARM = 1L << 29;

    final Vec3[] ofA = {new Vec3(), new Vec3(), new Vec3(), new Vec3()};

    private final Vec3 apart = new Vec3();
    private final Vec3 ofB = new Vec3();

    /** For bodies that are a fraction of the way through their next move. */
    void begin(Mover a, Mover b, long fraction) {
        if (b.reach != 0) {
            apart.setDifference(a.position, b.position);
            if (fraction != 0) {
                apart.addAlong(ofB.set(a.moveX - b.moveX, a.moveY - b.moveY, a.moveZ - b.moveZ), fraction);
            }
            apart.set(positionToLength(apart.x), positionToLength(apart.y), positionToLength(apart.z));
        }
    }

    /** The same point from a b that moves. The result lasts until the next call. */
    Vec3 ofB(Vec3 armOfA, Mover b) {
        long limit = Fixed.min(2 * b.reach, MAX_KINEMATIC_ARM);
        ofB.set(armOfA.x + apart.x, armOfA.y + apart.y, armOfA.z + apart.z);
        return Math.abs(ofB.x) + Math.abs(ofB.y) + Math.abs(ofB.z) > limit ? ofB.limitLength(limit) : ofB;
    }
}
