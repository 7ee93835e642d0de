package dev.millistep.fuzz;

import dev.millistep.lockstep.GarbledMatch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;

/**
 * Whatever is done to a match's datagrams, no session or server throws. An input's first byte picks the kind of match. Each
 * {@value #EDIT_BYTES} bytes after it are an edit: its first datagram, how many more it reaches and how far apart they are, a place,
 * a kind and a value.
 */
public final class SessionFuzzer implements UnaryOperator<ByteBuffer> {
    private static final int EDIT_BYTES = 6;
    private static final Path EVIDENCE = Path.of("target", "fuzz", "evidence");

    private final int[] edits;
    private int sent;

    private SessionFuzzer(byte[] input) {
        edits = new int[input.length - 1];
        Arrays.setAll(edits, i -> input[i + 1] & 0xFF);
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        if (input.length == 0) return;
        int kind = input[0];
        GarbledMatch.play((kind & 1) != 0, (kind & 2) != 0, (kind & 12) != 0, EVIDENCE, new SessionFuzzer(input));
    }

    @Override
    public ByteBuffer apply(ByteBuffer content) {
        ByteBuffer edited = content;
        for (int at = 0; at + EDIT_BYTES <= edits.length && edited.hasRemaining(); at += EDIT_BYTES) {
            int since = sent - 4 * edits[at];
            int stride = 1 + edits[at + 2] % 6;
            if (since >= 0 && since <= edits[at + 1] && since % stride == 0) {
                edited = edit(edited, edits[at + 3] % edited.limit(), edits[at + 4] % 4, edits[at + 5]);
            }
        }
        sent++;
        return edited;
    }

    private static ByteBuffer edit(ByteBuffer content, int place, int kind, int value) {
        return switch (kind) {
            case 0 -> content.put(place, (byte) value);
            case 1 -> content.put(place, (byte) (content.get(place) + value % 9 - 4));
            case 2 -> content.limit(place);
            default -> withLongVarint(content, place, value);
        };
    }

    /** Makes a number of one byte as large as a varint of two to five can be, which changing a byte never would. */
    private static ByteBuffer withLongVarint(ByteBuffer content, int place, int value) {
        ByteBuffer longer = ByteBuffer.allocate(content.limit() + 4).put(content.slice(0, place));
        for (int more = 0; more <= value % 4; more++) longer.put((byte) (more == 0 ? 0xFE : 0xFF));
        longer.put((byte) (1 + value / 4 % 15));
        return longer.put(content.slice(place + 1, content.limit() - place - 1)).flip();
    }

    static List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        for (int kind : new int[] {0, 3, 4, 5, 7}) {
            byte[] seed = new byte[1 + 2 * EDIT_BYTES];
            new Random(kind).nextBytes(seed);
            seed[0] = (byte) kind;
            seeds.add(seed);
        }
        return seeds;
    }
}
