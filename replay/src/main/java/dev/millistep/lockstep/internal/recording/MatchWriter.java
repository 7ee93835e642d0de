package dev.millistep.lockstep.internal.recording;

import dev.millistep.Snapshot;
import dev.millistep.lockstep.internal.codec.Digest;
import dev.millistep.lockstep.internal.rules.InputRow;
import dev.millistep.lockstep.internal.rules.Played;
import dev.millistep.lockstep.internal.rules.Terms;
import dev.millistep.replay.internal.format.DesyncSide;
import dev.millistep.replay.internal.format.FileDraft;
import dev.millistep.replay.internal.format.Header;
import dev.millistep.replay.internal.writing.InputWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Records a match. It never throws for a write that fails: it stops, and keeps the {@link #failure}. */
public final class MatchWriter {
    /** Where a recording goes, opened only once all else is in order. */
    public interface Target {
        static Target of(Path file) {
            return () -> FileDraft.create(file);
        }

        OutputStream open() throws IOException;
    }

    private final OutputStream stream;
    private final Terms terms;

    /** Made at the first write, since only then does a late joiner know what its header says. */
    private @Nullable InputWriter writer;

    private @Nullable IOException closeFailure;
    private boolean closed;

    public MatchWriter(OutputStream stream, Terms terms) {
        this.stream = stream;
        this.terms = terms;
    }

    /** Starts from a snapshot. It must come before the first tick. */
    public void openAt(Snapshot snapshot, Digest digest) {
        writer(digest).opening(snapshot);
    }

    /** Adds a tick. The snapshot after it is asked for only when a keyframe is due. */
    public void tick(InputRow row, Played played, long hashAfter, Supplier<Snapshot> after) {
        InputWriter out = writer(null);
        byte[] record = new TickRecord(row, played.fate()).toBytes();
        out.tick(record, 0, record.length, played.thrown() == null ? hashAfter : 0);
        if (!played.ends()) out.offerKeyframe(after);
    }

    /** Adds one side of the desync that ended the match. */
    public void desync(DesyncSide side) {
        writer(null).desync(side);
    }

    public @Nullable IOException failure() {
        return closeFailure != null || writer == null ? closeFailure : writer.failure();
    }

    public void close() {
        if (closed) return;
        closed = true;
        try {
            writer(null).close();
        } catch (IOException failure) {
            closeFailure = failure;
        }
    }

    private InputWriter writer(@Nullable Digest opening) {
        if (writer == null) {
            byte[] match = new MatchHeader(terms.match(), opening).toBytes();
            writer = new InputWriter(
                    stream,
                    Header.ofInputs(terms.physicsRevision(), terms.name(), terms.version(), match, Map.of())
                            .withTickRate(terms.tickRate()));
        }
        return writer;
    }
}
