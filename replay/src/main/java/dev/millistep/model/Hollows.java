package dev.millistep.model;

import dev.millistep.BodyDef;
import dev.millistep.Collider;
import dev.millistep.Shape;
import dev.millistep.World;
import java.util.Arrays;

/** Finds out whether a hull would fill in a hollow of its model, as that of a cup or a table would. */
final class Hollows {
    /** A hollow counts if it is deeper than the model's longest side divided by this. Dents and bevels are not. */
    private static final int DEPTH_DIVISOR = 8;

    /** Each triangle of the hull is probed at the inner points of a grid with this many steps to a side. */
    private static final int STEPS = 5;

    private static final int DIRECTION_LENGTH = 1 << 20;

    private Hollows() {}

    /** Casts rays inwards from the hull's faces, and throws if one goes far before it meets the model. */
    static void refuse(Shape hull, Shape mesh) {
        World model = World.builder().gravity(0, 0, 0).build();
        model.staticBody(BodyDef.body().collider(Collider.of(mesh)));
        int[] points = hull.points();
        int[] corners = hull.triangles();
        int size = Extents.of(hull).max().orElseThrow();
        for (int i = 0; i < corners.length; i += 3) {
            double[] a = point(points, corners[i]);
            double[] ab = minus(point(points, corners[i + 1]), a);
            double[] ac = minus(point(points, corners[i + 2]), a);
            double[] normal = Affine.cross(ab, ac);
            double longest = Math.max(
                    Affine.dot(ab, ab), Math.max(Affine.dot(ac, ac), Affine.dot(minus(ab, ac), minus(ab, ac))));
            // A sliver hides nothing, and a ray through one could miss the model by rounding alone.
            if (Math.sqrt(Affine.dot(normal, normal) / longest) < 2 * STEPS) continue;
            double[] out = Affine.unit(normal);
            for (int u = 1; u < STEPS; u++) {
                for (int v = 1; u + v < STEPS; v++) {
                    double[] probe = along(along(a, ab, (double) u / STEPS), ac, (double) v / STEPS);
                    if (isHollow(model, probe, out, size)) throw tooConcave(probe);
                }
            }
        }
    }

    private static boolean isHollow(World model, double[] probe, double[] out, int size) {
        // A hull that was simplified lies up to 1% inside its model.
        int margin = size / 50 + 2;
        int[] from = rounded(along(probe, out, margin));
        int[] in = rounded(along(new double[3], out, -DIRECTION_LENGTH));
        return model.rayHit(from[0], from[1], from[2], in[0], in[1], in[2], margin + size / DEPTH_DIVISOR + 2) == null;
    }

    private static ModelException tooConcave(double[] probe) {
        return ModelException.wrong("it is hollow or open at " + Arrays.toString(rounded(probe))
                + ", and a hull would fill that in. Model it as several convex objects and bake it --as hulls, or accept the"
                + " hull with --allow-concave");
    }

    private static double[] point(int[] points, int index) {
        return new double[] {points[3 * index], points[3 * index + 1], points[3 * index + 2]};
    }

    private static double[] minus(double[] a, double[] b) {
        return along(a, b, -1);
    }

    private static double[] along(double[] from, double[] direction, double times) {
        return new double[] {
            from[0] + times * direction[0], from[1] + times * direction[1], from[2] + times * direction[2]
        };
    }

    private static int[] rounded(double[] vector) {
        return Arrays.stream(vector).mapToInt(part -> (int) Math.rint(part)).toArray();
    }
}
