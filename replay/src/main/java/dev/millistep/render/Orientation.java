package dev.millistep.render;

import dev.millistep.Pose;

/** A unit quaternion in floating point, which can be changed in place. */
final class Orientation {
    double x;
    double y;
    double z;
    double w = 1;

    Orientation set(Pose pose) {
        return set(pose.qx(), pose.qy(), pose.qz(), pose.qw());
    }

    /** Turns it further about the world's axes, by a rotation vector in radians. */
    Orientation turnBy(double[] vector) {
        double angle = Math.sqrt(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]);
        if (angle == 0) return this;
        double scale = Math.sin(angle / 2) / angle;
        return setProduct(vector[0] * scale, vector[1] * scale, vector[2] * scale, Math.cos(angle / 2), x, y, z, w);
    }

    /** Writes the rotation vector that turns a pose to this orientation the short way, and uses this one up. */
    void turnFrom(Pose pose, double[] vector) {
        setProduct(x, y, z, w, -pose.qx(), -pose.qy(), -pose.qz(), pose.qw());
        double sine = Math.sqrt(x * x + y * y + z * z);
        double scale = sine == 0 ? 0 : Math.copySign(2 * Math.atan2(sine, Math.abs(w)) / sine, w);
        vector[0] = x * scale;
        vector[1] = y * scale;
        vector[2] = z * scale;
    }

    private Orientation setProduct(
            double ax, double ay, double az, double aw, double bx, double by, double bz, double bw) {
        return set(
                aw * bx + ax * bw + ay * bz - az * by,
                aw * by - ax * bz + ay * bw + az * bx,
                aw * bz + ax * by - ay * bx + az * bw,
                aw * bw - ax * bx - ay * by - az * bz);
    }

    private Orientation set(double newX, double newY, double newZ, double newW) {
        double length = Math.sqrt(newX * newX + newY * newY + newZ * newZ + newW * newW);
        x = newX / length;
        y = newY / length;
        z = newZ / length;
        w = newW / length;
        return this;
    }
}
