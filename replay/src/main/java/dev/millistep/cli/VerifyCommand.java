package dev.millistep.cli;

import dev.millistep.World;
import dev.millistep.lockstep.internal.recording.Demands;
import dev.millistep.lockstep.internal.recording.WholeMatch;
import dev.millistep.replay.Trust;
import dev.millistep.replay.internal.format.Limit;
import dev.millistep.replay.internal.format.ReplayFiles;
import dev.millistep.replay.internal.reading.Games;
import dev.millistep.replay.internal.verification.Outcome;
import dev.millistep.replay.internal.verification.Verification;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "verify",
        sortOptions = false,
        abbreviateSynopsis = true,
        description = {
            "Simulates replays again, and checks every tick's hash and every keyframe.",
            "It reports each file, and ends with the highest of their statuses."
        },
        footer = {"", "Examples:", "  millistep verify match.msr", "  millistep verify --json --max-size 10M uploads/"})
final class VerifyCommand implements Callable<Integer> {
    /** A thread holds a world with its caches, and some chunks; the rest is for the collector. */
    private static final int HEAP_PER_MEMORY_LIMIT = 3;

    /** Chunks read ahead and an empty world, which a thread needs however low the limit is. */
    private static final long LEAST_HEAP_PER_THREAD = 24 << 20;

    /** The least memory that files are given while they share the heap. It holds some 20,000 bodies. */
    private static final long LEAST_SHARE = 80 << 20;

    /** What is printed for a file, unless it {@code needsMoreMemory} than its share and is verified again. */
    private record Report(Path file, int status, String message, Map<String, Object> facts, boolean needsMoreMemory) {}

