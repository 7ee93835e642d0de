package dev.millistep.gdx;

import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.math.Vector3;
import dev.millistep.Collider;
import dev.millistep.Facing;
import dev.millistep.Pose;
import dev.millistep.Quaternion;
import dev.millistep.Vec;
import dev.millistep.render.BodyView;

/** Turns the engine's poses into libGDX's matrices and vectors. Each method fills its last argument and returns it. */
public final class Poses {
    /** How many of the engine's length units make one unit of libGDX. */
    public static final float SCALE = 1000;

    private static final float TENTHS_PER_DEGREE = 10;
    private static final int FULL_TURN = 3600;

    private Poses() {}

    /** Gives a body's transform in this frame, such as a {@code ModelInstance} has. It allocates nothing. */
    public static Matrix4 toMatrix(BodyView body, Matrix4 out) {
        return set(out, body.x(), body.y(), body.z(), body.qx(), body.qy(), body.qz(), body.qw());
    }

    /** Gives the transform of what {@code Entity.pose} returned. It allocates nothing. */
    public static Matrix4 toMatrix(Pose pose, Matrix4 out) {
        return set(out, pose.x(), pose.y(), pose.z(), pose.qx(), pose.qy(), pose.qz(), pose.qw());
    }

    /** Gives a collider's transform on its body. Multiply the body's by it to place the collider in the world. */
    public static Matrix4 toMatrix(Collider collider, Matrix4 out) {
        Vec at = collider.at();
        Quaternion turn = collider.quaternion();
        if (turn != null) return set(out, at.x(), at.y(), at.z(), turn.x(), turn.y(), turn.z(), turn.w());
        Facing facing = collider.facing();
        var angles = new com.badlogic.gdx.math.Quaternion()
                .setEulerAngles(degrees(facing.yaw()), degrees(facing.pitch()), degrees(facing.roll()));
        return set(out, at.x(), at.y(), at.z(), angles.x, angles.y, angles.z, angles.w);
    }

    /** Gives a body's origin in this frame, in units of libGDX. */
    public static Vector3 toVector(BodyView body, Vector3 out) {
        return out.set((float) (body.x() / SCALE), (float) (body.y() / SCALE), (float) (body.z() / SCALE));
    }

    /** Gives a point, a velocity or a normal in units of libGDX. A normal then has length 1. */
    public static Vector3 toVector(Vec vec, Vector3 out) {
        return out.set(vec.x() / SCALE, vec.y() / SCALE, vec.z() / SCALE);
    }

    private static float degrees(int tenths) {
        return (tenths % FULL_TURN) / TENTHS_PER_DEGREE;
    }

    private static Matrix4 set(Matrix4 out, double x, double y, double z, double qx, double qy, double qz, double qw) {
        double length = Math.sqrt(qx * qx + qy * qy + qz * qz + qw * qw);
        return out.set(
                (float) (x / SCALE),
                (float) (y / SCALE),
                (float) (z / SCALE),
                (float) (qx / length),
                (float) (qy / length),
                (float) (qz / length),
                (float) (qw / length));
    }
}
