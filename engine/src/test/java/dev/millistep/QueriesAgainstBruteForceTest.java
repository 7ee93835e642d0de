package dev.millistep;

import static dev.millistep.BodyDef.body;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.millistep.internal.blueprint.Shapes;
import dev.millistep.internal.geometry.Ray;
import dev.millistep.internal.geometry.Real;
import dev.millistep.internal.geometry.RealSolid;
import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.geometry.Solids;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Rotations;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.narrowphase.Separation;
import dev.millistep.internal.pose.Placer;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.State;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each query, in a world that has been played in, against a test of every collider in turn. */
class QueriesAgainstBruteForceTest {
    private static final List<String> LAYERS = List.of("a", "b", "c");
    private static final int SPREAD = 9000;

    /** How far from flush two shapes must be for a query to be sure which side they are on. */
    private static final double UNSURE = 0.5;

    private final Random random = new Random(1);
    private final World world =
            World.builder().gravity(0, 0, 0).layers("a", "b", "c").build();
    private final List<Placed> placed = new ArrayList<>();
    private final Separation separation = new Separation();
    private final RayHits hits = new RayHits();

    private record Placed(Entity entity, int index, Collider definition, Solid solid) {
        String name() {
            return entity.id() + "/" + index;
        }
    }

    private int any(int reach) {
        return random.nextInt(-reach, reach + 1);
    }

    private int size() {
        return (int) Solids.between(random, 10, 5000);
    }

    private Shape anyShape() {
        return switch (random.nextInt(5)) {
            case 0 -> Shape.ball(size() / 2 + 10);
            case 1 -> Shape.capsule(size() / 2 + 10, size());
            case 2 -> Shape.cylinder(size(), size());
            case 3 -> Shape.segment(any(2000), any(2000), 0, any(2000), 0, any(2000), size() / 4 + 10);
            default -> Shape.box(size(), size(), size());
        };
    }

    private Facing anyFacing() {
        return random.nextBoolean() ? Facing.ZERO : new Facing(any(1800), any(900), any(1800));
    }

    private Vec anyPoint() {
        return new Vec(any(SPREAD), any(SPREAD), any(SPREAD));
    }

    private Vec anyDirection() {
        return random.nextBoolean()
                ? new Vec(any(9), any(1), 1)
                : new Vec(random.nextInt(), random.nextInt(), any(1 << 30));
    }

    @BeforeEach
    void play() {
        List<Entity> bodies = new ArrayList<>();
        for (int i = 0; i < 400; i++) {
            Facing facing = anyFacing();
            BodyDef def = body().at(any(SPREAD), any(SPREAD), any(SPREAD))
                    .facing(facing.yaw(), facing.pitch(), facing.roll());
            for (int count = random.nextInt(1, 4); count > 0; count--) {
                def.collider(Collider.of(anyShape())
                        .at(any(900), 0, any(900))
                        .layer(LAYERS.get(random.nextInt(3)))
                        .hits(List.of())
                        .sensor(random.nextInt(5) == 0)
                        .enabled(random.nextInt(10) > 0));
            }
            bodies.add(
                    i % 2 == 0
                            ? world.staticBody(def)
                            : world.dynamicBody(def.mass(9)
                                    .velocity(any(20_000), 0, any(9000))
                                    .angularVelocity(any(3000), any(3000), 0)));
            if (i % 5 == 4) {
                world.destroy(bodies.remove(random.nextInt(bodies.size())));
            }
            if (i % 50 == 25) {
                world.step();
            }
        }
        State state = world.state;
        for (int row = 0; row < state.colliders.end(); row++) {
            if (state.colliders.isLive(row)) {
                Entity entity = world.entity(state.bodies.id(state.colliders.body(row)));
                int index = state.colliders.get(row, Colliders.INDEX);
                Collider definition = entity.definition().colliders().get(index);
                placed.add(new Placed(entity, index, definition, new Placer(state).place(row, new Solid())));
            }
        }
        placed.sort(Comparator.comparingLong((Placed p) -> p.entity.id()).thenComparingInt(Placed::index));
    }

