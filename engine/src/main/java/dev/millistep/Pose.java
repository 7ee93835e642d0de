package dev.millistep;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Vec3;

/** A position and a turn for a renderer, which {@link Entity#pose} fills. One object can be filled again and again. */
public final class Pose {
    /** The length of the quaternion: divide its parts by this. */
    public static final int ONE = 1 << 30;

    private int x;
    private int y;
    private int z;
    private int qx;
    private int qy;
    private int qz;
    private int qw = ONE;

    /** Makes a pose at the origin, not turned. */
    public Pose() {}

    Pose set(Vec3 origin, Quat turn) {
        x = (int) origin.x;
        y = (int) origin.y;
        z = (int) origin.z;
        qx = (int) Fixed.clamp(turn.x, ONE);
        qy = (int) Fixed.clamp(turn.y, ONE);
        qz = (int) Fixed.clamp(turn.z, ONE);
        qw = (int) Fixed.clamp(turn.w, ONE);
        return this;
    }

    /** Returns the x of the body's origin, in length units. */
    public int x() {
        return x;
    }

    /** Returns the y of the body's origin, in length units. */
    public int y() {
        return y;
    }

    /** Returns the z of the body's origin, in length units. */
    public int z() {
        return z;
    }

    /** Returns the quaternion's x, within ±{@link #ONE}. */
    public int qx() {
        return qx;
    }

    /** Returns the quaternion's y, within ±{@link #ONE}. */
    public int qy() {
        return qy;
    }

    /** Returns the quaternion's z, within ±{@link #ONE}. */
    public int qz() {
        return qz;
    }

    /** Returns the quaternion's w, within ±{@link #ONE}. */
    public int qw() {
        return qw;
    }

    @Override
    public String toString() {
        return "at " + new Vec(x, y, z) + ", quaternion [" + qx + ", " + qy + ", " + qz + ", " + qw + "]";
    }
}
