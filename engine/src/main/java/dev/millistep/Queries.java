package dev.millistep;

import static dev.millistep.internal.contract.RevisionCheck.requireRevision2;

import dev.millistep.internal.blueprint.Shapes;
import dev.millistep.internal.broadphase.Grid;
import dev.millistep.internal.contract.Check;
import dev.millistep.internal.contract.ContractLimits;
import dev.millistep.internal.contract.Layers;
import dev.millistep.internal.contract.Names;
import dev.millistep.internal.geometry.Ray;
import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Rotations;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.query.ColliderFilter;
import dev.millistep.internal.query.QueryResults;
import dev.millistep.internal.query.RoomQuery;
import dev.millistep.internal.query.SpatialQuery;
import dev.millistep.internal.shape.Surface;
import dev.millistep.internal.state.State;
import dev.millistep.internal.state.Table;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Checks the arguments of a world's queries, and copies their answers out. */
final class Queries {
    private final State state;
    private final Check check;
    private final Layers layers;
    private final EntityHandles entities;
    private final SpatialQuery query;
    private final RoomQuery room;
    private final Ray ray = new Ray();
    private final Solid solid = new Solid();
    private final Quat turn = new Quat();
    private final Quat scratch = new Quat();

    /** For the forms that take no filter or result of the caller's. */
    private final QueryFilter ownFilter = new QueryFilter();

    private final RayHits ownHits = new RayHits();

    Queries(State state, Grid grid, Check check, Layers layers, EntityHandles entities) {
        this.state = state;
        this.check = check;
        this.layers = layers;
        this.entities = entities;
        query = new SpatialQuery(state, grid);
        room = new RoomQuery(state, grid);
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
        return fill(into, query.nearest(ray, maxDist));
    }

    RayHits rayHits(
            int ox, int oy, int oz, int dx, int dy, int dz, int maxDist, @Nullable QueryFilter filter, RayHits into) {
        begin("rayHits", filter);
        aim(ox, oy, oz, dx, dy, dz, maxDist);
        return fill(into, query.all(ray, maxDist));
    }

    Hits containing(int x, int y, int z, @Nullable QueryFilter filter, Hits into) {
        begin("containing", filter);
        check.axes(x, y, z, ContractLimits.MAX_FAR_POSITION);
        return fill(into, query.containing(x, y, z));
    }

    Hits overlapping(Shape shape, Facing facing, int x, int y, int z, @Nullable QueryFilter filter, Hits into) {
        begin("overlapping", filter);
        check.axes(x, y, z, ContractLimits.MAX_FAR_POSITION);
        return fill(into, query.overlapping(place(shape, facing, x, y, z)));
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
        if (reach > ContractLimits.MAX_DYNAMIC_REACH) {
            throw check.refuse(
                    "shape",
                    "shape reaches " + reach + " from its middle, and may reach at most "
                            + ContractLimits.MAX_DYNAMIC_REACH + ".");
        }
        return fill(into, query.cast(solid, ray, maxDist));
    }

    boolean hasRoom(Entity e, int collider, Solid wanted) {
        if (wanted.kind == Solid.SURFACE) {
            throw check.refuse("shape", "shape is a surface, and a query's must be convex. Use a hull.");
        }
        return room.isClear(entities.liveBody(e, "e"), collider, wanted);
    }

    private void begin(String call, @Nullable QueryFilter given) {
        check.call(call, null);
        List<String> names = given == null ? null : given.layers();
        Entity ignore = given == null ? null : given.ignore();
        ColliderFilter filter = query.filter;
        filter.layers = names == null ? Layers.ALL : layers.mask(names, "layers");
        filter.skipsSensors = given != null && given.skipSensors();
        filter.ignoredBody = Table.NONE;
        if (ignore != null) {
            entities.requireOfThisTimeline(ignore, "ignore");
            filter.ignoredBody = state.entities.bodyOf(ignore.id());
        }
    }

    private void aim(int ox, int oy, int oz, int dx, int dy, int dz, int maxDist) {
        check.range("ox", ox, -ContractLimits.MAX_FAR_POSITION, ContractLimits.MAX_FAR_POSITION);
        check.range("oy", oy, -ContractLimits.MAX_FAR_POSITION, ContractLimits.MAX_FAR_POSITION);
        check.range("oz", oz, -ContractLimits.MAX_FAR_POSITION, ContractLimits.MAX_FAR_POSITION);
        if ((dx | dy | dz) == 0) {
            throw check.refuse("direction", "direction is [0, 0, 0], and may have any length but 0.");
        }
        check.range("maxDist", maxDist, 0, ContractLimits.MAX_RAY_DIST);
        ray.set(ox, oy, oz, dx, dy, dz);
    }

    private Solid place(Shape shape, Facing facing, int x, int y, int z) {
        Objects.requireNonNull(facing, "facing");
        Shapes.check(check, Objects.requireNonNull(shape, "shape").numbers, false);
        if (shape.type() == Shape.Type.SEGMENT && shape.r() == 0) {
            throw check.refuse(
                    "shape.r", "shape.r is 0, and a query's segment needs at least 10. For a line, use a ray.");
        }
        if (shape.geometry instanceof Surface) {
            throw check.refuse(
                    "shape",
                    "shape is a " + Names.lowerCase(shape.type()) + ", and a query's must be convex. Use a hull.");
        }
        if (shape.geometry != null) {
            requireRevision2(state.globals, check, "shape", "a hull");
        }
        Rotations.fromFacing(facing.yaw(), facing.pitch(), facing.roll(), turn);
        return Shapes.place(shape.numbers, 0, shape.geometry, x, y, z, turn, scratch, solid);
    }

    private <T extends Hits> T fill(T into, QueryResults results) {
        Objects.requireNonNull(into, "into").fill(entities, results);
        return into;
    }
}
