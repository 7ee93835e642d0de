package dev.millistep;

import static dev.millistep.BodyDef.body;
import static dev.millistep.Collider.ball;
import static dev.millistep.Collider.box;
import static dev.millistep.Collider.segment;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import org.junit.jupiter.api.Test;

class QueriesTest {
    private static final List<Shape> METRE_WIDE =
            List.of(Shape.box(1000, 1000, 1000), Shape.ball(500), Shape.capsule(500, 0), Shape.cylinder(500, 500));

    private final World g =
            World.builder().gravity(0, 0, 0).layers("ground", "body").build();
    private final RayHits hits = new RayHits();

    private Entity cube(int x, int y, int z) {
        return g.staticBody(body().at(x, y, z).collider(box(1000, 1000, 1000)));
    }

    private static void assertRefused(Runnable call, String... words) {
        assertThatThrownBy(call::run).isInstanceOf(ContractException.class).hasMessageContainingAll(words);
    }

    @Test
    void ofHitsThatReadTheSameTheLowestIdComesFirst() {
        // The later body is nearer by 0.2, which reads the same.
        Entity first = g.staticBody(body().at(5000, 20, 0).collider(ball(1000)).collider(ball(1000)));
        Entity second = g.staticBody(body().at(5000, 0, 0).collider(ball(1000)));
        assertThat(g.rayHit(0, 0, 0, 1, 0, 0, 4000).entity()).isEqualTo(first);
        assertThat(g.rayHits(0, 0, 0, 1, 0, 0, 4000)).extracting(RayHit::entity).containsExactly(first, first, second);
        assertThat(g.rayHits(0, 0, 0, 1, 0, 0, 4000))
                .extracting(RayHit::collider)
                .containsExactly(0, 1, 0);
        assertThat(g.rayHits(0, 0, 0, 1, 0, 0, 3999)).isEmpty();
        assertThat(g.containing(5000, 0, 0)).containsExactly(first, second);
    }

    @Test
    void aShapeSlidesOverFlushTilesAndStopsAtTheWall() {
        for (int x = 0; x <= 9000; x += 1000) {
            cube(x, -500, 0);
        }
        Entity wall = cube(9000, 500, 0);
        for (Shape shape : METRE_WIDE) {
            assertThat(g.overlapping(shape, 0, 500, 0)).as("%s", shape).isEmpty();
            assertThat(g.overlapping(shape, 0, 499, 0)).hasSize(1);
            assertThat(g.shapeHit(shape, 0, 500, 0, 1, 0, 0, 20_000))
                    .as("%s", shape)
                    .isEqualTo(new RayHit(wall, 0, -1, 8000, new Vec(8500, 500, 0), new Vec(-1000, 0, 0)));
            assertThat(g.shapeHit(shape, 0, 500, 0, 1, 0, 0, 7999)).isNull();
            assertThat(g.shapeHit(shape, 0, 500, 0, 0, 1, 0, 5000)).isNull();
            assertThat(g.shapeHit(shape, 0, 500, 0, 1000, -1, 0, 5000).dist()).isZero();
        }
    }

    @Test
    void aShapeThatStartsInsideIsToldTheWayOut() {
        cube(0, 0, 0);
        RayHit hit = g.shapeHit(Shape.ball(100), 0, 0, 550, 0, 0, 1, 0);
        assertThat(hit.dist()).isZero();
        assertThat(hit.normal()).isEqualTo(new Vec(0, 0, 1000));
    }

    @Test
    void aBareLineStopsRaysAndShapes() {
        Entity line = g.staticBody(body().collider(segment(-400_000, -300_000, 0, 400_000, 300_000, 0, 0)));
        Vec up = new Vec(-600, 800, 0);
        assertThat(g.rayHit(4000, 9000, 0, 0, -1, 0, 9000))
                .isEqualTo(new RayHit(line, 0, -1, 6000, new Vec(4000, 3000, 0), up));
        assertThat(g.shapeHit(Shape.ball(400), 0, 9000, 0, 0, -1, 0, 9000))
                .isEqualTo(new RayHit(line, 0, -1, 8500, new Vec(240, 180, 0), up));
        assertThat(g.shapeHit(Shape.box(800, 800, 800), 0, 9000, 0, 0, -1, 0, 9000)
                        .dist())
                .isEqualTo(8300);
        assertThat(g.containing(-200_000, -150_000, 0)).containsExactly(line);
        assertThat(g.containing(-200_000, -150_001, 0)).isEmpty();
    }

