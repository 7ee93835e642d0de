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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Files that a release wrote still open, and mean what they meant. */
class FixturesTest {
    @ParameterizedTest
    @MethodSource("dev.millistep.selftest.FixtureWriter#revisions")
    void theSavedSnapshotOpensAndIsWrittenBackAsItWas(int revision) throws IOException {
        byte[] saved = Files.readAllBytes(FixtureWriter.savedFile(revision));
        World world = World.from(Snapshot.fromBytes(saved));
        assertThat(world.physicsRevision()).isEqualTo(revision);
        assertThat(world.named("hero").fields().getString("title")).isEqualTo("勇者 🎲");
        assertThat(world.snapshot().toBytes()).isEqualTo(saved);
    }

    @ParameterizedTest
    @MethodSource("dev.millistep.selftest.FixtureWriter#revisions")
    void theSavedSnapshotPlaysOnToTheLaterOne(int revision) throws IOException {
        Snapshot reached =
                FixtureWriter.later(Snapshot.fromBytes(Files.readAllBytes(FixtureWriter.savedFile(revision))));
        byte[] later = Files.readAllBytes(FixtureWriter.laterFile(revision));
        assertThat(reached.diff(Snapshot.fromBytes(later))).isEmpty();
        assertThat(reached.toBytes()).isEqualTo(later);
    }

    @ParameterizedTest
    @MethodSource("dev.millistep.selftest.FixtureWriter#revisions")
    void theSavedSnapshotHasRowsInEveryTableOfItsRevision(int revision) throws IOException {
        byte[] saved = Files.readAllBytes(FixtureWriter.savedFile(revision));
        int signatureAndVersions = 6;
        State state = new State();
        new StateLoader(state, new ByteReader().over(saved, signatureAndVersions, saved.length), 4096, 65536).read();
        assertThat(state.tables().stream().filter(table -> table.size() == 0))
                .containsExactlyElementsOf(
                        revision == 1
                                ? List.of(state.pairs, state.manifolds, state.geometries, state.characters)
                                : List.of(state.revision1Pairs));
    }

    @ParameterizedTest
    @MethodSource("dev.millistep.selftest.FixtureWriter#revisions")
    void theMatchVerifiesAsAServerWouldDemand(int revision) throws IOException {
        try (InputStream in = Golden.MATCH.open(revision)) {
            MatchVerdict verdict = MatchVerifier.of(() -> new Survey(revision)).verify(in);
            assertThat(verdict.verified()).as(verdict.toString()).isTrue();
            assertThat(verdict.replay().world().orElseThrow().state().keys())
                    .containsExactlyInAnyOrder("reads", "queries", "maths");
        }
    }

    @ParameterizedTest
    @MethodSource("dev.millistep.selftest.FixtureWriter#revisions")
    void theSceneGivesItsTrace(int revision) throws IOException {
        assertThat(lines(FixtureWriter.trace(FixtureWriter.SCENE, revision)))
                .hasSize(21)
                .containsExactlyElementsOf(lines(Files.readString(FixtureWriter.traceFile(revision))));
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
