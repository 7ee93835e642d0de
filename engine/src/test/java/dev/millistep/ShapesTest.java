package dev.millistep;

import static dev.millistep.BodyDef.body;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.millistep.conformance.Surfaces;
import dev.millistep.internal.bytes.DeltaWriter;
import dev.millistep.internal.control.Keyframe;
import dev.millistep.internal.control.WorldControl;
import dev.millistep.internal.geometry.Real;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Building hulls, and how shapes are kept: in worlds, in snapshots and in level files. */
class ShapesTest {
    private static final Shape HILLS = Surfaces.sheet(60, 500, (x, z) -> (x * x + z * z) / 90_000);
    private static final Shape LAND =
            Surfaces.heightfield(4, 700, (i, j) -> i == j && i == 3 ? Shape.NO_HEIGHT : 90 * i - j);

    /** Six times the signed volume of a triangle of a hull and a point, exactly. */
    private static BigInteger volume(int[] corners, int[] triangles, int at, int[] points, int point) {
        BigInteger[][] rows = new BigInteger[3][3];
        for (int i = 0; i < 9; i++) {
            rows[i / 3][i % 3] =
                    BigInteger.valueOf(corners[3 * triangles[at + i / 3] + i % 3] - points[3 * point + i % 3]);
        }
        BigInteger sum = BigInteger.ZERO;
        for (int k = 0; k < 3; k++) {
            BigInteger minor = rows[1][(k + 1) % 3]
                    .multiply(rows[2][(k + 2) % 3])
                    .subtract(rows[1][(k + 2) % 3].multiply(rows[2][(k + 1) % 3]));
            sum = sum.add(rows[0][k].multiply(minor));
        }
        return sum;
    }

