package dev.millistep;

import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Rotations;
import dev.millistep.internal.math.Vec3;

/**
 * A turn, for where a {@link Facing}'s tenths of a degree are too coarse or the turn comes from a model or a renderer. Only
 * the ratios of the parts count, so they may have any scale: multiply a unit quaternion's by {@link Pose#ONE}, say.
 *
 * @param x the axis's x, times the sine of half the angle
 * @param y the same for y
 * @param z the same for z
 * @param w the cosine of half the angle
 */
public record Quaternion(int x, int y, int z, int w) {
    /** No turn. */
    public static final Quaternion IDENTITY = new Quaternion(0, 0, 0, 1);

    /**
     * Makes one of any length but 0.
     *
     * @throws ContractException if all four parts are 0
     */
    public Quaternion {
        if ((x | y | z | w) == 0) {
            throw ContractException.newCheck()
                    .call("Quaternion", null)
                    .refuse("facing", "facing is [0, 0, 0, 0], and a quaternion may have any length but 0.");
        }
    }

    /** Returns the nearest turn in tenths of a degree. */
    public Facing toFacing() {
        Vec3 angles = Rotations.toFacing(toQuat(), new Vec3());
        return new Facing((int) angles.x, (int) angles.y, (int) angles.z);
    }

    Quat toQuat() {
        return Rotations.fromQuaternion(x, y, z, w, new Quat());
    }

    @Override
    public String toString() {
        return "[" + x + ", " + y + ", " + z + ", " + w + "]";
    }
}
