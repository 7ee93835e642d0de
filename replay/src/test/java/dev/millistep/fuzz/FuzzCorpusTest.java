package dev.millistep.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Runs the fuzzers' seeds and every input that has ever made one fail. .ci/fuzz looks for more. */
class FuzzCorpusTest {
    private interface Fuzzer {
        void accept(byte[] input) throws IOException;
    }

    private static void assertSurvives(String name, Fuzzer fuzzer) throws IOException {
        List<byte[]> inputs = Corpus.inputs(name);
        assertThat(inputs).isNotEmpty();
        for (byte[] input : inputs) {
            assertThatCode(() -> fuzzer.accept(input))
                    .as("input %d", inputs.indexOf(input))
                    .doesNotThrowAnyException();
        }
    }

    @Test
    void replays() throws IOException {
        assertSurvives("replay", ReplayFuzzer::fuzzerTestOneInput);
    }

    @Test
    void snapshots() throws IOException {
        assertSurvives("snapshot", SnapshotFuzzer::fuzzerTestOneInput);
    }

    @Test
    void scenes() throws IOException {
        assertSurvives("scene", SceneFuzzer::fuzzerTestOneInput);
    }

    @Test
    void matchReplays() throws IOException {
        assertSurvives("match", MatchFuzzer::fuzzerTestOneInput);
    }

    @Test
    void shapesAndLevels() throws IOException {
        assertSurvives("level", LevelFuzzer::fuzzerTestOneInput);
    }

    @Test
    void objModels() throws IOException {
        assertSurvives("obj", ObjFuzzer::fuzzerTestOneInput);
    }

    @Test
    void gltfModels() throws IOException {
        assertSurvives("gltf", GltfFuzzer::fuzzerTestOneInput);
    }

    @Test
    void packets() throws IOException {
        assertSurvives("packet", PacketFuzzer::fuzzerTestOneInput);
    }

    @Test
    void sessions() throws IOException {
        assertSurvives("session", SessionFuzzer::fuzzerTestOneInput);
    }

    @Test
    void tickets() throws IOException {
        assertSurvives("ticket", TicketFuzzer::fuzzerTestOneInput);
    }

    @Test
    void webSockets() throws IOException {
        assertSurvives("websocket", WebsocketFuzzer::fuzzerTestOneInput);
    }
}
