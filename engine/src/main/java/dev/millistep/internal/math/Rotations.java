package dev.millistep.internal.math;

import static dev.millistep.internal.math.Fixed.difference;
import static dev.millistep.internal.math.Fixed.dot;
import static dev.millistep.internal.math.Fixed.mul;
import static dev.millistep.internal.math.Fixed.mulShift;
import static dev.millistep.internal.math.Fixed.mulUnit;
import static dev.millistep.internal.math.Scales.ONE;
import static dev.millistep.internal.math.Scales.UNIT_BITS;
import static dev.millistep.internal.math.Trig.WIDE_BITS;

/** Conversions between quaternions and the contract's facings, directions and spins. */
public final class Rotations {
    /** Room below a length's last bit, so that the length of a short vector still has all its digits. */
    private static final int GUARD_BITS = 20;

    private Rotations() {}

    /** Writes the turn about y, then the body's own x, then its own z. Angles are any tenths of a degree. */
    public static Quat fromFacing(int yaw, int pitch, int roll, Quat out) {
        if ((yaw | pitch | roll) == 0) {
            return out.set(0, 0, 0, ONE);
        }
        long sinYaw = Trig.wideSin(half(yaw));
        long cosYaw = Trig.wideCos(half(yaw));
        long sinPitch = Trig.wideSin(half(pitch));
        long cosPitch = Trig.wideCos(half(pitch));
        long sinRoll = Trig.wideSin(half(roll));
        long cosRoll = Trig.wideCos(half(roll));
        long x = mulShift(cosYaw, sinPitch, WIDE_BITS);
        long y = mulShift(sinYaw, cosPitch, WIDE_BITS);
        long z = -mulShift(sinYaw, sinPitch, WIDE_BITS);
        long w = mulShift(cosYaw, cosPitch, WIDE_BITS);
        return out.set(
                blend(x, cosRoll, y, sinRoll),
                blend(y, cosRoll, -x, sinRoll),
                blend(z, cosRoll, w, sinRoll),
                blend(w, cosRoll, -z, sinRoll));
    }

    /**
     * Scales a quaternion of any length but 0 so that its largest part is {@link Scales#ONE}, and returns that part's index.
     * Doing it again changes nothing, so the other three parts and the index stand for the turn.
     */
    public static int scaleToLargest(int[] parts) {
        int largest = 0;
        for (int i = 1; i < 4; i++) {
            largest = Math.abs((long) parts[i]) > Math.abs((long) parts[largest]) ? i : largest;
        }
        long size = parts[largest];
        for (int i = 0; i < 4; i++) {
            long scaled = Fixed.div(Long.signum(size) * ONE * parts[i], Math.abs(size));
            parts[i] = (int) (i < largest ? Fixed.clamp(scaled, ONE - 1) : scaled);
        }
        return largest;
    }

    /** Writes the turn of a quaternion of any length but 0. */
    public static Quat fromQuaternion(int x, int y, int z, int w, Quat out) {
        int[] parts = {x, y, z, w};
        scaleToLargest(parts);
        long length = length(parts[0], parts[1], parts[2], parts[3]);
        long scale = ONE << GUARD_BITS;
        return out.set(
                        Fixed.mulDiv(parts[0], scale, length),
                        Fixed.mulDiv(parts[1], scale, length),
                        Fixed.mulDiv(parts[2], scale, length),
                        Fixed.mulDiv(parts[3], scale, length))
                .renormalize();
    }

    private static long half(int tenths) {
        return Trig.wrap(Trig.angle(tenths)) / 2;
    }

    private static long blend(long a, long weightA, long b, long weightB) {
        return Fixed.shift(mulShift(a, weightA, WIDE_BITS) + mulShift(b, weightB, WIDE_BITS), WIDE_BITS - UNIT_BITS);
    }

    /**
     * Writes yaw, pitch and roll to x, y and z, in tenths of a degree, as contract 1.6 reads them. It works from half
     * the sum and half the difference of yaw and roll, since one of those stays well defined at either pole.
     */
    public static Vec3 toFacing(Quat q, Vec3 out) {
        long up = Roots.length((q.w + q.x) << GUARD_BITS, (q.y - q.z) << GUARD_BITS, 0);
        long down = Roots.length((q.w - q.x) << GUARD_BITS, (q.y + q.z) << GUARD_BITS, 0);
        int pitch = Trig.readAngle(2 * Trig.atan2(up - down, up + down));
        long halfDifference = Trig.atan2(q.y - q.z, q.w + q.x);
        long halfSum = Trig.atan2(q.y + q.z, q.w - q.x);
        if (Math.abs(pitch) == 900) {
            return out.set(Trig.readAngle(2 * (pitch > 0 ? halfDifference : halfSum)), pitch, 0);
        }
        return out.set(Trig.readAngle(halfSum + halfDifference), pitch, Trig.readAngle(halfSum - halfDifference));
    }