    private QueryFilter anyFilter() {
        return new QueryFilter()
                .layers(random.nextBoolean() ? null : LAYERS.subList(random.nextInt(2), 2))
                .skipSensors(random.nextBoolean())
                .ignore(placed.get(random.nextInt(placed.size())).entity);
    }

    private List<Placed> seenBy(QueryFilter filter) {
        return placed.stream()
                .filter(p -> p.definition.enabled() && !p.entity.equals(filter.ignore()))
                .filter(p -> !(filter.skipSensors() && p.definition.sensor()))
                .filter(p -> filter.layers() == null || filter.layers().contains(p.definition.layer()))
                .toList();
    }

    private static List<String> names(Hits found) {
        return IntStream.range(0, found.size())
                .mapToObj(i -> found.id(i) + "/" + found.collider(i))
                .toList();
    }

    private static Real real(Vec v) {
        return new Real(v.x(), v.y(), v.z());
    }

    private static Solid solid(Shape shape, Facing facing, Vec at) {
        Quat turn = Rotations.fromFacing(facing.yaw(), facing.pitch(), facing.roll(), new Quat());
        return Shapes.place(shape.numbers, 0, shape.geometry, at.x(), at.y(), at.z(), turn, new Quat(), new Solid());
    }

    private double gap(Solid shape, Real move, Solid other) {
        Solid moved = new Solid().set(shape);
        moved.centre.add(move.toLength(new Vec3()));
        return (double) separation.measure(moved, other) / Scales.LENGTH_UNIT;
    }

    /** Those with a gap clearly below 0 must be found, those clearly above must not, and the order is fixed. */
    private int assertFound(Hits found, QueryFilter filter, Function<Solid, Double> gap, double unsure) {
        List<String> names = names(found);
        assertThat(names)
                .isEqualTo(seenBy(filter).stream()
                        .filter(p -> gap.apply(p.solid) < (names.contains(p.name()) ? unsure : -unsure))
                        .map(Placed::name)
                        .toList());
        return found.size();
    }

    @Test
    void rays() {
        int found = 0;
        for (int i = 0; i < 600; i++) {
            QueryFilter filter = anyFilter();
            Vec o = anyPoint();
            Vec d = anyDirection();
            int maxDist = (int) Solids.between(random, 500, 2e6);
            Ray ray = new Ray().set(o.x(), o.y(), o.z(), d.x(), d.y(), d.z());
            Function<Placed, Long> dist = p -> Scales.readLength(ray.cast(p.solid, Long.MAX_VALUE));
            List<Placed> expected = seenBy(filter).stream()
                    .filter(p -> ray.cast(p.solid, Long.MAX_VALUE) != Ray.MISS && dist.apply(p) <= maxDist)
                    .sorted(Comparator.comparing(dist))
                    .toList();

            world.rayHits(o.x(), o.y(), o.z(), d.x(), d.y(), d.z(), maxDist, filter, hits);
            assertThat(names(hits))
                    .isEqualTo(expected.stream().map(Placed::name).toList());
            for (int k = 0; k < hits.size(); k++) {
                assertThat(hits.dist(k)).isEqualTo(dist.apply(expected.get(k)).intValue());
                Real point = real(o).plus(real(d).unit(), hits.dist(k));
                assertThat(real(hits.get(k).point()).minus(point).length()).isLessThan(1.4);
            }
            found += hits.size();
            RayHit first = hits.first();
            world.rayHit(o.x(), o.y(), o.z(), d.x(), d.y(), d.z(), maxDist, filter, hits);
            assertThat(hits.toList()).isEqualTo(first == null ? List.of() : List.of(first));
        }
        assertThat(found).isGreaterThan(300);
    }

    @Test
    void points() {
        int found = 0;
        for (int i = 0; i < 1000; i++) {
            QueryFilter filter = anyFilter();
            Vec p = anyPoint();
            world.containing(p.x(), p.y(), p.z(), filter, hits);
            found += assertFound(hits, filter, solid -> RealSolid.of(solid).distanceTo(real(p)), 0.01);
        }
        assertThat(found).isGreaterThan(30);
    }

