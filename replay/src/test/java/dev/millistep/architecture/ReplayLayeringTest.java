package dev.millistep.architecture;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.millistep.lockstep.Bots;
import dev.millistep.lockstep.Ending;
import dev.millistep.lockstep.InputRange;
import dev.millistep.lockstep.Inputs;
import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.Rules;
import dev.millistep.lockstep.Transport;
import dev.millistep.replay.Limits;
import dev.millistep.replay.PlaybackException;
import dev.millistep.replay.Replay;
import dev.millistep.replay.ReplayInfo;
import dev.millistep.replay.Replays;
import dev.millistep.replay.Status;
import dev.millistep.replay.Trust;
import dev.millistep.replay.Verdict;
import dev.millistep.server.MatchReport;
import dev.millistep.server.ServerStats;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReplayLayeringTest {
    /** The API's values and interfaces, in which the internal packages speak. The rest of the API is built on those. */
    private static final List<Class<?>> VOCABULARY = List.of(
            Limits.class,
            PlaybackException.class,
            Replay.class,
            ReplayInfo.class,
            Status.class,
            Trust.class,
            Verdict.class,
            Match.class,
            InputRange.class,
            Inputs.class,
            Inputs.Status.class,
            Rules.class,
            Transport.class,
            Ending.Reason.class,
            Bots.class,
            MatchReport.class,
            MatchReport.Departure.class,
            ServerStats.class);

    /** Each layer may use only those before it. A layer is a package, or the vocabulary of one. */
    private static final List<String> ORDER = List.of(
            "replay.internal.portable",
            "vocabulary of replay",
            "replay.internal.format",
            "replay.internal.writing",
            "replay.internal.reading",
            "replay.internal.playback",
            "replay.internal.verification",
            "replay",
            "lockstep.internal.codec",
            "vocabulary of lockstep",
            "lockstep.internal.rules",
            "lockstep.internal.recording",
            "lockstep.internal.agreement",
            "lockstep.internal.rollback",
            "lockstep.internal.wire",
            "lockstep.internal.peer",
            "lockstep.internal.joining",
            "lockstep.internal.role",
            "lockstep",
            "vocabulary of server",
            "server.internal",
            "server",
            "render",
            "model",
            "scene",
            "viewer",
            "selftest",
            "cli");

    private static final JavaClasses MODULE = new ClassFileImporter()
            .importUrl(Replays.class.getProtectionDomain().getCodeSource().getLocation());

    @Test
    void everyPackageHasItsPlaceInTheOrder() {
        assertThat(MODULE).map(ReplayLayeringTest::layerOf).hasSameElementsAs(ORDER);
    }

    @Test
    void layersUseOnlyEarlierOnes() {
        assertThat(usesWithinTheModule())
                .isNotEmpty()
                .filteredOn(use -> placeOf(use.getTargetClass()) > placeOf(use.getOriginClass()))
                .isEmpty();
    }

    @Test
    void theVocabularyIsOnlyWhatInternalPackagesUse() {
        assertThat(usesWithinTheModule()
                        .filter(use -> use.getOriginClass().getPackageName().contains(".internal"))
                        .map(use -> use.getTargetClass().getName()))
                .containsAll(VOCABULARY.stream().map(Class::getName).toList());
    }

    /** {@code EventLog} calls a constructor that games must not have. */
    @Test
    void theApiPackagesHoldOneHelper() {
        assertThat(MODULE)
                .filteredOn(type -> type.getPackageName().matches("dev\\.millistep\\.(replay|lockstep)"))
                .filteredOn(type -> type.isTopLevelClass() && !type.getName().endsWith("-info"))
                .filteredOn(type -> !type.getModifiers().contains(JavaModifier.PUBLIC))
                .map(JavaClass::getSimpleName)
                .containsExactly("EventLog");
    }

    @Test
    void whatGamesUseNeedsNoOptionalLibrary() {
        classes()
                .that()
                .resideInAnyPackage("dev.millistep.replay..", "dev.millistep.lockstep..", "dev.millistep.render")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "dev.millistep",
                        "dev.millistep.internal.bytes",
                        "dev.millistep.internal.control",
                        "dev.millistep.internal.portable",
                        "dev.millistep.internal.spi",
                        "dev.millistep.replay..",
                        "dev.millistep.lockstep..",
                        "dev.millistep.render",
                        "java..",
                        "javax.crypto..",
                        "org.jspecify.annotations")
                .check(MODULE);
    }

    private static Stream<Dependency> usesWithinTheModule() {
        return MODULE.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(use -> ORDER.contains(layerOf(use.getTargetClass())));
    }

    private static int placeOf(JavaClass type) {
        return ORDER.indexOf(layerOf(type));
    }

    private static String layerOf(JavaClass type) {
        String name = type.getPackageName().replace("dev.millistep.", "");
        return VOCABULARY.stream().anyMatch(type.getBaseComponentType()::isEquivalentTo)
                ? "vocabulary of " + name
                : name;
    }
}
