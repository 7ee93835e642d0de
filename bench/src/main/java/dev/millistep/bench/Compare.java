package dev.millistep.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command behind {@code bench/run}. */
@Command(
        name = "bench/run",
        description = "Runs the benchmarks. It prints their tables, and writes them to benchmarks.md.",
        subcommands = ServerLoad.class,
        showDefaultValues = true,
        sortOptions = false)
public final class Compare implements Callable<Integer> {
    enum Part {
        STEPS,
        LANES,
        ROLLBACK,
        REPLAY,
        MEMORY,
        GROWTH,
        WORKERS,
        RAYS,
        RATES,
        LEVELS,
        STAGES,
        IDLE,
        JVMS,
        KERNELS
    }

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--quick",
            description =
                    "Measures as docs/benchmarks.md does: fewer repeats and rows, and only the first ticks of a heavy"
                            + " scene in growth, workers, rates and jvms.")
    private boolean quick;

    @Option(
            names = "--parts",
            split = ",",
            defaultValue = "rollback,replay,memory,workers,rates,rays,levels",
            description = "What to measure. There are also steps, stages, lanes, growth, idle, jvms and kernels.")
    private List<Part> parts;

    @Option(
            names = "--scenes",
            split = ",",
            defaultValue = "arena,pyramids,pile,balls,field,crowd,ragdolls,terrain",
            description = "The scenes to measure. Rollback, replay, rays and levels have their own.")
    private List<StandardScene> scenes;

    @Option(
            names = "--engines",
            split = ",",
            defaultValue = "millistep,revision1",
            description =
                    "The engines that step the scenes. There are also jolt, which needs Linux on x86-64, and jbullet.")
    private List<Engine> engines;

    @Option(
            names = "--rapier",
            paramLabel = "SCRIPT",
            description = "Also times Rapier, with `node SCRIPT time SCENE 6`.")
    private @Nullable Path rapier;

    @Option(names = "--scale", defaultValue = "1", description = "Multiplies the stepped scenes' body counts.")
    private double scale;

    @Option(names = "--workers", defaultValue = "1", description = "Above 1, adds a row for Millistep with this many.")
    private int workers;

    @Option(
            names = "--jvm",
            paramLabel = "OPTION",
            description = "An option for the measured JVMs: --jvm=-XX:UseAVX=2.")
    private List<String> jvmOptions = new ArrayList<>();

    @Option(names = "--jdk", paramLabel = "FOLDER", description = "Another JDK for the jvms part to compare.")
    private List<Path> jdks = new ArrayList<>();

    @Option(names = "--out", paramLabel = "FOLDER", defaultValue = "target", description = "Where the results go.")
    private Path out;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    private Compare() {}

    public static void main(String[] args) {
        System.exit(new CommandLine(new Compare())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Command(name = "scenes", description = "Writes the scenes as scene files, and measures nothing.")
    void writeScenes(@Parameters(paramLabel = "FOLDER") Path folder) throws IOException {
        Files.createDirectories(folder);
        for (StandardScene scene : scenes) {
            Files.write(
                    folder.resolve(scene.label() + ".json"), scene.layout(scale).toJson());
        }
    }

    @Override
    public Integer call() throws IOException, InterruptedException, RunnerException {
        if (!JoltSimulator.runsHere()) engines.remove(Engine.JOLT);
        Jvm jvm = Jvm.current(jvmOptions);
        List<Jvm> others = otherJvms(jvm);
        Suite suite = new Suite(quick, jvm);
        Extras extras = new Extras(quick, jvm, scenes, scale);
        ResultsPage page = new ResultsPage(
                Files.createDirectories(out).resolve("benchmarks.md"), "# Benchmark results\n\n" + circumstances());
        for (Part part : parts) {
            page.add(
                    switch (part) {
                        case STEPS -> new StepTable(steps(suite)).markdown();
                        case LANES -> extras.lanes();
                        case ROLLBACK -> suite.rollbacks();
                        case REPLAY -> suite.replays();
                        case MEMORY -> extras.memory();
                        case GROWTH -> extras.growth();
                        case WORKERS -> extras.workers();
                        case RAYS -> suite.rays(rayCasters());
                        case RATES -> extras.rates();
                        case LEVELS -> levels(new LevelSuite(quick, jvm));
                        case STAGES -> StageTimes.markdown(scenes, scale);
                        case IDLE -> extras.idle();
                        case JVMS -> extras.jvms(others);
                        case KERNELS -> extras.kernels();
                    });
        }
        return 0;
    }

    private List<Jvm> otherJvms(Jvm usual) {
        List<Jvm> others = new ArrayList<>();
        if (List.of("amd64", "x86_64").contains(System.getProperty("os.arch"))) others.add(usual.with("-XX:UseAVX=2"));
        for (Path home : jdks) {
            Jvm other = new Jvm(home, jvmOptions);
            if (!Files.isExecutable(other.executable())) {
                throw new ParameterException(spec.commandLine(), "--jdk: there is no " + other.executable());
            }
            others.add(other);
        }
        return others;
    }

    /** jbullet tests a ray against every body, which would take most of an hour. */
    private static List<Engine> rayCasters() {
        return JoltSimulator.runsHere() ? List.of(Engine.MILLISTEP, Engine.JOLT) : List.of(Engine.MILLISTEP);
    }

    private static String levels(LevelSuite suite) throws RunnerException {
        return String.join("\n", suite.building(), suite.characters(), suite.keyframes());
    }

    /** The engines take turns on each scene, so that a slow spell of the machine touches them alike. */
    private List<Timing> steps(Suite suite) throws IOException, InterruptedException, RunnerException {
        List<Timing> timings = new ArrayList<>();
        for (StandardScene scene : scenes) {
            if (engines.contains(Engine.MILLISTEP)) {
                timings.add(noted(suite.step(Engine.MILLISTEP, scene, scale, 1)));
                if (workers > 1) timings.add(noted(suite.step(Engine.MILLISTEP, scene, scale, workers)));
            }
            for (Engine peer : engines) {
                if (isWorthTheWait(peer, scene) && peer.canLoad(scene.layout(scale))) {
                    timings.add(noted(suite.step(peer, scene, scale, 1)));
                }
            }
            if (rapier != null) timings.add(noted(new RapierScript(rapier).time(scene, scale)));
        }
        return timings;
    }

    private boolean isWorthTheWait(Engine peer, StandardScene scene) {
        return switch (peer) {
            case MILLISTEP -> false;
            case REVISION1 -> true;
            case JOLT -> !quick || scene != StandardScene.BALLS;
            case JBULLET -> quick ? scene == StandardScene.ARENA : scene != StandardScene.BALLS;
        };
    }

    private static Timing noted(Timing timing) {
        System.err.println(timing.scene().label() + ", " + timing.engine() + ": " + StepTable.figure(timing.msPerTick())
                + " ms a tick, " + timing.gate());
        return timing;
    }

    private String circumstances() throws IOException {
        Path cpuInfo = Path.of("/proc/cpuinfo");
        List<String> facts = Files.isReadable(cpuInfo) ? Files.readAllLines(cpuInfo) : List.of();
        String processor = facts.stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElse(System.getProperty("os.arch"));
        return "Written by `bench/run" + (quick ? " --quick" : "") + (scale == 1 ? "" : " --scale " + scale)
                + "` on "
                + processor + " (" + Runtime.getRuntime().availableProcessors() + " cores), "
                + System.getProperty("os.name") + ", JDK " + Runtime.version() + ", with "
                + (jvmOptions.isEmpty() ? "no JVM options" : String.join(" ", jvmOptions)) + ".\n";
    }
}
