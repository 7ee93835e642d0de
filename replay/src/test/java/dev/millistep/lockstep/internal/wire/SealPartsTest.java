package dev.millistep.lockstep.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SealPartsTest {
    @Test
    void keysAreDerivedAsInTheFirstTestCaseOfRfc5869() {
        HexFormat hex = HexFormat.of();
        byte[] derived = Hkdf.derive(
                hex.parseHex("000102030405060708090a0b0c"),
                hex.parseHex("0b".repeat(22)),
                ByteBuffer.wrap(hex.parseHex("f0f1f2f3f4f5f6f7f8f9")));
        assertThat(hex.formatHex(derived))
                .isEqualTo("3cb25f25faacd57a90434f64d0362f2a2d2d0a90cf1a5a4c5db02d56ecc4c5bf");
    }

    @Test
    void aPointThatIsNotOnTheCurveIsRefused() {
        byte[] key = new KeyShare().publicKey().toBytes();
        key[key.length - 1] ^= 1;
        assertThatIllegalArgumentException().isThrownBy(() -> new KeyShare().agree(new PublicShare(key)));
    }

    @Test
    void anEndCannotBePairedWithItself() {
        List<ByteBuffer> sent = new ArrayList<>();
        Credentials own = new Credentials("m", new Identity("a", "1", 1, 30, 0, 0), 0, new byte[0], false);
        Connection connection = new Connection(own, 0, sent::add);
        connection.endFrame(true);
        assertThatIllegalArgumentException().isThrownBy(() -> connection.receive(sent.get(0)));
    }

    @Property(tries = 20, seed = "3")
    void theWindowAdmitsJustTheNumbersThatAreNewAndRecent(@ForAll long seed) {
        Random random = new Random(seed);
        RepeatWindow window = new RepeatWindow();
        Set<Long> seen = new HashSet<>();
        long highest = -1;
        for (int i = 0; i < 5000; i++) {
            int spread = random.nextInt(20) == 0 ? 3 * RepeatWindow.SIZE : 20;
            long sequence = highest + random.nextInt(spread) - spread / 2;
            boolean expected = sequence >= 0 && sequence > highest - RepeatWindow.SIZE && seen.add(sequence);
            assertThat(window.admit(sequence)).isEqualTo(expected);
            highest = Math.max(highest, sequence);
        }
    }
}
