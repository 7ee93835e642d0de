package dev.millistep.teavm.runtime;

import dev.millistep.replay.internal.portable.Crc32c;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.Inflater;
import org.bouncycastle.crypto.CryptoServiceProperties;
import org.bouncycastle.crypto.CryptoServicesRegistrar;
import org.jspecify.annotations.Nullable;

/** Single methods that TeaVM lacks, that differ there, or that would bring in classes which it lacks. */
public final class Supplements {
    private static final long LOW_HALF = 0xFFFFFFFFL;

    /** A page cannot ask. The default limit on a replay's memory is a third of this. */
    private static final long ASSUMED_HEAP_BYTES = 768L << 20;

    private Supplements() {}

    /** Long multiplication with two digits of 32 bits, of which the upper is signed. No sum can overflow. */
    @Replaces(Math.class)
    public static long multiplyHigh(long a, long b) {
        long aLow = a & LOW_HALF;
        long bLow = b & LOW_HALF;
        long first = (a >> 32) * bLow + ((aLow * bLow) >>> 32);
        long second = aLow * (b >> 32) + (first & LOW_HALF);
        return (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
    }

    @Replaces(Arrays.class)
    public static int compare(long[] a, long[] b) {
        for (int i = 0; i < a.length && i < b.length; i++) {
            if (a[i] != b[i]) return Long.compare(a[i], b[i]);
        }
        return a.length - b.length;
    }

    @Replaces(Runtime.class)
    public static long maxMemory(Runtime runtime) {
        return ASSUMED_HEAP_BYTES;
    }

    @Replaces(Thread.class)
    public static void onSpinWait() {}

    @Replaces(Crc32c.class)
    public static int ofPlatform(ByteBuffer bytes) {
        return Crc32c.byTable(bytes);
    }

    /** TeaVM's inflater reads a byte past the end of a stream that has no header, so it is given one more. */
    @Replaces(Inflater.class)
    public static void setInput(Inflater inflater, byte[] bytes, int from, int length) {
        byte[] padded = new byte[length + 1];
        System.arraycopy(bytes, from, padded, 0, length);
        inflater.setInput(padded);
    }

    /** Leaves out the byte that {@link #setInput} added. */
    @Replaces(Inflater.class)
    public static int getRemaining(Inflater inflater) {
        return inflater.getRemaining() - 1;
    }

    @Replaces(Class.class)
    public static @Nullable InputStream getResourceAsStream(Class<?> type, String name) {
        return GoldenFiles.open(name);
    }

    /** It would read the JVM's security policy, which a browser does not have. */
    @Replaces(CryptoServicesRegistrar.class)
    public static void checkConstraints(CryptoServiceProperties service) {}
}
