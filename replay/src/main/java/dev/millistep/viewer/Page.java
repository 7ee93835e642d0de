package dev.millistep.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millistep.Difference;
import dev.millistep.internal.portable.Lists;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One self-contained web page that shows a {@link Take}, or two overlaid. Whatever came from a user is in base64, so none
 * of it can be read as markup.
 */
public final class Page {
    /** What a block costs beyond its bytes: padding, a line break and its place in the index. */
    static final int BYTES_PER_BLOCK = 6;

    private static final String DATA_GOES_HERE = "<!-- data -->";
    private static final int MOST_DIFFERENCES = 32;
    private static final int ROOM_FOR_WORDS = 16 << 10;

    /**
     * How two takes compare.
     *
     * @param tick where the page opens, or null if they never part
     */
    public record Comparison(@Nullable Long tick, String summary, List<Difference> differences) {}

    record Differs(long entityId, String subject, String field, String left, String right) {}

    record Parting(@Nullable Long tick, String summary, List<Differs> differences) {}

    record Index(List<Take.Index> takes, @Nullable Parting parting) {}

    private final String code;

    /** Gathers the page's scripts. */
    public Page() throws IOException {
        this(withoutData());
    }

    /** Takes what {@link #withoutData} gave, for a platform that has no resources. */
    public Page(String code) {
        this.code = code;
    }

    /** Returns the page's markup, style and scripts. */
    public static String withoutData() throws IOException {
        return Code.page();
    }

    /** Returns the room that each of so many takes has in a page of at most {@code bytes}. */
    public long roomForEach(int takes, long bytes) {
        long forBase64 = bytes - code.getBytes(UTF_8).length - ROOM_FOR_WORDS;
        return forBase64 / 4 * 3 / takes;
    }

    /** Writes the page, from takes that have ended and are not empty. */
    public void write(List<Take> takes, @Nullable Comparison comparison, OutputStream out) throws IOException {
        List<byte[]> blocks = new ArrayList<>();
        List<Take.Index> placed = new ArrayList<>();
        Map<String, Integer> geometry = new HashMap<>();
        for (Take take : takes) placed.add(take.addTo(blocks, geometry));
        Block index = new Block();
        index.json(new Index(placed, comparison == null ? null : parting(comparison)));
        blocks.add(index.finish());

        int split = code.indexOf(DATA_GOES_HERE);
        out.write((code.substring(0, split) + "<script id=\"data\" type=\"text/plain\">\n").getBytes(UTF_8));
        for (byte[] block : blocks) {
            out.write(Base64.getEncoder().encode(block));
            out.write('\n');
        }
        out.write(("</script>" + code.substring(split + DATA_GOES_HERE.length())).getBytes(UTF_8));
    }

    private static Parting parting(Comparison comparison) {
        List<Differs> differences = comparison.differences().stream()
                .limit(MOST_DIFFERENCES)
                .map(each -> new Differs(each.entityId(), each.subject(), each.field(), each.left(), each.right()))
                .collect(Lists.unmodifiable());
        return new Parting(comparison.tick(), comparison.summary(), differences);
    }
}
