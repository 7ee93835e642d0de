package dev.millistep.cli;

import dev.millistep.Fields;
import dev.millistep.World;
import dev.millistep.lockstep.internal.Demands;
import dev.millistep.lockstep.internal.RecordedMatch;
import dev.millistep.replay.internal.Header;
import dev.millistep.replay.internal.Outcome;
import java.util.HexFormat;
import java.util.LinkedHashMap;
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
            description = "With --rules, accepts a replay that opens from a snapshot, and takes that on trust.")
    private boolean allowSnapshot;

    @Option(names = "--allow-calls", description = "With --rules, accepts a replay of calls, which no rules judge.")
    private boolean allowCalls;

    /** Returns what the options ask. Without rules that is nothing, and an expected digest would go unchecked. */
    Demands demands(boolean withRules) {
        if (!withRules && digest != null) throw CommandFailure.usage("--expect-digest needs --rules");
        try {
            return new Demands(digest, allowCalls || !withRules, allowUnfinished, allowSnapshot || !withRules);
        } catch (IllegalArgumentException malformed) {
            throw CommandFailure.usage(String.valueOf(malformed.getMessage()));
        }
    }

    /** What a verified match came to, for {@link Facts}. */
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
