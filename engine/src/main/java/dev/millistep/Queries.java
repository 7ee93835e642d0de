package dev.millistep;

import dev.millistep.internal.geometry.Ray;
import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Rotations;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.query.Filter;
import dev.millistep.internal.query.Finder;
import dev.millistep.internal.query.Findings;
import dev.millistep.internal.state.Table;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Checks the arguments of a world's queries, and copies their answers out. */
final class Queries {
    private final Internals world;
    private final Check check;
    private final Finder finder;
    private final Ray ray = new Ray();
    private final Solid solid = new Solid();
    private final Quat turn = new Quat();
    private final Quat scratch = new Quat();

    /** For the forms that take no filter or result of the caller's. */
    private final QueryFilter ownFilter = new QueryFilter();

    private final RayHits ownHits = new RayHits();

    Queries(Internals world) {
        this.world = world;
        check = world.check;
        finder = new Finder(world.state, world.grid);
    }

    @Nullable
    RayHit rayHit(int ox, int oy, int oz, int dx, int dy, int dz, int maxDist, @Nullable Entity ignore) {
        return rayHit(ox, oy, oz, dx, dy, dz, maxDist, ownFilter.ignore(ignore), ownHits)
                .first();
    }

    RayHits rayHit(
            int ox, int oy, int oz, int dx, int dy, int dz, int maxDist, @Nullable QueryFilter filter, RayHits into) {
        begin("rayHit", filter);
        aim(ox, oy, oz, dx, dy, dz, maxDist);
        return fill(into, finder.nearest(ray, maxDist));
    }

    RayHits rayHits(
            int ox, int oy, int oz, int dx, int dy, int dz, int maxDist, @Nullable QueryFilter filter, RayHits into) {
        begin("rayHits", filter);
        aim(ox, oy, oz, dx, dy, dz, maxDist);
        return fill(into, finder.all(ray, maxDist));
    }

    Hits containing(int x, int y, int z, @Nullable QueryFilter filter, Hits into) {
        begin("containing", filter);
        check.axes(x, y, z, Limits.MAX_FAR_POSITION);
        return fill(into, finder.containing(x, y, z));
    }

    Hits overlapping(Shape shape, Facing facing, int x, int y, int z, @Nullable QueryFilter filter, Hits into) {
        begin("overlapping", filter);
        check.axes(x, y, z, Limits.MAX_FAR_POSITION);
        return fill(into, finder.overlapping(place(shape, facing, x, y, z)));
    }

    RayHits shapeHit(
            Shape shape,
            Facing facing,
            int ox,
            int oy,
            int oz,
            int dx,
            int dy,
            int dz,
            int maxDist,
            @Nullable QueryFilter filter,
            RayHits into) {
        begin("shapeHit", filter);
        aim(ox, oy, oz, dx, dy, dz, maxDist);
        long reach = Scales.readLength(place(shape, facing, ox, oy, oz).outerRadius());
        if (reach > Limits.MAX_DYNAMIC_REACH) {
            throw check.refuse(
                    "shape",
                    "shape reaches " + reach + " from its middle, and may reach at most " + Limits.MAX_DYNAMIC_REACH
                            + ".");
        }
        return fill(into, finder.cast(solid, ray, maxDist));
    }

    private void begin(String call, @Nullable QueryFilter given) {
        check.call(call, null);
        List<String> layers = given == null ? null : given.layers();
        Entity ignore = given == null ? null : given.ignore();
        Filter filter = finder.filter;
        filter.layers = layers == null ? Layers.ALL : world.layers.mask(layers, "layers");
        filter.skipsSensors = given != null && given.skipSensors();
        filter.ignoredBody = Table.NONE;
        if (ignore != null) {
            world.entities.requireOfThisTimeline(ignore, "ignore");
            filter.ignoredBody = world.state.entities.bodyOf(ignore.id());
        }
    }

    private void aim(int ox, int oy, int oz, int dx, int dy, int dz, int maxDist) {
        check.range("ox", ox, -Limits.MAX_FAR_POSITION, Limits.MAX_FAR_POSITION);
        check.range("oy", oy, -Limits.MAX_FAR_POSITION, Limits.MAX_FAR_POSITION);
        check.range("oz", oz, -Limits.MAX_FAR_POSITION, Limits.MAX_FAR_POSITION);
        if ((dx | dy | dz) == 0) {
            throw check.refuse("direction", "direction is [0, 0, 0], and may have any length but 0.");
        }
        check.range("maxDist", maxDist, 0, Limits.MAX_RAY_DIST);
        ray.set(ox, oy, oz, dx, dy, dz);
    }

    private Solid place(Shape shape, Facing facing, int x, int y, int z) {
        Objects.requireNonNull(facing, "facing");
        Shapes.check(check, Objects.requireNonNull(shape, "shape"), false);
        if (shape.type() == Shape.Type.SEGMENT && shape.r() == 0) {
            throw check.refuse(
                    "shape.r", "shape.r is 0, and a query's segment needs at least 10. For a line, use a ray.");
        }
        Rotations.fromFacing(facing.yaw(), facing.pitch(), facing.roll(), turn);
        return Shapes.place(shape, x, y, z, turn, scratch, solid);
    }

    private <T extends Hits> T fill(T into, Findings findings) {
        Objects.requireNonNull(into, "into").fill(world, findings);
        return into;
    }
}
