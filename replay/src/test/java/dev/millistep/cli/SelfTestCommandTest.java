package dev.millistep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.replay.Forger;
import dev.millistep.selftest.SelfTest;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SelfTestCommandTest {
    private static final int GOLDENS = SelfTest.all().size();

    @Test
    void itNamesTheJvmAndEachGolden() {
        Cli selftest = Cli.run("selftest");
        assertThat(selftest.out()).contains(Runtime.version().toString(), GOLDENS + " passed, 0 failed");
        assertThat(selftest.out().lines().filter(line -> line.startsWith("ok ")))
                .hasSize(GOLDENS);
        assertThat(selftest.status()).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void oneWrongBitInOneTickFailsIt(int revision, @TempDir Path classes) throws IOException, InterruptedException {
        String name = "dev/millistep/selftest/revision-" + revision + "/plane.msr";
        try (InputStream golden = SelfTest.class.getResourceAsStream("/" + name)) {
            Forger forged = Forger.of(golden.readAllBytes()).edit(entry -> {
                if (entry.tag == Forger.STEP && entry.tick == 40) entry.hash ^= 1;
            });
            Files.createDirectories(classes.resolve(name).getParent());
            Files.write(classes.resolve(name), forged.toBytes());
        }
        Process selftest = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        classes + File.pathSeparator + System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "selftest",
                        "--workers=1")
                .redirectErrorStream(true)
                .start();
        assertThat(new String(selftest.getInputStream().readAllBytes(), UTF_8))
                .containsSubsequence(
                        "physics revision " + revision,
                        "FAILED  plane",
                        "with --workers 1: differs at tick 41",
                        (GOLDENS - 1) + " passed, 1 failed");
        assertThat(selftest.waitFor()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "1,65", "many", ","})
    void wrongWorkersAreRefusedBeforeAnythingRuns(String workers) {
        Cli wrong = Cli.run("selftest", "--workers", workers);
        assertThat(wrong.status()).isEqualTo(2);
        assertThat(wrong.out()).isEmpty();
        assertThat(wrong.err()).contains("--workers");
    }
}
