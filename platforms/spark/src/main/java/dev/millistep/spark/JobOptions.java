package dev.millistep.spark;

import dev.millistep.cli.LimitOptions;
import dev.millistep.cli.RulesLoader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The job's command line. Each executor reads it again, since the default limit on memory follows its own heap. */
@Command(
        name = "millistep-spark",
        sortOptions = false,
        abbreviateSynopsis = true,
        description = "Verifies replays with Spark, and writes a table with a row for each.",
        footer = {
            "",
            "Examples:",
            "  java -jar millistep-spark.jar --rules game.jar -o verdicts uploads/",
            "  spark-submit millistep-spark.jar --rules game.jar -o hdfs:/day1 hdfs:/uploads"
        })
final class JobOptions {
    enum Format {
        PARQUET,
        JSON
    }

    @Parameters(
            paramLabel = "REPLAY",
            arity = "1..*",
            description = "The Hadoop path of a replay or of a folder to search for *.msr files, or a pattern.")
    List<String> paths;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FOLDER",
            description = "The Hadoop path of the table, which must not exist.")
    String output;

    @Option(names = "--format", paramLabel = "FORMAT", description = "parquet or json (default: parquet).")
    Format format = Format.PARQUET;

    @Option(
            names = "--rules",
            paramLabel = "JARS",
            description =
                    "The Hadoop paths of a game's jar and its libraries, with commas. Repeat it for several versions.")
    List<String> rules = new ArrayList<>();

    @Mixin
    RulesLoader loader;

    @Option(names = "--allow-unfinished", description = "With --rules, accepts a match that has no result.")
    boolean allowUnfinished;

    @Option(names = "--allow-calls", description = "With --rules, accepts a replay of calls, which no rules judge.")
    boolean allowCalls;

    @Option(
            names = "--allow-snapshot",
            description = "Takes every snapshot that a replay starts from or restores on trust.")
    boolean allowSnapshot;

    @Mixin
    LimitOptions limits;

    @Option(
            names = "--tasks",
            paramLabel = "N",
            description = "Deals the files to N tasks (default: 4 for each core, or more for many files).")
    @Nullable
    Integer tasks;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this.")
    boolean help;

    static CommandLine parser() {
        return new CommandLine(new JobOptions()).setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
    }

    static JobOptions parse(List<String> args) {
        CommandLine parser = parser();
        parser.parseArgs(args.toArray(String[]::new));
        return parser.getCommand();
    }
}
