package dev.millistep.replay.internal.portable;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Android has {@code InputStream.readNBytes} only from API 33. */
public final class Streams {
    /** The array grows as bytes come, so that a length which a file only claims costs no memory. */
    private static final int FIRST_BYTES = 1 << 16;

    private Streams() {}

    /** Returns the next {@code count} bytes, or fewer if the stream ends. */
    public static byte[] readUpTo(InputStream in, int count) throws IOException {
        byte[] bytes = new byte[Math.min(count, FIRST_BYTES)];
        int size = 0;
        while (size < count) {
            if (size == bytes.length) bytes = Arrays.copyOf(bytes, (int) Math.min(count, 2L * size));
            int read = in.read(bytes, size, bytes.length - size);
            if (read < 0) return Arrays.copyOf(bytes, size);
            size += read;
        }
        return bytes;
    }
}
