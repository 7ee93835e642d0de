package dev.millistep.bench;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.Statistics;

/** A JDK and its options. Each benchmark runs in a fresh process of it. */
record Jvm(Path home, List<String> options) {
    static Jvm current(List<String> options) {
        return new Jvm(Path.of(System.getProperty("java.home")), options);
    }

    Path executable() {
        return home.resolve("bin").resolve(System.getProperty("os.name").startsWith("Windows") ? "java.exe" : "java");
    }

    Jvm with(String option) {
        return new Jvm(home, Stream.concat(options.stream(), Stream.of(option)).toList());
    }

    /** The method is a regular expression. */
    ChainedOptionsBuilder select(Class<?> benchmark, String method) {
        return new OptionsBuilder()
                .include(Pattern.quote(benchmark.getName() + ".") + method + "$")
                .jvm(executable().toString())
                .jvmArgs(options.toArray(String[]::new))
                .verbosity(VerboseMode.SILENT)
                .shouldFailOnError(true);
    }

    static RunResult run(ChainedOptionsBuilder options) throws RunnerException {
        return new Runner(options.build()).runSingle();
    }

    static Statistics times(RunResult result) {
        return result.getPrimaryResult().getStatistics();
    }

    /** The value that a counter had in the fastest iteration. */
    static double inBestRun(RunResult result, String counter) {
        IterationResult best = result.getAggregatedResult().getIterationResults().stream()
                .min(Comparator.comparingDouble(
                        iteration -> iteration.getPrimaryResult().getScore()))
                .orElseThrow();
        return Objects.requireNonNull(best.getSecondaryResults().get(counter), counter)
                .getScore();
    }

    /** The highest value that a counter had in any iteration. */
    static double highest(RunResult result, String counter) {
        return result.getAggregatedResult().getIterationResults().stream()
                .flatMap(iteration -> iteration.getRawSecondaryResults().get(counter).stream())
                .mapToDouble(each -> each.getScore())
                .max()
                .orElseThrow();
    }
}
