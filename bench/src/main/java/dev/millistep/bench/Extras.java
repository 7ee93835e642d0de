package dev.millistep.bench;

import static dev.millistep.bench.Jvm.highest;
import static dev.millistep.bench.Jvm.run;
import static dev.millistep.bench.Jvm.times;
import static dev.millistep.bench.StandardScene.ARENA;
import static dev.millistep.bench.StandardScene.BALLS;
import static dev.millistep.bench.StandardScene.FIELD;
import static dev.millistep.bench.StandardScene.PILE;
import static dev.millistep.bench.StandardScene.PYRAMIDS;
import static dev.millistep.bench.StepTable.figure;
import static dev.millistep.bench.StepTable.heading;
import static dev.millistep.bench.StepTable.row;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;

/** The benchmarks that compare Millistep only with itself: by size, tick rate, workers and JVM, and its memory and kernels. */
final class Extras {
    private static final int GROWTH = 10;

    /** A solver's scene, a narrow phase's and a large map. None has a script, so each plays at any tick rate. */
    private static final List<StandardScene> UNSCRIPTED = List.of(PYRAMIDS, PILE, FIELD);

    /** A scene's first ticks, in one world for each of some threads. */
    private record Opening(Jvm jvm, StandardScene scene, double scale, int workers, int worlds, boolean sixty) {
        Opening(Jvm jvm, StandardScene scene, double scale, int workers, int worlds) {
            this(jvm, scene, scale, workers, worlds, false);
        }
    }

    private final boolean quick;
    private final Jvm jvm;
    private final List<StandardScene> scenes;
    private final double scale;

    /** Several tables compare with the same plain run. */
    private final Map<Opening, RunResult> done = new HashMap<>();

    Extras(boolean quick, Jvm jvm, List<StandardScene> scenes, double scale) {
        this.quick = quick;
        this.jvm = jvm;
        this.scenes = scenes;
        this.scale = scale;
    }

    String growth() throws RunnerException {
        StringBuilder table = new StringBuilder(heading(List.of("ten times the bodies", "times as long")));
        for (StandardScene scene : scenes) {
            if (scene == ARENA || (quick && !UNSCRIPTED.contains(scene))) continue;
            // The field has no room to grow at the same crowding, so it starts from a tenth.
            double from = scene == FIELD ? scale / GROWTH : scale;
            double small = msPerTick(new Opening(jvm, scene, from, 1, 1));
            double grown = msPerTick(new Opening(jvm, scene, GROWTH * from, 1, 1));
            table.append(row(List.of(label(scene), figure(grown / small))));
        }
        return table.toString();
    }

    String rates() throws RunnerException {
        StringBuilder table = new StringBuilder(heading(List.of("60 ticks a second", "a second of play ÷ one at 30")));
        for (StandardScene scene : UNSCRIPTED) {
            if (!scenes.contains(scene) || (quick && scene == PYRAMIDS)) continue;
            double thirty = msPerTick(new Opening(jvm, scene, scale, 1, 1));
            double sixty = msPerTick(new Opening(jvm, scene, scale, 1, 1, true));
            table.append(row(List.of(label(scene), figure(sixty / thirty))));
        }
        return table.toString();
    }

    String workers() throws RunnerException {
        StringBuilder table =
                new StringBuilder(heading(List.of("two workers", "times as fast", "the machine's ceiling")));
        for (StandardScene scene : List.of(PILE, BALLS)) {
            if (!scenes.contains(scene) || (quick && scene == BALLS)) continue;
            double one = msPerTick(new Opening(jvm, scene, scale, 1, 1));
            double two = msPerTick(new Opening(jvm, scene, scale, 2, 1));
            double ceiling = 2 * one / msPerTick(new Opening(jvm, scene, scale, 1, 2));
            table.append(row(List.of(label(scene), figure(one / two), figure(ceiling))));
        }
        return table.toString();
    }

    String jvms(List<Jvm> others) throws RunnerException {
        List<String> titles = new ArrayList<>(List.of("JVM, ms a tick"));
        for (StandardScene scene : scenes) titles.add(label(scene));
        titles.add("÷ the first, geometric mean");
        StringBuilder table = new StringBuilder(heading(titles)).append(jvmRow(jvm));
        for (Jvm other : others) table.append(jvmRow(other));
        return table.toString();
    }

    private String jvmRow(Jvm other) throws RunnerException {
        String version = result(new Opening(other, scenes.get(0), scale, 1, 1))
                .getParams()
                .getJdkVersion();
        List<String> cells =
                new ArrayList<>(List.of(("JDK " + version + " " + String.join(" ", other.options())).strip()));
        double logs = 0;
        for (StandardScene scene : scenes) {
            double time = msPerTick(new Opening(other, scene, scale, 1, 1));
            logs += Math.log(time / msPerTick(new Opening(jvm, scene, scale, 1, 1)));
            cells.add(figure(time));
        }
        cells.add(figure(Math.exp(logs / scenes.size())));
        return row(cells);
    }

