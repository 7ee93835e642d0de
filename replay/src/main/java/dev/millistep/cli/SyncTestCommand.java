package dev.millistep.cli;

import dev.millistep.lockstep.Ending;
import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.Rules;
import dev.millistep.lockstep.SyncTest;
import dev.millistep.lockstep.internal.codec.Checks;
import dev.millistep.lockstep.internal.rules.Referee;
import dev.millistep.lockstep.internal.rules.RulesFault;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "synctest",
        sortOptions = false,
        abbreviateSynopsis = true,
        description = {
            "Plays a game on random inputs and rolls it back after every tick, to find state kept outside the world.",
            "It ends with status 1 if a tick plays differently, and 7 if the rules throw."
        },
        footer = {"", "Example:", "  millistep synctest --rules game.jar --players 2 --slots 4"})
final class SyncTestCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(
            names = RulesOption.NAME,
            paramLabel = "JAR",
            required = true,
            description = "The jar or class path with the rules. It tests all that are declared there.")
    private String classPath;

    @Mixin
    private RulesLoader loader;

    @Option(
            names = "--players",
            paramLabel = "N",
            description = "Starts with N players, of whom one leaves (default: 2).")
    private int players = 2;

    @Option(
            names = "--slots",
            paramLabel = "N",
            description = "Lets players join until there are N (default: none do).")
    private @Nullable Integer slots;

    @Option(names = "--ticks", paramLabel = "N", description = "Plays N ticks, or until the result (default: 1800).")
    private int ticks = 1800;

    @Option(names = "--depth", paramLabel = "N", description = "Rolls back N ticks each time, 1 to 128 (default: 8).")
    private int depth = SyncTest.DEFAULT_DEPTH;

    @Option(names = "--seed", paramLabel = "N", description = "Seeds the match and the inputs (default: 1).")
    private long seed = 1;

    @Option(
            names = "--settings",
            paramLabel = "FILE",
            description = "Gives the match this file's bytes as its settings.")
    private @Nullable Path settings;

    @Option(names = "--json", description = "Prints a line of JSON for each game.")
    private boolean json;

    @Override
    public Integer call() throws IOException {
        Match match = match();
        int status = ExitStatus.OK;
        for (Supplier<Rules> rules : loader.load(List.of(classPath))) status = Math.max(status, test(rules, match));
        return status;
    }

    private Match match() throws IOException {
        CommandFailure.within("--ticks", ticks, 1, Checks.MAX_TICK);
        CommandFailure.within("--depth", depth, 1, SyncTest.MAX_DEPTH);
        CommandFailure.within("--players", players, 1, Match.MAX_SLOTS);
        int slotCount = slots == null ? players : CommandFailure.within("--slots", slots, players, Match.MAX_SLOTS);
        Match match = Match.of("synctest", seed, players).withSlots(slotCount);
        if (settings == null) return match;
        try (InputStream in = Files.newInputStream(settings)) {
            byte[] bytes = in.readNBytes(Match.MAX_SETTINGS + 1);
            if (bytes.length <= Match.MAX_SETTINGS) return match.withSettings(bytes);
            throw CommandFailure.usage(settings + " has over " + Match.MAX_SETTINGS + " bytes");
        }
    }

    private int test(Supplier<Rules> supplier, Match match) {
        Rules rules = supplier.get();
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("rules", rules.name());
        facts.put("rulesVersion", rules.version());
        int status = ExitStatus.OK;
        String message;
        Throwable thrown = null;
        try {
            int played = SyncTest.run(supplier, match, ticks, depth);
            message = "in sync through " + played + " ticks, each rolled back " + depth;
            facts.put("ticks", played);
        } catch (SyncTest.Failure failure) {
            Ending ending = failure.ending();
            thrown = ending.cause().orElse(null);
            status = thrown == null ? ExitStatus.MISMATCH : ExitStatus.RULES_THREW;
            message = "tick " + ending.tick() + ": " + ending.message();
            facts.put("tick", ending.tick());
            facts.put("differences", FactPrinter.of(ending.differences(), "first", "again"));
        } catch (Throwable inSetup) {
            thrown = RulesFault.of(inSetup);
            status = ExitStatus.RULES_THREW;
            message = "the match could not be set up: " + inSetup;
        }
        facts.put("status", status);
        facts.put("message", message);
        PrintWriter out = spec.commandLine().getOut();
        out.println(
                json ? FactPrinter.json(facts) : Terminal.safe(rules.name() + " " + rules.version() + ": " + message));
        if (thrown != null && !json) {
            for (StackTraceElement frame : thrown.getStackTrace()) {
                if (frame.getClassName().startsWith(Referee.class.getName())) break;
                out.println("    at " + Terminal.safe(frame));
            }
        }
        return status;
    }
}
