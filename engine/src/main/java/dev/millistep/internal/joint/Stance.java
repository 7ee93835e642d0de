package dev.millistep.internal.joint;

import dev.millistep.internal.math.Mat3;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Table;

/** Where one end of a joint is, and how it is turned. */
public final class Stance {
    public final Vec3 position = new Vec3();
    public final Quat rotation = new Quat();
    public final Mat3 axes = new Mat3();

    public void set(Vec3 newPosition, Quat newRotation) {
        position.set(newPosition);
        axes.set(rotation.set(newRotation));
    }

    /** Takes a body's pose from its table, or the world's for NONE. */
    public void load(Bodies bodies, int body) {
        if (body == Table.NONE) {
            set(position.clear(), rotation.set(0, 0, 0, Scales.ONE));
        } else {
            set(bodies.getLongs(body, Bodies.POSITION, position), bodies.getRotation(body, Bodies.ROTATION, rotation));
        }
    }

    /** Takes the pose that one substep leads to. */
    public void advance(Stance from, Vec3 velocity, Vec3 spin) {
        position.set(from.position).add(velocity);
        axes.set(rotation.set(from.rotation).turn(spin.x, spin.y, spin.z));
    }

    public boolean isAt(Vec3 p, Quat q) {
        return position.x == p.x
                && position.y == p.y
                && position.z == p.z
                && rotation.x == q.x
                && rotation.y == q.y
                && rotation.z == q.z
                && rotation.w == q.w;
    }
}
