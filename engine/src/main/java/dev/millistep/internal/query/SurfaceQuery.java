package dev.millistep.internal.query;

import static dev.millistep.internal.math.Scales.LENGTH_UNIT;
import static dev.millistep.internal.math.Scales.UNIT_BITS;

import dev.millistep.internal.geometry.Ray;
import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.geometry.Triangles;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.resources.Costs;
import dev.millistep.internal.resources.Work;
import dev.millistep.internal.shape.Leaf;
import dev.millistep.internal.shape.TreeWalk;

/** Tests points and shapes against the triangles of a mesh or a heightfield. */
final class SurfaceQuery {
    /** A point this near to a surface is on it, but for rounding. */
    private static final long ON_SURFACE = LENGTH_UNIT / 100;

    /** Of the last hit. The normal points at the moving solid. */
    final Vec3 point = new Vec3();

    final Vec3 normal = new Vec3();
    int triangle;

    private final Work work;
    private final ShapeCast shapeCast;
    private final Triangles triangles = new Triangles();
    private final TreeWalk walk = new TreeWalk();
    private final Leaf leaf = new Leaf();
    private final Solid part = new Solid();
    private final Vec3 start = new Vec3();
    private final Vec3 half = new Vec3();
    private final Vec3 move = new Vec3();

    SurfaceQuery(Work work, ShapeCast shapeCast) {
        this.work = work;
        this.shapeCast = shapeCast;
    }

    boolean holds(Solid surface, Vec3 at) {
        IntList near = triangles.near(surface, at, ON_SURFACE);
        work.charge(Costs.RAY_TEST, near.size());
        for (int i = 0; i < near.size(); i++) {
            triangles.place(surface, near.get(i), part);
            if (triangles.distance(part, start.setDifference(at, part.centre)) <= ON_SURFACE) {
                return true;
            }
        }
        return false;
    }

    boolean overlaps(Solid shape, Solid surface) {
        IntList near = triangles.near(surface, shape, 0);
        work.charge(near.size());
        for (int i = 0; i < near.size(); i++) {
            work.charge(Costs.ofShapeTest(shape, part));
            if (shapeCast.overlaps(shape, triangles.place(surface, near.get(i), part))) {
                return true;
            }
        }
        return false;
    }

    /** As {@link ShapeCast#cast}. Among triangles that are hit together, it takes the one that most nearly faces the hit. */
    long cast(Solid shape, Ray ray, Solid surface, long limit) {
        long near = shape.outerRadius() + surface.outerRadius() + LENGTH_UNIT;
        long skipped = Math.max(0, ray.along(start.setDifference(surface.centre, shape.centre)) - near);
        ray.travel(skipped, start).add(shape.centre);
        if (skipped > limit || move.setDifference(start, surface.centre).length() > 3 * near / 2) {
            return Ray.MISS;
        }
        long span = limit - skipped + LENGTH_UNIT;
        surface.axes.toLocal(ray.direction, move).scale(span, UNIT_BITS);
        Triangles.turnHalfSize(surface.axes, shape.halfBounds(half), half);
        walk.start(surface.surface().tree, triangles.toSurface(surface, start, start), half, move);

        long nearest = Ray.MISS;
        long squarest = 0;
        for (int next = walk.next(); next != TreeWalk.DONE; next = walk.next()) {
            surface.surface().readLeaf(next, leaf);
            for (int i = 0; i < leaf.triangleCount; i++) {
                work.charge(Costs.ofShapeTest(shape, part));
                triangles.place(surface, leaf.triangle(i), part);
                long within = nearest == Ray.MISS ? limit : Math.min(limit, nearest + ShapeCast.FLUSH);
                long distance = shapeCast.cast(shape, ray, part, within);
                long squareness = Math.abs(shapeCast.normal.along(part.axes.y));
                if (distance != Ray.MISS
                        && (nearest == Ray.MISS || distance < nearest - ShapeCast.FLUSH || squareness > squarest)) {
                    nearest = nearest == Ray.MISS ? distance : Math.min(nearest, distance);
                    squarest = squareness;
                    triangle = leaf.triangle(i);
                    point.set(shapeCast.point);
                    normal.set(shapeCast.normal);
                    walk.stopAt(Math.max(0, nearest - skipped) + ShapeCast.FLUSH, span);
                }
            }
        }
        work.charge(walk.tests);
        walk.tests = 0;
        return nearest;
    }
}
