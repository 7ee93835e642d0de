package dev.millistep.architecture;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.millistep.World;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LayeringTest {
    /** Each package may use only those before it. The empty name is the API, which only the controls may use. */
    private static final List<String> ORDER = Stream.of(
                    ".portable",
                    ".math",
                    ".bytes",
                    ".shape",
                    ".geometry",
                    ".spi",
                    ".resources",
                    ".state",
                    ".pose",
                    ".broadphase",
                    ".narrowphase",
                    ".parallel",
                    ".sparse",
                    ".joint",
                    ".query",
                    ".physics",
                    ".body",
                    ".solver",
                    ".collision",
                    ".linkage",
                    ".walking",
                    ".step",
                    ".revision1.joint",
                    ".revision1.solver",
                    ".revision1.step",
                    ".revisions",
                    ".contract",
                    ".blueprint",
                    ".call",
                    ".read",
                    ".entity",
                    ".command",
                    ".snapshot",
                    ".diff",
                    ".timeline",
                    "",
                    ".control")
            .map(name -> name.isEmpty() ? "dev.millistep" : "dev.millistep.internal" + name)
            .toList();

    private static final JavaClasses ENGINE = new ClassFileImporter()
            .importUrl(World.class.getProtectionDomain().getCodeSource().getLocation());

    @Test
    void everyPackageHasItsPlaceInTheOrder() {
        assertThat(ENGINE).isNotEmpty().map(JavaClass::getPackageName).hasSameElementsAs(ORDER);
    }

    @Test
    void packagesUseOnlyEarlierOnesAndTheJdk() {
        for (int i = 0; i < ORDER.size(); i++) {
            Stream<String> outside = Stream.of("java..", "org.jspecify.annotations");
            String[] allowed =
                    Stream.concat(ORDER.stream().limit(i + 1), outside).toArray(String[]::new);
            classes()
                    .that()
                    .resideInAPackage(ORDER.get(i))
                    .should()
                    .onlyDependOnClassesThat()
                    .resideInAnyPackage(allowed)
                    .check(ENGINE);
        }
    }

    /** A helper belongs beside the API only if it takes or makes the API's own types. */
    @Test
    void theApiHasFewHelpersAndEachSpeaksItsTypes() {
        List<JavaClass> helpers = topLevelClasses()
                .filter(type -> isInTheApiPackage(type) && !isPublic(type))
                .toList();
        assertThat(helpers)
                .hasSizeBetween(1, 14)
                .allSatisfy(helper -> assertThat(helper.getDirectDependenciesFromSelf())
                        .anyMatch(use -> isInTheApiPackage(use.getTargetClass()) && isPublic(use.getTargetClass())));
    }

    @Test
    void noTwoLiveClassesHaveOneName() {
        assertThat(topLevelClasses().filter(type -> !type.getPackageName().contains(".revision1")))
                .map(JavaClass::getSimpleName)
                .doesNotHaveDuplicates();
    }

    private static Stream<JavaClass> topLevelClasses() {
        return ENGINE.stream()
                .filter(type -> type.isTopLevelClass() && !type.getName().endsWith("-info"));
    }

    private static boolean isInTheApiPackage(JavaClass type) {
        return type.getPackageName().equals(World.class.getPackageName());
    }

    private static boolean isPublic(JavaClass type) {
        return type.getModifiers().contains(JavaModifier.PUBLIC);
    }
}
