package dev.millistep.scene;

import static dev.millistep.scene.Scenes.cube;
import static dev.millistep.scene.Scenes.inSpace;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.millistep.docs.Snippet;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The JSON Schema and the manual agree with the reader. */
class SchemaTest {
    private static final Path DOCS = Path.of("..", "docs");
    private static JsonNode schemaJson;
    private static Schema schema;

    @BeforeAll
    static void load() throws IOException {
        schemaJson =
                new ObjectMapper().readTree(DOCS.resolve("scene.schema.json").toFile());
        schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(schemaJson);
    }

    private static List<?> faults(String scene) throws IOException {
        try (JsonParser parser = new SceneText("test", scene.getBytes(StandardCharsets.UTF_8), Path.of("")).parser()) {
            return schema.validate(new ObjectMapper().<JsonNode>readTree(parser));
        }
    }

    static Stream<Path> examples() throws IOException {
        return Stream.concat(Files.list(Scenes.EXAMPLES), Files.list(Path.of("src/test/resources/fixtures")))
                .filter(file -> file.toString().endsWith(".json"));
    }

    @ParameterizedTest
    @MethodSource("examples")
    void itAcceptsEveryExample(Path example) throws IOException {
        assertThat(faults(Files.readString(example))).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("dev.millistep.scene.SceneRunTest#lines")
    void itAcceptsEveryCommand(SceneRunTest.Line line) throws IOException {
        assertThat(faults(inSpace("", "", "{tick: 0, " + line.text() + "}"))).isEmpty();
    }

    static List<String> wrongScenes() {
        String crate = cube("dynamic", "c", "");
        return List.of(
                "{tick: 1}",
                inSpace(cube("static", "c", "mass: 5"), "", ""),
                inSpace(cube("dynamic", "c", "friction: 0.5"), "", ""),
                inSpace("{type: 'static', colliders: [{shape: {type: 'ball', r: 9}}]}", "", ""),
                inSpace(crate, "{type: 'ball', a: 'c', limits: [0, 1]}", ""),
                inSpace(crate, "", "{tick: 0, do: 'teleport', body: 'c', args: [1, 2]}"));
    }

    @ParameterizedTest
    @MethodSource("wrongScenes")
    void itRefusesWhatTheReaderRefuses(String scene) throws IOException {
        assertThatExceptionOfType(SceneException.class)
                .isThrownBy(() -> Scenes.read(scene).start());
        assertThat(faults(scene)).isNotEmpty();
    }

    @Test
    void theReaderTheSchemaAndTheManualHaveTheSameVerbs() throws IOException {
        List<String> verbs = schemaJson
                .at("/$defs/line/properties/do/enum")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
        assertThatExceptionOfType(SceneException.class)
                .isThrownBy(() -> Scenes.read(inSpace("", "", "{do: 'dance'}")))
                .satisfies(e -> assertThat(
                                e.getMessage().replaceAll(".*use one of ", "").split(", "))
                        .hasSameElementsAs(verbs));
        assertThat(Files.readString(DOCS.resolve("scenes.md")))
                .contains(verbs.stream().map(verb -> "`" + verb + "`").toList());
    }

    static List<Snippet> scenesInTheDocs() throws IOException {
        return Snippet.in("jsonc");
    }

    @ParameterizedTest
    @MethodSource("scenesInTheDocs")
    void everySceneInTheDocsFitsItAndRuns(Snippet scene) throws IOException {
        assertThat(faults(scene.text())).isEmpty();
        assertThat(Scenes.trace(Scenes.read(scene.text()))).isNotEmpty();
    }

    @Test
    void everyTraceInTheDocsHasTheKeysAndTheAnswerOfTheManualsScene() throws IOException {
        Snippet scene = scenesInTheDocs().stream()
                .filter(each -> each.page().endsWith("scenes.md"))
                .findFirst()
                .orElseThrow();
        JsonNode real = Scenes.trace(Scenes.read(scene.text())).get(30);
        assertThat(Snippet.in("json")).isNotEmpty().allSatisfy(trace -> {
            JsonNode shown = new ObjectMapper().readTree(trace.text());
            assertThat(keys(shown)).as(trace.toString()).isEqualTo(keys(real));
            assertThat(keys(shown.at("/bodies/hero"))).isEqualTo(keys(real.at("/bodies/hero")));
            assertThat(shown.get("queries")).isEqualTo(real.get("queries"));
        });
    }

    private static List<String> keys(JsonNode object) {
        return object.propertyStream().map(Map.Entry::getKey).toList();
    }
}
