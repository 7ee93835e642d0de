package dev.millistep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millistep.World;
import dev.millistep.model.ModelException;
import dev.millistep.replay.internal.format.Format;
import dev.millistep.replay.internal.format.ReplayException;
import dev.millistep.scene.SceneException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code millistep} command. */
@Command(
        name = "millistep",
        description = "Simulates scenes, records, verifies and shows replays, and serves matches.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Main.Version.class,
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            DemoCommand.class,
            RunCommand.class,
            BenchCommand.class,
            VerifyCommand.class,
            DiffCommand.class,
            InfoCommand.class,
            DumpCommand.class,
            SyncTestCommand.class,
            ServeCommand.class,
            ViewCommand.class,
            BakeCommand.class,
            SelfTestCommand.class,
            CommandLine.HelpCommand.class,
        })
public final class Main {
    private static final String EXIT_STATUSES = """

            Exit status:
               0  done; every replay verified
               1  the simulation differs from what the replay claims
               2  wrong usage, or a scene or model that breaks the contract
               3  a damaged or unfinished replay
               4  a format, physics revision or rules version that this build lacks
               5  over a stated limit of size or work
               6  a file could not be read or written
               7  the game's rules threw an exception
              70  a bug in Millistep""";

    private Main() {}

    /** Runs a command and exits with its status. */
    public static void main(String[] args) {
        // System.out would hide a full disk or a closed pipe.
        Writer out = new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8);
        Writer err = new OutputStreamWriter(new FileOutputStream(FileDescriptor.err), UTF_8);
        System.exit(run(out, err, args));
    }

    /** Runs a command with the given standard output and error, and returns its {@link ExitStatus}. */
    static int run(Writer standardOut, Writer standardErr, String... args) {
        PrintWriter out = new PrintWriter(standardOut, true);
        PrintWriter err = new PrintWriter(standardErr, true);
        CommandLine command = new CommandLine(new Main())
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .registerConverter(Path.class, new PathConverter())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionStrategy(parsed -> {
                    AmbiguousArguments.refuse(parsed);
                    return new CommandLine.RunLast().execute(parsed);
                })
                .setParameterExceptionHandler((wrong, unused) -> reportUsage(wrong, err))
                .setExecutionExceptionHandler((failure, unused, parsed) -> report(failure, err));
        command.getCommandSpec().usageMessage().footer(EXIT_STATUSES.split("\n"));
        int status;
        try {
            status = command.execute(args);
        } catch (Error failure) {
            // Left to the JVM this would be status 1, which means a mismatch.
            status = report(failure, err);
        }
        if (out.checkError() && status == ExitStatus.OK) {
            status = complain(err, ExitStatus.IO, "standard output could not be written");
        }
        err.flush();
        return status;
    }

    private static int reportUsage(ParameterException wrong, PrintWriter err) {
        CommandLine command = wrong.getCommandLine();
        complain(err, ExitStatus.USAGE, String.valueOf(wrong.getMessage()));
        UnmatchedArgumentException.printSuggestions(wrong, err);
        if (command.getParent() == null && !(wrong instanceof UnmatchedArgumentException)) {
            command.usage(err);
        } else {
            err.println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
        }
        return ExitStatus.USAGE;
    }

    static int report(Throwable failure, PrintWriter err) {
        if (failure instanceof CommandFailure known) {
            return complain(err, known.status(), String.valueOf(known.getMessage()));
        }
        if (failure instanceof SceneException scene) {
            int status = switch (scene.reason()) {
                case WRONG -> ExitStatus.USAGE;
                case OVER_LIMIT -> ExitStatus.OVER_LIMIT;
                case UNSUPPORTED -> ExitStatus.UNSUPPORTED;
            };
            return complain(err, status, String.valueOf(scene.getMessage()));
        }
        if (failure instanceof ModelException model) {
            int status = model.isOverLimit() ? ExitStatus.OVER_LIMIT : ExitStatus.USAGE;
            return complain(err, status, String.valueOf(model.getMessage()));
        }
        if (failure instanceof ReplayException replay) {
            return complain(
                    err, ExitStatus.of(replay.status()), replay.getMessage() + LimitOptions.hint(replay.limit()));
        }
        if (failure instanceof UncheckedIOException unchecked && unchecked.getCause() != null) {
            return report(unchecked.getCause(), err);
        }
        if (failure instanceof IOException io) return complain(err, ExitStatus.IO, CommandFailure.describe(io));
        if (failure instanceof OutOfMemoryError) {
            return complain(err, ExitStatus.OVER_LIMIT, "out of memory; JAVA_OPTS=-Xmx8g allows more");
        }
        complain(err, ExitStatus.BUG, "this is a bug in Millistep; please report it with the lines below");
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            err.println(Terminal.safe(cause));
            for (StackTraceElement frame : cause.getStackTrace()) err.println("    at " + frame);
        }
        return ExitStatus.BUG;
    }

    private static int complain(PrintWriter err, int status, String message) {
        err.println("millistep: " + Terminal.safe(message));
        return status;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Main.class.getPackage().getImplementationVersion();
            return new String[] {
                "millistep " + Objects.requireNonNullElse(version, "(not packaged)"),
                "physics revision " + World.newestPhysicsRevision() + ", replay format " + Format.VERSION,
                "Java " + Runtime.version() + " on " + System.getProperty("os.name") + " "
                        + System.getProperty("os.arch")
            };
        }
    }
}