    /** Small ranges make many points that are repeated, in line or in one plane. The largest tests the bit budget. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5, 1000, 500_000})
    void aHullIsClosedHoldsEveryPointAndDependsOnlyOnItsCorners(int range) {
        for (int seed = 0; seed < 20; seed++) {
            Random random = new Random(seed);
            int[] points = random.ints(3 * 40, -range - range / 3, range + range / 3 + 1)
                    .map(value -> Math.max(-range, Math.min(range, value)))
                    .toArray();
            Shape hull = Shape.hull(points);
            int[] corners = hull.points();
            int[] triangles = hull.triangles();
            assertThat(triangles.length / 3).as("Euler's formula").isEqualTo(2 * corners.length / 3 - 4);
            for (int at = 0; at < triangles.length; at += 3) {
                for (int point = 0; point < points.length / 3; point++) {
                    assertThat(volume(corners, triangles, at, points, point)).isNotNegative();
                }
            }
            int[] more = IntStream.concat(IntStream.of(corners), IntStream.of(points))
                    .toArray();
            assertThat(Shape.hull(more)).isEqualTo(hull).isEqualTo(Shape.fromBytes(hull.toBytes()));
        }
    }

    @Test
    void pointsOnTheEdgesAndFacesOfACubeAreNotCorners() {
        int[] lattice = IntStream.range(0, 9 * 9 * 9)
                .flatMap(i -> IntStream.of(i % 9 - 4, i / 9 % 9 - 4, i / 81 - 4))
                .toArray();
        assertThat(Shape.hull(lattice)).isEqualTo(Shape.hull(Surfaces.boxCorners(4, 4, 4)));
    }

    @Test
    void aBallOfManyPointsIsSimplifiedAndKeepsItsWidthToOnePerCent() {
        Random random = new Random(2);
        int[] points = IntStream.range(0, 20_000)
                .mapToObj(i -> Real.anyDirection(random).times(100_000))
                .flatMapToInt(p -> IntStream.of((int) p.x(), (int) p.y(), (int) p.z()))
                .toArray();
        Shape hull = Shape.hull(points);
        int[] corners = hull.points();
        assertThat(corners.length / 3).isBetween(64, 512);
        for (int i = 0; i < 300; i++) {
            Real way = Real.anyDirection(random);
            assertThat(width(corners, way)).isGreaterThan(0.99 * width(points, way));
        }
        assertThat(width(corners, new Real(0, 1, 0))).isEqualTo(width(points, new Real(0, 1, 0)));
        assertThat(Shape.fromBytes(hull.toBytes())).isEqualTo(hull);
    }

    private static double width(int[] points, Real way) {
        DoubleSummaryStatistics along = IntStream.range(0, points.length / 3)
                .mapToDouble(i -> new Real(points[3 * i], points[3 * i + 1], points[3 * i + 2]).dot(way))
                .summaryStatistics();
        return along.getMax() - along.getMin();
    }

    @Test
    void aShapeKeepsNoArrayOfItsCallersAndGivesOutCopies() {
        int[] points = {0, 0, 0, 900, 0, 0, 0, 0, 900};
        Shape mesh = Shape.mesh(points, new int[] {0, 1, 2});
        byte[] bytes = mesh.toBytes();
        points[0] = 5;
        mesh.points()[1] = 5;
        mesh.triangles()[0] = 2;
        assertThat(mesh.toBytes()).isEqualTo(bytes);
    }

    @Test
    void theBytesAndTheIdAreThoseOfTheManual() throws NoSuchAlgorithmException {
        Shape land = Shape.heightfield(10, 2, new int[] {1, 3, 2, -1});
        byte[] bytes = {7, 2, 2, 10, 2, 4, 1, 5};
        assertThat(land.toBytes()).isEqualTo(bytes);
        assertThat(HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes)))
                .startsWith(land.id());
        assertThat(land.id()).hasSize(56);
    }

    @Test
    void aWorldHoldsAShapeOnceAndForAsLongAsAnEntityCanBeRead() {
        World world = Worlds.space();
        WorldControl control = WorldControl.of(world);
        Entity first = world.staticBody(body().collider(Collider.of(HILLS)));
        long withOne = control.memory();
        Entity second = world.kinematicBody(body().collider(Collider.of(Shape.fromBytes(HILLS.toBytes()))));
        assertThat(control.memory() - withOne).isLessThan(HILLS.geometry.memory() / 10);
        world.step();
        Snapshot before = world.snapshot();

        world.destroy(first);
        world.destroy(second);
        world.step();
        assertThat(second.definition().colliders().get(0).shape()).isEqualTo(HILLS);
        world.step();
        assertThat(world.shapes()).isEmpty();
        assertThat(control.memory()).isLessThan(withOne - HILLS.geometry.memory() / 2);

        world.restore(before);
        assertThat(world.shapes()).containsExactly(HILLS).isEqualTo(before.shapes());
        assertThat(world.rayHits(0, 900, 0, 0, -1, 0, 1000)).hasSize(2);
    }

    @Test
    void aSnapshotsBytesHaveItsShapesUnlessTheReaderDoes() {
        World world = Worlds.earth();
        world.staticBody(body().collider(Collider.of(HILLS)).collider(Collider.of(LAND)));
        world.dynamicBody(body().at(3000, 900, 0).collider(Collider.of(Surfaces.PRISM)));
        Worlds.run(world, 8);
        Snapshot snapshot = world.snapshot();
        byte[] whole = snapshot.toBytes();
        byte[] lean = snapshot.toBytes(List.of(HILLS, Shape.ball(10)));
        assertThat(lean).hasSize(whole.length - HILLS.toBytes().length);
        Worlds.run(world, 20);
        for (Snapshot loaded : List.of(Snapshot.fromBytes(whole), Snapshot.fromBytes(lean, 1 << 30, List.of(HILLS)))) {
            assertThat(loaded.toBytes()).isEqualTo(whole);
            World copy = World.from(loaded);
            Worlds.run(copy, 20);
            assertThat(copy.hash()).isEqualTo(world.hash());
        }
        assertThat(reasonFor(lean, 1 << 30)).isEqualTo(SnapshotException.Reason.MISSING_SHAPE);
        assertThat(reasonFor(whole, HILLS.geometry.memory())).isEqualTo(SnapshotException.Reason.TOO_LARGE);
        assertThat(reasonFor(Arrays.copyOf(whole, whole.length - 9), 1 << 30))
                .isEqualTo(SnapshotException.Reason.DAMAGED);
        whole[whole.length - 1] ^= 2;
        assertThat(reasonFor(whole, 1 << 30))
                .isIn(SnapshotException.Reason.DAMAGED, SnapshotException.Reason.MISSING_SHAPE);
    }

    private static SnapshotException.Reason reasonFor(byte[] bytes, long maxMemory) {
        return catchThrowableOfType(SnapshotException.class, () -> Snapshot.fromBytes(bytes, maxMemory))
                .reason();
    }

    @Test
    void keyframesHaveASnapshotsBytesWhateverHappensBetweenThem() {
        World world = RandomGame.emptyWorld(4);
        RandomGame game = new RandomGame(world, 4).setUp();
        Snapshot early = world.snapshot();
        Keyframe last = new Keyframe();
        byte[] lastBytes = {};
        for (int round = 0; round < 40; round++) {
            game.play(round % 7 * 9);
            if (round == 20) world.restore(early);
            Snapshot now = world.snapshot();
            Keyframe next = round % 2 == 0 ? last.next(WorldControl.of(world)) : last.next(now);
            byte[] bytes = now.toBytes(now.shapes());
            assertThat(next.toBytes()).isEqualTo(bytes);
            assertThat(DeltaWriter.apply(next.changesSince(last).finish(), lastBytes))
                    .isEqualTo(bytes);
            last = next;
            lastBytes = bytes;
        }
    }

    private static Level level() {
        return Level.of(List.of(
                new Level.Part("land", LAND),
                new Level.Part("pillar", Surfaces.PRISM, new Vec(5000, 0, -70), new Quaternion(1, 0, 0, 1)),
                new Level.Part("pillar", Surfaces.PRISM),
                new Level.Part("", Shape.capsule(40, 90)),
                new Level.Part("é", Surfaces.sheet(1, 900))));
    }

    @Test
    void aLevelFileGivesBackItsPartsAndStoresEachShapeOnce() throws IOException {
        Level loaded = Level.read(new ByteArrayInputStream(level().toBytes()));
        assertThat(loaded).isEqualTo(level());
        assertThat(loaded.shapes()).hasSize(4);
        assertThat(loaded.parts().get(2).shape()).isSameAs(loaded.shape("pillar"));
        World world = Worlds.space();
        world.staticBody(loaded.body());
        RayHit hit = world.rayHit(5000, 0, 9000, 0, 0, -1, 20_000);
        assertThat(List.of(hit.collider(), hit.point().z())).containsExactly(1, 250 - 70);
        Worlds.refused(world, () -> loaded.shape("door"), "name", "door");
    }

    @Test
    void aLevelFileThatIsCutShortOrAlteredIsRefused() {
        byte[] file = level().toBytes();
        for (int i = 0; i < file.length; i++) {
            byte[] altered = file.clone();
            altered[i] ^= 1;
            for (byte[] bad : List.of(Arrays.copyOf(file, i), altered)) {
                assertThatExceptionOfType(LevelException.class)
                        .isThrownBy(() -> Level.fromBytes(bad))
                        .withMessageContaining(i < 4 ? "not a Millistep level" : "cut short or altered");
            }
        }
    }

    @Test
    void aForgedLevelFileLoadsOrIsRefusedAndNothingElse() {
        byte[] file = level().toBytes();
        Random random = new Random(3);
        List<String> refusals = new ArrayList<>();
        for (int round = 0; round < 3000; round++) {
            byte[] forged = file.clone();
            forged[random.nextInt(4, file.length - 4)] = (byte) random.nextInt(256);
            CRC32 crc = new CRC32();
            crc.update(forged, 0, file.length - 4);
            ByteBuffer.wrap(forged).putInt(file.length - 4, (int) crc.getValue());
            try {
                Level loaded = Level.fromBytes(forged);
                assertThat(Level.fromBytes(loaded.toBytes())).isEqualTo(loaded);
            } catch (LevelException refusal) {
                refusals.add(refusal.getMessage());
            }
        }
        assertThat(String.join("\n", refusals)).contains("newer Millistep", "corners in order", "triangles[");
    }

    @Test
    void aQuaternionTurnsABodyAndAColliderExactly() {
        World world = Worlds.space();
        // Two thousandths of a radian about z, which no facing can state.
        Quaternion slight = new Quaternion(0, 0, -1000, -1_000_000);
        Entity beam = world.kinematicBody(
                body().facing(slight).collider(Collider.box(900_000, 100, 100).facing(slight)));
        assertThat(world.rayHit(400_000, 9000, 0, 0, -1, 0, 9000).point().y()).isEqualTo(1650);

        World copy = Worlds.space();
        copy.kinematicBody(beam.definition().facing(slight));
        assertThat(copy.hash()).isEqualTo(world.hash());
        assertThat(Snapshot.fromBytes(world.snapshot().toBytes()).hash()).isEqualTo(world.hash());

        world.setFacing(beam, new Quaternion(0, Integer.MIN_VALUE, 0, Integer.MIN_VALUE));
        world.step();
        assertThat(List.of(beam.yaw(), beam.pitch(), beam.roll())).containsExactly(900, 0, 0);
        Worlds.refused(world, () -> new Quaternion(0, 0, 0, 0), "facing", "length");
        World plane = Worlds.weightless().plane(true).build();
        Worlds.refused(
                plane,
                () -> plane.dynamicBody(Worlds.cube(0, 0, 0).facing(new Quaternion(1, 0, 0, 9))),
                "facing",
                "plane");
    }
}
