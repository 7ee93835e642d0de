package dev.millistep.internal.walking;

import static dev.millistep.internal.math.Scales.MAX_SPEED;
import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.state.Characters;

/** A place where a character stands, or meets something. */
final class Foothold {
    /** In the world, as a length. */
    final Vec3 point = new Vec3();

    final Vec3 normal = new Vec3();

    /** Any of {@link Characters#ON_FACE}, {@link Characters#PERCHED} and {@link Characters#WEDGED}. */
    int flags;

    /** The place of its pair. */
    int pair = NONE;

    void set(Foothold other) {
        point.set(other.point);
        normal.set(other.normal);
        flags = other.flags;
        pair = other.pair;
    }

    /** How much higher than here its face would be at another point. An edge says nothing of that. */
    long gainTo(Vec3 other) {
        if ((flags & Characters.ON_FACE) == 0) {
            return 0;
        }
        return rise(normal, Fixed.saturate(other.x - point.x), Fixed.saturate(other.z - point.z));
    }

    /** The vy that follows a foothold at a level velocity. Over an edge it is not downward, since that may be a cliff's. */
    static long riseOn(Vec3 normal, int flags, Vec3 velocity) {
        if ((flags & Characters.PERCHED) != 0) {
            return 0;
        }
        long rise = rise(normal, Fixed.clamp(velocity.x, MAX_SPEED), Fixed.clamp(velocity.z, MAX_SPEED));
        return (flags & (Characters.ON_FACE | Characters.WEDGED)) != 0 ? rise : Math.max(0, rise);
    }

    /** How far a plane rises over a level move. */
    static long rise(Vec3 normal, long x, long z) {
        return (normal.x | normal.z) == 0 ? 0 : -Fixed.div(Fixed.dot(x, 0, z, normal.x, 0, normal.z), normal.y);
    }
}
