package dev.millistep.internal.joint;

import dev.millistep.internal.math.Mat3;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Trig;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.Joints;
import dev.millistep.internal.state.State;

/** How a joint sits on its two bodies, and which motions it holds. */
public final class Fitting {
    public final Vec3 anchorA = new Vec3();
    public final Vec3 anchorB = new Vec3();
    public final Quat rest = new Quat();

    /** On B's own axes: two directions across the joint's axis, and then the axis. A wheel travels along the first. */
    public final Mat3 frame = new Mat3();

    public int type;
    public boolean planar;

    /** It is a ball joint with a cone, limits on its twist or friction. */
    public boolean swivels;

    /** How many directions the anchors may not part in. Those rows come first. */
    public int heldShifts;

    /** Those, and the axes that the bodies may not turn about. */
    public int heldMotions;

    private final Quat turn = new Quat();

    public void load(State state, int joint) {
        Joints joints = state.joints;
        type = joints.type(joint);
        planar = state.globals.is(Globals.PLANAR);
        joints.getLongs(joint, Joints.ANCHOR_A, anchorA);
        joints.getLongs(joint, Joints.ANCHOR_B, anchorB);
        swivels = type == Joints.BALL
                && (joints.is(joint, Joints.HAS_LOW)
                        || joints.get(joint, Joints.CONE) != 0
                        || joints.getLong(joint, Joints.STRENGTH) != 0);
        if (holdsTurns() || swivels) {
            loadFrame(joints, joint);
        }
        int shifts = planar ? 2 : 3;
        int turns = planar ? 1 : 3;
        heldShifts = type == Joints.DISTANCE ? 0 : slides() ? shifts - 1 : shifts;
        heldMotions = heldShifts + (!holdsTurns() ? 0 : Joints.turns(type) ? turns - 1 : turns);
    }

    private void loadFrame(Joints joints, int joint) {
        joints.getRotation(joint, Joints.REST, rest);
        Vec3 axis = joints.getInts(joint, Joints.AXIS, frame.z);
        if (type == Joints.WHEEL) {
            steer(joints, joint);
        } else if (planar && type == Joints.SLIDER) {
            frame.x.set(-axis.y, axis.x, 0);
            frame.y.set(0, 0, Scales.ONE);
        } else {
            frame.y.setCross(axis, frame.x.setPerpendicular(axis));
        }
    }

    /** A wheel is a hinge that slides, and steering turns that hinge in B. */
    private void steer(Joints joints, int joint) {
        Vec3 axis = frame.y.set(frame.z);
        Vec3 up = joints.getInts(joint, Joints.UP, frame.x);
        long angle = Trig.angle(joints.get(joint, Joints.TARGET));
        frame.z.setCross(up, axis).scale(Trig.sin(angle), Scales.UNIT_BITS).addAlong(axis, Trig.cos(angle));
        rest.setProduct(rest, steering(joints, joint, turn).invert()).renormalize();
        frame.y.setCross(frame.z, up);
    }

    /** Writes a wheel's steering, as a turn on B's own axes. */
    static Quat steering(Joints joints, int joint, Quat out) {
        long half = Trig.angle(joints.get(joint, Joints.TARGET)) / 2;
        return out.set(
                        Trig.timesSin(joints.get(joint, Joints.UP), half),
                        Trig.timesSin(joints.get(joint, Joints.UP + 1), half),
                        Trig.timesSin(joints.get(joint, Joints.UP + 2), half),
                        Trig.cos(half))
                .renormalize();
    }

    /** Whether A's anchor may travel along a line in B. */
    public boolean slides() {
        return type == Joints.SLIDER || type == Joints.WHEEL;
    }

    public boolean holdsTurns() {
        return type != Joints.DISTANCE && type != Joints.BALL;
    }

    /** Whether it has a free motion that the table follows. */
    public boolean travels() {
        return type != Joints.BALL && type != Joints.FIXED;
    }
}
