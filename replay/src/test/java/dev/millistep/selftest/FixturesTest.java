package dev.millistep.selftest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millistep.Snapshot;
import dev.millistep.World;
import dev.millistep.internal.bytes.ByteReader;
import dev.millistep.internal.state.State;
import dev.millistep.internal.state.StateLoader;
import dev.millistep.lockstep.MatchVerdict;
import dev.millistep.lockstep.MatchVerifier;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files that the first release wrote still open, and mean what they meant. */
class FixturesTest {
    @Test
    void theSavedSnapshotOpensAndIsWrittenBackAsItWas() throws IOException {
        byte[] saved = Files.readAllBytes(FixtureWriter.SAVED);
        World world = World.from(Snapshot.fromBytes(saved));
        assertThat(world.named("hero").fields().getString("title")).isEqualTo("勇者 🎲");
        assertThat(world.snapshot().toBytes()).isEqualTo(saved);
    }

    @Test
    void theSavedSnapshotPlaysOnToTheLaterOne() throws IOException {
        Snapshot reached = FixtureWriter.later(Snapshot.fromBytes(Files.readAllBytes(FixtureWriter.SAVED)));
        byte[] later = Files.readAllBytes(FixtureWriter.LATER);
        assertThat(reached.diff(Snapshot.fromBytes(later))).isEmpty();
        assertThat(reached.toBytes()).isEqualTo(later);
    }

    @Test
    void theSavedSnapshotHasRowsInEveryTableOfItsRevision() throws IOException {
        byte[] saved = Files.readAllBytes(FixtureWriter.SAVED);
        int signatureAndVersions = 6;
        State state = new State();
        new StateLoader(state, new ByteReader().over(saved, signatureAndVersions, saved.length), 4096, 65536).read();
        assertThat(state.tables().stream().filter(table -> table.size() == 0))
                .containsExactly(state.pairs, state.manifolds);
    }

    @Test
    void theMatchVerifiesAsAServerWouldDemand() throws IOException {
        try (InputStream in = Golden.MATCH.open()) {
            MatchVerdict verdict = MatchVerifier.of(Survey::new).verify(in);
            assertThat(verdict.verified()).as(verdict.toString()).isTrue();
            assertThat(verdict.replay().world().orElseThrow().state().keys())
                    .containsExactlyInAnyOrder("reads", "queries", "maths");
        }
    }

    @Test
    void theSceneGivesItsTrace() throws IOException {
        assertThat(lines(FixtureWriter.trace(FixtureWriter.SCENE)))
                .hasSize(21)
                .containsExactlyElementsOf(lines(Files.readString(FixtureWriter.TRACE)));
    }

    private static List<JsonNode> lines(String trace) throws IOException {
        return new ObjectMapper()
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(trace)
                .readAll();
    }

    @Test
    void theWriterNeverReplacesAFixture(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("revision-1/any.msr");
        FixtureWriter.write(file, () -> new byte[] {1});
        FixtureWriter.write(file, () -> new byte[] {2});
        assertThat(file).hasBinaryContent(new byte[] {1});
    }
}
