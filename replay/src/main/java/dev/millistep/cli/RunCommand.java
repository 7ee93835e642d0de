package dev.millistep.cli;

import static dev.millistep.cli.OutputFile.STANDARD_OUTPUT;

import dev.millistep.World;
import dev.millistep.replay.Recorder;
import dev.millistep.scene.Scene;
import dev.millistep.scene.SceneRun;
import dev.millistep.scene.TraceWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "run",
        sortOptions = false,
        abbreviateSynopsis = true,
        description = "Simulates a scene file, and can record a replay and write a trace.",
        footer = {"", "Example:", "  millistep run examples/bridge.json --record bridge.msr --trace bridge.jsonl"})
final class RunCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "SCENE", description = "The scene file.")
    private Path sceneFile;

    @Option(names = "--record", paramLabel = "REPLAY", description = "Records a replay.")
    private @Nullable Path replayFile;

    @Option(
            names = "--trace",
            paramLabel = "FILE",
            description = "Writes each tick as a line of JSON; - is standard output.")
    private @Nullable Path traceFile;

    @Option(names = "--all", description = "Lists bodies without a name in the trace too.")
    private boolean unnamedToo;

    @Mixin
    private TicksOption ticks;

    @Option(names = "--force", description = "Replaces the replay and the trace if they exist.")
    private boolean force;

    @Override
    public Integer call() throws IOException {
        Scene scene = ScenePlayer.read(sceneFile);
        int last = ticks.of(scene);
        // All that can be checked without stepping is checked before any file is touched.
        checkOutputs();
        SceneRun run = startUnlessRecorded(scene);

        PrintWriter out = spec.commandLine().getOut();
        StringBuilder summary = new StringBuilder(sceneFile + ": ");
        Outputs.write(force, outputs -> {
            if (STANDARD_OUTPUT.equals(traceFile)) {
                play(scene, run, last, out, outputs);
                return;
            }
            try (Writer trace = traceFile == null ? null : outputs.openText(traceFile)) {
                summary.append(ScenePlayer.summary(play(scene, run, last, trace, outputs)));
            }
        });
        if (!STANDARD_OUTPUT.equals(traceFile)) out.println(Terminal.safe(summary));
        return ExitStatus.OK;
    }

    /** A recording makes its own world, and a large scene has no room for two, so for one this only tries the start. */
    private @Nullable SceneRun startUnlessRecorded(Scene scene) {
        SceneRun run = scene.start();
        return replayFile == null ? run : null;
    }

    private World play(Scene scene, @Nullable SceneRun started, int last, @Nullable Writer traceOut, Outputs outputs)
            throws IOException {
        TraceWriter trace = traceOut == null ? null : new TraceWriter(traceOut, unnamedToo);
        boolean showProgress = !STANDARD_OUTPUT.equals(traceFile) && Progress.onTerminal();
        try (Progress progress = new Progress(spec.commandLine().getErr(), "running", last + 1L, showProgress)) {
            ScenePlayer player = new ScenePlayer(scene, last, run -> {
                if (trace == null) {
                    run.script();
                } else {
                    trace.write(run.world(), run::script);
                }
                if (traceOut instanceof PrintWriter printer && printer.checkError()) {
                    throw new IOException("standard output could not be written");
                }
                progress.add(1);
            });
            if (replayFile == null) return player.play(Objects.requireNonNull(started));
            Recorder.Builder options = Recorder.builder().metadata("scene", String.valueOf(sceneFile.getFileName()));

            return player.record(options, outputs.open(replayFile));
        }
    }

    private void checkOutputs() throws IOException {
        if (STANDARD_OUTPUT.equals(replayFile)) throw CommandFailure.usage("--record needs the name of a file");
        if (replayFile != null) OutputFile.check(replayFile, force, List.of(sceneFile));
        if (traceFile == null || traceFile.equals(STANDARD_OUTPUT)) return;
        OutputFile.check(traceFile, force, List.of(sceneFile));
        if (replayFile != null && OutputFile.same(replayFile, traceFile)) {
            throw CommandFailure.usage("--record and --trace name the same file");
        }
    }
}
