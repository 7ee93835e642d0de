package dev.millistep.replay.internal.portable;

import java.nio.ByteBuffer;

/** Lower-case hexadecimal. Android has {@code HexFormat} only from API 34. */
public final class Hex {
    private Hex() {}

    public static String of(byte[] bytes) {
        StringBuilder digits = new StringBuilder();
        for (byte each : bytes) {
            digits.append(Character.forDigit((each >> 4) & 15, 16)).append(Character.forDigit(each & 15, 16));
        }
        return digits.toString();
    }

    /** Returns all 16 digits. */
    public static String of(long value) {
        return of(ByteBuffer.allocate(Long.BYTES).putLong(value).array());
    }
}