    String idle() throws RunnerException {
        StringBuilder table =
                new StringBuilder(heading(List.of("cubes on a floor, µs per tick", "1,000", "100,000", "÷ the first")));
        table.append(idleRow("asleep", true, false));
        table.append(idleRow("asleep, and one ball bounces", true, true));
        return table.append(idleRow("static, and one ball bounces", false, true))
                .toString();
    }

    private String idleRow(String label, boolean dynamic, boolean ball) throws RunnerException {
        double few = idleStep(1000, dynamic, ball);
        double many = idleStep(100_000, dynamic, ball);
        return row(List.of(label, figure(few), figure(many), figure(many / few)));
    }

    private double idleStep(int cubes, boolean dynamic, boolean ball) throws RunnerException {
        return times(run(jvm.select(IdleBenchmark.class, "step")
                        .param("cubes", String.valueOf(cubes))
                        .param("dynamic", String.valueOf(dynamic))
                        .param("ball", String.valueOf(ball))))
                .getMin();
    }

    String memory() throws RunnerException {
        StringBuilder table = new StringBuilder(heading(List.of(
                "memory",
                "bytes held for each body",
                "bytes allocated in a late step",
                "% of late steps that allocate")));
        for (StandardScene scene : scenes) {
            if (quick && !List.of(ARENA, PILE, FIELD).contains(scene)) continue;
            RunResult result = run(jvm.select(FootprintBenchmark.class, "play")
                    .param("scene", scene.name())
                    .param("scale", String.valueOf(scale)));
            table.append(row(List.of(
                    "`" + scene.label() + "`",
                    figure(highest(result, "heldPerBody")),
                    figure(highest(result, "allocatedPerStep")),
                    figure(100 * highest(result, "shareOfStepsThatAllocate")))));
        }
        return table.toString();
    }

    String kernels() throws RunnerException {
        StringBuilder table = new StringBuilder(heading(List.of("kernel", "ns")));
        for (Class<?> benchmark : List.of(MathBenchmark.class, ContactBenchmark.class)) {
            for (RunResult result : new Runner(jvm.select(benchmark, ".*").build()).run()) {
                String name = result.getPrimaryResult().getLabel();
                String shapes = result.getParams().getParam("shapes");
                table.append(row(List.of(
                        shapes == null ? name : name + " " + shapes,
                        figure(times(result).getMin()))));
            }
        }
        return table.toString();
    }

    String lanes() throws RunnerException {
        StringBuilder table = new StringBuilder(heading(
                List.of("lanes, ns for each contact", "vectorised", "with -XX:-UseSuperWord", "times as fast")));
        for (LaneBenchmark.Job job : LaneBenchmark.Job.values()) {
            if (!quick || job == LaneBenchmark.Job.PASSES) table.append(laneRow(job));
        }
        return table.toString();
    }

    private String laneRow(LaneBenchmark.Job job) throws RunnerException {
        RunResult vectorised = laneRun("vectorised", job);
        RunResult scalar = laneRun("scalar", job);
        long expected = LaneBenchmark.checksumOf(job);
        for (RunResult result : List.of(vectorised, scalar)) {
            if ((long) highest(result, "checksum") != expected) {
                throw new IllegalStateException(result.getParams().getBenchmark() + " gives other results for " + job);
            }
        }
        double fast = times(vectorised).getMin();
        double slow = times(scalar).getMin();
        return row(List.of(job.label, figure(fast), figure(slow), figure(slow / fast)));
    }

    /** The whole kernel has some thirty methods, which HotSpot takes seconds to finish compiling. */
    private RunResult laneRun(String method, LaneBenchmark.Job job) throws RunnerException {
        ChainedOptionsBuilder options = jvm.select(LaneBenchmark.class, method).param("job", job.name());
        if (job == LaneBenchmark.Job.PASSES) options.warmupIterations(20).measurementIterations(20);
        return run(options);
    }

    private String label(StandardScene scene) {
        return "`" + scene.label() + "`" + (ticks(scene) < scene.ticks() ? ", first " + ticks(scene) + " ticks" : "");
    }

    /** A quick run goes on until all that falls has landed. */
    private int ticks(StandardScene scene) {
        int all = scene.ticks();
        return switch (scene) {
            case ARENA, FIELD, CROWD -> all;
            case PYRAMIDS, PILE, RAGDOLLS, TERRAIN -> quick ? 60 : all;
            case BALLS -> quick ? 36 : all;
        };
    }

    private double msPerTick(Opening opening) throws RunnerException {
        return times(result(opening)).getMin() / ticks(opening.scene);
    }

    private RunResult result(Opening opening) throws RunnerException {
        RunResult result = done.get(opening);
        if (result == null) {
            boolean slow = opening.scale > scale;
            result = run(opening.jvm
                    .select(OpeningBenchmark.class, "play")
                    .param("scene", opening.scene.name())
                    .param("ticks", String.valueOf(ticks(opening.scene)))
                    .param("scale", String.valueOf(opening.scale))
                    .param("workers", String.valueOf(opening.workers))
                    .param("sixty", String.valueOf(opening.sixty))
                    .threads(opening.worlds)
                    .measurementIterations(slow ? 1 : quick ? 2 : 3));
            done.put(opening, result);
        }
        return result;
    }
}
