package dev.millistep;

import static dev.millistep.BodyDef.body;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.conformance.Surfaces;
import dev.millistep.internal.geometry.Real;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Holds queries on hulls, meshes and heightfields to brute force in floating point, and to the same queries on a box. */
class LevelQueriesTest {
    private static final int WORLDS = Integer.getInteger("worlds", 40);
    private static final int MAX_DIST = 2_000_000;

    /** An answer must lie between those for a target that is this much larger and smaller. */
    private static final double DOUBT = 0.2;

    private Random random;

    private int within(int limit) {
        return random.nextInt(-limit, limit + 1);
    }

    private Vec place(int limit) {
        return new Vec(within(limit), within(limit), within(limit));
    }

    private Facing facing() {
        return random.nextInt(4) == 0 ? Facing.ZERO : new Facing(within(1800), within(900), within(1800));
    }

    private Shape hull(int size) {
        return Shape.hull(random.ints(3L * random.nextInt(5, 10), -size, size).toArray());
    }

    private Shape target(int seed, int size) {
        return switch (seed % 3) {
            case 0 -> hull(size);
            case 1 ->
                Shape.mesh(
                        random.ints(3 * 30, -size, size).toArray(),
                        random.ints(3 * 24, 0, 30).toArray());
            default ->
                Shape.heightfield(
                        size / 3,
                        5,
                        random.ints(20, -size / 3, size / 3)
                                .map(h -> h % 11 == 0 ? Shape.NO_HEIGHT : h)
                                .toArray());
        };
    }

    private static Entity add(World world, Shape shape, Facing facing, Vec at) {
        return world.staticBody(body().at(at.x(), at.y(), at.z())
                .facing(facing.yaw(), facing.pitch(), facing.roll())
                .collider(Collider.of(shape)));
    }

    private static List<Polytope> piecesOf(Shape shape, Facing facing, Vec at) {
        List<Real> points = Polytope.pointsOf(shape, facing, at);
        int[] triangles = shape.triangles();
        if (shape.type() == Shape.Type.HULL) return List.of(Polytope.of(points, triangles));
        return IntStream.range(0, triangles.length / 3)
                .mapToObj(i -> Polytope.of(points, Arrays.copyOfRange(triangles, 3 * i, 3 * i + 3)))
                .filter(triangle -> triangle.corners().size() == 3)
                .toList();
    }

    private static double slide(Polytope moving, List<Polytope> pieces, Real direction, double gap) {
        return pieces.stream()
                .mapToDouble(piece -> moving.slideTo(piece, direction, gap))
                .min()
                .orElseThrow();
    }

    private static Real real(Vec v) {
        return new Real(v.x(), v.y(), v.z());
    }

    @Test
    void raysCastsAndOverlapsAgreeWithBruteForce() {
        int hits = 0;
        for (int seed = 0; seed < WORLDS; seed++) {
            random = new Random(seed);
            int size = seed % 5 == 0 ? 300_000 : random.nextInt(300, 9000);
            World world = Worlds.space();
            Shape shape = target(seed, size);
            Facing facing = facing();
            Vec at = place(400_000);
            add(world, shape, facing, at);
            List<Polytope> pieces = piecesOf(shape, facing, at);
            for (int query = 0; query < 30; query++) {
                Vec from = place(3 * size / 2);
                Vec aim = place(size / 2);
                Vec origin = new Vec(at.x() + from.x(), at.y() + from.y(), at.z() + from.z());
                Vec way = new Vec(aim.x() - from.x(), aim.y() - from.y(), aim.z() - from.z());
                String name = "seed " + seed + ", query " + query;
                hits += checkRay(name, world, pieces, origin, way) ? 1 : 0;
                if (query < 6) {
                    checkCast(name, world, pieces, hull(Math.min(50_000, size / random.nextInt(1, 9))), origin, way);
                }
            }
        }
        assertThat(hits).isBetween(8 * WORLDS, 28 * WORLDS);
    }

