package dev.millistep.cli;

import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.internal.recording.MatchHeader;
import dev.millistep.lockstep.internal.recording.RuleBook;
import dev.millistep.replay.internal.format.Header;
import dev.millistep.replay.internal.reading.Games;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The rules for replays of inputs. */
@Command
final class RulesOption {
    static final String NAME = "--rules";

    @Option(
            names = NAME,
            paramLabel = "JAR",
            description =
                    "Plays replays of inputs through the game's rules in this jar or class path, which may have lib/*. "
                            + "Repeat it for several versions.")
    private List<String> classPaths = new ArrayList<>();

    @Mixin
    private RulesLoader loader;

    private @Nullable Games games;

    boolean given() {
        return !classPaths.isEmpty();
    }

    Games games() {
        if (!given() && loader.namesClasses()) throw CommandFailure.usage("--rules-class needs --rules");
        if (games == null) games = given() ? load() : Games.NONE;
        return games;
    }

    private Games load() {
        try {
            return new RuleBook(loader.load(classPaths));
        } catch (IllegalArgumentException twice) {
            throw CommandFailure.usage(String.valueOf(twice.getMessage()));
        }
    }

    /** What a header says of its match, for {@link FactPrinter}. */
    static Map<String, Object> facts(Header header) {
        Map<String, Object> facts = new LinkedHashMap<>();
        if (!header.isOfInputs()) return facts;
        Match match = MatchHeader.of(header).match();
        facts.put("rules", header.rulesName());
        facts.put("rulesVersion", header.rulesVersion());
        facts.put("match", match.id());
        facts.put("seed", match.seed());
        facts.put("players", match.players());
        facts.put("slots", match.slots());
        if (match.settings().length > 0) facts.put("settings", HexFormat.of().formatHex(match.settings()));
        return facts;
    }
}
