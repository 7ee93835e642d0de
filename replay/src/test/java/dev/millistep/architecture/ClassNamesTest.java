package dev.millistep.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** It goes by the source files, since the benchmarks are compiled later. Checkstyle makes each file one class. */
class ClassNamesTest {
    private static final Path FROZEN = Path.of("../engine/src/main/java/dev/millistep/internal/revision1");

    @Test
    void noTwoLiveClassesOfAnyModulesHaveOneName() throws IOException {
        Map<Path, List<Path>> byName = Stream.of(sourcesOf("engine"), sourcesOf("replay"), sourcesOf("bench"))
                .flatMap(List::stream)
                .collect(Collectors.groupingBy(Path::getFileName));
        assertThat(byName.values()).filteredOn(files -> files.size() > 1).isEmpty();
    }

    private static List<Path> sourcesOf(String module) throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("..", module, "src/main/java"))) {
            List<Path> sources = files.filter(file -> !file.startsWith(FROZEN))
                    .filter(file -> file.getFileName().toString().matches("\\w+\\.java"))
                    .toList();
            assertThat(sources).as(module).isNotEmpty();
            return sources;
        }
    }
}
