package dev.millistep.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StandardSceneTest {
    /** The digests are those of the files that the scenes' JavaScript original writes, which other engines are timed on. */
    @ParameterizedTest
    @CsvSource({
        "ARENA,     1, 3e697ff99ab495a5de01717079fc58b02ef56a72d9f620024b32ef3328f4f22b",
        "PYRAMIDS,  1, 28d1cee0d77df1649d7929e0aaf9f30832e53e534d82687f2f6cb38430347488",
        "PILE,      1, 77162bf8e2373c9c2a924d66f1f610338a003e068bc9cc4fd371879e5c6c5a12",
        "BALLS,     1, 4b48ffe3f1dea484e91233653aec72d581cf91a54cb48a45868b84bbf79ed497",
        "FIELD,     1, 52d2e45b5c9fd7e156f2bb8bc744be5b1f4f2ab15c38ea6aa7be505f3681bf9f",
        "CROWD,     1, cf8225706dabd9773353107ad1c488368452981d2b15f9cc1888307d608184e7",
        "RAGDOLLS,  1, bd2d19df1cfdc70c052e882ae0d89f7e023c8fa99440779d0ca49460ef018d28",
        "TERRAIN,   1, 61ed2cdc5ac58b884eba7c22e987803cd327f0de7714759ad7d07eaf359b9c5d",
        "PYRAMIDS, 10, 9ed02a9dfa964470d045cc1e0315c856744f9d0b232e04da74900425ca840510",
        "PILE,     10, 6bbb45ed87106a42527da063a84b846818507ea9bcb68fec4628e9f306e76ff9",
    })
    void theScenesNeverChange(StandardScene scene, int scale, String sha256) throws NoSuchAlgorithmException {
        byte[] digest =
                MessageDigest.getInstance("SHA-256").digest(scene.layout(scale).toJson());
        assertThat(HexFormat.of().formatHex(digest)).isEqualTo(sha256);
    }

    /** The pyramids do not touch each other, so one stands for all five. The benchmarks check the full sizes. */
    @ParameterizedTest
    @CsvSource({
        "ARENA, 1",
        "PYRAMIDS, 0.2",
        "PILE, 0.1",
        "BALLS, 0.05",
        "FIELD, 0.1",
        "CROWD, 0.1",
        "RAGDOLLS, 0.1",
        "TERRAIN, 0.05"
    })
    void millistepPassesTheGate(StandardScene scene, double scale) {
        Layout layout = scene.layout(scale);
        try (Simulator simulator = Engine.MILLISTEP.load(layout, 1)) {
            for (int tick = 0; tick < layout.ticks(); tick++) simulator.advance();
            Gate gate = Gate.measure(layout, simulator);
            assertThat(gate).matches(measured -> measured.passes(scene));
            if (scene != StandardScene.PYRAMIDS) assertThat(gate.farthestMove()).isGreaterThan(1000);
        }
    }
}
