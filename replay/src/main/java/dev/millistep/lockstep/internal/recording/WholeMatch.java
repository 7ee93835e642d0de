package dev.millistep.lockstep.internal.recording;

import dev.millistep.lockstep.internal.codec.Digest;
import dev.millistep.lockstep.internal.rules.Terms;
import dev.millistep.replay.Limits;
import dev.millistep.replay.Status;
import dev.millistep.replay.Trust;
import dev.millistep.replay.internal.format.Chunk;
import dev.millistep.replay.internal.format.Records;
import dev.millistep.replay.internal.format.ReplayException;
import dev.millistep.replay.internal.format.ReplayFiles;
import dev.millistep.replay.internal.playback.Playback;
import dev.millistep.replay.internal.reading.Games;
import dev.millistep.replay.internal.reading.ReplayReader;
import dev.millistep.replay.internal.verification.Outcome;
import dev.millistep.replay.internal.verification.Verification;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The replay of a match from its setup, against which to check one that opens from a snapshot. That snapshot must be this
 * match's world at its tick, and the other's digest must be this match's at its last tick, which ties down every input.
 */
public final class WholeMatch {
    private final Path file;
    private final Limits limits;
    private final Games games;
    private final Outcome proof;

    /** Verifies the whole replay, since its keyframes are believed from then on. */
    public WholeMatch(Path file, Limits limits, Games games) {
        this.file = file;
        this.limits = limits;
        this.games = games;
        this.proof = new Demands(null, false, true).judge(Verification.verify(file, limits, games, Trust.none()));
    }

    /** Returns the refusal of every part if the whole replay is not verified, and otherwise null. */
    public @Nullable Outcome fault() {
        return proof.verified() ? null : proof.refused(proof.status(), "the whole match's replay: " + proof.message());
    }

    /** Returns the trust under which to verify a part: in this match's world at the tick at which the part opens. */
    public Trust trustFor(Path part) {
        try (InputStream in = ReplayFiles.open(part);
                Playback whole = Playback.open(file, limits, games)) {
            Chunk first = new ReplayReader(in, limits, null).next();
            if (first == null || first.type != Chunk.SNAPSHOT || !whole.seek(first.tick)) return Trust.none();
            return Trust.of(whole.world().snapshot());
        } catch (IOException | ReplayException toldByItsVerdict) {
            return Trust.none();
        }
    }

    /** Returns a part's outcome, or a refusal of it. */
    public Outcome judge(Outcome part) {
        if (part.status() == Status.MISMATCH && part.unprovenSnapshots() > 0) {
            return refuse(part, "it does not follow from the match's world at the tick at which it opens");
        }
        if (!part.verified()) return part;
        if (!(part.game() instanceof RecordedMatch claimed) || !(proof.game() instanceof RecordedMatch whole)) {
            return refuse(part, "it holds calls and no inputs");
        }
        if (!claimed.terms().equals(whole.terms())) return refuse(part, "it is of another match or other rules");
        if (part.tick() > proof.tick()) return refuse(part, "it goes on past the match's last tick, " + proof.tick());
        try {
            return claimed.digest().equals(digestAt(part.tick(), whole.terms()))
                    ? part
                    : refuse(part, "its inputs up to tick " + part.tick() + " are not those of the match");
        } catch (ReplayException changed) {
            return part.refused(changed.status(), "the whole match's replay: " + changed.getMessage());
        }
    }

    private String digestAt(long tick, Terms terms) {
        Digest digest = terms.firstDigest();
        InputStream in = ReplayFiles.open(file);
        try {
            ReplayReader reader = new ReplayReader(in, limits, null);
            long left = tick;
            for (Chunk chunk; left > 0 && (chunk = reader.next()) != null; ) {
                if (chunk.type != Chunk.RECORDS) continue;
                for (Records records = new Records(chunk.content); left > 0 && records.next(); ) {
                    if (records.tag != Records.INPUTS) continue;
                    digest = digest.then(TickRecord.read(terms, records.bytes, records.from, records.to)
                            .row()
                            .toBytes());
                    left--;
                }
            }
            return digest.hex();
        } finally {
            ReplayFiles.close(in);
        }
    }

    private static Outcome refuse(Outcome part, String reason) {
        return part.refused(Status.MISMATCH, "refused: " + reason);
    }
}
