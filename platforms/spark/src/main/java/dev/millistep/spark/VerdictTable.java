package dev.millistep.spark;

import dev.millistep.World;
import dev.millistep.cli.LimitOptions;
import dev.millistep.lockstep.internal.recording.RecordedMatch;
import dev.millistep.replay.Status;
import dev.millistep.replay.internal.format.Header;
import dev.millistep.replay.internal.verification.Outcome;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;

/** The columns of the job's table. */
final class VerdictTable {
    static final StructType SCHEMA = StructType.fromDDL("""
            file STRING, verdict STRING, result STRING, digest STRING, ticks BIGINT, cause STRING,
            match_id STRING, rules STRING, rules_version STRING, left_slots ARRAY<INT>, timed_out_slots ARRAY<INT>,
            hash STRING, work BIGINT""");

    /** The verdict of a file that met a bug. */
    private static final String ERROR = "error";

    static final List<String> VERDICTS = Stream.concat(
                    Stream.of(Status.values()).map(VerdictTable::name), Stream.of(ERROR))
            .toList();

    private VerdictTable() {}

    /** What a file says of its match is only a claim until it is verified, so other rows have none of it. */
    static Row row(StoredFile upload, Outcome outcome) {
        Map<String, Object> cells = new HashMap<>();
        if (outcome.tick() >= 0) cells.put("ticks", outcome.tick());
        cells.put("work", outcome.work());
        Header header = outcome.header();
        World world = outcome.world().orElse(null);
        if (!outcome.verified()) {
            cells.put("cause", outcome.message() + LimitOptions.hint(outcome.limit()));
        } else if (world != null) {
            cells.put("hash", HexFormat.of().toHexDigits(world.hash()));
        }
        if (outcome.verified() && header != null && outcome.game() instanceof RecordedMatch match) {
            cells.put("result", match.result());
            cells.put("digest", match.digest());
            cells.put("match_id", match.match().id());
            cells.put("rules", header.rulesName());
            cells.put("rules_version", header.rulesVersion());
            cells.put("left_slots", match.left().toArray());
            cells.put("timed_out_slots", match.timedOut().toArray());
        }
        return row(upload, name(outcome.status()), cells);
    }

    static Row error(StoredFile upload, Throwable bug) {
        String cause = bug.getCause() == null ? bug.toString() : bug + ": " + bug.getCause();
        return row(upload, ERROR, new HashMap<>(Map.of("cause", cause)));
    }

    static String verdict(Row row) {
        return row.getString(SCHEMA.fieldIndex("verdict"));
    }

    private static Row row(StoredFile upload, String verdict, Map<String, Object> cells) {
        cells.put("file", upload.path().toString());
        cells.put("verdict", verdict);
        return RowFactory.create(Stream.of(SCHEMA.fieldNames()).map(cells::get).toArray());
    }

    private static String name(Status status) {
        return status.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
