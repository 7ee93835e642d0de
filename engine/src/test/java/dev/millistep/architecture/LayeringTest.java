package dev.millistep.architecture;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.millistep.World;
import dev.millistep.internal.spi.WorldControl;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LayeringTest {
    /** Each package may use only those before it. */
    private static final List<String> ORDER = Stream.of(
                    ".math",
                    ".geometry",
                    ".spi",
                    ".state",
                    ".broadphase",
                    ".narrowphase",
                    ".parallel",
                    ".joint",
                    ".query",
                    ".physics",
                    ".revision1.solver",
                    ".revision1.step",
                    ".revisions",
                    "")
            .map(name -> name.isEmpty() ? "dev.millistep" : "dev.millistep.internal" + name)
            .toList();

    private static final JavaClasses ENGINE = new ClassFileImporter()
            .importUrl(World.class.getProtectionDomain().getCodeSource().getLocation());

    @Test
    void everyPackageHasItsPlaceInTheOrder() {
        assertThat(ENGINE).isNotEmpty().map(JavaClass::getPackageName).isSubsetOf(ORDER);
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
                    .and()
                    // It names World, whose controls it looks up, and nothing else that comes later.
                    .doNotBelongToAnyOf(WorldControl.class)
                    .should()
                    .onlyDependOnClassesThat()
                    .resideInAnyPackage(allowed)
                    .allowEmptyShould(true)
                    .check(ENGINE);
        }
    }
}
