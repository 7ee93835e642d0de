package dev.millistep.lockstep.internal.recording;

import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.internal.codec.Digest;
import dev.millistep.lockstep.internal.codec.WireReader;
import dev.millistep.lockstep.internal.codec.WireWriter;
import dev.millistep.lockstep.internal.rules.Terms;
import dev.millistep.replay.Status;
import dev.millistep.replay.internal.format.Header;
import dev.millistep.replay.internal.format.ReplayException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * What a replay's header says of its match.
 *
 * @param opening the digest so far, in a replay that opens with a snapshot. Like that snapshot, it is only a claim.
 */
public record MatchHeader(Match match, @Nullable Digest opening) {
    /** Reads it, or throws {@link ReplayException}. */
    public static MatchHeader of(Header header) {
        try {
            return WireReader.whole(
                    ByteBuffer.wrap(header.match()),
                    in -> new MatchHeader(Terms.readMatch(in), in.getFlag() ? Digest.read(in) : null));
        } catch (IllegalArgumentException malformed) {
            throw new ReplayException(Status.DAMAGED, "its match is malformed: " + malformed.getMessage());
        }
    }

    public byte[] toBytes() {
        return WireWriter.toBytes(out -> {
            Terms.write(out, match);
            out.putFlag(opening != null);
            if (opening != null) opening.write(out);
        });
    }
}
