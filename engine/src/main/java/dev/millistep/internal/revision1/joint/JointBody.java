package dev.millistep.internal.revision1.joint;

import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Vec3;

/** A body as joints see it: what they read of it, and the velocity and spin that they change. */
public class JointBody {
    public long vx;
    public long vy;
    public long vz;
    public long wx;
    public long wy;
    public long wz;

    /** In contract units, or 0 when nothing can push it. */
    public int mass;

    /** Its place among the step's bodies. */
    public int index;

    /** Its row in the table of bodies. */
    public int row;

    /** Whether joints act on it in this step. */
    public boolean jointed;

    /** The pose at the start of this substep; after the move, at its end. */
    public final Vec3 position = new Vec3();

    public final Quat rotation = new Quat();

    /** No point of it is farther than this length from its position. */
    public long reach;

    public final boolean isDynamic() {
        return mass != 0;
    }

    public final Vec3 velocity(Vec3 out) {
        return out.set(vx, vy, vz);
    }

    public final Vec3 spin(Vec3 out) {
        return out.set(wx, wy, wz);
    }

    public final void setVelocity(Vec3 v) {
        vx = v.x;
        vy = v.y;
        vz = v.z;
    }

    public final void setSpin(Vec3 w) {
        wx = w.x;
        wy = w.y;
        wz = w.z;
    }
}
