package dev.millistep.internal.revision1.joint;

import static dev.millistep.internal.math.Scales.ONE;

import dev.millistep.internal.joint.Fitting;
import dev.millistep.internal.joint.Stance;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Mat3;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Trig;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.math.Wide;
import dev.millistep.internal.state.Joints;

/**
 * Measures a joint between two stances: how far each held motion is off, how far the free one has gone, and how the
 * bodies' velocities change those. Shifts are positions, and turns are radians in the scale of a spin.
 */
final class Gauge {
    /** From each body's position to its anchor. */
    final Vec3 armA = new Vec3();

    final Vec3 armB = new Vec3();

    /** The joint's frame in the world. A distance joint has only z, which points from B's anchor to A's. */
    final Mat3 frame = new Mat3();

    private final Mat3 worldAxes = new Mat3();
    private final Vec3 gap = new Vec3();

    /** How A has turned against B since the joint was made, about the world's axes. */
    private final Quat turn = new Quat();

    private final Vec3 turnVector = new Vec3();
    private final Quat undoB = new Quat();
    private final Vec3 scratch = new Vec3();
    private Fitting fitting = new Fitting();
    private long distance;

    void measure(Fitting joint, Stance a, Stance b) {
        fitting = joint;
        Wide.toWorld(a.axes, joint.anchorA, armA);
        Wide.toWorld(b.axes, joint.anchorB, armB);
        gap.setDifference(a.position, b.position).add(armA).subtract(armB);
        if (joint.planar) {
            gap.z = 0;
            armA.z = 0;
            armB.z = 0;
        }
        if (joint.type == Joints.DISTANCE) {
            distance = frame.z.set(gap).normalize();
            if (distance == 0) {
                frame.z.set(0, ONE, 0);
            }
        } else if (joint.holdsTurns()) {
            b.axes.toWorld(joint.frame.x, frame.x);
            b.axes.toWorld(joint.frame.y, frame.y);
            b.axes.toWorld(joint.frame.z, frame.z);
            turn.setProduct(a.rotation, joint.rest)
                    .setProduct(turn, undoB.set(b.rotation).invert());
            turnVector.set(turn.x, turn.y, turn.z);
        }
    }

    /** How far one of the held motions is off. */
    long error(int motion) {
        if (motion < fitting.heldShifts) {
            return fitting.type == Joints.SLIDER ? Wide.along(gap, frame.axis(motion)) : gap.get(motion);
        }
        // A quaternion's vector is half the angle.
        return Fixed.shift(turnVector.dot(turnAxis(motion)), 2 * Scales.UNIT_BITS - Scales.SPIN_BITS - 1);
    }

    /** The distance or the slide as a position, or a hinge's fine angle: the one that is nearest to the last. */
    long travel(long last) {
        if (fitting.type == Joints.HINGE) {
            long angle = 2 * Trig.atan2(turnVector.along(frame.z), turn.w);
            return Fixed.clamp(last + Trig.wrap(angle - last), Joints.MAX_TRAVEL);
        }
        return fitting.type == Joints.DISTANCE ? distance : Wide.along(gap, frame.z);
    }

    /** Makes a row's rate that of {@link #error}. */
    void aim(int motion, Row row) {
        if (motion < fitting.heldShifts) {
            aimAlong(shiftAxis(motion), row);
        } else {
            Vec3 axis = turnAxis(motion);
            row.aimAbout(scratch.setCross(turnVector, axis).addAlong(axis, turn.w));
        }
    }

    /** Makes a row's rate that of the free motion. */
    void aimTravel(Row row) {
        if (fitting.type == Joints.HINGE) {
            row.aimAbout(frame.z);
        } else {
            aimAlong(frame.z, row);
        }
    }

    void aimAlong(Vec3 direction, Row row) {
        // A slider pushes on B where A's anchor has slid to.
        row.aimAlong(
                direction,
                armA,
                fitting.type == Joints.SLIDER ? scratch.set(armB).add(gap) : armB);
    }

    private Vec3 shiftAxis(int motion) {
        return (fitting.type == Joints.SLIDER ? frame : worldAxes).axis(motion);
    }

    private Vec3 turnAxis(int motion) {
        return fitting.planar ? worldAxes.z : frame.axis(motion - fitting.heldShifts);
    }
}
