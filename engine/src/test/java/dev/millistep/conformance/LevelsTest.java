package dev.millistep.conformance;

import static dev.millistep.Collider.ball;
import static dev.millistep.Collider.box;
import static dev.millistep.Collider.capsule;
import static dev.millistep.Collider.cylinder;
import static dev.millistep.Collider.heightfield;
import static dev.millistep.Collider.hull;
import static dev.millistep.Collider.mesh;
import static dev.millistep.Collider.of;
import static dev.millistep.conformance.Kit.at;
import static dev.millistep.conformance.Kit.atOrigin;
import static dev.millistep.conformance.Kit.block;
import static dev.millistep.conformance.Kit.cube;
import static dev.millistep.conformance.Kit.floor;
import static dev.millistep.conformance.Kit.length;
import static dev.millistep.conformance.Kit.near;
import static dev.millistep.conformance.Kit.position;
import static dev.millistep.conformance.Kit.refused;
import static dev.millistep.conformance.Kit.same;
import static dev.millistep.conformance.Kit.speed;
import static dev.millistep.conformance.Kit.within;
import static dev.millistep.conformance.Surfaces.PRISM;
import static dev.millistep.conformance.Surfaces.boxCorners;
import static dev.millistep.conformance.Surfaces.sheet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.BodyDef;
import dev.millistep.Collider;
import dev.millistep.Entity;
import dev.millistep.FrictionCombine;
import dev.millistep.Quaternion;
import dev.millistep.RayHit;
import dev.millistep.Shape;
import dev.millistep.Vec;
import dev.millistep.World;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Hulls, meshes and heightfields in play: section 10 of the contract. */
class LevelsTest {
    private static final int[] TRIANGLE = {-9000, 0, -9000, 0, 0, 9000, 9000, 0, -9000};

    /** Something that slides, and the height of its origin as it does. */
    enum Slider {
        BOX(box(1500, 600, 900), 300),
        HULL(of(PRISM), 250),
        CAPSULE(capsule(300, 200), 500),
        LYING_CAPSULE(capsule(300, 600).facing(300, 0, 900), 300),
        DRUM(cylinder(500, 300), 300),
        LYING_DRUM(cylinder(400, 500).facing(0, 900, 0), 400),
        BALL(ball(400), 400);

        final Collider collider;
        final int y;

        Slider(Collider collider, int y) {
            this.collider = collider;
            this.y = y;
        }
    }

    private static BodyDef slick(BodyDef def) {
        return def.friction(0).frictionCombine(FrictionCombine.MIN);
    }

    private static RayHit down(World world, int x, int z) {
        return world.rayHit(x, 100000, z, 0, -1, 0, 300000);
    }

    private static void slides(Stage stage, Slider slider, int x, int z, int vx, int vz, int ticks) {
        Entity body = stage.dynamic(slick(at(x, slider.y, z, slider.collider)).velocity(vx, 0, vz));
        stage.runTo(ticks);
        within("rise or dip", stage.highest(body, read -> Math.abs(read.y() - slider.y)), 0, 4);
        near("velocity", new Vec(body.vx(), 0, body.vz()), new Vec(vx, 0, vz), 10);
    }

    @Test
    void aHullOfACubeWeighsAndRestsAsTheBoxDoes() {
        Stage stage = Stage.earth();
        stage.fixed(floor());
        Entity cube =
                stage.dynamic(at(0, 2000, 0, hull(boxCorners(500, 500, 500))).facing(200, 100, 150));
        stage.runTo(90);
        same("mass", cube.mass(), 1000);
        near("y", cube.y(), 500, 4);
        assertThat(cube.sleeping()).isTrue();
    }

    @Test
    void aHullTurnsAboutItsCentroidAndInnerPointsDoNotCount() {
        Stage stage = Stage.space();
        Entity corner = stage.dynamic(
                atOrigin(hull(0, 0, 0, 4000, 0, 0, 0, 4000, 0, 0, 0, 4000, 500, 500, 500, 4000, 0, 0, 2000, 2000, 0)));
        stage.world.applyImpulseAt(corner, 0, 0, 32000, 1000, 1000, 1000);
        stage.runTo(1);
        near("mass", corner.mass(), 4000.0 * 4000 * 4000 / 6e6, 1);
        near("vz", corner.vz(), 3000, 1);
        near("spin", new Vec(corner.wx(), corner.wy(), corner.wz()), Vec.ZERO, 1);
    }