    private interface Verifier {
        CompletableFuture<Report> start(Path file, long memory, int tasks);
    }

    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "REPLAY",
            arity = "1..*",
            description = "A replay, or a folder to search for *" + ReplayFiles.SUFFIX + " files.")
    private List<Path> paths;

    @Option(names = "--json", description = "Prints a line of JSON for each file.")
    private boolean json;

    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "Uses N threads (default: one for each core, as far as the heap allows).")
    private @Nullable Integer threads;

    @Mixin
    private RulesOption rules;

    @Mixin
    private MatchPolicy policy;

    @Mixin
    private LimitOptions limits;

    private int status = ExitStatus.OK;
    private int verified;

    @Override
    public Integer call() throws IOException {
        int threadCount = threadCount();
        Demands demands = policy.demands(rules.given());
        Trust trust = policy.trust(rules.given(), limits.limits());
        Games games = rules.games();
        WholeMatch whole = policy.whole(rules.given(), limits.limits(), games);
        List<Path> files = ReplayFinder.expand(paths, ReplayFiles.SUFFIX);
        long bytes = files.stream().mapToLong(VerifyCommand::size).sum();
        ExecutorService pool = Executors.newFixedThreadPool(threadCount);
        try (Progress progress = new Progress(spec.commandLine().getErr(), "verifying", bytes, Progress.onTerminal())) {
            verifyAll(files, threadCount, progress, (file, memory, tasks) -> {
                AtomicLong left = new AtomicLong(size(file));
                LongConsumer done = count -> progress.add(Math.min(count, left.getAndAdd(-count)));
                Trust given = whole == null || !Files.isRegularFile(file) ? trust : whole.trustFor(file);
                return Verification.start(file, limits.limits().withMaxMemory(memory), games, given, pool, tasks, done)
                        .thenApply(outcome -> whole == null ? outcome : whole.judge(outcome))
                        .thenApply(outcome -> report(file, demands.judge(outcome), memory))
                        .exceptionally(bug -> reportBug(file, bug))
                        .whenComplete((report, never) -> progress.add(left.getAndSet(0)));
            });
        } finally {
            pool.shutdownNow();
        }
        if (!json && files.size() > 1) {
            spec.commandLine().getOut().println(verified + " of " + files.size() + " verified");
        }
        return status;
    }

    /**
     * Reports the files in order, with no more of them open than threads. Each gets a thread's share of the heap at first. The
     * rare one that needs more is verified again alone, so the verdict does not depend on the number of threads.
     */
    private void verifyAll(List<Path> files, int threadCount, Progress progress, Verifier verifier) {
        long heap = Runtime.getRuntime().maxMemory();
        long whole = limits.limits().maxMemory();
        long share = Math.min(whole, Math.max(LEAST_SHARE, heap / HEAP_PER_MEMORY_LIMIT / threadCount));
        Semaphore free = new Semaphore(threadCount);
        Function<Path, Report> alone = file -> {
            free.acquireUninterruptibly(threadCount);
            Report report = verifier.start(file, whole, threadsThatFit(threadCount, heap, whole))
                    .join();
            free.release(threadCount);
            return report;
        };
        Consumer<Report> finish = report -> print(report.needsMoreMemory ? alone.apply(report.file) : report, progress);
        Deque<CompletableFuture<Report>> running = new ArrayDeque<>();
        for (Path file : files) {
            if (Files.isRegularFile(file)) {
                free.acquireUninterruptibly();
                running.add(verifier.start(file, share, threadCount).whenComplete((done, bug) -> free.release()));
            } else {
                // A pipe cannot be read again.
                running.add(CompletableFuture.completedFuture(alone.apply(file)));
            }
            while (!running.isEmpty() && running.element().isDone()) {
                finish.accept(running.remove().join());
            }
        }
        for (CompletableFuture<Report> report : running) finish.accept(report.join());
    }

    private int threadCount() {
        if (threads != null) return CommandFailure.within("--threads", threads, 1, 1024);
        Runtime machine = Runtime.getRuntime();
        return threadsThatFit(
                machine.availableProcessors(),
                machine.maxMemory(),
                Math.min(LEAST_SHARE, limits.limits().maxMemory()));
    }

    static int threadsThatFit(int cores, long heap, long memoryLimit) {
        long fitting = Math.min(heap / HEAP_PER_MEMORY_LIMIT / memoryLimit, heap / LEAST_HEAP_PER_THREAD);
        return (int) Math.max(1, Math.min(cores, fitting));
    }

    private static long size(Path file) {
        try {
            return Files.size(file);
        } catch (IOException reportedLater) {
            return 0;
        }
    }

    /** Keeps the words and lets the world go. */
    private Report report(Path file, Outcome outcome, long memory) {
        String message = outcome.message() + LimitOptions.hint(outcome.limit());
        if (Files.isDirectory(file) && Files.isReadable(file)) {
            message = "unreadable: the folder has no *" + ReplayFiles.SUFFIX + " file";
        }
        Map<String, Object> facts = json ? details(outcome) : new LinkedHashMap<>();
        facts.putAll(MatchPolicy.facts(outcome));
        boolean needsMoreMemory =
                outcome.limit() == Limit.MEMORY && memory < limits.limits().maxMemory();
        return new Report(file, ExitStatus.of(outcome.status()), message, facts, needsMoreMemory);
    }

    private static Map<String, Object> details(Outcome outcome) {
        Limit limit = outcome.limit();
        World world = outcome.world().orElse(null);
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("verdict", outcome.status().name().toLowerCase(Locale.ROOT).replace('_', '-'));
        facts.put("tick", outcome.tick());
        if (world != null) facts.put("hash", HexFormat.of().toHexDigits(world.hash()));
        if (limit != null) facts.put("limit", LimitOptions.flag(limit));
        facts.put("unprovenSnapshots", outcome.unprovenSnapshots());
        facts.put("work", outcome.work());
        facts.put("differences", FactPrinter.of(outcome.differences(), "simulated", "recorded"));
        facts.put("metadata", outcome.metadata());
        return facts;
    }

    /** One file that meets a bug does not keep the others from their verdicts. */
    private Report reportBug(Path file, Throwable bug) {
        int failed = Main.report(
                bug instanceof CompletionException ? Objects.requireNonNullElse(bug.getCause(), bug) : bug,
                spec.commandLine().getErr());
        return new Report(
                file, failed, "not verified: see standard error", json ? Map.of("verdict", "error") : Map.of(), false);
    }

    private void print(Report report, Progress progress) {
        status = Math.max(status, report.status);
        if (report.status == ExitStatus.OK) verified++;
        PrintWriter out = spec.commandLine().getOut();
        progress.print(() -> FactPrinter.report(out, json, report.file, report.status, report.message, report.facts));
    }
}
