package dev.millistep.cli;

import dev.millistep.World;
import dev.millistep.internal.control.WorldControl;
import dev.millistep.scene.Scene;
import dev.millistep.scene.SceneRun;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "bench",
        sortOptions = false,
        abbreviateSynopsis = true,
        description = {
            "Times a scene's steps, to show whether a level fits in a frame.",
            "It warms the JVM up, plays the scene three times, and reports the best run."
        },
        footer = {"", "Example:", "  millistep bench examples/pachinko.json --json"})
final class BenchCommand implements Callable<Integer> {
    private static final int RUNS = 3;

    /** On two cores, HotSpot takes about six seconds to compile a step, and until then a run times the compiler. */
    private static final int WARM_UP_SECONDS = 8;

    private static final int MAX_WORKERS = 64;
    private static final int MAX_TICKS = 1_000_000;
    private static final int MAX_WARM_UP_SECONDS = 3600;

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "SCENE", description = "The scene file.")
    private Path file;

    @Option(names = "--workers", paramLabel = "N", description = "Steps on N threads (default: 1).")
    private int workers = 1;

    @Mixin
    private TicksOption ticksOption;

    @Option(
            names = "--warm-up",
            paramLabel = "SECONDS",
            description = "Plays whole runs for at least this long first (default: 8).")
    private int warmUpSeconds = WARM_UP_SECONDS;

    @Option(names = "--json", description = "Prints one line of JSON.")
    private boolean json;

    private record Run(StepTimes times, World world) {}

    @Override
    public Integer call() throws IOException {
        Scene scene = ScenePlayer.read(file);
        int ticks = ticksOption.of(scene);
        CommandFailure.within("--workers", workers, 1, MAX_WORKERS);
        CommandFailure.within("--warm-up", warmUpSeconds, 0, MAX_WARM_UP_SECONDS);
        CommandFailure.within("the number of ticks", ticks, 1, MAX_TICKS);
        ExecutorService threads = Executors.newCachedThreadPool();
        Run best;
        try (Progress progress = new Progress(spec.commandLine().getErr(), "timing", RUNS + 1, Progress.onTerminal())) {
            scene.options().workers(workers, threads);
            long start = System.nanoTime();
            while (System.nanoTime() - start < warmUpSeconds * 1_000_000_000L) play(scene, ticks);
            progress.add(1);
            best = play(scene, ticks);
            for (int i = 1; i < RUNS; i++) {
                progress.add(1);
                Run next = play(scene, ticks);
                if (next.times.meanMs() < best.times.meanMs()) best = next;
            }
        } finally {
            threads.shutdown();
        }
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            out.println(FactPrinter.json(facts(best)));
        } else {
            describe(best, out);
        }
        return ExitStatus.OK;
    }

    private static Run play(Scene scene, int ticks) {
        SceneRun run = scene.start();
        World world = run.world();
        StepTimes times = new StepTimes(ticks, System::nanoTime);
        WorldControl.of(world).observeStages(times);
        for (int tick = 0; tick < ticks; tick++) {
            run.script();
            times.time(world::step);
        }
        run.script();
        return new Run(times, world);
    }

    private Map<String, Object> facts(Run run) {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("file", file.toString());
        facts.put("ticks", run.world.tick());
        facts.put("bodies", run.world.entityCount());
        facts.put("workers", workers);
        facts.put("hash", HexFormat.of().toHexDigits(run.world.hash()));
        facts.put("msPerTick", rounded(run.times.meanMs()));
        facts.put("p99Ms", rounded(run.times.percentileMs(99)));
        facts.put("maxMs", rounded(run.times.percentileMs(100)));
        Map<String, Double> stages = run.times.stageMs();
        stages.replaceAll((stage, ms) -> rounded(ms));
        facts.put("stageMs", stages);
        return facts;
    }

    private static double rounded(double ms) {
        return Math.round(ms * 1e6) / 1e6;
    }

    private void describe(Run run, PrintWriter out) {
        double tickMs = 1000.0 / run.world.tickRate();
        double mean = run.times.meanMs();
        out.println(Terminal.safe(file + ": " + ScenePlayer.summary(run.world)));
        line(out, "mean step", mean, tickMs, "a tick");
        line(out, "99th percentile", run.times.percentileMs(99), tickMs, "a tick");
        line(out, "slowest", run.times.percentileMs(100), tickMs, "a tick");
        out.println("By stage:");
        run.times.stageMs().forEach((stage, ms) -> line(out, stage, ms, mean, "the step"));
    }

    private static void line(PrintWriter out, String label, double ms, double whole, String wholeName) {
        out.printf(Locale.ROOT, "  %-18s %9.3f ms %6.1f%% of %s%n", label, ms, 100 * ms / whole, wholeName);
    }
}