    private static boolean checkRay(String name, World world, List<Polytope> pieces, Vec origin, Vec way) {
        RayHit hit = world.rayHit(origin.x(), origin.y(), origin.z(), way.x(), way.y(), way.z(), MAX_DIST);
        Real direction = real(way).times(1 / real(way).length());
        double earliest = slide(Polytope.point(real(origin)), pieces, direction, DOUBT);
        double exact = slide(Polytope.point(real(origin)), pieces, direction, 1e-6);
        assertThat(hit == null ? Double.POSITIVE_INFINITY : hit.dist()).as(name).isBetween(earliest - 0.6, exact + 0.6);
        if (hit != null && hit.dist() > 0) {
            assertThat(real(hit.normal()).dot(direction)).as(name).isLessThan(1);
            assertThat(pieces)
                    .as(name)
                    .anyMatch(piece -> Polytope.point(real(hit.point())).slideTo(piece, direction, 1.1) == 0
                            && piece.normals().stream()
                                    .anyMatch(n -> n.cross(real(hit.normal())).length() < 2 * n.length()));
        }
        return hit != null;
    }

    private void checkCast(String name, World world, List<Polytope> pieces, Shape probe, Vec origin, Vec way) {
        Facing facing = facing();
        Polytope moving = piecesOf(probe, facing, origin).get(0);
        Real direction = real(way).times(1 / real(way).length());
        double earliest = slide(moving, pieces, direction, 2 * DOUBT);
        double latest = slide(moving, pieces, direction, -DOUBT);
        RayHit hit = cast(world, probe, facing, origin, way);
        assertThat(hit == null ? Double.POSITIVE_INFINITY : hit.dist())
                .as(name)
                .isBetween(earliest - 0.6, latest + 0.6);
        if (earliest > 0 || latest == 0) {
            Hits found = world.overlapping(probe, facing, origin.x(), origin.y(), origin.z(), null, new Hits());
            assertThat(found.size()).as(name).isEqualTo(latest == 0 ? 1 : 0);
        }
    }

    private static RayHit cast(World world, Shape probe, Facing facing, Vec origin, Vec way) {
        return world.shapeHit(
                        probe,
                        facing,
                        origin.x(),
                        origin.y(),
                        origin.z(),
                        way.x(),
                        way.y(),
                        way.z(),
                        MAX_DIST,
                        null,
                        new RayHits())
                .first();
    }

    @Test
    void everyShapeHitsTheHullAndTheSkinOfABoxWhereItHitsTheBox() {
        for (int seed = 0; seed < 10 * WORLDS; seed++) {
            random = new Random(seed);
            int[] half = random.ints(3, 100, 3000).toArray();
            Shape hull = Shape.hull(Surfaces.boxCorners(half[0], half[1], half[2]));
            int r = random.nextInt(10, 1500);
            int length = random.nextInt(10, 1500);
            Shape probe = List.of(
                            Shape.ball(r), Shape.capsule(r, length), Shape.cylinder(r, length), Shape.box(r, length, r))
                    .get(seed % 4);
            Facing turn = facing();
            Facing probeTurn = facing();
            Vec way = place(10_000);
            double scale = -12_000 / real(way).length();
            Vec origin = new Vec((int) (way.x() * scale), (int) (way.y() * scale), (int) (way.z() * scale));
            List<RayHit> hits = new ArrayList<>();
            for (Shape target : List.of(Shape.box(2 * half[0], 2 * half[1], 2 * half[2]), hull, Surfaces.skin(hull))) {
                World world = Worlds.space();
                add(world, target, turn, Vec.ZERO);
                hits.add(cast(world, probe, probeTurn, origin, way));
            }
            for (RayHit hit : hits.subList(1, 3)) {
                RayHit ofBox = hits.get(0);
                String name = "seed " + seed + ": " + hit + " against " + ofBox;
                assertThat(Math.abs(hit.dist() - ofBox.dist())).as(name).isLessThanOrEqualTo(2);
                assertThat(real(hit.normal()).minus(real(ofBox.normal())).length())
                        .as(name)
                        .isLessThan(100);
            }
        }
    }

