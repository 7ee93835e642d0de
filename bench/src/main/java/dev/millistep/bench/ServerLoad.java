package dev.millistep.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millistep.World;
import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.internal.codec.Checks;
import dev.millistep.server.MatchServer;
import dev.millistep.server.ServerStats;
import dev.millistep.server.Tickets;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.util.ListStatistics;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Loads a match server, which is in a process of its own, with matches of four over loopback UDP. */
@Command(
        name = "server",
        mixinStandardHelpOptions = true,
        description = "Measures a match server's processor time and the delay that it adds, under matches of four.")
final class ServerLoad implements Callable<Integer> {
    private static final byte[] SECRET = "a secret for a benchmark on loopback".getBytes(UTF_8);
    private static final long TICK_NANOS = TimeUnit.SECONDS.toNanos(1) / World.TICKS_PER_SECOND;
    /** Matches whose players wait for each row, and so time it. The others only read once a frame. */
    private static final int PROBES = 8;

    @Option(names = "--matches", paramLabel = "N", description = "How many play at once (default: 500).")
    private int matches = 500;

    @Option(names = "--referee", description = "Has the server play each match: four runners and four crates.")
    private boolean referee;

    @Option(
            names = "--seconds",
            paramLabel = "N",
            description = "Warms up for N seconds, and measures for as many (default: 20).")
    private int seconds = 20;

    private volatile boolean measuring;
    private volatile boolean done;

    /** The server's process. It prints its port, and its counts for each line that it reads. */
    public static void main(String[] args) throws IOException {
        MatchServer.Builder builder = MatchServer.builder().secret(SECRET).maxMatches(100_000);
        if (args.length > 0) builder.rules(Scuffle::new).store(Path.of(args[0]));
        try (MatchServer server = builder.listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
                BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8))) {
            System.out.println(server.address().getPort());
            ServerStats stats = server.stats();
            while (requests.readLine() != null) {
                System.out.println(stats.ticks() + " " + stats.filledInputs() + " " + stats.sessions());
            }
        }
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Checks.range("--matches", matches, PROBES + 1, 10_000);
        Checks.range("--seconds", seconds, 1, 3600);
        Path store = Files.createTempDirectory("millistep-server-");
        List<String> command =
                new ArrayList<>(List.of(Jvm.current(List.of()).executable().toString()));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), ServerLoad.class.getName()));
        if (referee) command.add(store.toString());
        Process server = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (BufferedReader answers = server.inputReader(UTF_8)) {
            measure(server, answers);
        } finally {
            done = true;
            server.destroyForcibly().waitFor();
            try (Stream<Path> files = Files.list(store)) {
                for (Path file : files.toList()) Files.delete(file);
            }
            Files.delete(store);
        }
        return 0;
    }

    private void measure(Process server, BufferedReader answers) throws IOException, InterruptedException {
        InetSocketAddress address =
                new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(answers.readLine()));
        Tickets tickets = Tickets.of(SECRET, new Scuffle().name(), new Scuffle().version());
        List<Foursome> all = new ArrayList<>();
        for (int i = 0; i < matches; i++) {
            all.add(new Foursome(Match.of("match-" + i, i, 4), referee, tickets, address));
        }
        ListStatistics delays = new ListStatistics();
        List<Thread> threads = List.of(
                new Thread(() -> play(all.subList(PROBES, matches), null)),
                new Thread(() -> play(all.subList(0, PROBES), delays)));
        threads.forEach(Thread::start);
        TimeUnit.SECONDS.sleep(seconds);
        long[] before = counts(server, answers);
        measuring = true;
        TimeUnit.SECONDS.sleep(seconds);
        long[] after = counts(server, answers);
        done = true;
        for (Thread thread : threads) thread.join();
        if (after[2] != 4L * matches) throw new IllegalStateException("only " + after[2] + " players stayed");
        double ticks = (double) (after[0] - before[0]);
        double cores = (double) (after[3] - before[3]) / (after[4] - before[4]);
        double played = ticks * TICK_NANOS / (after[4] - before[4]);
        System.out.printf(
                Locale.ROOT,
                "%s %d matches (%.0f at full speed): %.2f cores, so %.0f a core; delay %.2f ms, and %.2f ms at the 99th"
                        + " percentile; %.3f%% of inputs filled in%n",
                referee ? "refereeing" : "relaying",
                matches,
                played,
                cores,
                played / cores,
                delays.getPercentile(50),
                delays.getPercentile(99),
                100 * (after[1] - before[1]) / (4 * ticks));
    }

    /** Returns the server's ticks, filled inputs and sessions, then its processor time and the time, in nanoseconds. */
    private static long[] counts(Process server, BufferedReader answers) throws IOException {
        server.getOutputStream().write('\n');
        server.getOutputStream().flush();
        String line = answers.readLine() + " "
                + server.info().totalCpuDuration().orElseThrow().toNanos() + " " + System.nanoTime();
        return Stream.of(line.split(" ")).mapToLong(Long::parseLong).toArray();
    }

    /** Spreads the matches' frames evenly over a tick, and times each row if there is somewhere to put the times. */
    private void play(List<Foursome> some, @Nullable ListStatistics delays) {
        long start = System.nanoTime();
        for (long frame = 0; !done; frame++) {
            long due = start + frame * TICK_NANOS / some.size();
            // Sleeping once a millisecond is enough, and leaves more of the machine to the server.
            if (due - System.nanoTime() > 1_000_000) LockSupport.parkNanos(due - System.nanoTime());
            Foursome match = some.get((int) (frame % some.size()));
            long sentAt = match.frame();
            if (delays == null || sentAt == 0) continue;
            match.awaitRow();
            if (measuring) delays.addValue((System.nanoTime() - sentAt) / 1e6);
        }
    }
}
