package dev.millistep.fuzz;

import dev.millistep.World;
import dev.millistep.replay.Forger;
import dev.millistep.replay.Forger.Part;
import dev.millistep.replay.Limits;
import dev.millistep.replay.Status;
import dev.millistep.replay.Verdict;
import dev.millistep.replay.Yard;
import dev.millistep.replay.internal.format.ReplayException;
import dev.millistep.replay.internal.playback.Comparison;
import dev.millistep.replay.internal.playback.Playback;
import dev.millistep.replay.internal.reading.Games;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Any bytes get a verdict, and playing or comparing them ends in a {@link ReplayException} at worst.
 *
 * <p>An input is tried as it is, and also as a byte each of format and physics revision and a loose list of chunks (a type,
 * two bytes of tick, two of size, and the content) which is given right checksums, as a forger would.
 */
public final class ReplayFuzzer {
    static final Limits LIMITS = Limits.defaults()
            .withMaxMemory(SnapshotFuzzer.MEMORY)
            .withMaxUnpacked(SnapshotFuzzer.MEMORY)
            .withMaxWork(SnapshotFuzzer.WORK);

    private static final byte[] HONEST = Yard.replay(2);

    private ReplayFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        Yard.verify(input, LIMITS);
        byte[] replay = sealed(input);
        Verdict verdict = Yard.verify(replay, LIMITS);
        requireNoCrash(verdict.message());

        Path file = Files.write(Files.createTempFile("fuzzed", ".msr"), replay);
        Path honest = Files.write(Files.createTempFile("honest", ".msr"), HONEST);
        try (Playback playback = Playback.open(file, LIMITS, Games.NONE)) {
            // Past a wrong hash, changed calls still reach the physics.
            playback.tolerateMismatch();
            do {
                playback.world();
            } while (playback.next());
            World end = verdict.world().orElse(null);
            if (end != null && end.hash() != playback.world().hash()) throw new AssertionError("two final worlds");
            Comparison.find(honest, file, LIMITS, Games.NONE);
        } catch (ReplayException refused) {
            requireNoCrash(refused.getMessage());
            if (verdict.verified() && refused.status() != Status.OVER_LIMIT) throw refused;
        } finally {
            Files.delete(file);
            Files.delete(honest);
        }
    }

    /** The tools survive an engine that throws, and say so in these words. It is still a fault to find. */
    static void requireNoCrash(String message) {
        if (message.contains("cannot be simulated")) throw new AssertionError(message);
    }

    static byte[] sealed(byte[] loose) {
        Forger forger = new Forger();
        ByteBuffer in = ByteBuffer.wrap(loose);
        if (in.remaining() >= 2) {
            forger.format = in.get();
            forger.physicsRevision = in.get();
        }
        while (in.remaining() >= 5) {
            char type = (char) (in.get() & 0xFF);
            int tick = in.getChar();
            byte[] content = new byte[Math.min(in.getChar(), in.remaining())];
            in.get(content);
            forger.parts.add(new Part(type, tick, content));
        }
        return forger.toBytes();
    }

    static byte[] loose(byte[] replay) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Forger forger = Forger.of(replay);
        out.write(forger.format);
        out.write(forger.physicsRevision);
        for (Part part : forger.parts) {
            out.writeBytes(ByteBuffer.allocate(5)
                    .put((byte) part.type)
                    .putChar((char) part.tick)
                    .putChar((char) part.content.length)
                    .array());
            out.writeBytes(part.content);
        }
        return out.toByteArray();
    }
}
