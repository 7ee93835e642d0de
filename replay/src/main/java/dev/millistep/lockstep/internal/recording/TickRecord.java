package dev.millistep.lockstep.internal.recording;

import dev.millistep.lockstep.internal.codec.WireReader;
import dev.millistep.lockstep.internal.codec.WireWriter;
import dev.millistep.lockstep.internal.rules.InputRow;
import dev.millistep.lockstep.internal.rules.Played;
import dev.millistep.lockstep.internal.rules.Terms;
import dev.millistep.replay.Status;
import dev.millistep.replay.internal.format.ReplayException;
import java.nio.ByteBuffer;

/** One tick of a replay: the inputs, and how the rules are claimed to have ended the match in it, if they did. */
public record TickRecord(InputRow row, Played.Fate fate) {
    /** Reads it, or throws {@link ReplayException}. */
    public static TickRecord read(Terms terms, byte[] bytes, int from, int to) {
        try {
            return WireReader.whole(
                    ByteBuffer.wrap(bytes, from, to - from),
                    in -> new TickRecord(terms.readRow(in), Played.Fate.read(in)));
        } catch (Terms.OutOfRange forbidden) {
            throw new ReplayException(Status.MISMATCH, "the rules forbid an input: " + forbidden.getMessage());
        } catch (IllegalArgumentException malformed) {
            throw new ReplayException(Status.DAMAGED, "a tick's inputs are malformed: " + malformed.getMessage());
        }
    }

    public byte[] toBytes() {
        return WireWriter.toBytes(out -> {
            row.write(out);
            fate.write(out);
        });
    }

    @Override
    public String toString() {
        return fate.ends() ? row + "; ending with " + fate : row.toString();
    }
}
