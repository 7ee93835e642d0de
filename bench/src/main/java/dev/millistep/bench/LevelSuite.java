package dev.millistep.bench;

import static dev.millistep.bench.Jvm.highest;
import static dev.millistep.bench.Jvm.run;
import static dev.millistep.bench.Jvm.times;
import static dev.millistep.bench.StepTable.figure;
import static dev.millistep.bench.StepTable.heading;
import static dev.millistep.bench.StepTable.row;

import java.util.List;
import java.util.Locale;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.RunnerException;

/** Runs the benchmarks of large levels, and turns their results into tables. */
record LevelSuite(Jvm jvm) {
    String rays(List<Engine> engines) throws RunnerException {
        StringBuilder table = new StringBuilder(
                heading(List.of("rays on a million triangles, thousands a second", "lines of sight", "steep")));
        for (Engine engine : engines) {
            table.append(row(List.of(
                    engine.label,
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

    String building() throws RunnerException {
        StringBuilder table =
                new StringBuilder(heading(List.of("triangles in a mesh", "ns to build each", "bytes held for each")));
        for (int cells : List.of(224, Landscapes.CELLS_FOR_A_MILLION)) {
            RunResult result = run(jvm.select(MeshBenchmark.class, "build").param("cells", String.valueOf(cells)));
            int triangles = 2 * cells * cells;
            table.append(row(List.of(
                    String.format(Locale.ROOT, "%,d", triangles),
                    figure(times(result).getMin() * 1e6 / triangles),
                    figure(highest(result, "heldPerTriangle")))));
        }
        return table.toString();
    }

    String characters() throws RunnerException {
        double capsules = runners(false);
        double characters = runners(true);
        return heading(List.of("1,000 runners on terrain's ground", "ms a tick", "÷ locked capsules"))
                + row(List.of("locked capsules", figure(capsules), figure(1)))
                + row(List.of("characters", figure(characters), figure(characters / capsules)));
    }

    private double runners(boolean characters) throws RunnerException {
        return times(run(jvm.select(CharacterBenchmark.class, "tick").param("characters", String.valueOf(characters))))
                .getMin();
    }

    String keyframes() throws RunnerException {
        StringBuilder table = new StringBuilder(
                heading(List.of("static bodies under 100 balls", "recorded tick, ms", "with a keyframe")));
        for (int tiles : List.of(256, 16_384)) {
            table.append(row(List.of(String.format(Locale.ROOT, "%,d", tiles), tick(tiles, false), tick(tiles, true))));
        }
        return table.toString();
    }

    private String tick(int tiles, boolean keyframes) throws RunnerException {
        return figure(times(run(jvm.select(KeyframeBenchmark.class, "tick")
                        .param("tiles", String.valueOf(tiles))
                        .param("keyframes", String.valueOf(keyframes))))
                .getPercentile(50));
    }
}
