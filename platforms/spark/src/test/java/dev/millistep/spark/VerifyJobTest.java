package dev.millistep.spark;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millistep.lockstep.LocalMatch;
import example.Skittles;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerifyJobTest {
    @TempDir
    Path folder;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();
    private Path uploads;
    private Path table;
    private String game;

    @BeforeEach
    void makeGame() throws IOException {
        uploads = Files.createDirectory(folder.resolve("uploads"));
        table = folder.resolve("table");
        game = Uploads.jar(folder.resolve("1/game.jar"), Skittles.class);
    }

    @Test
    void everyFileHasOneRowWhateverItsNameOrBytes() throws IOException {
        Uploads.bad(uploads);
        List<String> names = List.of("_a.msr", ".b.msr", "12:30 [x]{y}*%20.msr", "deep/er/C.MSR");
        Map<String, String> digests = new HashMap<>();
        for (String name : names) digests.put(name, record(name).digest());
        Uploads.record(uploads.resolve("newer.msr"), new Skittles.Second(), 1, 30);
        Uploads.record(uploads.resolve("long.msr"), new Skittles(), 2, 60);
        Files.writeString(uploads.resolve("notes.txt"), "not named as a replay");
        Files.writeString(uploads.resolve("._a.msr.crc"), "crc\0\0\0\2\0\0\0\0\0");
        Files.createSymbolicLink(uploads.resolve("deep/loop"), uploads);
        Files.createSymbolicLink(uploads.resolve("link.msr"), folder.resolve("nowhere"));
        Files.createDirectory(uploads.resolve("bare"));

        Map<String, JsonNode> rows = rows(
                "--max-ticks", "40", uploads + "", folder + "/up*/c*.msr", uploads + "/gone.msr", uploads + "/bare");

        for (String name : names) {
            JsonNode row = rows.remove(name);
            assertThat(row.get("verdict").asText()).isEqualTo("verified");
            assertThat(row.get("result").asText()).isEqualTo("time is up");
            assertThat(row.get("digest").asText()).isEqualTo(digests.get(name));
            assertThat(row.get("ticks").asInt()).isEqualTo(30);
            assertThat(row.has("cause")).isFalse();
        }
        assertThat(rows.get("cheat.msr").get("ticks").asInt()).isEqualTo(11);
        refused(rows.remove("cheat.msr"), "mismatch", "differs at tick 11");
        refused(rows.remove("quit.msr"), "unfinished", "no result");
        refused(rows.remove("cut.msr"), "unfinished", "before its end");
        refused(rows.remove("empty.msr"), "unfinished", "empty");
        refused(rows.remove("flipped.msr"), "damaged", "checksum");
        refused(rows.remove("text.msr"), "damaged", "replay");
        refused(rows.remove("newer.msr"), "unsupported", "skittles");
        refused(rows.remove("long.msr"), "over-limit", "--max-ticks");
        refused(rows.remove("gone.msr"), "unreadable", "no such file");
        refused(rows.remove("bare"), "unreadable", "no *.msr file");
        refused(rows.remove("link.msr"), "unreadable", "broken link");
        assertThat(rows).isEmpty();
        assertThat(out.toString()).contains("verified: 4", "mismatch: 1", "unreadable: 3");
    }

    @Test
    void twoVersionsInJarsOfOneNameFillAParquetTable() throws IOException {
        String second = Uploads.jar(folder.resolve("2/game.jar"), Skittles.Second.class);
        record("old.msr");
        Uploads.record(uploads.resolve("new.msr"), new Skittles.Second(), 1, 20);

        assertThat(run("--rules", game, "--rules", second, "--allow-unfinished", uploads.toString()))
                .isZero();

        try (SparkSession spark = SparkSession.builder()
                .master("local[1]")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .getOrCreate()) {
            List<Row> rows = spark.read()
                    .parquet(table.toString())
                    .select("match_id", "rules_version", "verdict", "result", "ticks")
                    .collectAsList();
            assertThat(rows.stream().map(Row::toString))
                    .containsExactlyInAnyOrder("[old.msr,1,verified,time is up,30]", "[new.msr,2,verified,null,20]");
        }
    }

    @Test
    void aFolderThatExistsIsLeftAsItIs() throws IOException {
        Path kept = Files.writeString(Files.createDirectory(table).resolve("kept"), "yesterday");

        assertThat(run("--rules", game, uploads.toString())).isEqualTo(6);

        assertThat(err.toString()).contains("already exists");
        assertThat(kept).hasContent("yesterday");
    }

    @Test
    void wrongRulesStopTheJobBeforeItWrites() throws IOException {
        Path text = Files.writeString(folder.resolve("text.jar"), "no jar");

        assertThat(run("--rules", text.toString(), uploads.toString())).isEqualTo(2);
        assertThat(run("--rules", game, "--rules", game, uploads.toString())).isEqualTo(2);
        assertThat(run("--rules", game + ".gone", uploads.toString())).isEqualTo(6);
        assertThat(run("--tasks", "0", uploads.toString())).isEqualTo(2);

        assertThat(err.toString()).contains(text + " declares no rules", "game.jar.gone", "--tasks is 0");
        assertThat(table).doesNotExist();
    }

    private static void refused(JsonNode row, String verdict, String cause) {
        assertThat(row.get("verdict").asText()).as("%s", row).isEqualTo(verdict);
        assertThat(row.get("cause").asText()).contains(cause);
        assertThat(row.has("result") || row.has("digest")).isFalse();
    }

    private LocalMatch record(String name) throws IOException {
        return Uploads.record(uploads.resolve(name), new Skittles(), 1, 30);
    }

    private int run(String... args) {
        List<String> all = new ArrayList<>(List.of("-o", table.toString()));
        all.addAll(List.of(args));
        return VerifyJob.run(new PrintWriter(out, true), new PrintWriter(err, true), all.toArray(String[]::new));
    }

    /** Runs the job, and returns its rows by their paths within the uploads. */
    private Map<String, JsonNode> rows(String... args) throws IOException {
        String[] all = Stream.concat(Stream.of("--rules", game, "--format", "json"), Stream.of(args))
                .toArray(String[]::new);
        assertThat(run(all)).as("%s", err).isZero();
        Map<String, JsonNode> rows = new HashMap<>();
        try (var parts = Files.newDirectoryStream(table, "*.json")) {
            for (Path part : parts) {
                for (String line : Files.readAllLines(part)) {
                    JsonNode row = new ObjectMapper().readTree(line);
                    String name = row.get("file").asText().substring(("file:" + uploads + "/").length());
                    assertThat(rows.put(name, row)).as("a second row").isNull();
                }
            }
        }
        return rows;
    }
}
