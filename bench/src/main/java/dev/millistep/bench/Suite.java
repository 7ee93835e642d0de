package dev.millistep.bench;

import static dev.millistep.bench.Jvm.highest;
import static dev.millistep.bench.Jvm.inBestRun;
import static dev.millistep.bench.Jvm.run;
import static dev.millistep.bench.Jvm.times;
import static dev.millistep.bench.StepTable.figure;
import static dev.millistep.bench.StepTable.heading;
import static dev.millistep.bench.StepTable.row;

import java.io.IOException;
import java.util.List;
import java.util.OptionalDouble;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.util.Statistics;

/** Runs the main JMH benchmarks one at a time, and turns their results into table rows. */
record Suite(boolean quick, Jvm jvm) {
    private static final int TICKS_A_MINUTE = 1800;

    Timing step(Engine engine, StandardScene scene, double scale, int workers) throws RunnerException {
        ChainedOptionsBuilder options = jvm.select(StepBenchmark.class, scene.label())
                .param("engine", engine.name())
                .param("scale", String.valueOf(scale))
                .param("workers", String.valueOf(workers));
        if (engine == Engine.JBULLET) options.measurementIterations(1);
        if (quick && scene == StandardScene.BALLS) options.measurementIterations(2);
        if (engine == Engine.JBULLET && scene == StandardScene.ARENA) options.measurementIterations(quick ? 1 : 3);
        RunResult result = run(options);
        Gate gate = new Gate((int) highest(result, "farthestMove"), (int) highest(result, "belowFloor"));
        String label = engine.label + (workers > 1 ? ", " + workers + " workers" : "");
        OptionalDouble slowTickMs = OptionalDouble.of(inBestRun(result, "slowTickMs"));
        return new Timing(label, scene, times(result).getMin(), slowTickMs, gate);
    }

    String rays(List<Engine> engines) throws RunnerException {
        StringBuilder table = new StringBuilder(heading(
                List.of("thousands of rays a second", "on `field`", "across a million triangles", "down on them")));
        for (Engine engine : engines) {
            table.append(row(List.of(
                    engine.label,
                    rays(engine, RayBenchmark.Target.FIELD),
                    rays(engine, RayBenchmark.Target.ACROSS_HILLS),
                    rays(engine, RayBenchmark.Target.DOWN_ON_HILLS))));
        }
        return table.toString();
    }

    private String rays(Engine engine, RayBenchmark.Target target) throws RunnerException {
        RunResult result = run(jvm.select(RayBenchmark.class, "nearestHit")
                .param("engine", engine.name())
                .param("target", target.name()));
        return figure(1000 / times(result).getMin());
    }

    String rollbacks() throws RunnerException {
        StringBuilder table = new StringBuilder(
                heading(List.of("rollback of 8 ticks", "mean, ms", "÷ 8 plain steps", "slowest 1% ÷ a plain step")));
        for (StandardScene scene : List.of(StandardScene.ARENA, StandardScene.FIELD)) {
            for (boolean destroysStatic : quick ? List.of(true) : List.of(false, true)) {
                double plain = window("plain", scene, destroysStatic).getMean();
                Statistics rollback = window("rollback", scene, destroysStatic);
                table.append(row(List.of(
                        "`" + scene.label() + "`" + (destroysStatic ? ", a static body destroyed" : ""),
                        figure(rollback.getMean()),
                        figure(rollback.getMean() / plain),
                        figure(rollback.getPercentile(99) / plain * RollbackBenchmark.WINDOW))));
            }
        }
        return table.toString();
    }

    private Statistics window(String method, StandardScene scene, boolean destroysStatic) throws RunnerException {
        ChainedOptionsBuilder options = jvm.select(RollbackBenchmark.class, method)
                .param("scene", scene.name())
                .param("destroysStatic", String.valueOf(destroysStatic));
        if (scene == StandardScene.ARENA) {
            options.warmupIterations(300).measurementIterations(580);
        }
        return times(run(options));
    }

    String replays() throws RunnerException, IOException {
        StringBuilder table = new StringBuilder(heading(List.of("`arena`'s replay", "÷ playing")));
        double playing = replay("play");
        for (String method : List.of("record", "verify")) {
            table.append(row(List.of(method, figure(replay(method) / playing))));
        }
        long bytes = (long) new ReplayBenchmark().record().length * TICKS_A_MINUTE / StandardScene.ARENA_TICKS;
        return table + "\nA minute of that replay takes " + figure(bytes / 1000.0) + " kB.\n";
    }

    private double replay(String method) throws RunnerException {
        ChainedOptionsBuilder options = jvm.select(ReplayBenchmark.class, method);
        if (quick) options.warmupIterations(2).measurementIterations(4);
        return times(run(options)).getMin();
    }
}
