package dev.millistep.replay.internal.portable;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Random;
import java.util.zip.CRC32C;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** The JDK's own methods are the oracle. */
class PortableTest {
    @Property(seed = "1", tries = 200)
    void theTableGivesTheJdksCrc(@ForAll byte[] bytes) {
        int from = bytes.length / 3;
        CRC32C expected = new CRC32C();
        expected.update(bytes, from, bytes.length - from);
        ByteBuffer buffer = ByteBuffer.wrap(bytes, from, bytes.length - from);
        assertThat(Crc32c.of(buffer)).isEqualTo((int) expected.getValue());
        assertThat(Crc32c.byTable(buffer)).isEqualTo((int) expected.getValue());
    }

    @Test
    void aRuntimeWithoutTheJdksCrcGetsTheSameOne() throws Exception {
        URL[] classes = {Crc32c.class.getProtectionDomain().getCodeSource().getLocation()};
        try (URLClassLoader older = new URLClassLoader(classes, null) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                if (name.equals(CRC32C.class.getName())) throw new ClassNotFoundException(name);
                return super.loadClass(name, resolve);
            }
        }) {
            Object check = older.loadClass(Crc32c.class.getName())
                    .getMethod("of", ByteBuffer.class)
                    .invoke(null, US_ASCII.encode("123456789"));
            assertThat(check).isEqualTo(0xE3069283);
        }
    }

    @Property(seed = "1", tries = 200)
    void hexIsTheJdks(@ForAll byte[] bytes, @ForAll long number) {
        assertThat(Hex.of(bytes)).isEqualTo(HexFormat.of().formatHex(bytes));
        assertThat(Hex.of(number)).isEqualTo(HexFormat.of().toHexDigits(number));
    }

    @Test
    void aStreamIsReadAsTheJdkReadsIt() throws IOException {
        byte[] bytes = new byte[200_000];
        new Random(1).nextBytes(bytes);
        for (int count : new int[] {0, 1, 65_536, 65_537, 200_000, Integer.MAX_VALUE}) {
            InputStream trickle = new ByteArrayInputStream(bytes) {
                @Override
                public synchronized int read(byte[] into, int from, int length) {
                    return super.read(into, from, Math.min(length, 1000));
                }
            };
            assertThat(Streams.readUpTo(trickle, count)).isEqualTo(new ByteArrayInputStream(bytes).readNBytes(count));
            assertThat(trickle.available()).isEqualTo(Math.max(0, bytes.length - count));
        }
    }
}
