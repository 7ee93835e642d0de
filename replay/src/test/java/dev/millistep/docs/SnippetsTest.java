package dev.millistep.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** No snippet on any page goes untested. {@code SchemaTest} has the scenes and traces. */
class SnippetsTest {
    @Test
    void javaIsQuotedFromATestOrAnExample() throws IOException {
        List<String> sources = new ArrayList<>();
        for (Path file : Snippet.files(Snippet.ROOT, ".java")) {
            boolean isRun = file.startsWith(Snippet.ROOT.resolve("examples"))
                    || file.startsWith(Snippet.ROOT.resolve("platforms/gdx-sample"))
                    || file.subpath(2, file.getNameCount()).startsWith("src/test");
            if (isRun) sources.add(code(Files.readString(file)));
        }
        List<Snippet> java = Snippet.in("java");
        assertThat(java).isNotEmpty();
        assertThat(java)
                .filteredOn(snippet -> !snippet.isOfNetworkingGuide())
                .filteredOn(snippet -> sources.stream().noneMatch(source -> source.contains(code(snippet.text()))))
                .as("snippets that no test or example has")
                .isEmpty();
    }

    /** Leaves out imports, comments and layout, so that a snippet in a comment does not count. */
    private static String code(String java) {
        return java.replaceAll("(?m)^import .*|//.*|(?s:/\\*.*?\\*/)|\\s", "");
    }

    @Test
    void noCodeHidesUnderAnotherLabel() throws IOException {
        assertThat(Snippet.all()).allSatisfy(snippet -> {
            assertThat(snippet.language()).as(snippet.toString()).isIn("java", "jsonc", "json", "sh", "xml", "");
            if (snippet.language().isEmpty()) {
                assertThat(snippet.text())
                        .as(snippet + " looks like Java or a scene")
                        .doesNotContainPattern("(?m)\\);$|^\\{");
            }
        });
    }
}
