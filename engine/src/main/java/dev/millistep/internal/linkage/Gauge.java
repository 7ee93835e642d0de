package dev.millistep.internal.linkage;

import static dev.millistep.internal.body.RigidBody.WHOLE;
import static dev.millistep.internal.math.Scales.ONE;
import static dev.millistep.internal.math.Scales.SPIN_BITS;
import static dev.millistep.internal.math.Scales.UNIT_BITS;
import static dev.millistep.internal.solver.ContactConstraint.TWIST;

import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.joint.Fitting;
import dev.millistep.internal.joint.Stance;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Mat3;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Trig;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.math.Wide;
import dev.millistep.internal.state.Joints;

/**
 * Measures a joint between two stances: how far each held motion is off, how far the free one has gone, and how the
 * bodies' velocities change those. Shifts are positions, and turns are radians in the scale of a spin.
 */
final class Gauge {
    /** Axes that are opposite to within so many halvings of a radian are parted about the turn's own axis. */
    private static final int FLIPPED_BITS = 10;

    /** From each body's position to its anchor. */
    final Vec3 armA = new Vec3();

    final Vec3 armB = new Vec3();

    /** The joint's frame in the world. A distance joint has only z, which points from B's anchor to A's. */
    final Mat3 frame = new Mat3();

    /** From B's anchor to A's. */
    final Vec3 gap = new Vec3();

    private final Aim aim = new Aim();
    final Mat3 worldAxes = new Mat3();

    /** How A has turned against B since the joint was made, about the world's axes. */
    private final Quat turn = new Quat();

    private final Vec3 turnVector = new Vec3();

    /** The axis of the turn that the joint forbids, as long as ONE for each radian while that is small. */
    private final Vec3 twist = new Vec3();

    /** Where a ball joint's axis points in A. */
    private final Vec3 swung = new Vec3();

    private final Quat undoB = new Quat();
    private final Vec3 scratch = new Vec3();
    private Fitting fitting = new Fitting();
    private long distance;

    void measure(Fitting joint, Stance a, Stance b) {
        gap.setDifference(a.position, b.position);
        measure(joint, a.rotation, a.axes, b.rotation, b.axes);
    }

    /** For bodies whose rotations are up to date, at the end of their planned moves. */
    void measure(Fitting joint, RigidBody a, RigidBody b) {
        a.positionAt(WHOLE, gap).subtract(b.positionAt(WHOLE, scratch));
        measure(joint, a.rotation, a.axes, b.rotation, b.axes);
    }

    private void measure(Fitting joint, Quat rotationA, Mat3 axesA, Quat rotationB, Mat3 axesB) {
        fitting = joint;
        gap.add(Wide.toWorld(axesA, joint.anchorA, armA)).subtract(Wide.toWorld(axesB, joint.anchorB, armB));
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
        } else if (joint.holdsTurns() || joint.swivels) {
            axesB.toWorld(joint.frame.x, frame.x);
            axesB.toWorld(joint.frame.y, frame.y);
            axesB.toWorld(joint.frame.z, frame.z);
            turn.setProduct(rotationA, joint.rest)
                    .setProduct(turn, undoB.set(rotationB).invert());
            turnVector.set(turn.x, turn.y, turn.z);
            if (joint.swivels) {
                axisShift(swung).add(frame.z);
            } else {
                measureTwist();
            }
        }
    }

    /** Writes how the turn moves the joint's axis. */
    private Vec3 axisShift(Vec3 out) {
        scratch.setCross(turnVector, frame.z, UNIT_BITS - 1);
        return out.setCross(turnVector, scratch).addAlong(scratch, turn.w);
    }

    /** It leads back by the shorter way, and is not 0 even at half a turn. */
    private void measureTwist() {
        if (!Joints.turns(fitting.type)) {
            twist.set(turnVector).scaleByPowerOfTwo(1);
            if (turn.w < 0) {
                twist.negate();
            }
            return;
        }
        boolean flipped = axisShift(twist).along(frame.z) < -ONE;
        twist.setCross(frame.z, twist);
        if (flipped && twist.normalize() < ONE >> FLIPPED_BITS) {
            twist.set(turnVector);
        }
    }

    /** How far one of the held motions is off. */
    long error(int motion) {
        if (motion < fitting.heldShifts) {
            return fitting.slides() ? Wide.along(gap, shiftAxis(motion)) : gap.get(motion);
        }
        return Fixed.shift(twist.dot(turnAxis(motion)), 2 * UNIT_BITS - SPIN_BITS);
    }

    /** A position, or the fine angle that is nearest to the last. */
    long travel(Freedom freedom, long last) {
        return switch (freedom) {
            case SHIFT -> fitting.type == Joints.DISTANCE ? distance : Wide.along(gap, frame.z);
            case SUSPENSION -> Wide.along(gap, frame.x);
            case TURN, TWIST -> {
                long angle = 2 * Trig.atan2(turnVector.along(frame.z), turn.w);
                yield Fixed.clamp(last + Trig.wrap(angle - last), Joints.MAX_TRAVEL);
            }
            case SWING -> Trig.atan2(scratch.setCross(frame.z, swung).length(), swung.along(frame.z));
            case ABOUT_X, ABOUT_Y, ABOUT_Z -> 0;
        };
    }

    /** Writes the direction that a free motion goes along or turns about. */
    Vec3 axis(Freedom freedom, Vec3 out) {
        return switch (freedom) {
            case SHIFT, TURN -> out.set(frame.z);
            case SUSPENSION -> out.set(frame.x);
            case SWING -> out.setCross(frame.z, swung).normalize() == 0 ? out.set(frame.x) : out;
            case TWIST -> out.set(frame.z).add(swung).normalize() == 0 ? out.set(frame.z) : out;
            case ABOUT_X -> out.set(worldAxes.x);
            case ABOUT_Y -> out.set(worldAxes.y);
            case ABOUT_Z -> out.set(worldAxes.z);
        };
    }

    /** The motion whose rate is that of {@link #error}. Like the next three, it lasts until another is asked for. */
    Aim aim(int motion) {
        return motion < fitting.heldShifts ? aimAlong(shiftAxis(motion)) : aim.about(turnAxis(motion));
    }

    Aim aim(Travel travel) {
        return travel.freedom.turns ? aim.about(travel.axis) : aimAlong(travel.axis);
    }

    Aim aimAlong(Vec3 direction) {
        // A slider pushes on B where A's anchor has slid to.
        return aim.along(direction, armA, fitting.slides() ? scratch.set(armB).add(gap) : armB);
    }

    /** How fast one end's spin moves its anchor in a direction. */
    Aim aimSwing(Vec3 direction, boolean ofA) {
        scratch.clear();
        return aim.acrossArms(direction, ofA ? armA : scratch, ofA ? scratch : armB);
    }

    private Vec3 shiftAxis(int motion) {
        return fitting.slides()
                ? frame.axis(fitting.type == Joints.WHEEL ? motion + 1 : motion)
                : worldAxes.axis(motion);
    }

    Vec3 turnAxis(int motion) {
        return fitting.planar ? worldAxes.z : frame.axis(motion - fitting.heldShifts);
    }
}
