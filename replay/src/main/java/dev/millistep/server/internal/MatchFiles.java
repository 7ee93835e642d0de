package dev.millistep.server.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millistep.Snapshot;
import dev.millistep.lockstep.internal.codec.Digest;
import dev.millistep.lockstep.internal.recording.MatchWriter;
import dev.millistep.lockstep.internal.rules.InputRow;
import dev.millistep.lockstep.internal.rules.Played;
import dev.millistep.lockstep.internal.rules.Terms;
import dev.millistep.replay.internal.format.ReplayFiles;
import dev.millistep.server.MatchReport;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One match's replay and result on disk. Each is written under a name that ends with {@code .part}, synced, and only then
 * renamed, the result last. So whenever the process or the machine stops, a result has its whole replay beside it.
 */
public final class MatchFiles {
    private static final String PART = ".part";
    private static final String RESULT = ".json";
    private static final int MAX_PLAIN_NAME = 80;
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Path replay;
    private final Path result;
    private @Nullable MatchWriter writer;
    private @Nullable IOException failure;

    MatchFiles(Path folder, String matchId) {
        replay = folder.resolve(nameOf(matchId) + ReplayFiles.SUFFIX);
        result = folder.resolve(nameOf(matchId) + RESULT);
    }

    /** Makes a folder if need be, and shows that it can be written before any match depends on that. */
    public static void prepare(Path folder) throws IOException {
        if (Files.exists(folder) && !Files.isDirectory(folder)) throw new IOException(folder + " is not a folder");
        Files.delete(Files.createTempFile(Files.createDirectories(folder), "millistep-", PART));
    }

    /** Returns a report as it is stored. */
    public static Map<String, Object> facts(MatchReport report) {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("match", report.match().id());
        facts.put("reason", report.reason().name());
        facts.put("message", report.message());
        facts.put("ticks", report.ticks());
        report.result().ifPresent(result -> facts.put("result", result));
        report.digest().ifPresent(digest -> facts.put("digest", digest));
        List<Map<String, Object>> departures = new ArrayList<>();
        for (MatchReport.Departure departure : report.departures()) {
            Map<String, Object> one = new LinkedHashMap<>();
            one.put("slot", departure.slot());
            one.put("tick", departure.tick());
            one.put("reason", departure.reason().name());
            departures.add(one);
        }
        facts.put("departures", departures);
        report.replay().ifPresent(file -> facts.put("replay", String.valueOf(file.getFileName())));
        report.storeFailure().ifPresent(failure -> facts.put("storeFailure", failure.toString()));
        return facts;
    }

    /** An id is a stranger's text, so only a plain one names its files as it is. No plain one has the "+" of the others. */
    static String nameOf(String matchId) {
        String plain = matchId.toLowerCase(Locale.ROOT).replaceAll("^-|[^a-z0-9_-]", "_");
        if (plain.equals(matchId) && plain.length() <= MAX_PLAIN_NAME) return plain;
        String hash = Digest.of(matchId.getBytes(UTF_8)).hex().substring(0, 16);
        return plain.substring(0, Math.min(plain.length(), MAX_PLAIN_NAME)) + "+" + hash;
    }

    /** Returns whether a match of this id has been played, or was cut off by a crash. */
    boolean exist() {
        return Files.exists(replay) || Files.exists(result) || Files.exists(part(replay));
    }

    /** Adds a tick, as {@link MatchWriter#tick} does. */
    void tick(Terms terms, InputRow row, Played played, long hash, Supplier<Snapshot> after) {
        try {
            if (writer == null && failure == null) writer = new MatchWriter(create(part(replay)), terms);
        } catch (IOException unwritable) {
            failure = unwritable;
        }
        if (writer != null) writer.tick(row, played, hash, after);
    }

    /** Puts both files in place, and returns the report with what became of them. */
    MatchSummary finish(MatchSummary summary) {
        if (writer != null) {
            writer.close();
            failure = writer.failure();
        }
        Path kept = null;
        try {
            if (writer != null && failure == null) {
                kept = Files.move(part(replay), replay, StandardCopyOption.ATOMIC_MOVE);
            }
            // The result counts even if its replay was lost.
            try (OutputStream out = create(part(result))) {
                out.write((JSON.writeValueAsString(facts(summary.stored(kept, failure))) + "\n").getBytes(UTF_8));
            }
            Files.move(part(result), result, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException unwritable) {
            if (failure == null) failure = unwritable;
        }
        return summary.stored(kept, failure);
    }

    private static Path part(Path file) {
        return file.resolveSibling(file.getFileName() + PART);
    }

    /** Returns a new file that syncs as it closes. Unlike a channel, it survives the interrupt that stops stalled rules. */
    private static OutputStream create(Path file) throws IOException {
        return new FileOutputStream(Files.createFile(file).toFile()) {
            @Override
            public void close() throws IOException {
                try {
                    if (getFD().valid()) getFD().sync();
                } finally {
                    super.close();
                }
            }
        };
    }
}