    @Test
    void noRaySlipsBetweenTheTrianglesOfAClosedMesh() {
        random = new Random(1);
        Shape hull = Shape.hull(random.ints(3 * 300, -400_000, 400_000).toArray());
        World world = Worlds.space();
        add(world, Surfaces.skin(hull), Facing.ZERO, Vec.ZERO);
        int[] points = hull.points();
        int[] triangles = hull.triangles();
        for (int i = 0; i < 3 * triangles.length; i++) {
            // At a corner, or at the middle of an edge.
            int a = 3 * triangles[i / 3];
            int b = i % 3 == 0 ? a : 3 * triangles[i / 9 * 3 + (i / 3 + 1) % 3];
            Vec from = place(20_000);
            int[] way = IntStream.range(0, 3)
                    .map(k -> points[a + k] + points[b + k] - 2 * (k == 0 ? from.x() : k == 1 ? from.y() : from.z()))
                    .toArray();
            RayHit hit = world.rayHit(from.x(), from.y(), from.z(), way[0], way[1], way[2], MAX_DIST);
            assertThat(hit.dist() - new Real(way[0], way[1], way[2]).length() / 2)
                    .isBetween(-0.6, 0.6);
        }
    }

    @Test
    void aHullHoldsItsInsideAndAMeshOnlyItsSurface() {
        World world = Worlds.space();
        Shape cube = Shape.hull(Surfaces.boxCorners(500, 500, 500));
        Entity solid = add(world, cube, Facing.ZERO, Vec.ZERO);
        Entity skin = add(world, Surfaces.skin(cube), Facing.ZERO, Vec.ZERO);
        assertThat(world.containing(100, 499, 0)).containsExactly(solid);
        assertThat(world.containing(100, 500, 0)).containsExactly(solid, skin);
        assertThat(world.containing(100, 501, 0)).isEmpty();
        assertThat(world.overlapping(Shape.ball(500), 0, 0, 0)).containsExactly(solid);
        assertThat(world.rayHits(0, 0, 0, 1, 0, 0, 9000)).map(RayHit::dist).containsExactly(0, 500);
    }

    @Test
    void aShapeThatIsCastAlongAFloorOfTrianglesMeetsNoEdge() {
        World world = Worlds.space();
        add(world, Surfaces.sheet(20, 700), Facing.ZERO, Vec.ZERO);
        for (Shape shape :
                List.of(Shape.box(900, 500, 900), Shape.ball(250), Shape.cylinder(600, 250), Surfaces.PRISM)) {
            assertThat(world.shapeHit(shape, -5000, 250, -2000, 3, 0, 1, 9000))
                    .as("%s", shape)
                    .isNull();
            RayHit down = world.shapeHit(shape, 700, 2250, 1400, 0, -1, 0, 9000);
            assertThat(down.dist()).isEqualTo(2000);
            assertThat(down.normal()).isEqualTo(new Vec(0, 1000, 0));
        }
    }

    @Test
    void theLargestHeightfieldAnswersAtItsFarCorner() {
        World world = Worlds.space();
        int[] heights = new int[2 * 2049];
        heights[2048] = 1_000_000;
        heights[2 * 2049 - 1] = 1_000_000;
        add(world, Shape.heightfield(1000, 2049, heights), Facing.ZERO, new Vec(500_000, 0, 0));
        assertThat(world.rayHit(2_547_500, 1_500_000, 300, 0, -1, 0, MAX_DIST).dist())
                .isEqualTo(1_000_000);
        assertThat(world.rayHit(600_000, 10_000, 300, 1, 0, 0, MAX_DIST).dist()).isEqualTo(1_947_010);
        assertThat(world.shapeHit(Shape.ball(100), 500_500, 900_100, 500, 0, -1, 0, MAX_DIST)
                        .dist())
                .isEqualTo(900_000);
    }
}
