package dev.millistep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.internal.state.Canonical;
import dev.millistep.internal.state.Schema.Column;
import dev.millistep.internal.state.State;
import dev.millistep.internal.state.Table;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Holds docs/snapshot-format.md to the code, with a reader that knows only what that page says. */
class SnapshotFormatTest {
    private static final Path PAGE = Path.of("../docs/snapshot-format.md");
    private static final Pattern TABLE = Pattern.compile("\\| \\d+ \\| (\\w+) \\| (\\d) \\| `(.*)` \\|");
    private static final Pattern COLUMN = Pattern.compile("(\\w+)(\\$|\\[]|:L)?(?:\\*(\\d+))?");
    private static final long GOLDEN = 0x9E3779B97F4A7C15L;

    private static List<String> documentedTables() throws IOException {
        return Files.readAllLines(PAGE).stream()
                .filter(TABLE.asMatchPredicate())
                .toList();
    }

    private static String spelling(Column column) {
        String type = switch (column.kind()) {
            case TEXT -> "$";
            case ARRAY -> "[]";
            default -> column.wide() ? ":L" : "";
        };
        return column.name() + type + (column.count() > 1 ? "*" + column.count() : "");
    }

    @Test
    void thePageListsEveryTableAndColumn() throws IOException {
        State state = new State();
        List<String> lines = new ArrayList<>();
        for (Table table : state.tables()) {
            String columns = new Canonical(state, table)
                    .columns().stream().map(SnapshotFormatTest::spelling).collect(Collectors.joining(" "));
            lines.add("| " + (lines.size() + 1) + " | " + state.nameOf(table) + " | "
                    + table.schema().keyColumns() + " | `" + columns + "` |");
        }
        assertThat(documentedTables()).containsExactlyElementsOf(lines);
    }

    @Test
    void thePageIsEnoughToReadASnapshotAndWorkOutItsHash() throws IOException {
        List<String> tables = documentedTables();
        for (World world : List.of(Worlds.full(), RandomGame.played(3, 200))) {
            ByteBuffer in = ByteBuffer.wrap(world.snapshot().toBytes(world.shapes()));
            assertThat(List.of(in.getInt(), unsigned(in), unsigned(in))).containsExactly(0x4d53534e, 1L, 2L);
            long hash = 0;
            for (long tag = unsigned(in); tag != 0; tag = unsigned(in)) {
                Matcher table = matched(TABLE, tables.get((int) tag - 1));
                for (long place = 0, rows = unsigned(in); place < rows; place++) {
                    long start = of(table.group(1)) + (table.group(2).equals("0") ? GOLDEN * place : 0);
                    hash += mix(start + rowSum(in, table.group(3).split(" ")));
                }
            }
            assertThat(hash).isEqualTo(world.hash()).isEqualTo(unsigned(in));
            assertThat(in.hasRemaining()).isFalse();
        }
    }

    private static long rowSum(ByteBuffer in, String[] columns) {
        long mask = unsigned(in);
        long sum = 0;
        for (int c = 0; c < columns.length; c++) {
            Matcher column = matched(COLUMN, columns[c]);
            String type = column.group(2) == null ? "" : column.group(2);
            int count = (mask >> c & 1) == 0 ? 0 : column.group(3) == null ? 1 : Integer.parseInt(column.group(3));
            long name = of(column.group(1));
            for (int i = 0; i < count; i++) {
                long number = type.equals("$") || type.equals("[]") ? ofItems(in, type.equals("[]")) : signed(in);
                sum += type.isEmpty()
                        ? (next(name, i) | 1) * number
                        : (next(name, 2L * i) | 1) * (int) number + (next(name, 2L * i + 1) | 1) * (number >> 32);
            }
        }
        return sum;
    }

    private static Matcher matched(Pattern pattern, String text) {
        Matcher matcher = pattern.matcher(text);
        assertThat(matcher.matches()).as(text).isTrue();
        return matcher;
    }

    private static long unsigned(ByteBuffer in) {
        byte first = in.get();
        return first >= 0 ? first : (first & 0x7f) | unsigned(in) << 7;
    }

    private static long signed(ByteBuffer in) {
        long value = unsigned(in);
        return (value & 1) == 0 ? value >>> 1 : ~(value >>> 1);
    }

    private static long ofItems(ByteBuffer in, boolean signed) {
        long length = unsigned(in);
        long hash = next(0, length);
        for (long i = 0; i < length; i++) {
            hash = next(hash, signed ? signed(in) : unsigned(in));
        }
        return hash;
    }

    private static long of(String name) {
        return name.chars().asLongStream().reduce(next(0, name.length()), SnapshotFormatTest::next);
    }

    private static long next(long hash, long value) {
        return mix(hash + GOLDEN + value);
    }

    /** The JDK's generator is SplitMix64, and adds the constant before it mixes. */
    private static long mix(long value) {
        return new SplittableRandom(value - GOLDEN).nextLong();
    }
}