    @Test
    void aTurnedHullOfABoxTakesATorqueAsTheBoxDoes() {
        Stage stage = Stage.space();
        Entity box = stage.dynamic(atOrigin(box(600, 1400, 3000).facing(300, 500, 200)));
        Entity hull =
                stage.dynamic(at(9000, 0, 0, hull(boxCorners(300, 700, 1500)).facing(300, 500, 200)));
        for (Entity body : List.of(box, hull)) stage.world.applyTorque(body, 90000, 50000, -70000);
        stage.runTo(1);
        assertThat(Math.abs(box.wx())).isGreaterThan(100);
        near("spin", new Vec(hull.wx(), hull.wy(), hull.wz()), new Vec(box.wx(), box.wy(), box.wz()), 1);
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 6, 40})
    void tenPrismsStandInATower(int sides) {
        Stage stage = Stage.earth();
        stage.fixed(floor());
        Shape prism = Surfaces.prism(sides, sides == 3 ? 1000 : 600, 250);
        Entity top = null;
        for (int i = 0; i < 10; i++) {
            top = stage.dynamic(at(0, 250 + 500 * i, 0, of(prism)).facing(i * 130, 0, 0));
        }
        stage.runTo(240);
        near("top", position(top), new Vec(0, 4750, 0), 50);
        assertThat(top.sleeping()).isTrue();
    }

    @ParameterizedTest
    @EnumSource
    void slidesOverAFloorOfTrianglesAsOverOneBox(Slider slider) {
        Stage stage = Stage.earth();
        stage.fixed(slick(atOrigin(of(sheet(40, 1000)))));
        slides(stage, slider, -9000, -4000, 8000, 3000, 60);
        same("contacts begun", stage.contactsOf(stage.world.entity(2)).size(), 1);
    }

    @ParameterizedTest
    @EnumSource
    void slidesOverTrianglesMuchSmallerThanItself(Slider slider) {
        Stage stage = Stage.earth();
        stage.fixed(slick(atOrigin(of(sheet(60, 150)))));
        slides(stage, slider, -3000, -1000, 5000, 2000, 30);
    }

    @ParameterizedTest
    @EnumSource
    void slidesAcrossEveryJoinOfHeightfieldsMeshesHullsAndBoxes(Slider slider) {
        Stage stage = Stage.earth();
        Shape land = Surfaces.heightfield(5, 1000, (i, j) -> 0);
        Shape slab = Shape.hull(boxCorners(2000, 500, 2000));
        List<Collider> tiles = List.of(
                of(land).at(-2000, 0, -2000),
                of(sheet(4, 1000)),
                of(slab).at(0, -500, 0),
                of(Surfaces.skin(slab)).at(0, -500, 0),
                box(4000, 1000, 4000).at(0, -500, 0));
        // Each sort follows each sort once.
        String order = "00102030411213142232433440";
        for (int i = 0; i < order.length(); i++) {
            stage.fixed(slick(at(4000 * i, 0, 0, tiles.get(order.charAt(i) - '0'))));
        }
        slides(stage, slider, 0, 100, 19000, 0, 155);
    }

    @Test
    void aBallRollsStraightDownARampOfTriangles() {
        Stage stage = Stage.earth();
        stage.fixed(atOrigin(of(sheet(40, 1000, (x, z) -> x / 4))));
        Entity ball = stage.dynamic(at(0, 515, 130, ball(500)));
        stage.runTo(30);
        near("speed", speed(ball), 5.0 / 7 * 40000 * Math.sin(Math.atan(0.25)), 70);
        near("z", ball.z(), 130, 5);
    }

    @Test
    void oneTriangleStopsABulletFromEitherSide() {
        Stage stage = Stage.space();
        stage.fixed(atOrigin(mesh(TRIANGLE, new int[] {0, 1, 2})));
        Entity over = stage.dynamic(at(-2000, 3000, 0, ball(20)).velocity(0, -200000, 0));
        Entity under = stage.dynamic(at(2000, -3000, 0, ball(20)).velocity(0, 200000, 0));
        stage.runTo(5);
        near("over", over.y(), 20, 6);
        near("under", under.y(), -20, 6);
        same("triangle", stage.contactsOf(over).get(0).contact().triangle(), 0);
    }

    @Test
    void aTriangleWithNoAreaIsPassedOver() {
        Stage stage = Stage.space();
        int[] points = IntStream.concat(IntStream.of(TRIANGLE), IntStream.of(0, 500, 0, 4000, 500, 0, 8000, 500, 0))
                .toArray();
        stage.fixed(atOrigin(mesh(points, new int[] {3, 4, 5, 0, 1, 2, 3, 3, 4})));
        assertThat(down(stage.world, 2000, 0).point()).isEqualTo(new Vec(2000, 0, 0));
        same("triangle", down(stage.world, 2000, 0).triangle(), 1);
    }

    @Test
    void aBallComesToRestInAPitAndTouchesAllOfItsSides() {
        Stage stage = Stage.earth();
        stage.fixed(atOrigin(pit()));
        Entity ball = stage.dynamic(at(0, 3000, 0, ball(500)));
        stage.runTo(240);
        near("y", ball.y(), 500 * Math.sqrt(2), 6);
        assertThat(stage.world.touching(ball)).hasSize(4);
    }

    @Test
    void aCrateComesToRestAcrossAPit() {
        Stage stage = Stage.earth();
        stage.fixed(atOrigin(pit()));
        Entity crate = stage.dynamic(at(0, 1500, 0, box(2000, 600, 2000)));
        stage.runTo(60);
        near("position", position(crate), new Vec(0, 1300, 0), 6);
        assertThat(crate.sleeping()).isTrue();
    }

    private static Collider pit() {
        return mesh(
                new int[] {0, 0, 0, 4000, 4000, 4000, 4000, 4000, -4000, -4000, 4000, -4000, -4000, 4000, 4000},
                new int[] {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1});
    }

    @Test
    void raysHitAHeightfieldOnEveryCornerAndEdgeAndNotInAHole() {
        Stage stage = Stage.space();
        stage.fixed(atOrigin(
                of(Surfaces.heightfield(9, 1000, (i, j) -> i == 8 && j == 8 ? Shape.NO_HEIGHT : 100 * i + 40 * j))));
        for (int i = 0; i < 14 * 14; i++) {
            near("height", down(stage.world, i % 14 * 500, i / 14 * 500).point().y(), 50 * (i % 14) + 20 * (i / 14), 1);
        }
        assertThat(down(stage.world, 7700, 7400)).isNull();
        same("on the +x side", down(stage.world, 3700, 2200).triangle(), 2 * (2 * 8 + 3));
        same("on the +z side", down(stage.world, 3200, 2700).triangle(), 2 * (2 * 8 + 3) + 1);
    }

    @Test
    void thingsDroppedOnHillsStayAboveThem() {
        Stage stage = Stage.earth(options -> options.sleep(false));
        Entity hills = stage.fixed(atOrigin(of(sheet(40, 1500, (x, z) -> (int)
                Math.round(900 * Math.sin(x / 2100.0) * Math.cos(z / 1700.0) + (1.0 * x * x + 1.0 * z * z) / 90000)))));
        List<Collider> shapes = List.of(of(PRISM), block(900), ball(300), capsule(200, 600), cylinder(400, 200));
        List<Entity> things = IntStream.range(0, 40)
                .mapToObj(i -> stage.dynamic(at(i % 7 * 2300 - 7000, 9000, i / 7 * 2300 - 7000, shapes.get(i % 5))
                        .facing(i * 70, i * 110, i * 30)
                        .velocity(0, -20000, 0)))
                .toList();
        stage.runTo(200, tick -> {
            for (Entity thing : things) {
                assertThat(stage.world.rayHits(thing.x(), thing.y(), thing.z(), 0, -1, 0, 20000))
                        .anyMatch(hit -> hit.entity().equals(hills) && hit.dist() > 180);
            }
        });
    }

    @Test
    void aKinematicMeshCarriesACube() {
        Stage stage = Stage.earth();
        Entity deck = stage.kinematic(atOrigin(of(sheet(6, 1000))));
        Entity cube = stage.dynamic(cube(0, 500, 0));
        stage.runTo(60, tick -> stage.world.setNextPosition(deck, 50 * (tick + 1), 30 * (tick + 1), 0));
        near("velocity", new Vec(cube.vx(), cube.vy(), 0), new Vec(1500, 900, 0), 10);
    }

    @Test
    void theVanesOfATurningMeshSweepUpASleepingBall() {
        Stage stage = Stage.space();
        int[] vanes = {-9000, -900, 0, 9000, -900, 0, 0, 9000, 0, 0, -900, -9000, 0, -900, 9000};
        Entity mill = stage.kinematic(atOrigin(mesh(vanes, new int[] {0, 1, 2, 3, 4, 2})));
        Entity ball = stage.dynamic(at(3000, 0, 3000, ball(100)));
        stage.runTo(30);
        assertThat(ball.sleeping()).isTrue();
        stage.runTo(33, tick -> stage.world.setFacing(mill, 200 * (tick - 29), 0, 0));
        // A vane meets it at 20 degrees a tick, and it slides outwards from then on.
        double vane = 3000 * Math.sqrt(2) * Math.toRadians(600);
        within("speed", speed(ball), vane, 1.15 * vane);
    }

    @Test
    void aHullIsASensor() {
        Stage stage = Stage.space();
        stage.fixed(atOrigin(of(PRISM).sensor(true)));
        Entity ball = stage.dynamic(at(-9000, 0, 0, ball(50)).velocity(150000, 0, 0));
        stage.runTo(30);
        assertThat(stage.visitsOf(ball)).containsExactly(true, false);
    }

    @ParameterizedTest
    @ValueSource(ints = {3000, 200000})
    void aSensorSeesAMeshOnceAsItPassesThroughManyTriangles(int speed) {
        Stage stage = Stage.space();
        Entity floor = stage.fixed(atOrigin(of(sheet(40, 300))));
        stage.dynamic(at(-2000, 1500, 0, ball(400).sensor(true)).velocity(speed * 4 / 5, -speed * 3 / 5, 0));
        stage.fixed(at(0, 500, 3000, block(1000).sensor(true)));
        stage.runTo(60);
        assertThat(stage.visitsOf(floor)).containsExactly(true, false);
    }

    @Test
    void layersKeepABodyFromAMesh() {
        Stage stage = Stage.earth(options -> options.layers("level", "ghost"));
        stage.fixed(atOrigin(of(sheet(6, 1000)).hits("level")));
        Entity solid = stage.dynamic(cube(-1500, 500, 0));
        Entity ghost = stage.dynamic(at(1500, 500, 0, block(1000).layer("ghost")));
        stage.runTo(10);
        assertThat(solid.grounded()).isTrue();
        assertThat(ghost.y()).isLessThan(-1000);
    }

    @Test
    void aBodyMadeInsideAFloorComesOutOnTheSideOfItsCentre() {
        Stage stage = Stage.space();
        stage.fixed(atOrigin(of(sheet(30, 300))));
        Entity above = stage.dynamic(cube(-2000, 150, 0));
        Entity below = stage.dynamic(at(2000, -100, 0, ball(500)));
        stage.runTo(60);
        near("above", position(above), new Vec(-2000, 500, 0), 6);
        near("below", position(below), new Vec(2000, -500, 0), 6);
    }

    @Test
    void aHullAndABallRestOnAMeshInAPlane() {
        Stage stage = Stage.earth(options -> options.plane(true));
        stage.fixed(atOrigin(of(sheet(10, 1000))));
        Entity nut =
                stage.dynamic(at(-2000, 1500, 0, of(PRISM).facing(0, 900, 0)).facing(0, 0, 100));
        Entity ball = stage.dynamic(at(2000, 1500, 0, ball(300)));
        stage.runTo(90);
        near("nut", nut.y(), 600 * Math.sin(Math.PI / 3), 3);
        near("ball", position(ball), new Vec(2000, 300, 0), 3);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 15, 100, 250, 450})
    void aHullOfThousandsOfPointsRestsOnItsLowestFace(int tilt) {
        Stage stage = Stage.earth();
        stage.fixed(floor());
        Random random = new Random(1);
        int[] dome = IntStream.range(0, 5000)
                .flatMap(i -> {
                    double[] p = {random.nextGaussian(), random.nextGaussian(), random.nextGaussian()};
                    double scale = 2000 / length(p[0], p[1], p[2]);
                    return IntStream.of(
                            (int) (p[0] * scale), Math.max(0, (int) (p[1] * scale / 2)), (int) (p[2] * scale));
                })
                .toArray();
        Entity shell = stage.dynamic(at(0, 2000, 0, hull(dome)).facing(0, tilt, tilt / 3));
        stage.runTo(150);
        // Simplifying may take 20 off its base, which is 1% of its radius.
        within("y", shell.y(), -20, 2);
        assertThat(shell.sleeping()).isTrue();
    }

    @Test
    void badGeometryIsRefusedAndLeavesTheWorldAsItWas() {
        World world = Stage.space().world;
        long hash = world.hash();
        refused(() -> hull(-9000, 0, -9000, 0, 0, 9000, 9000, 0, -9000, 100, 0, 100), "points", "volume");
        refused(() -> hull(TRIANGLE), "points has 3", "4");
        refused(() -> hull(boxCorners(10, 500001, 10)), "points[0][1]", "500000");
        refused(() -> mesh(TRIANGLE, new int[] {0, 1, 77}), "triangles[0][2]", "77");
        refused(() -> mesh(TRIANGLE, new int[] {0, 1}), "triangles", "three");
        refused(() -> mesh(TRIANGLE, new int[] {0, 1, 1}), "area");
        refused(() -> mesh(TRIANGLE, new int[3 * 2_000_001]), "2000001", "2000000");
        refused(() -> heightfield(9, 2, new int[4]), "cell is 9");
        refused(() -> heightfield(1000, 2050, new int[4100]), "2050", "2049");
        refused(() -> heightfield(1000, 2, new int[] {0, 0, 1_000_001, 0}), "heights[1][0]");
        refused(() -> heightfield(1000, 2, new int[] {Shape.NO_HEIGHT, 0, 0, 0}), "holes");
        refused(() -> world.dynamicBody(atOrigin(of(PRISM), of(sheet(2, 1000)))), "colliders[1].shape", "mesh", "hull");
        refused(() -> world.dynamicBody(atOrigin(hull(0, 0, 0, 900, 0, 0, 0, 0, 900, 0, 1, 0))), "too thin");
        refused(() -> world.staticBody(atOrigin(of(sheet(2, 1000)).sensor(true))), "sensor", "hull");
        refused(() -> world.overlapping(sheet(2, 1000), 0, 0, 0), "convex");
        same("hash", world.hash(), hash);
        assertThat(world.shapes()).isEmpty();
    }

    @Test
    void aWorldPinnedToRevision1RefusesThem() {
        World world = Stage.space(options -> options.physicsRevision(1)).world;
        Quaternion turn = new Quaternion(1, 0, 0, 1);
        Entity ball = world.dynamicBody(atOrigin(ball(100)));
        refused(() -> world.dynamicBody(atOrigin(of(PRISM))), "hull", "revision");
        refused(() -> world.staticBody(atOrigin(of(sheet(2, 1000)))), "mesh", "revision");
        refused(() -> world.overlapping(PRISM, 0, 0, 0), "hull", "revision");
        refused(() -> world.staticBody(atOrigin(ball(100)).facing(turn)), "quaternion", "revision");
        refused(() -> world.staticBody(atOrigin(ball(100).facing(turn))), "quaternion", "revision");
        refused(() -> world.setFacing(ball, turn), "quaternion", "revision");
    }
}
