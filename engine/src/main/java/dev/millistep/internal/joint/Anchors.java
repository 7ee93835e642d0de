package dev.millistep.internal.joint;

import static dev.millistep.internal.math.Fixed.clamp;

import dev.millistep.internal.math.Mat3;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.math.Wide;
import dev.millistep.internal.state.Joints;
import dev.millistep.internal.state.State;

/** Moves a joint's anchors and axis between the world and its bodies, at the poses that the tables hold. */
public final class Anchors {
    private final State state;
    private final Joints joints;
    private final Stance stance = new Stance();
    private final Vec3 vector = new Vec3();
    private final Quat rest = new Quat();
    private final Mat3 steering = new Mat3();

    public Anchors(State state) {
        this.state = state;
        joints = state.joints;
    }

    /** Fixes two positions and a direction in the world to a joint's bodies, as they stand. */
    public void fit(int joint, Vec3 onA, Vec3 onB, Vec3 axis) {
        fit(joint, joints.bodyA(joint), Joints.ANCHOR_A, onA);
        rest.set(stance.rotation).invert();
        fit(joint, joints.bodyB(joint), Joints.ANCHOR_B, onB);
        joints.setRotation(
                joint, Joints.REST, rest.setProduct(rest, stance.rotation).renormalize());
        stance.axes.toLocal(axis, vector).normalize();
        joints.setInts(joint, Joints.AXIS, vector);
    }

    /** Call on a wheel that has just been fitted, with a direction in the world across its axis. */
    public void fitUp(int joint, Vec3 up) {
        stance.load(state.bodies, joints.bodyB(joint));
        stance.axes.toLocal(up, vector).normalize();
        joints.setInts(joint, Joints.UP, vector);
    }

    /** Writes a wheel's direction of travel. */
    public Vec3 up(int joint, Vec3 out) {
        stance.load(state.bodies, joints.bodyB(joint));
        return stance.axes.toWorld(joints.getInts(joint, Joints.UP, out), out);
    }

    private void fit(int joint, int body, int column, Vec3 point) {
        stance.load(state.bodies, body);
        joints.setLongs(joint, column, Wide.toLocal(stance.axes, vector.setDifference(point, stance.position), vector));
    }

    /** Writes the position of the anchor on A or on B. */
    public Vec3 anchor(int joint, boolean onA, Vec3 out) {
        stance.load(state.bodies, onA ? joints.bodyA(joint) : joints.bodyB(joint));
        joints.getLongs(joint, onA ? Joints.ANCHOR_A : Joints.ANCHOR_B, out);
        return Wide.toWorld(stance.axes, out, out).add(stance.position);
    }

    public Vec3 axis(int joint, Vec3 out) {
        stance.load(state.bodies, joints.bodyB(joint));
        joints.getInts(joint, Joints.AXIS, out);
        if (joints.type(joint) == Joints.WHEEL && !joints.isBroken(joint)) {
            steering.set(Fitting.steering(joints, joint, rest)).toWorld(out, out);
        }
        return stance.axes.toWorld(out, out);
    }

    /** Writes the pose at which one body of a fixed or slider joint holds it, as the other stands. The position is its centre's. */
    public void follow(int joint, boolean ofA, Vec3 position, Quat rotation) {
        anchor(joint, !ofA, position);
        joints.getRotation(joint, Joints.REST, rest);
        rotation.setProduct(stance.rotation, ofA ? rest.invert() : rest).renormalize();
        long travel = joints.type(joint) == Joints.SLIDER ? joints.getLong(joint, Joints.TRAVEL) : 0;
        joints.getInts(joint, Joints.AXIS, vector);
        stance.axes.set(ofA ? stance.rotation : rotation).toWorld(vector, vector);
        position.add(vector.scale(clamp(ofA ? travel : -travel, Scales.MAX_POSITION), Scales.UNIT_BITS));
        joints.getLongs(joint, ofA ? Joints.ANCHOR_A : Joints.ANCHOR_B, vector);
        held(position.subtract(Wide.toWorld(stance.axes.set(rotation), vector, vector)));
    }

    /** Takes a joint off its bodies, and leaves it where it is for the game to read. */
    public void breakOff(int joint) {
        joints.setLongs(joint, Joints.ANCHOR_A, held(anchor(joint, true, vector)));
        joints.setLongs(joint, Joints.ANCHOR_B, held(anchor(joint, false, vector)));
        axis(joint, vector).normalize();
        joints.setInts(joint, Joints.AXIS, vector);
        if (joints.type(joint) == Joints.WHEEL) {
            up(joint, vector).normalize();
            joints.setInts(joint, Joints.UP, vector);
        }
        joints.markBroken(joint);
    }

    private static Vec3 held(Vec3 position) {
        long limit = Scales.MAX_POSITION;
        return position.set(clamp(position.x, limit), clamp(position.y, limit), clamp(position.z, limit));
    }
}
