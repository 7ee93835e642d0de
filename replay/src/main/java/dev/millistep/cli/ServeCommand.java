package dev.millistep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millistep.server.MatchServer;
import dev.millistep.server.internal.MatchFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "serve",
        sortOptions = false,
        abbreviateSynopsis = true,
        modelTransformer = ServeCommand.WithoutFileLimits.class,
        description = {
            "Holds matches for players who need not reach each other. It relays their inputs, and with --rules also plays "
                    + "each match and stores the result that counts.",
            "It prints a line of JSON for each match that ends, and runs until it gets SIGTERM or Ctrl-C."
        },
        footer = {
            "",
            "Examples:",
            "  millistep serve",
            "  millistep serve --listen 0.0.0.0:7700 --secret-file secret --rules game.jar"
        })
final class ServeCommand implements Callable<Integer> {
    private static final int MAX_SECRET_BYTES = 1024;
    private static final int MAX_SECONDS = 600;
    private static final int DRAIN_POLL_MILLIS = 100;

    /** A server reads no replays, so the limits on their size mean nothing to it. */
    static final class WithoutFileLimits implements IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec command) {
            for (String flag : List.of("--max-size", "--max-unpacked")) command.remove(command.findOption(flag));
            return command;
        }
    }

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--listen",
            paramLabel = "HOST:PORT",
            description = "Listens for UDP here (default: 127.0.0.1:7700). Any host but loopback needs a secret.")
    private String listen = "127.0.0.1:7700";

    @Option(
            names = "--websocket",
            paramLabel = "HOST:PORT",
            description = "Also takes players in browsers, over WebSocket here (default: nowhere).")
    private @Nullable String webSocket;

    @Option(
            names = "--secret-file",
            paramLabel = "FILE",
            description = "Admits only tickets signed with the text in this file, of at least 32 characters.")
    private @Nullable Path secretFile;

    @Option(
            names = RulesOption.NAME,
            paramLabel = "JAR",
            description = "Referees with the rules in this jar or class path. Repeat it for several versions.")
    private List<String> classPaths = new ArrayList<>();

    @Mixin
    private RulesLoader loader;

    @Option(
            names = "--store",
            paramLabel = "FOLDER",
            description = "With --rules, stores replays and results here (default: matches).")
    private @Nullable Path store;

    @Option(
            names = "--http",
            paramLabel = "HOST:PORT",
            description = "Answers /health and /metrics here, to anyone who can reach it (default: nowhere).")
    private @Nullable String http;

    @Option(
            names = "--timeout-seconds",
            paramLabel = "N",
            description = "Drops a player after N seconds of silence (default: 10).")
    private int timeoutSeconds = 10;

    @Option(
            names = "--start-wait-seconds",
            paramLabel = "N",
            description =
                    "Starts a match N seconds after its first player came, without any who have not (default: 10).")
    private int startWaitSeconds = 10;

    @Option(
            names = "--drain-seconds",
            paramLabel = "N",
            description = "On SIGTERM or Ctrl-C, gives running matches N seconds to finish (default: 0).")
    private int drainSeconds;

    @Option(names = "--max-matches", paramLabel = "N", description = "Holds up to N matches (default: 1000).")
    private int maxMatches = 1000;

    @Mixin
    private LimitOptions limits;

    @Override
    public Integer call() throws IOException, InterruptedException {
        CommandFailure.within("--drain-seconds", drainSeconds, 0, 86_400);
        InetSocketAddress monitorAt = http == null ? null : address("--http", http);
        PrintWriter err = spec.commandLine().getErr();
        try (MatchServer server = start();
                ServerMonitor monitor = monitorAt == null ? null : new ServerMonitor(server, monitorAt)) {
            // A hook that returned would leave the signal's status, so this one ends the process itself.
            Thread hook = new Thread(() -> Runtime.getRuntime().halt(shutDown(server, err)));
            Runtime.getRuntime().addShutdownHook(hook);
            if (monitor != null) err.println("health and metrics on http port " + monitor.port());
            server.webSocketAddress().ifPresent(at -> err.println("browsers on websocket port " + at.getPort()));
            err.println((classPaths.isEmpty() ? "relaying" : "refereeing") + " on udp port "
                    + server.address().getPort());
            try {
                new CountDownLatch(1).await();
            } catch (InterruptedException stop) {
                Runtime.getRuntime().removeShutdownHook(hook);
            }
            return shutDown(server, err);
        }
    }

    private MatchServer start() throws IOException {
        InetSocketAddress address = address("--listen", listen);
        if (classPaths.isEmpty() && loader.namesClasses()) throw CommandFailure.usage("--rules-class needs --rules");
        if (classPaths.isEmpty() && store != null) throw CommandFailure.usage("--store needs --rules");
        PrintWriter out = spec.commandLine().getOut();
        MatchServer.Builder builder = MatchServer.builder()
                .timeoutMillis(1000 * CommandFailure.within("--timeout-seconds", timeoutSeconds, 1, MAX_SECONDS))
                .startWaitMillis(1000 * CommandFailure.within("--start-wait-seconds", startWaitSeconds, 0, MAX_SECONDS))
                .maxMatches(CommandFailure.within("--max-matches", maxMatches, 1, 100_000))
                .limits(limits.limits())
                .onEnd(report -> out.println(FactPrinter.json(MatchFiles.facts(report))));
        try {
            if (secretFile != null) builder.secret(secret(secretFile));
            if (webSocket != null) builder.webSocket(address("--websocket", webSocket));
            loader.load(classPaths).forEach(builder::rules);
            if (!classPaths.isEmpty()) builder.store(store == null ? Path.of("matches") : store);
            return builder.listen(address);
        } catch (IllegalArgumentException wrong) {
            throw CommandFailure.usage(String.valueOf(wrong.getMessage()));
        }
    }

    private int shutDown(MatchServer server, PrintWriter err) {
        server.drain();
        if (server.stats().matches() > 0) {
            err.println("stopping; matches running: " + server.stats().matches());
        }
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(drainSeconds);
        while (server.stats().matches() > 0 && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(DRAIN_POLL_MILLIS));
        }
        server.close();
        return server.stats().storeFailures() == 0 ? ExitStatus.OK : ExitStatus.IO;
    }

    /** The secret is the file's text, without the mark and the line end that an editor or {@code echo} adds. */
    private static byte[] secret(Path file) throws IOException {
        if (Files.isDirectory(file)) throw CommandFailure.usage("--secret-file: " + file + " is a folder");
        try (InputStream in = Files.newInputStream(file)) {
            String text = new String(in.readNBytes(2 * MAX_SECRET_BYTES), UTF_8)
                    .replaceFirst("^\uFEFF", "")
                    .strip();
            if (!text.matches("[ -~]{32," + MAX_SECRET_BYTES + "}")) {
                throw CommandFailure.usage("--secret-file: " + file + " must be one line of 32 to " + MAX_SECRET_BYTES
                        + " ASCII characters, such as 'openssl rand -hex 32' prints, saved as UTF-8");
            }
            return text.getBytes(UTF_8);
        }
    }

    private static InetSocketAddress address(String flag, String text) {
        InetSocketAddress address;
        try {
            URI uri = URI.create("udp://" + text.strip());
            address = uri.getHost() == null || !uri.getPath().isEmpty()
                    ? null
                    : new InetSocketAddress(uri.getHost(), uri.getPort());
        } catch (IllegalArgumentException malformed) {
            address = null;
        }
        if (address == null) {
            throw CommandFailure.usage(flag + " is '" + text + "', and must be like 0.0.0.0:7700 or [::]:7700");
        }
        if (address.isUnresolved()) {
            throw CommandFailure.usage(flag + " names an unknown host, " + address.getHostString());
        }
        return address;
    }
}