    @Test
    void overlaps() {
        int found = 0;
        for (int i = 0; i < 300; i++) {
            QueryFilter filter = anyFilter();
            Shape shape = anyShape();
            Facing facing = anyFacing();
            Vec p = anyPoint();
            Solid solid = solid(shape, facing, p);
            world.overlapping(shape, facing, p.x(), p.y(), p.z(), filter, hits);
            found += assertFound(hits, filter, other -> gap(solid, Real.ZERO, other), UNSURE);
        }
        assertThat(found).isGreaterThan(100);
    }

    @Test
    void shapeCasts() {
        int found = 0;
        for (int i = 0; i < 400; i++) {
            QueryFilter filter = anyFilter();
            Shape shape = anyShape();
            Facing facing = anyFacing();
            Vec o = anyPoint();
            Vec d = anyDirection();
            int maxDist = (int) Solids.between(random, 2000, 50_000);
            Solid solid = solid(shape, facing, o);
            Real unit = real(d).unit();
            RayHit hit = world.shapeHit(shape, facing, o.x(), o.y(), o.z(), d.x(), d.y(), d.z(), maxDist, filter, hits)
                    .first();

            double clear = hit == null ? maxDist : hit.dist() - 0.5;
            RealSolid start = RealSolid.of(solid);
            for (Placed p : seenBy(filter)) {
                RealSolid other = RealSolid.of(p.solid);
                Real offset = other.centre().minus(start.centre());
                if (clear > 0 && offset.cross(unit).length() < start.outerRadius() + other.outerRadius()) {
                    assertThat(RealSolid.least(t -> gap(solid, unit.times(t), p.solid), clear))
                            .isGreaterThan(-UNSURE);
                }
                if (hit != null && hit.entity().equals(p.entity) && hit.collider() == p.index) {
                    found += hit.dist() > 0 ? 1 : 0;
                    assertTouches(hit, solid, unit.times(hit.dist()), p.solid);
                }
            }
        }
        assertThat(found).isGreaterThan(100);
    }

    private void assertTouches(RayHit hit, Solid shape, Real move, Solid other) {
        assertThat(gap(shape, move, other)).isLessThan(0.5 + UNSURE);
        assertThat(real(hit.normal()).length()).isCloseTo(1000, within(1.0));
        if (hit.dist() > 0) {
            RealSolid moved = RealSolid.of(shape).movedBy(move);
            RealSolid target = RealSolid.of(other);
            double tilt = 1e-3 * 2 * (moved.outerRadius() + target.outerRadius());
            assertThat(moved.gapAlong(target, real(hit.normal()).unit())).isCloseTo(0, within(1 + tilt));
            assertThat(moved.distanceTo(real(hit.point()))).isCloseTo(0, within(3 + moved.innerRadius() / 16));
            assertThat(target.distanceTo(real(hit.point()))).isCloseTo(0, within(3 + moved.innerRadius() / 16));
        }
    }

    @Test
    void aWorldFromASnapshotGivesTheSameAnswersAndNoQueryChangesEither() {
        World copy = World.from(Snapshot.fromBytes(world.snapshot().toBytes()));
        long hash = world.hash();
        for (int i = 0; i < 1000; i++) {
            Shape shape = anyShape();
            Vec o = anyPoint();
            Vec d = anyDirection();
            Function<World, String> answers = g -> g.rayHit(o.x(), o.y(), o.z(), d.x(), d.y(), d.z(), 40_000) + " "
                    + g.rayHits(o.x(), o.y(), o.z(), d.x(), d.y(), d.z(), 40_000)
                    + g.shapeHit(shape, o.x(), o.y(), o.z(), d.x(), d.y(), d.z(), 40_000)
                    + g.overlapping(shape, o.x(), o.y(), o.z())
                    + g.containing(o.x(), o.y(), o.z());
            assertThat(answers.apply(copy)).isEqualTo(answers.apply(world));
        }
        assertThat(world.hash()).isEqualTo(hash).isEqualTo(copy.hash());
    }
}
