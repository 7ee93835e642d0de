package dev.millistep.cli;

import dev.millistep.Difference;
import dev.millistep.replay.internal.format.ReplayException;
import dev.millistep.replay.internal.playback.Comparison;
import dev.millistep.replay.internal.playback.Parting;
import dev.millistep.replay.internal.reading.Summary;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "diff",
        sortOptions = false,
        abbreviateSynopsis = true,
        description = {
            "Finds the tick, entity and field at which two replays or snapshots part.",
            "It starts at the first tick that both have, and ends with status 1 if they part."
        },
        footer = {"", "Examples:", "  millistep diff host.msr guest.msr", "  millistep diff desync-50-8812/"})
final class DiffCommand implements Callable<Integer> {
    /** The first few tell the cause; the rest follow from it. */
    private static final int DIFFERENCES_SHOWN = 12;

    @Spec
    private CommandSpec spec;

    @Parameters(
            index = "0",
            paramLabel = "A",
            description = "A replay, a snapshot, or the folder of a desync's evidence.")
    private Path first;

    @Parameters(index = "1", arity = "0..1", paramLabel = "B", description = "The other, unless A is such a folder.")
    private @Nullable Path given;

    @Option(names = "--json", description = "Prints one line of JSON, with up to 100 differences.")
    private boolean json;

    @Mixin
    private RulesOption rules;

    @Mixin
    private LimitOptions limits;

    private List<Path> files = List.of();
    private long firstAgreed = -1;
    private long lastAgreed = -1;

    @Override
    public Integer call() throws IOException {
        if (given == null && !Files.isDirectory(first)) {
            throw CommandFailure.usage("diff needs two files, or the folder of a desync's evidence");
        }
        files = EvidenceFolders.expand(given == null ? List.of(first) : List.of(first, given));
        if (files.size() == 1) {
            CommandFailure unclear = EvidenceFolders.seeReport(files.get(0));
            if (!json) throw unclear;
            return printJson(unclear.status(), String.valueOf(unclear.getMessage()), Map.of());
        }
        Optional<Parting> found;
        try {
            found = compare();
        } catch (ReplayException failure) {
            if (!json) throw failure;
            return printJson(ExitStatus.of(failure.status()), failure.getMessage(), Map.of());
        }
        int status = found.isEmpty() ? ExitStatus.OK : ExitStatus.MISMATCH;
        String message =
                found.map(DiffCommand::headline).orElse("the same, ticks " + firstAgreed + " to " + lastAgreed);
        if (json) {
            return printJson(status, message, found.map(DiffCommand::facts).orElse(Map.of()));
        }
        spec.commandLine().getOut().println(message);
        found.ifPresent(this::printDetails);
        return status;
    }

    private Optional<Parting> compare() {
        boolean shown = Progress.onTerminal() && Files.isRegularFile(files.get(0));
        try (Progress progress = new Progress(spec.commandLine().getErr(), "comparing", shown ? ticks() : 0, shown)) {
            return Comparison.find(files.get(0), files.get(1), limits.limits(), rules.games(), tick -> {
                if (firstAgreed < 0) firstAgreed = tick;
                lastAgreed = tick;
                progress.add(1);
            });
        }
    }

    private long ticks() {
        try {
            Summary summary = Summary.of(files.get(0), limits.limits());
            return summary.lastTick() - summary.firstTick() + 1;
        } catch (ReplayException reportedByTheComparison) {
            return 0;
        }
    }

    static String headline(Parting parting) {
        String at = "they part at tick " + parting.tick() + ": ";
        return switch (parting.cause()) {
            case CALLS -> at + "the calls differ first, in those made at tick " + (parting.tick() - 1);
            case STATE -> at + "the state differs first";
            case LENGTH -> at + "only one of them has it";
            case DESYNC -> "they agree as far as they go, and their match ended in a desync at tick " + parting.tick();
        };
    }

    private void printDetails(Parting parting) {
        PrintWriter out = spec.commandLine().getOut();
        boolean ofFiles = parting.cause() != Parting.Cause.DESYNC;
        out.println(Terminal.safe("  A (" + (ofFiles ? files.get(0) : "one side") + "): " + parting.left()));
        out.println(Terminal.safe("  B (" + (ofFiles ? files.get(1) : "the other") + "): " + parting.right()));
        List<Difference> differences = parting.differences();
        if (differences.isEmpty()) return;
        boolean later = parting.differencesTick() > parting.tick();
        out.println("at tick " + parting.differencesTick() + (later ? ", the next keyframe:" : ":"));
        for (Difference one : differences.subList(0, Math.min(DIFFERENCES_SHOWN, differences.size()))) {
            out.println(Terminal.safe("  " + one.subject() + ": " + one.field() + " is " + one.left() + " in A and "
                    + one.right() + " in B"));
        }
        if (differences.size() > DIFFERENCES_SHOWN) out.println("  and more, which --json lists");
    }

    private static Map<String, Object> facts(Parting parting) {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("tick", parting.tick());
        facts.put("cause", parting.cause().name().toLowerCase(Locale.ROOT));
        facts.put("a", parting.left());
        facts.put("b", parting.right());
        facts.put("differencesTick", parting.differencesTick());
        facts.put("differences", FactPrinter.of(parting.differences(), "a", "b"));
        return facts;
    }

    private int printJson(int status, String message, Map<String, Object> more) {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("files", files.stream().map(Path::toString).toList());
        facts.put("status", status);
        facts.put("message", message);
        facts.putAll(more);
        spec.commandLine().getOut().println(FactPrinter.json(facts));
        return status;
    }
}
