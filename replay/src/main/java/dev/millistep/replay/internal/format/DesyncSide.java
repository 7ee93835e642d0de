package dev.millistep.replay.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millistep.Snapshot;
import dev.millistep.replay.Limits;
import java.util.Arrays;
import java.util.List;

/**
 * How one peer played the tick that a match could not confirm. A replay holds only confirmed ticks, so without this the
 * replays of two peers that parted would be the same.
 *
 * @param peer whose side it is, such as "slot 1"
 * @param inputs the tick's inputs, in words
 * @param outcome whether the rules ended the match in it, in words
 */
public record DesyncSide(String peer, String inputs, String outcome, Snapshot after) {
    public static DesyncSide read(Chunk chunk, Limits limits) {
        byte[] bytes = chunk.content;
        ValueReader in = new ValueReader(bytes, 0, bytes.length);
        return new DesyncSide(
                in.text(),
                in.text(),
                in.text(),
                Chunk.load(
                        Arrays.copyOfRange(bytes, in.position(), bytes.length),
                        chunk.shapes.all(),
                        "the snapshot of its desync",
                        limits));
    }

    public byte[] toBytes() {
        ValueWriter out = new ValueWriter();
        for (String text : List.of(peer, inputs, outcome)) {
            byte[] encoded = text.getBytes(UTF_8);
            out.counted(encoded, 0, encoded.length);
        }
        byte[] world = after.toBytes(after.shapes());
        return Arrays.copyOf(out.raw(world, 0, world.length).array(), out.size());
    }
}