    /** Writes the turn by a fine angle about a direction. */
    public static Quat about(long unitX, long unitY, long unitZ, long angle, Quat out) {
        long sine = Trig.sin(angle / 2);
        return out.set(mulUnit(unitX, sine), mulUnit(unitY, sine), mulUnit(unitZ, sine), Trig.cos(angle / 2));
    }

    /**
     * Writes the shortest turn that takes +y along a vector with components of up to 2^32. Straight down is a turn
     * about z, and no vector is no turn.
     */
    public static Quat fromUp(long x, long y, long z, Quat out) {
        long level = Roots.length(x << GUARD_BITS, 0, z << GUARD_BITS);
        long tilt = Trig.atan2(level, y << GUARD_BITS);
        if (level == 0) {
            return about(0, 0, ONE, tilt, out);
        }
        long axisX = Fixed.mulDiv(z << GUARD_BITS, ONE, level);
        long axisZ = Fixed.mulDiv(-x << GUARD_BITS, ONE, level);
        return about(axisX, 0, axisZ, tilt, out).renormalize();
    }

    /** Writes the constant spin, about the world's axes and the short way, that turns from into to in one tick. */
    public static Vec3 spinBetween(Quat from, Quat to, Vec3 out) {
        out.set(
                difference(from.w, to.x, to.w, from.x) + difference(from.y, to.z, from.z, to.y),
                difference(from.w, to.y, to.w, from.y) + difference(from.z, to.x, from.x, to.z),
                difference(from.w, to.z, to.w, from.z) + difference(from.x, to.y, from.y, to.x));
        if (out.isZero()) {
            return out;
        }
        long cosine = wideDot(from, to);
        long angle = 2 * Trig.atan2(out.normalize(), Math.abs(cosine));
        long turns = Fixed.mulDiv(angle, 1L << (Scales.SPIN_BITS + GUARD_BITS), Trig.HALF_TURN);
        long spin = Fixed.shift(Trig.timesPi(turns), Scales.SUBSTEP_BITS + GUARD_BITS);
        return out.setAlong(out, cosine < 0 ? -spin : spin);
    }

    /** Writes the rotation a fraction of {@link Scales#ONE} along the short way, turning at a constant rate. */
    public static Quat interpolate(Quat from, Quat to, long fraction, Quat out) {
        long sign = wideDot(from, to) < 0 ? -1 : 1;
        long x = sign * to.x;
        long y = sign * to.y;
        long z = sign * to.z;
        long w = sign * to.w;
        long chord = length(x - from.x, y - from.y, z - from.z, w - from.w);
        if (fraction <= 0 || fraction >= ONE || chord == 0) {
            return out.set(fraction <= 0 ? from : to);
        }
        long arc = 2 * Trig.atan2(chord, length(x + from.x, y + from.y, z + from.z, w + from.w));
        long covered = mulShift(arc, fraction, UNIT_BITS);
        long sine = Trig.wideSin(arc) >> GUARD_BITS;
        long weightTo = Fixed.mulDiv(Trig.wideSin(covered) >> GUARD_BITS, ONE, sine);
        long weightFrom = Fixed.mulDiv(Trig.wideSin(arc - covered) >> GUARD_BITS, ONE, sine);
        out.set(
                mulUnit(from.x, weightFrom) + mulUnit(x, weightTo),
                mulUnit(from.y, weightFrom) + mulUnit(y, weightTo),
                mulUnit(from.z, weightFrom) + mulUnit(z, weightTo),
                mulUnit(from.w, weightFrom) + mulUnit(w, weightTo));
        return out.renormalize();
    }

    private static long length(long x, long y, long z, long w) {
        return Roots.length(Roots.length(x << GUARD_BITS, y << GUARD_BITS, z << GUARD_BITS), w << GUARD_BITS, 0);
    }

    private static long wideDot(Quat a, Quat b) {
        return dot(a.x, a.y, a.z, b.x, b.y, b.z) + mul(a.w, b.w);
    }
}
