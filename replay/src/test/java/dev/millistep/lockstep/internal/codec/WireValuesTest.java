package dev.millistep.lockstep.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The bytes are worked out from docs/replay-format.md. */
class WireValuesTest {
    private static final HexFormat HEX = HexFormat.of();

    @ParameterizedTest
    @CsvSource({"0, 00", "-1, 01", "1, 02", "-64, 7f", "64, 8001", "2147483647, feffffff0f", "-2147483648, ffffffff0f"})
    void anIntIsZigzagLeb128(int value, String hex) {
        assertThat(WireWriter.toBytes(out -> out.putInt(value))).isEqualTo(HEX.parseHex(hex));
        assertThat(WireValuesTest.<Integer>read(hex, WireReader::getInt)).isEqualTo(value);
    }

    @Test
    void aLongIsBigEndianAndTextHasItsLengthInBytes() {
        String hex = "0102030405060788" + "04c3a9" + "ff";
        byte[] written = WireWriter.toBytes(
                out -> out.putLong(0x0102030405060788L).putText("é").putByte(255));
        assertThat(written).isEqualTo(HEX.parseHex(hex));
        List<Object> values = read(hex, in -> List.of(in.getLong(), in.getText(), in.getByte()));
        assertThat(values).containsExactly(0x0102030405060788L, "é", 255);
    }

    @ParameterizedTest
    @CsvSource({
        "'', end too soon",
        "80, end too soon",
        "8000, padded",
        "ffffffff1f, does not fit an int",
        "0000, left over"
    })
    void anythingButOneShortestIntIsRefused(String hex, String words) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> read(hex, WireReader::getInt))
                .withMessageContaining(words);
    }

    @Test
    void nothingIsReadFromBeyondTheBuffersLimit() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> read("01020304050607", WireReader::getLong))
                .withMessage("the bytes end too soon");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> read("0461", WireReader::getBytes))
                .withMessage("a length is 2, and must be 0 to 1");
    }

    /** Reads from the middle of an array, as a packet is read from its datagram. */
    private static <T> T read(String hex, Function<WireReader, T> content) {
        ByteBuffer around = ByteBuffer.wrap(HEX.parseHex("0101" + hex + "0101"));
        return WireReader.whole(around.slice(1, 1 + hex.length() / 2).position(1), content);
    }
}
