package dev.millistep.architecture;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.millistep.replay.Replays;
import org.junit.jupiter.api.Test;

class ReplayLayeringTest {
    private static final JavaClasses MODULE = new ClassFileImporter()
            .importUrl(Replays.class.getProtectionDomain().getCodeSource().getLocation());

    @Test
    void packagesDependOneWay() {
        slices().matching("dev.millistep.(*)..").should().beFreeOfCycles().check(MODULE);
    }

    @Test
    void whatGamesUseNeedsNoOptionalLibrary() {
        classes()
                .that()
                .resideInAnyPackage("dev.millistep.replay..", "dev.millistep.lockstep..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "dev.millistep",
                        "dev.millistep.internal.bytes",
                        "dev.millistep.internal.control",
                        "dev.millistep.internal.spi",
                        "dev.millistep.replay..",
                        "dev.millistep.lockstep..",
                        "java..",
                        "javax.crypto..",
                        "org.jspecify.annotations")
                .check(MODULE);
    }
}
