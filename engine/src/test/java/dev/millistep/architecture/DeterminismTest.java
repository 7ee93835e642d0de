package dev.millistep.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.World;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Reads the engine's bytecode for anything that could differ between two machines or two runs. */
class DeterminismTest {
    /** In a descriptor: any run of types, then float or double. */
    private static final String UP_TO_A_FLOAT = "(?:[\\[ZBCSIJ)]|L[\\w/$]+;)*+[FD]";

    private static List<Bytecode> engine;

    enum Hazard {
        FLOAT_INSTRUCTION("^([FD](CONST_\\d|A?LOAD|A?STORE|ADD|SUB|MUL|DIV|REM|NEG|CMP[LG]|RETURN|2[ILFD])|[IL]2[FD]"
                + "|NEWARRAY T_(FLOAT|DOUBLE)|LDC -?(\\d+\\.\\d\\S*|NaN\\w?|Infinity\\w?))\\b"),
        FLOAT_IN_A_SIGNATURE("\\(" + UP_TO_A_FLOAT + "|(^| )\\[*[FD]( |$)"),
        FLOAT_CLASS("java/(lang|util)/[\\w/]*(Float|Double)"),
        CLOCK_OR_ENVIRONMENT("java/lang/System\\.(?!arraycopy)|java/time/|java/util/(Date|Calendar)"
                + "|java/lang/Runtime\\b|Locale\\.getDefault|String\\.to(Lower|Upper)Case \\(\\)"
                + "|String\\.(format \\(Ljava/lang/String|formatted|getBytes \\(\\))"),
        UNSEEDED_RANDOM("java/util/(concurrent/ThreadLocal|Splittable)?Random\\b|SecureRandom|java/util/UUID"),
        IDENTITY_HASH("identityHashCode|IdentityHashMap|WeakHashMap|java/lang/(Object|Enum)\\.hashCode"),
        UNORDERED_COLLECTION("java/util/(concurrent/Concurrent)?Hash(Map|Set|table)\\b"
                + "|java/util/(Set|Map)\\.(of|ofEntries|copyOf) "
                + "|Collectors\\.(to(Unmodifiable|Concurrent)?(Set|Map)|groupingBy) "),
        MUTABLE_STATIC_FIELD("^(public |protected |private )?static (?!final |.*INNERCLASS )[^(]*$");

        final Pattern pattern;

        Hazard(String pattern) {
            this.pattern = Pattern.compile(pattern);
        }
    }

    /** Has one of each hazard, to show that the patterns can match. */
    static final class Careless {
        static int counter;

        long sumOfEverything(int n, Supplier<Object> source) {
            Set<Object> seen = new HashSet<>(List.of(IntStream.of(n).average(), new java.util.Random()));
            return (long) Math.sqrt(n) + System.nanoTime() + source.get().hashCode() + seen.size() + counter;
        }
    }

    @BeforeAll
    static void readTheEngine() throws IOException, URISyntaxException {
        Path root = Path.of(
                World.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        try (Stream<Path> files = Files.walk(root.resolve("dev"))) {
            engine = files.map(file -> root.relativize(file).toString().replace('\\', '/'))
                    .filter(name -> name.endsWith(".class"))
                    .map(name -> Bytecode.of(name.substring(0, name.length() - ".class".length())))
                    .toList();
        }
        assertThat(engine)
                .map(Bytecode::className)
                .contains("dev/millistep/World", "dev/millistep/internal/revision1/step/Simulation");
    }

    @ParameterizedTest
    @EnumSource
    void theEngineHasNo(Hazard hazard) {
        assertThat(engine.stream().flatMap(type -> type.matching(hazard.pattern).stream()))
                .isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void theCheckFindsAPlanted(Hazard hazard) {
        assertThat(Bytecode.of(Careless.class.getName()).matching(hazard.pattern))
                .isNotEmpty();
    }
}