    @Test
    void theLargestShapesAndFarthestPointsDoNotOverflow() {
        List<Shape> giants = List.of(
                Shape.box(1_000_000, 1_000_000, 1_000_000),
                Shape.capsule(1_000_000, 1_000_000),
                Shape.cylinder(1_000_000, 1_000_000),
                Shape.segment(-500_000, -500_000, -500_000, 500_000, 500_000, 500_000, 1_000_000));
        giants.forEach(shape -> g.staticBody(body().at(500_000, 500_000, 500_000)
                .facing(450, 450, 450)
                .collider(Collider.of(shape).at(500_000, 0, 0))));
        for (Shape shape : giants) {
            int last = giants.size();
            for (int at = 500_000; at < 7_000_000; at += 50_000) {
                int count = g.overlapping(shape, new Facing(300, 200, 100), at, at, at, null, hits)
                        .size();
                assertThat(count).isLessThanOrEqualTo(last);
                last = count;
                RayHit hit = g.shapeHit(Shape.cylinder(70_000, 70_000), at, at, at, -1, -1, -1, 2_000_000);
                RayHit ray = g.rayHit(at, at, at, -1, -1, -1, 2_000_000);
                assertThat(ray == null || hit.dist() <= ray.dist()).isTrue();
            }
            assertThat(last).isZero();
            assertThat(g.overlapping(shape, 1_000_000_000, -1_000_000_000, 0)).isEmpty();
        }
        assertThat(g.rayHit(-1_000_000_000, 1_000_000_000, 0, -1, 1, 0, 2_000_000))
                .isNull();
    }

    @Test
    void queriesFollowBodiesThroughCommandsAndRestores() {
        Entity crate = g.kinematicBody(body().collider(box(1000, 1000, 1000)));
        Snapshot before = g.snapshot();
        g.teleport(crate, 90_000, 0, 0);
        assertThat(g.containing(0, 0, 0)).containsExactly(crate);
        g.step();
        assertThat(g.containing(0, 0, 0)).isEmpty();
        assertThat(g.containing(90_000, 0, 0)).containsExactly(crate);
        g.setEnabled(crate, false);
        g.step();
        assertThat(g.containing(90_000, 0, 0)).isEmpty();
        g.restore(before);
        assertThat(g.containing(0, 0, 0)).containsExactly(crate);
    }

    @Test
    void resultsOutliveWhatTheyName() {
        Snapshot empty = g.snapshot();
        Entity first = cube(0, 0, 0);
        Hits found = g.containing(0, 0, 0, null, new Hits());
        g.restore(empty);
        Entity successor = cube(0, 0, 0);
        assertThat(found.id(0)).isEqualTo(successor.id());
        assertThat(found.entity(0)).isEqualTo(first).isNotEqualTo(successor);
        assertThatThrownBy(() -> found.id(1)).isInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void ignoringWhatIsGoneOrHasNoBodyLeavesNothingOut() {
        Entity shooter = cube(0, 0, 0);
        g.destroy(shooter);
        Entity wall = cube(3000, 0, 0);
        g.step();
        assertThat(g.rayHit(0, 0, 0, 1, 0, 0, 9000, shooter).entity()).isEqualTo(wall);
        assertThat(g.rayHit(0, 0, 0, 1, 0, 0, 9000, g.spawn()).entity()).isEqualTo(wall);
        assertThat(g.rayHit(0, 0, 0, 1, 0, 0, 9000, wall)).isNull();
    }

    @Test
    void badArgumentsAreNamedAndLeaveTheResultAlone() {
        cube(0, 0, 0);
        g.rayHits(0, 0, 0, 1, 0, 0, 0, null, hits);
        Entity stranger = World.builder().build().spawn();
        assertRefused(() -> g.rayHits(0, 0, 0, 0, 0, 0, 1, null, hits), "rayHits", "direction");
        assertRefused(() -> g.rayHit(0, 1_000_000_001, 0, 1, 0, 0, 1), "rayHit", "oy", "1000000001");
        assertRefused(() -> g.rayHit(0, 0, 0, 1, 0, 0, -1), "maxDist", "-1", "2000000");
        assertRefused(() -> g.rayHit(0, 0, 0, 1, 0, 0, 1, stranger), "another world");
        assertRefused(() -> g.containing(0, 0, Integer.MIN_VALUE), "containing", "z");
        assertRefused(() -> g.containing(0, 0, 0, new QueryFilter().layers("bodies"), hits), "bodies", "ground");
        assertRefused(() -> g.overlapping(Shape.ball(9), 0, 0, 0), "overlapping", "shape.r", "9");
        assertRefused(() -> g.overlapping(Shape.segment(0, 0, 0, 90, 0, 0, 0), 0, 0, 0), "shape.r", "ray");
        assertRefused(() -> g.shapeHit(Shape.ball(100_001), 0, 0, 0, 1, 0, 0, 1), "shapeHit", "100001", "100000");
        assertThat(hits.size()).isEqualTo(1);
    }

    @Test
    void theFormsThatFillAResultAllocateNothing() {
        for (int i = 0; i < 100; i++) {
            cube(i * 700, 0, 0);
        }
        QueryFilter filter = new QueryFilter().layers("ground").ignore(cube(0, 0, 0));
        Shape shape = Shape.cylinder(300, 40_000);
        Facing facing = new Facing(10, 20, 900);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 5; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            int found = g.rayHit(-900, 0, 0, 1, 0, 0, 90_000, filter, hits).size()
                    + g.rayHits(-900, 0, 0, 1, 0, 0, 90_000, filter, hits).size()
                    + g.containing(350, 0, 0, filter, hits).size()
                    + g.overlapping(shape, facing, 0, 0, 0, filter, hits).size()
                    + g.shapeHit(shape, facing, 0, 9000, 0, 0, -1, 0, 9000, filter, hits)
                            .size();
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
            assertThat(found).isGreaterThan(140);
        }
        assertThat(least).isZero();
    }
}
