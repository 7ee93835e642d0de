package dev.millistep.replay.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millistep.internal.bytes.ByteReader;
import dev.millistep.internal.bytes.MalformedException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** Reads what {@link ValueWriter} wrote, from bytes that cannot be trusted. */
final class ValueReader {
    private final byte[] bytes;
    private final int end;
    private final ByteReader in;

    ValueReader(byte[] bytes, int from, int to) {
        this.bytes = bytes;
        in = new ByteReader().over(bytes, from, to);
        end = to;
    }

    int position() {
        return in.position();
    }

    boolean atEnd() {
        return in.remaining() == 0;
    }

    /** Steps over bytes, and returns where they start. */
    int skip(int count) {
        if (count > in.remaining()) throw ReplayException.damaged("a value runs past the end of what holds it");
        int start = in.position();
        in.over(bytes, start + count, end);
        return start;
    }

    int u8() {
        return bytes[skip(1)] & 0xFF;
    }

    long u32() {
        return fixed(Integer.BYTES);
    }

    long u64() {
        return fixed(Long.BYTES);
    }

    private long fixed(int width) {
        int start = skip(width);
        long value = 0;
        for (int i = 0; i < width; i++) value |= (bytes[start + i] & 0xFFL) << (8 * i);
        return value;
    }

    int varint() {
        try {
            return in.upTo(Integer.MAX_VALUE, "the number");
        } catch (MalformedException malformed) {
            throw ReplayException.damaged("a length is malformed: " + malformed.problem());
        }
    }

    String text() {
        int length = varint();
        try {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(bytes, skip(length), length))
                    .toString();
        } catch (CharacterCodingException malformed) {
            throw ReplayException.damaged("text in it is not UTF-8");
        }
    }
}
