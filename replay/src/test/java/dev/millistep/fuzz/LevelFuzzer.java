package dev.millistep.fuzz;

import static dev.millistep.BodyDef.body;

import dev.millistep.Collider;
import dev.millistep.ContractException;
import dev.millistep.Level;
import dev.millistep.LevelException;
import dev.millistep.Quaternion;
import dev.millistep.Shape;
import dev.millistep.Snapshot;
import dev.millistep.Vec;
import dev.millistep.World;
import dev.millistep.internal.control.WorldControl;
import dev.millistep.internal.spi.LimitException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;

/**
 * Bytes are refused, or they are a shape or a level that can be written again and played on. An input is tried as a shape, and as
 * a level file without its checksum.
 */
public final class LevelFuzzer {
    private static final Shape PEBBLE = Shape.hull(0, 0, 0, 400, 0, 0, 0, 400, 0, 0, 0, 400, 300, 300, 300);

    private LevelFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        try {
            Shape shape = Shape.fromBytes(input);
            if (!Shape.fromBytes(shape.toBytes()).equals(shape)) throw new AssertionError("a shape changed");
            playOn(Collider.of(shape));
        } catch (LevelException refused) {
            // It may still be a level.
        }
        Level level;
        try {
            level = Level.fromBytes(withChecksum(input));
        } catch (LevelException refused) {
            return;
        }
        if (!Level.fromBytes(level.toBytes()).equals(level)) throw new AssertionError("a level changed");
        playOn(level.parts().get(0).collider());
    }

    /** Drops bodies on a collider's first point, and where it can be dynamic, drops it too. */
    private static void playOn(Collider collider) {
        World world = World.builder().gravity(0, -40000, 0).build();
        WorldControl.of(world).limitWork(SnapshotFuzzer.WORK);
        int[] at = Arrays.copyOf(collider.shape().points(), 3);
        try {
            world.staticBody(body().collider(collider));
            for (Shape dropped : List.of(Shape.ball(300), Shape.box(500, 200, 300), Shape.cylinder(200, 200), PEBBLE)) {
                world.dynamicBody(body().at(at[0], at[1] + 150, at[2]).collider(Collider.of(dropped)));
            }
            world.rayHit(at[0], at[1] + 900, at[2], 1, -9, 1, 2_000_000);
            world.shapeHit(PEBBLE, at[0], at[1] + 900, at[2], 1, -9, 1, 2_000_000);
            world.step();
            world.dynamicBody(body().at(10, 20, 30).collider(collider));
            world.step();
        } catch (ContractException | LimitException expected) {
            // A shape may be out of a body's range, or ask for any amount of work.
            return;
        }
        Snapshot.fromBytes(world.snapshot().toBytes());
    }

    private static byte[] withChecksum(byte[] input) {
        CRC32 crc = new CRC32();
        crc.update(input);
        return ByteBuffer.allocate(input.length + Integer.BYTES)
                .put(input)
                .putInt((int) crc.getValue())
                .array();
    }

    static List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        for (Shape shape : List.of(
                PEBBLE,
                Shape.mesh(new int[] {0, 0, 0, 900, 0, 0, 0, 0, 900, 900, 300, 900}, new int[] {0, 1, 2, 2, 1, 3}),
                Shape.heightfield(500, 3, new int[] {0, 90, 0, -40, 0, 300, 0, 70, Shape.NO_HEIGHT}),
                Shape.segment(0, 0, 0, 300, 200, 100, 50))) {
            Level.Part turned = new Level.Part("turned", shape, new Vec(10, -20, 30), new Quaternion(1, 0, 2, 9));
            byte[] level = Level.of(List.of(turned, new Level.Part("", PEBBLE))).toBytes();
            seeds.add(shape.toBytes());
            seeds.add(Arrays.copyOf(level, level.length - Integer.BYTES));
        }
        return seeds;
    }
}
