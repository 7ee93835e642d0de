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
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;

/** Runs the benchmarks of large levels, and turns their results into tables. */
record LevelSuite(boolean quick, Jvm jvm) {
    String building() throws RunnerException {
        StringBuilder table =
                new StringBuilder(heading(List.of("triangles in a mesh", "ns to build each", "bytes held for each")));
        int most = Landscapes.CELLS_FOR_A_MILLION;
        for (int cells : quick ? List.of(most) : List.of(224, most)) {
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
        return heading(List.of("1,000 runners on `terrain`'s ground", "ms a tick", "÷ locked capsules"))
                + row(List.of("characters", figure(characters), figure(characters / capsules)));
    }

    private double runners(boolean characters) throws RunnerException {
        ChainedOptionsBuilder options =
                jvm.select(CharacterBenchmark.class, "tick").param("characters", String.valueOf(characters));
        if (quick) options.warmupIterations(2).measurementIterations(3);
        return times(run(options)).getMin();
    }

    String keyframes() throws RunnerException {
        StringBuilder table = new StringBuilder(
                heading(List.of("static bodies under 100 balls", "recorded tick, ms", "with a keyframe")));
        for (int tiles : quick ? List.of(16_384) : List.of(256, 16_384)) {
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
