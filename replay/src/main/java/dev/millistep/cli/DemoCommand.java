package dev.millistep.cli;

import dev.millistep.World;
import dev.millistep.replay.Recorder;
import dev.millistep.replay.Replays;
import dev.millistep.replay.Verdict;
import dev.millistep.replay.internal.format.ReplayFiles;
import dev.millistep.scene.Scene;
import dev.millistep.scene.SceneReader;
import dev.millistep.scene.SceneRun;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "demo",
        sortOptions = false,
        abbreviateSynopsis = true,
        description = "Simulates an example, records it, verifies it and writes a page that shows it.",
        footer = {"", "Example:", "  millistep demo bridge"})
final class DemoCommand implements Callable<Integer> {
    private static final String EXAMPLES =
            "platformer, car, ragdoll, bridge, pachinko, bouncing-balls, pendulum, slope";

    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "EXAMPLE",
            arity = "0..1",
            defaultValue = "platformer",
            description = "One of " + EXAMPLES + " (default: ${DEFAULT-VALUE}).")
    private String example;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FOLDER",
            defaultValue = "millistep-demo",
            description =
                    "Where demo-EXAMPLE.msr and .html go, replacing those of an earlier demo (default: ${DEFAULT-VALUE}).")
    private Path folder;

    @Override
    public Integer call() throws IOException {
        Scene scene = read();
        if (Files.isRegularFile(folder)) throw new FileSystemException(folder.toString(), null, "is not a folder");
        Files.createDirectories(folder);
        PrintWriter out = spec.commandLine().getOut();
        Path replay = folder.resolve("demo-" + example + ReplayFiles.SUFFIX);
        Recorder.Builder options = Recorder.builder().metadata("scene", example + ".json");
        Outputs.write(true, outputs -> {
            World world = new ScenePlayer(scene, scene.ticks(), SceneRun::script).record(options, outputs.open(replay));
            out.println("Simulated " + example + ": " + ScenePlayer.summary(world));
        });
        out.println(Terminal.safe("Recorded  " + replay + ", " + Files.size(replay) + " bytes"));
        Verdict verdict = Replays.verify(replay);
        if (!verdict.verified()) {
            throw new CommandFailure(ExitStatus.of(verdict.status()), replay + ": " + verdict.message());
        }
        out.println("Verified  by simulating it again: all " + verdict.tick() + " ticks have the recorded hash");
        Path page = folder.resolve("demo-" + example + ".html");
        ViewCommand.writePage(replay, page);
        out.println(Terminal.safe(
                "Watch it  in a browser: " + page.toAbsolutePath().normalize().toUri()));
        return ExitStatus.OK;
    }

    private Scene read() throws IOException {
        if (!List.of(EXAMPLES.split(", ")).contains(example)) {
            throw CommandFailure.usage("there is no example '" + example + "'; try " + EXAMPLES);
        }
        String name = "examples/" + example + ".json";
        try (InputStream in = DemoCommand.class.getResourceAsStream(name)) {
            return SceneReader.read(name, Objects.requireNonNull(in, name));
        }
    }
}
