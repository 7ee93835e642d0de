package dev.millistep.cli;

import dev.millistep.Snapshot;
import dev.millistep.World;
import dev.millistep.replay.internal.format.ReplayException;
import dev.millistep.replay.internal.format.ReplayFiles;
import dev.millistep.replay.internal.format.SnapshotFiles;
import dev.millistep.replay.internal.reading.Summary;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "info",
        sortOptions = false,
        abbreviateSynopsis = true,
        description = "Tells what replays hold and how far they are intact, without simulating them.",
        footer = {"", "Example:", "  millistep info match.msr"})
final class InfoCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "REPLAY",
            arity = "1..*",
            description = "A replay or a snapshot, or a folder to search for *" + ReplayFiles.SUFFIX + " and *"
                    + SnapshotFiles.SUFFIX + " files.")
    private List<Path> paths;

    @Option(names = "--json", description = "Prints a line of JSON for each file.")
    private boolean json;

    @Mixin
    private LimitOptions limits;

    @Override
    public Integer call() throws IOException {
        List<Path> files = ReplayFinder.expand(paths, ReplayFiles.SUFFIX, SnapshotFiles.SUFFIX);
        int status = ExitStatus.OK;
        try (Progress progress =
                new Progress(spec.commandLine().getErr(), "reading", files.size(), Progress.onTerminal())) {
            for (Path file : files) {
                status = Math.max(status, report(file, progress));
                progress.add(1);
            }
        }
        return status;
    }

    private int report(Path file, Progress progress) {
        Map<String, Object> facts = new LinkedHashMap<>();
        ReplayException failure = null;
        String extent = "";
        try {
            if (SnapshotFiles.isSnapshot(file)) {
                describe(SnapshotFiles.read(file, limits.limits()), facts);
            } else {
                Summary summary = Summary.of(file, limits.limits());
                failure = summary.failure();
                extent = "; it is intact up to tick " + summary.lastTick();
                describe(summary, facts);
            }
        } catch (ReplayException early) {
            failure = early;
        }
        int status = failure == null ? ExitStatus.OK : ExitStatus.of(failure.status());
        String message =
                failure == null ? "intact" : failure.getMessage() + LimitOptions.hint(failure.limit()) + extent;
        PrintWriter out = spec.commandLine().getOut();
        progress.print(() -> FactPrinter.report(out, json, file, status, message, facts));
        return status;
    }

    private static void describe(Snapshot snapshot, Map<String, Object> facts) {
        facts.put("kind", "snapshot");
        facts.put("physicsRevision", snapshot.physicsRevision());
        facts.put("tick", snapshot.tick());
        facts.put("hash", HexFormat.of().toHexDigits(snapshot.hash()));
        facts.put("entities", World.from(snapshot).entityCount());
    }

    private void describe(Summary summary, Map<String, Object> facts) {
        facts.put("kind", summary.header().isOfInputs() ? "inputs" : "calls");
        facts.put("format", summary.format());
        facts.put("physicsRevision", summary.header().physicsRevision());
        facts.put("tickRate", summary.header().tickRate());
        facts.put("firstTick", summary.firstTick());
        facts.put("lastTick", summary.lastTick());
        facts.put("steps", summary.steps());
        facts.put("calls", summary.calls());
        facts.put("rollbacks", summary.rollbacks());
        facts.put("restores", summary.restores());
        facts.put("keyframes", summary.keyframes());
        facts.put("bytes", summary.size());
        facts.put("unpackedBytes", summary.unpackedSize());
        facts.put("metadata", summary.header().metadata());
        facts.putAll(RulesOption.facts(summary.header()));
        if (summary.header().isOfInputs()) facts.put("desync", summary.desync());
    }
}
