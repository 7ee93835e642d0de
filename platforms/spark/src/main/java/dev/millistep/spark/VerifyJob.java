package dev.millistep.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millistep.cli.CommandFailure;
import dev.millistep.cli.ExitStatus;
import dev.millistep.cli.Terminal;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.LongAccumulator;
import picocli.CommandLine.ParameterException;

/** Verifies replays on Spark's executors, and writes a table with a row for each. */
public final class VerifyJob {
    /** Several tasks to a core even out files of unlike cost. */
    private static final int TASKS_PER_CORE = 4;

    // These two keep tasks short, also on a cluster whose executors come only once there is work.
    private static final int FILES_PER_TASK = 500;
    private static final long BYTES_PER_TASK = 16 << 20;

    private static final int MAX_TASKS = 100_000;

    private VerifyJob() {}

    /** Runs the job: on the cluster that spark-submit names, or else in this process. */
    public static void main(String[] args) {
        int status = run(new PrintWriter(System.out, true, UTF_8), new PrintWriter(System.err, true, UTF_8), args);
        // YARN takes an exit from a driver for a failure, even with status 0.
        if (status != ExitStatus.OK) System.exit(status);
    }

    static int run(PrintWriter out, PrintWriter err, String... args) {
        try {
            JobOptions options = JobOptions.parse(List.of(args));
            if (options.help) {
                JobOptions.parser().usage(out);
                return ExitStatus.OK;
            }
            if (options.tasks != null) CommandFailure.within("--tasks", options.tasks, 1, MAX_TASKS);
            try (SparkSession spark = start()) {
                verify(spark, options, List.of(args), out);
            }
            return ExitStatus.OK;
        } catch (ParameterException | IllegalArgumentException wrong) {
            return complain(err, ExitStatus.USAGE, wrong);
        } catch (CommandFailure known) {
            return complain(err, known.status(), known);
        } catch (IOException failure) {
            return complain(err, ExitStatus.IO, failure);
        }
    }

    private static int complain(PrintWriter err, int status, Exception failure) {
        err.println("millistep-spark: " + Terminal.safe(String.valueOf(failure.getMessage())));
        return status;
    }

    private static SparkSession start() {
        // This is how spark-submit names its master.
        boolean local = System.getProperty("spark.master") == null;
        if (local) {
            System.getProperties().putIfAbsent("log4j2.configurationFile", "dev/millistep/spark/quiet.properties");
        }
        SparkConf conf = new SparkConf().setIfMissing("spark.app.name", "millistep-spark");
        if (local) {
            // One process needs no port that others can reach.
            conf.setMaster("local[*]")
                    .setIfMissing("spark.driver.host", "127.0.0.1")
                    .setIfMissing("spark.ui.enabled", "false");
        }
        return SparkSession.builder().config(conf).getOrCreate();
    }

    private static void verify(SparkSession spark, JobOptions options, List<String> args, PrintWriter out)
            throws IOException {
        JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
        Configuration hadoop = context.hadoopConfiguration();
        Path output = new Path(options.output);
        if (output.getFileSystem(hadoop).exists(output)) {
            throw new IOException(options.output + " already exists; the table needs a new folder");
        }
        Shipment shipment = new Shipment(args, hadoop);
        // Rules that cannot be loaded should fail here, and not in every task.
        shipment.verifier();
        Broadcast<Shipment> shipped = context.broadcast(shipment);

        List<StoredFile> uploads = UploadFinder.find(options.paths, hadoop);
        int tasks = options.tasks != null ? options.tasks : tasks(uploads, context.defaultParallelism());
        List<List<StoredFile>> hands = deal(uploads, tasks);
        Map<String, LongAccumulator> counts = new LinkedHashMap<>();
        for (String verdict : VerdictTable.VERDICTS) {
            counts.put(verdict, spark.sparkContext().longAccumulator(verdict));
        }
        JavaRDD<Row> rows = context.parallelize(hands, hands.size())
                .flatMap(List::iterator)
                .map(upload -> {
                    Row row = shipped.value().verifier().verify(upload);
                    Objects.requireNonNull(counts.get(VerdictTable.verdict(row)))
                            .add(1);
                    return row;
                });
        spark.createDataFrame(rows, VerdictTable.SCHEMA)
                .write()
                .format(options.format.name().toLowerCase(Locale.ROOT))
                .save(options.output);

        out.println("wrote " + Terminal.safe(options.output));
        counts.forEach((verdict, count) -> {
            if (!count.isZero()) out.println("  " + verdict + ": " + count.value());
        });
    }

    private static int tasks(List<StoredFile> uploads, int cores) {
        long bytes = uploads.stream().mapToLong(StoredFile::size).sum();
        long forWork = Math.max(uploads.size() / FILES_PER_TASK, bytes / BYTES_PER_TASK);
        return (int) Math.min(MAX_TASKS, Math.max(forWork, (long) cores * TASKS_PER_CORE));
    }

    /** Deals the files round, the largest first, so that the tasks take about as long as each other. */
    private static List<List<StoredFile>> deal(List<StoredFile> uploads, int tasks) {
        List<StoredFile> sorted = new ArrayList<>(uploads);
        sorted.sort(Comparator.comparingLong(StoredFile::size).reversed());
        List<List<StoredFile>> hands = new ArrayList<>();
        for (int i = 0; i < sorted.size(); i++) {
            if (i < tasks) hands.add(new ArrayList<>());
            hands.get(i % tasks).add(sorted.get(i));
        }
        return hands;
    }
}
