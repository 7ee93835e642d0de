package dev.millistep.fuzz;

import dev.millistep.lockstep.Brawl;
import dev.millistep.lockstep.GarbledMatch;
import dev.millistep.lockstep.internal.rules.Terms;
import dev.millistep.lockstep.internal.wire.Knock;
import dev.millistep.lockstep.internal.wire.PacketCodec;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * What is inside a seal, or in a knock, is read or gets an {@link IllegalArgumentException}. This reaches the corners of the
 * codecs far sooner than {@link SessionFuzzer}, which plays a match for each input.
 */
public final class PacketFuzzer {
    private static final Terms TERMS =
            Terms.of(new Brawl(), 2, 30, Brawl.match(2, 190).withSlots(3));

    private PacketFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        read(input, bytes -> new PacketCodec(PacketCodec.ROOM_FOR_ROWS).read(bytes, TERMS));
        read(input, bytes -> new PacketCodec(PacketCodec.ROOM_FOR_COMMANDS).read(bytes, null));
        read(input, Knock::read);
        read(input, bytes -> new Knock(0, 0, true, "").readAnswer(bytes, new byte[0]));
    }

    private static void read(byte[] input, Consumer<ByteBuffer> reader) {
        try {
            reader.accept(ByteBuffer.wrap(input));
        } catch (IllegalArgumentException expected) {
            // Dropped and counted.
        }
    }

    /** A packet of each kind and length that honest matches send. */
    static List<byte[]> seeds() throws IOException {
        Map<String, byte[]> seeds = new TreeMap<>();
        for (boolean served : List.of(false, true)) {
            GarbledMatch.play(served, true, true, Path.of("target"), content -> {
                // The seal's sequence number comes first.
                byte[] packet = new byte[content.limit() - Long.BYTES];
                content.get(Long.BYTES, packet);
                seeds.put(packet[0] + " " + packet.length, packet);
                return content;
            });
        }
        return List.copyOf(seeds.values());
    }
}
