package dev.millistep.internal.joint;

import dev.millistep.internal.math.Mat3;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.Joints;
import dev.millistep.internal.state.State;

/** How a joint sits on its two bodies, and which motions it holds. */
public final class Fitting {
    public final Vec3 anchorA = new Vec3();
    public final Vec3 anchorB = new Vec3();
    public final Quat rest = new Quat();

    /** On B's own axes: two directions across the joint's axis, and then the axis. */
    public final Mat3 frame = new Mat3();

    public int type;
    public boolean planar;

    /** How many directions the anchors may not part in. Those rows come first. */
    public int heldShifts;

    /** Those, and the axes that the bodies may not turn about. */
    public int heldMotions;

    public void load(State state, int joint) {
        Joints joints = state.joints;
        type = joints.type(joint);
        planar = state.globals.is(Globals.PLANAR);
        joints.getLongs(joint, Joints.ANCHOR_A, anchorA);
        joints.getLongs(joint, Joints.ANCHOR_B, anchorB);
        if (holdsTurns()) {
            loadFrame(joints, joint);
        }
        int shifts = planar ? 2 : 3;
        int turns = planar ? 1 : 3;
        heldShifts = type == Joints.DISTANCE ? 0 : type == Joints.SLIDER ? shifts - 1 : shifts;
        heldMotions = heldShifts + (!holdsTurns() ? 0 : type == Joints.HINGE ? turns - 1 : turns);
    }

    private void loadFrame(Joints joints, int joint) {
        joints.getRotation(joint, Joints.REST, rest);
        Vec3 axis = joints.getInts(joint, Joints.AXIS, frame.z);
        if (planar && type == Joints.SLIDER) {
            frame.x.set(-axis.y, axis.x, 0);
            frame.y.set(0, 0, Scales.ONE);
        } else {
            frame.y.setCross(axis, frame.x.setPerpendicular(axis));
        }
    }

    public boolean holdsTurns() {
        return type != Joints.DISTANCE && type != Joints.BALL;
    }

    /** Whether it has one free motion, which limits and a motor can act on. */
    public boolean travels() {
        return type != Joints.BALL && type != Joints.FIXED;
    }
}
