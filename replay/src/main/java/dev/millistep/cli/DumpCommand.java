package dev.millistep.cli;

import dev.millistep.replay.internal.format.ReplayException;
import dev.millistep.replay.internal.playback.Playback;
import dev.millistep.replay.internal.reading.Summary;
import dev.millistep.scene.TraceWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "dump",
        sortOptions = false,
        abbreviateSynopsis = true,
        description = {
            "Prints a replay's trace: a line of JSON for each tick, as 'run --trace' does.",
            "It starts from the nearest keyframe, and leaves out ticks that were rolled back."
        },
        footer = {"", "Example:", "  millistep dump match.msr --from 900 --to 930"})
final class DumpCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "REPLAY", description = "The replay.")
    private Path file;

    @Mixin
    private TickRange range;

    @Option(names = "--all", description = "Lists bodies without a name too.")
    private boolean unnamedToo;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Writes to a file, not to standard output.")
    private @Nullable Path output;

    @Option(names = "--force", description = "Replaces that file if it exists.")
    private boolean force;

    @Mixin
    private RulesOption rules;

    @Mixin
    private LimitOptions limits;

    @Override
    public Integer call() throws IOException {
        range.check();
        try (Playback playback = Playback.open(file, limits.limits(), rules.games())) {
            if (range.last() < playback.tick()) throw TickRange.missedBy(file, "starts", playback.tick());
            if (!playback.seek(range.first())) throw TickRange.missedBy(file, "ends", playback.tick());
            if (output == null || output.equals(OutputFile.STANDARD_OUTPUT)) {
                print(playback, spec.commandLine().getOut(), false);
            } else {
                write(playback, output);
            }
        } catch (ReplayException failure) {
            throw failure.between(file + ": ", "");
        }
        return ExitStatus.OK;
    }

    private void write(Playback playback, Path path) throws IOException {
        OutputFile.check(path, force, List.of(file));
        Outputs.write(force, outputs -> {
            try (Writer out = outputs.openText(path)) {
                print(playback, out, Progress.onTerminal());
            }
        });
    }

    private void print(Playback playback, Writer out, boolean showProgress) throws IOException {
        TraceWriter trace = new TraceWriter(out, unnamedToo);
        boolean measured = showProgress && Files.isRegularFile(file);
        long ticks = measured
                ? Math.min(range.last(), Summary.of(file, limits.limits()).lastTick()) - playback.tick() + 1
                : 0;
        try (Progress progress = new Progress(spec.commandLine().getErr(), "dumping", ticks, measured)) {
            do {
                trace.write(playback.world());
                progress.add(1);
                // A closed pipe, as after 'head', ends it.
                if (out instanceof PrintWriter printer && printer.checkError()) return;
            } while (playback.tick() < range.last() && next(playback));
        }
    }

    private static boolean next(Playback playback) {
        try {
            return playback.next();
        } catch (ReplayException failure) {
            throw failure.between("", "; it is good up to tick " + playback.tick());
        }
    }
}
