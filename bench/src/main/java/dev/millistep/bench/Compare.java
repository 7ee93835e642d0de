package dev.millistep.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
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
        description = {
            "Runs the benchmarks side by side, and writes benchmark-results.md and benchmark-results.svg.",
            "The extras go to benchmark-extras.md. A page holds only what the last run to write it measured."
        },
        subcommands = ServerLoad.class,
        showDefaultValues = true,
        sortOptions = false)
public final class Compare implements Callable<Integer> {
    enum Part {
        STEPS,
        STAGES,
        RAYS,
        ROLLBACK,
        REPLAY,
        LEVELS,
        GROWTH,
        IDLE,
        WORKERS,
        MEMORY,
        JVMS,
        KERNELS,
        LANES
    }

    private static final Set<Part> EXTRAS = EnumSet.range(Part.GROWTH, Part.LANES);

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--quick",
            description = "Fewer repeats, without Jolt on balls, with jbullet on arena only, and with the extras on the"
                    + " first ticks of the heavy scenes.")
    private boolean quick;

    @Option(
            names = "--parts",
            split = ",",
            defaultValue = "steps,stages,rays,rollback,replay,levels",
            description = "What to measure. The extras are growth, idle, workers, memory, jvms, kernels and lanes.")
    private List<Part> parts;

    @Option(names = "--extras", description = "Measures all the extras, in place of --parts.")
    private boolean extras;

    @Option(
            names = "--scenes",
            split = ",",
            defaultValue = "arena,pyramids,pile,balls,field,crowd,ragdolls,terrain",
            description = "The scenes to step.")
    private List<StandardScene> scenes;

    @Option(
            names = "--engines",
            split = ",",
            defaultValue = "millistep,revision1,jolt,jbullet",
            description = "revision1 is Millistep at its first physics revision. Jolt needs Linux on x86-64.")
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
        if (extras) parts = List.copyOf(EXTRAS);
        Jvm jvm = Jvm.current(jvmOptions);
        List<Jvm> others = otherJvms(jvm);
        Files.createDirectories(out);
        measureMain(new Suite(quick, jvm));
        measureExtras(new Extras(quick, jvm, scenes, scale), others);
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

    private void measureMain(Suite suite) throws IOException, InterruptedException, RunnerException {
        if (!JoltSimulator.runsHere()) engines.remove(Engine.JOLT);
        ResultsPage page =
                new ResultsPage(out.resolve("benchmark-results.md"), "# Benchmark results\n\n" + circumstances(""));
        if (parts.contains(Part.STEPS)) {
            StepTable table = new StepTable(steps(suite));
            Files.writeString(out.resolve("benchmark-results.svg"), StepChart.svg(table));
            page.add(table.markdown());
        }
        if (parts.contains(Part.STAGES)) page.add(StageTimes.markdown(scenes, scale));
        // jbullet tests a ray against every body, which would take most of an hour.
        List<Engine> casters =
                engines.stream().filter(engine -> engine != Engine.JBULLET).toList();
        if (parts.contains(Part.RAYS)) page.add(suite.rays(casters));
        if (parts.contains(Part.ROLLBACK)) page.add(suite.rollbacks());
        if (parts.contains(Part.REPLAY)) page.add(suite.replays());
        if (parts.contains(Part.LEVELS)) {
            LevelSuite levels = new LevelSuite(suite.jvm());
            page.add(levels.rays(engines));
            page.add(levels.building());
            page.add(levels.keyframes());
            page.add(levels.characters());
        }
    }

    private void measureExtras(Extras suite, List<Jvm> others) throws IOException, RunnerException {
        ResultsPage page = new ResultsPage(
                out.resolve("benchmark-extras.md"), "# More benchmark results\n\n" + circumstances(" --extras"));
        if (parts.contains(Part.GROWTH)) page.add(suite.growth());
        if (parts.contains(Part.IDLE)) page.add(suite.idle());
        if (parts.contains(Part.WORKERS)) page.add(suite.workers());
        if (parts.contains(Part.MEMORY)) page.add(suite.memory());
        if (parts.contains(Part.JVMS)) page.add(suite.jvms(others));
        if (parts.contains(Part.KERNELS)) page.add(suite.kernels());
        if (parts.contains(Part.LANES)) page.add(suite.lanes());
    }

    /** The engines take turns on each scene, so that a slow spell of the machine touches them alike. */
    private List<Timing> steps(Suite suite) throws IOException, InterruptedException, RunnerException {
        List<Timing> timings = new ArrayList<>();
        for (StandardScene scene : scenes) {
            if (engines.contains(Engine.MILLISTEP)) {
                timings.add(noted(suite.step(Engine.MILLISTEP, scene, scale, 1)));
                if (workers > 1) timings.add(noted(suite.step(Engine.MILLISTEP, scene, scale, workers)));
            }
            if (rapier != null) timings.add(noted(new RapierScript(rapier).time(scene, scale)));
            for (Engine peer : engines) {
                if (isWorthTheWait(peer, scene) && peer.canLoad(scene.layout(scale))) {
                    timings.add(noted(suite.step(peer, scene, scale, 1)));
                }
            }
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
                + " ms per tick, " + timing.gate());
        return timing;
    }

    private String circumstances(String flag) throws IOException {
        Path cpuInfo = Path.of("/proc/cpuinfo");
        List<String> facts = Files.isReadable(cpuInfo) ? Files.readAllLines(cpuInfo) : List.of();
        String processor = facts.stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElse(System.getProperty("os.arch"));
        return "Written by `bench/run" + (quick ? " --quick" : "") + flag + (scale == 1 ? "" : " --scale " + scale)
                + "` on "
                + processor + " (" + Runtime.getRuntime().availableProcessors() + " cores), "
                + System.getProperty("os.name") + ", JDK " + Runtime.version() + ", with "
                + (jvmOptions.isEmpty() ? "no JVM options" : String.join(" ", jvmOptions)) + ".\n";
    }
}
