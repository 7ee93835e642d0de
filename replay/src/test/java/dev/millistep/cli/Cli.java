package dev.millistep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What a command printed and how it ended. */
record Cli(int status, String out, String err) {
    /** Runs a command inside the test's own process. */
    static Cli run(Object... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(out, err, Arrays.stream(args).map(String::valueOf).toArray(String[]::new));
        return new Cli(status, out.toString(), err.toString());
    }

    /** Returns the command line that starts a JVM of its own on the command. */
    static List<String> java(String... jvmOptions) {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        // These runs are over before C2 would pay for itself.
        command.add("-XX:TieredStopAtLevel=1");
        command.addAll(List.of(jvmOptions));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
        return command;
    }

    /** Runs a command in a process and a folder of its own. All that it prints is in {@link #out}. */
    static Cli spawn(Path folder, List<String> launcher, String... args) throws IOException {
        List<String> command = new ArrayList<>(launcher);
        command.addAll(List.of(args));
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        try {
            String out = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Cli(process.onExit().join().exitValue(), out, "");
        } finally {
            process.destroyForcibly();
        }
    }
}
