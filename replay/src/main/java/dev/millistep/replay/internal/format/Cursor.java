package dev.millistep.replay.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** Reads what {@link Bytes} wrote, from bytes that cannot be trusted. */
final class Cursor {
    private final byte[] bytes;
    private final int end;
    private int at;

    Cursor(byte[] bytes, int from, int to) {
        this.bytes = bytes;
        at = from;
        end = to;
    }

    int position() {
        return at;
    }

    boolean atEnd() {
        return at == end;
    }

    /** Steps over bytes, and returns where they start. */
    int skip(int count) {
        if (count > end - at) throw ReplayException.damaged("a value runs past the end of what holds it");
        at += count;
        return at - count;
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
        long value = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += 7) {
            int next = u8();
            value |= (next & 0x7FL) << shift;
            if (next >= 0x80) continue;
            boolean padded = next == 0 && shift > 0;
            if (padded || value > Integer.MAX_VALUE) break;
            return (int) value;
        }
        throw ReplayException.damaged("a length is malformed");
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
