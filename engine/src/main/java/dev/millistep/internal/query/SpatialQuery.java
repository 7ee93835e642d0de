package dev.millistep.internal.query;

import static dev.millistep.internal.math.Scales.LENGTH_UNIT;

import dev.millistep.internal.broadphase.Grid;
import dev.millistep.internal.broadphase.GridWalk;
import dev.millistep.internal.geometry.Ray;
import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.pose.Placer;
import dev.millistep.internal.resources.Costs;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.State;
import org.jspecify.annotations.Nullable;

/**
 * Answers a world's queries from the grid. It only reads the state, and allocates only to grow. Each answer holds until
 * the next query.
 */
public final class SpatialQuery {

    /** The caller sets this before each query. */
    public final ColliderFilter filter = new ColliderFilter();

    private final State state;
    private final Grid grid;
    private final GridWalk walk;
    private final Placer placer;
    private final QueryResults results;
    private final ShapeCast shapeCast = new ShapeCast();
    private final SurfaceQuery surfaces;
    private final IntList candidates = new IntList();
    private final Ray probe = new Ray();
    private final Solid target = new Solid();
    private final Vec3 position = new Vec3();
    private final Quat rotation = new Quat();
    private final Vec3 low = new Vec3();
    private final Vec3 high = new Vec3();
    private final Vec3 scratch = new Vec3();
    private final Vec3 nothing = new Vec3();

    public SpatialQuery(State state, Grid grid) {
        this.state = state;
        this.grid = grid;
        walk = new GridWalk(grid);
        placer = new Placer(state);
        results = new QueryResults(state);
        surfaces = new SurfaceQuery(state.work, shapeCast);
    }

    /** The first collider along a ray, if its distance rounds to at most maxDist. */
    public QueryResults nearest(Ray ray, int maxDist) {
        return follow(ray, null, maxDist, true);
    }

    /** Every collider along a ray. */
    public QueryResults all(Ray ray, int maxDist) {
        return follow(ray, null, maxDist, false);
    }

    /** The first collider that a solid, no larger than a dynamic body, meets as it slides in a ray's direction. */
    public QueryResults cast(Solid shape, Ray ray, int maxDist) {
        return follow(ray, shape, maxDist, true);
    }

    /** The colliders that hold a point, in contract units. */
    public QueryResults containing(int x, int y, int z) {
        probe.origin.set(Scales.length(x), Scales.length(y), Scales.length(z));
        surround(probe.origin, nothing);
        return gather(null);
    }

    public QueryResults overlapping(Solid shape) {
        surround(shape.centre, shape.halfBounds(scratch));
        return gather(shape);
    }

    private QueryResults gather(@Nullable Solid shape) {
        state.work.charge(Costs.QUERY);
        results.clear();
        candidates.clear();
        grid.overlapping((int) low.x, (int) low.y, (int) low.z, (int) high.x, (int) high.y, (int) high.z, candidates);
        for (int i = 0; i < candidates.size(); i++) {
            int collider = candidates.get(i);
            if (takeUp(collider, shape) && meets(shape)) {
                results.add(collider, Ray.NO_TRIANGLE, 0, nothing, nothing);
            }
        }
        return results.sort();
    }

    /** Whether the target overlaps a shape or, without one, holds the probe's origin. */
    private boolean meets(@Nullable Solid shape) {
        if (target.kind == Solid.SURFACE) {
            return shape == null ? surfaces.holds(target, probe.origin) : surfaces.overlaps(shape, target);
        }
        return shape == null ? probe.startsIn(target) : shapeCast.overlaps(shape, target);
    }

    private QueryResults follow(Ray ray, @Nullable Solid shape, int maxDist, boolean firstOnly) {
        state.work.charge(Costs.QUERY);
        results.clear();
        int span = maxDist + 1;
        startWalk(ray, shape, span);
        long limit = lastLengthOf(maxDist);
        int progress = GridWalk.WHOLE_WAY;
        for (int collider = walk.next(progress); collider != GridWalk.DONE; collider = walk.next(progress)) {
            if (takeUp(collider, shape) && tryHit(ray, shape, collider, limit) && firstOnly) {
                results.keepFirst();
                int dist = results.get(0, QueryResults.DIST);
                limit = lastLengthOf(dist);
                progress = (int) ((dist + 1L) * GridWalk.WHOLE_WAY / span);
            }
        }
        return results.sort();
    }

    /** Makes a collider the target, if the filter sees it. */
    private boolean takeUp(int collider, @Nullable Solid shape) {

        int body = grid.body(collider);
        state.bodies.getLongs(body, Bodies.POSITION, position);
        state.bodies.getRotation(body, Bodies.ROTATION, rotation);
        boolean seen = filter.sees(state.colliders, collider);
        if (seen) {
            placer.place(collider, position, rotation, target);
        } else {
            target.kind = Solid.BALL;
        }
        state.work.charge(shape == null ? Costs.ofRayTest(target) : Costs.ofShapeTest(shape, target));
        return seen;
    }

    /** The longest length that reads as a distance. Hits that read the same are ties, which the ids settle. */
    private static long lastLengthOf(int dist) {
        return Scales.length(dist) + LENGTH_UNIT / 2 - 1;
    }

    private boolean tryHit(Ray ray, @Nullable Solid shape, int collider, long limit) {
        long distance;
        if (shape == null) {
            distance = ray.cast(target, limit);
            state.work.charge(ray.takeTests());
            if (distance != Ray.MISS) {
                results.add(
                        collider,
                        ray.triangle,
                        distance,
                        ray.travel(distance, scratch).add(ray.origin),
                        ray.normal);
            }
        } else if (target.kind == Solid.SURFACE) {
            distance = surfaces.cast(shape, ray, target, limit);
            if (distance != Ray.MISS) {
                results.add(collider, surfaces.triangle, distance, surfaces.point, surfaces.normal);
            }
        } else {
            distance = shapeCast.cast(shape, ray, target, limit);
            if (distance != Ray.MISS) {
                results.add(collider, Ray.NO_TRIANGLE, distance, shapeCast.point, shapeCast.normal);
            }
        }
        return distance != Ray.MISS;
    }

    private void startWalk(Ray ray, @Nullable Solid shape, int span) {
        surround(shape == null ? ray.origin : shape.centre, shape == null ? nothing : shape.halfBounds(scratch));
        Vec3 move = scratch.setAlong(ray.direction, span);
        walk.start(low, high, move);
    }

    /** Sets low and high to the whole units around a box of lengths. */
    private void surround(Vec3 centre, Vec3 half) {
        low.set(floor(centre.x - half.x), floor(centre.y - half.y), floor(centre.z - half.z));
        high.set(-floor(-centre.x - half.x), -floor(-centre.y - half.y), -floor(-centre.z - half.z));
    }

    private static int floor(long length) {
        return Fixed.narrow(Math.floorDiv(length, LENGTH_UNIT));
    }
}
