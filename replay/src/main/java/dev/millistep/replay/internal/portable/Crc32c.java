package dev.millistep.replay.internal.portable;

import dev.millistep.internal.portable.WherePresent;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/** The CRC-32C of RFC 3720. A JVM's uses the processor's instruction, and Android has one only from API 34. */
public final class Crc32c {
    /** Castagnoli's, with its bits reversed. */
    private static final int POLYNOMIAL = 0x82F63B78;

    private static final int[] REMAINDERS = remainders();
    private static final boolean PRESENT = isPresent();

    private Crc32c() {}

    /** Returns that of a buffer's remaining bytes, and leaves them there. */
    public static int of(ByteBuffer bytes) {
        return PRESENT ? ofPlatform(bytes) : byTable(bytes);
    }

    private static boolean isPresent() {
        try {
            return ofPlatform(ByteBuffer.allocate(0)) == 0;
        } catch (NoClassDefFoundError olderAndroid) {
            return false;
        }
    }

    @WherePresent
    private static int ofPlatform(ByteBuffer bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes.duplicate());
        return (int) crc.getValue();
    }

    /** The same without the platform's help. */
    public static int byTable(ByteBuffer bytes) {
        int crc = -1;
        for (int i = bytes.position(); i < bytes.limit(); i++) {
            crc = (crc >>> Byte.SIZE) ^ REMAINDERS[(crc ^ bytes.get(i)) & 0xFF];
        }
        return ~crc;
    }

    private static int[] remainders() {
        int[] table = new int[1 << Byte.SIZE];
        for (int value = 0; value < table.length; value++) {
            int rest = value;
            for (int bit = 0; bit < Byte.SIZE; bit++) rest = (rest >>> 1) ^ (-(rest & 1) & POLYNOMIAL);
            table[value] = rest;
        }
        return table;
    }
}
