package dev.millistep.architecture;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.millistep.World;
import dev.millistep.internal.revisions.Revisions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Revision 1's step stays only because stored replays and snapshots need its bits, so nobody improves it or builds on it. */
class FrozenRevisionTest {
    private static final Path SOURCES = Path.of("src/main/java/dev/millistep/internal/revision1");

    /** Imports and layout are left out, so that shared classes can move to other packages. */
    @Test
    void itsSourcesNeverChange() throws IOException, NoSuchAlgorithmException {
        List<Path> files;
        try (Stream<Path> all = Files.walk(SOURCES)) {
            files = all.filter(Files::isRegularFile).sorted().toList();
        }
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        for (Path file : files) {
            digest.update(Files.readString(file)
                    .replaceAll("(?m)^import .*$|\\s+?", "")
                    .getBytes(UTF_8));
        }
        assertThat(HexFormat.of().formatHex(digest.digest()))
                .isEqualTo("5b66b4d6c918aa4cfc5084ef05b93e1e5e0382ba8b3af271bda346ad20723575");
    }

    @Test
    void onlyTheFactoryUsesIt() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..revision1..")
                .and()
                .doNotBelongToAnyOf(Revisions.class)
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..revision1..")
                .check(new ClassFileImporter()
                        .importUrl(World.class
                                .getProtectionDomain()
                                .getCodeSource()
                                .getLocation()));
    }
}
