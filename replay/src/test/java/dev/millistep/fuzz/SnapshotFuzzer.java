package dev.millistep.fuzz;

import dev.millistep.Entity;
import dev.millistep.Snapshot;
import dev.millistep.SnapshotException;
import dev.millistep.World;
import dev.millistep.internal.bytes.ByteReader;
import dev.millistep.internal.bytes.ByteWriter;
import dev.millistep.internal.bytes.MalformedException;
import dev.millistep.internal.control.WorldControl;
import dev.millistep.internal.spi.LimitException;
import dev.millistep.internal.state.State;
import dev.millistep.internal.state.StateLoader;
import dev.millistep.scene.TraceWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;

/** Bytes are refused, or they are the canonical form of a world that can be read, stepped, saved and emptied. */
public final class SnapshotFuzzer {
    static final long MEMORY = 8 << 20;
    static final long WORK = 300_000;

    /** The signature, the format and the physics revision. */
    private static final int HEAD_SIZE = 6;

    private SnapshotFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        byte[] bytes = withRightHash(input);
        Snapshot snapshot;
        try {
            snapshot = Snapshot.fromBytes(bytes, MEMORY);
        } catch (SnapshotException refused) {
            return;
        }
        if (!Arrays.equals(snapshot.toBytes(), bytes)) throw new AssertionError("two forms of one snapshot");
        World world = World.from(snapshot);
        WorldControl.of(world).limitWork(WORK);
        WorldControl.of(world).limitMemory(MEMORY);
        try {
            TraceWriter trace = new TraceWriter(Writer.nullWriter(), true);
            for (int tick = 0; tick < 2; tick++) {
                trace.write(world);
                world.step();
            }
            world.entities().forEach(Entity::definition);
            snapshot.diff(Snapshot.fromBytes(world.snapshot().toBytes()));
            world.entities().forEach(world::destroy);
            world.step();
        } catch (LimitException expected) {
            // A world may ask for any amount of work.
        }
    }

    /** A forger can compute the closing hash, which a fuzzer would never guess. */
    private static byte[] withRightHash(byte[] input) {
        if (input.length < HEAD_SIZE) return input;
        State state = new State();
        state.work.limitMemory(MEMORY);
        ByteReader in = new ByteReader().over(input, HEAD_SIZE, input.length);
        try {
            new StateLoader(state, in, 4096, 65_536).read();
        } catch (MalformedException | LimitException refusedAnyway) {
            return input;
        }
        return new ByteWriter()
                .raw(input, 0, in.position())
                .unsigned(state.hash())
                .toArray();
    }
}
