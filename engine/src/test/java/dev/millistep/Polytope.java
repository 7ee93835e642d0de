package dev.millistep;

import dev.millistep.internal.geometry.Real;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A convex set of corners and triangles in floating point, which the separating axis theorem tests by brute force. */
record Polytope(List<Real> corners, List<Real> normals, List<Real> edges) {
    static Polytope of(List<Real> points, int... triangles) {
        List<Real> normals = new ArrayList<>();
        List<Real> edges = new ArrayList<>();
        for (int at = 0; at < triangles.length; at += 3) {
            for (int k = 0; k < 3; k++) {
                edges.add(points.get(triangles[at + (k + 1) % 3]).minus(points.get(triangles[at + k])));
            }
            normals.add(edges.get(at).cross(edges.get(at + 1)));
        }
        return new Polytope(
                IntStream.of(triangles).distinct().mapToObj(points::get).toList(), normals, edges);
    }

    /** A shape's points, turned and then moved. */
    static List<Real> pointsOf(Shape shape, Facing facing, Vec at) {
        int[] xyz = shape.points();
        return IntStream.range(0, xyz.length / 3)
                .mapToObj(i -> new Real(xyz[3 * i], xyz[3 * i + 1], xyz[3 * i + 2]))
                .map(p -> turned(p, new Real(0, 0, 1), facing.roll()))
                .map(p -> turned(p, new Real(1, 0, 0), facing.pitch()))
                .map(p -> turned(p, new Real(0, 1, 0), facing.yaw()))
                .map(p -> p.plus(new Real(at.x(), at.y(), at.z())))
                .toList();
    }

    private static Real turned(Real p, Real axis, int tenths) {
        double angle = Math.toRadians(tenths / 10.0);
        return p.times(Math.cos(angle))
                .plus(axis.cross(p).times(Math.sin(angle)))
                .plus(axis.times(axis.dot(p) * (1 - Math.cos(angle))));
    }

    static Polytope point(Real at) {
        return new Polytope(List.of(at), List.of(), List.of());
    }

    private double extent(Real axis) {
        double most = Double.NEGATIVE_INFINITY;
        for (Real corner : corners) most = Math.max(most, corner.dot(axis));
        return most;
    }

    /**
     * How far it slides along a direction before it is within a gap of another on every axis: 0 if it starts so, and infinity if
     * it never is.
     */
    double slideTo(Polytope other, Real direction, double gap) {
        List<Real> axes = new ArrayList<>(normals);
        axes.addAll(other.normals);
        for (Real theirs : other.edges) {
            // A flat triangle also has sides.
            if (other.normals.size() == 1) axes.add(theirs.cross(other.normals.get(0)));
            for (Real own : edges) axes.add(own.cross(theirs));
        }
        double enter = 0;
        double leave = Double.POSITIVE_INFINITY;
        for (Real wide : axes) {
            for (int side = -1; side <= 1 && wide.length() > 1e-6; side += 2) {
                Real axis = wide.times(side / wide.length());
                double apart = -extent(axis.times(-1)) - other.extent(axis) - gap;
                double closing = -direction.dot(axis);
                if (closing > 0) enter = Math.max(enter, apart / closing);
                if (closing < 0) leave = Math.min(leave, apart / closing);
                if (enter > leave || (closing == 0 && apart > 0)) return Double.POSITIVE_INFINITY;
            }
        }
        return enter;
    }
}
