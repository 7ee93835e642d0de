package dev.millistep.cli;

import dev.millistep.Fields;
import dev.millistep.Snapshot;
import dev.millistep.World;
import dev.millistep.lockstep.internal.recording.Demands;
import dev.millistep.lockstep.internal.recording.RecordedMatch;
import dev.millistep.lockstep.internal.recording.WholeMatch;
import dev.millistep.replay.Limits;
import dev.millistep.replay.Trust;
import dev.millistep.replay.internal.format.Header;
import dev.millistep.replay.internal.format.ReplayException;
import dev.millistep.replay.internal.format.SnapshotFiles;
import dev.millistep.replay.internal.reading.Games;
import dev.millistep.replay.internal.verification.Outcome;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** What {@code verify} asks of a match, beyond its simulation being right. */
@Command
final class MatchPolicy {
    @Option(
            names = "--expect-digest",
            paramLabel = "SHA256",
            description = "With --rules, refuses a match whose digest is not this one, which its peers report.")
    private @Nullable String digest;

    @Option(names = "--allow-unfinished", description = "With --rules, accepts a match that has no result.")
    private boolean allowUnfinished;

    @Option(
            names = "--allow-snapshot",
            description = "Takes every snapshot that a replay starts from or restores on trust.")
    private boolean allowSnapshot;

    @Option(
            names = "--trust-snapshot",
            paramLabel = "FILE",
            description = "Takes just the snapshot in this file on trust, in replays of calls. It may be repeated.")
    private List<Path> trusted = new ArrayList<>();

    @Option(names = "--allow-calls", description = "With --rules, accepts a replay of calls, which no rules judge.")
    private boolean allowCalls;

    @Option(
            names = "--against",
            paramLabel = "REPLAY",
            description = "With --rules, proves each replay to be a part of this whole match, as a rejoiner's is.")
    private @Nullable Path against;

    /** Returns the match that each replay must be a part of, or null if none was given. */
    @Nullable
    WholeMatch whole(boolean withRules, Limits limits, Games games) {
        if (against == null) return null;
        if (!withRules) throw CommandFailure.usage("--against needs --rules");
        if (allowSnapshot) {
            throw CommandFailure.usage("--against proves the snapshot, so it cannot go with --allow-snapshot");
        }
        WholeMatch whole = new WholeMatch(against, limits, games);
        Outcome fault = whole.fault();
        if (fault != null) throw new CommandFailure(ExitStatus.of(fault.status()), against + ": " + fault.message());
        return whole;
    }

    /** Returns what the options ask. Without rules that is nothing, and an expected digest would go unchecked. */
    Demands demands(boolean withRules) {
        if (!withRules && digest != null) throw CommandFailure.usage("--expect-digest needs --rules");
        try {
            return new Demands(digest, allowCalls || !withRules, allowUnfinished);
        } catch (IllegalArgumentException malformed) {
            throw CommandFailure.usage(String.valueOf(malformed.getMessage()));
        }
    }

    /** Returns the snapshots that the operator vouches for. */
    Trust trust(boolean withRules, Limits limits) {
        if (withRules && !trusted.isEmpty()) {
            throw CommandFailure.usage(
                    "--trust-snapshot cannot go with --rules: a snapshot does not prove a match's digest");
        }
        if (allowSnapshot) return Trust.any();
        List<Snapshot> snapshots = new ArrayList<>();
        for (Path file : trusted) {
            try {
                snapshots.add(SnapshotFiles.read(file, limits));
            } catch (ReplayException unusable) {
                throw unusable.between(file + ": ", "");
            }
        }
        return Trust.of(snapshots.toArray(Snapshot[]::new));
    }

    /** What a verified match came to, for {@link FactPrinter}. */
    static Map<String, Object> facts(Outcome outcome) {
        Header header = outcome.header();
        World world = outcome.world().orElse(null);
        if (!outcome.verified() || header == null || world == null) return Map.of();
        if (!(outcome.game() instanceof RecordedMatch match)) return Map.of();
        Map<String, Object> facts = RulesOption.facts(header);
        String result = match.result();
        if (result != null) facts.put("result", result);
        facts.put("left", match.left());
        facts.put("timedOut", match.timedOut());
        facts.put("digest", match.digest());
        facts.put("hash", HexFormat.of().toHexDigits(world.hash()));
        facts.put("state", values(world.state()));
        return facts;
    }

    private static Map<String, Object> values(Fields fields) {
        Map<String, Object> values = new LinkedHashMap<>();
        for (String key : fields.keys()) {
            values.put(
                    key,
                    switch (fields.type(key)) {
                        case INT -> fields.getInt(key);
                        case LONG -> fields.getLong(key);
                        case BOOLEAN -> fields.getBoolean(key);
                        case STRING -> fields.getString(key);
                        case ENTITY -> fields.getEntity(key).toString();
                        case INTS -> fields.getInts(key);
                    });
        }
        return values;
    }
}
