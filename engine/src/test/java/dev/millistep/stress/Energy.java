package dev.millistep.stress;

import dev.millistep.Entity;
import dev.millistep.Pose;
import dev.millistep.Shape;
import dev.millistep.Vec;

/** The textbook energy of a body with one centred collider, from its reads. */
public final class Energy {
    private Energy() {}

    /** Under this much gravity, downwards. */
    public static double of(Entity e, int gravity) {
        return kinetic(e, e.definition().colliders().get(0).shape()) + potential(e, new Vec(0, -gravity, 0));
    }

    static double kinetic(Entity e, Shape shape) {
        Pose p = e.pose(1000, new Pose());
        double[] q = {-p.qx() / (double) Pose.ONE, -p.qy() / (double) Pose.ONE, -p.qz() / (double) Pose.ONE};
        double[] w = {Math.toRadians(e.wx() / 10.0), Math.toRadians(e.wy() / 10.0), Math.toRadians(e.wz() / 10.0)};
        double[] once = cross(q, w);
        double[] twice = cross(q, once);
        double[] gyration = squaredGyration(shape);
        double sum = square(e.vx()) + square(e.vy()) + square(e.vz());
        for (int i = 0; i < 3; i++) {
            sum += gyration[i] * square(w[i] + 2 * (once[i] * p.qw() / Pose.ONE + twice[i]));
        }
        return sum * e.mass() / 2;
    }

    static double potential(Entity e, Vec gravity) {
        return -e.mass() * ((double) gravity.x() * e.x() + (double) gravity.y() * e.y() + (double) gravity.z() * e.z());
    }

    private static double[] squaredGyration(Shape shape) {
        if (shape.type() == Shape.Type.BOX) {
            double x = square(shape.size().x()) / 12;
            double y = square(shape.size().y()) / 12;
            double z = square(shape.size().z()) / 12;
            return new double[] {y + z, x + z, x + y};
        }
        double r = shape.r();
        double h = shape.type() == Shape.Type.BALL ? 0 : shape.half();
        double tube = 2 * h;
        double ends = shape.type() == Shape.Type.CYLINDER ? 0 : 4 * r / 3;
        double along = (tube * r * r / 2 + ends * 0.4 * r * r) / (tube + ends);
        double across = (tube * (r * r / 4 + h * h / 3) + ends * (0.4 * r * r + h * h + 0.75 * h * r)) / (tube + ends);
        return new double[] {across, along, across};
    }

    private static double[] cross(double[] a, double[] b) {
        return new double[] {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
    }

    private static double square(double value) {
        return value * value;
    }
}
