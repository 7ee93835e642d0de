package dev.millistep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** run, demo and bench. */
class SceneCommandsTest {
    private static final Path SCENE = Path.of("..", "examples", "platformer.json");

    @TempDir
    Path folder;

    @Test
    void aSceneFromANewerReleaseIsUnsupported() throws IOException {
        Cli run = Cli.run("run", Files.writeString(folder.resolve("newer.json"), "{meta: {format: 3}}"));
        assertThat(run.err()).contains("needs a newer Millistep");
        assertThat(run.status()).isEqualTo(4);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aPathThatTheLocaleCannotSpellBlamesTheLocale() throws IOException, InterruptedException {
        // The shell makes the name's bytes, so that this JVM's own locale does not matter.
        ProcessBuilder command = new ProcessBuilder(
                "sh",
                "-c",
                "LC_ALL=C \"$@\" run \"$(printf 'caf\\303\\251.json')\"",
                "sh",
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName());
        Process run = command.start();
        assertThat(run.getErrorStream()).asString(StandardCharsets.UTF_8).contains("set LC_ALL=C.UTF-8");
        assertThat(run.waitFor()).isEqualTo(2);
    }

    @Test
    void aRecordingVerifiesAndDumpsTheSameTrace() throws IOException {
        Path replay = folder.resolve("a.msr");
        Path trace = folder.resolve("a.jsonl");
        Cli run = Cli.run("run", SCENE, "--ticks", 40, "--record", replay, "--trace", trace);
        assertThat(run.status()).isZero();
        assertThat(run.out()).contains("40 ticks");
        assertThat(Files.readAllLines(trace)).hasSize(41);
        assertThat(Cli.run("verify", replay).status()).isZero();
        assertThat(Cli.run("dump", replay).out()).isEqualTo(Files.readString(trace));
        assertThat(Cli.run("run", SCENE, "--ticks", 40, "--trace", "-"))
                .isEqualTo(new Cli(0, Files.readString(trace), ""));
    }

    @Test
    void anExistingFileIsReplacedOnlyWhenAsked() throws IOException {
        Path kept = Files.writeString(folder.resolve("kept"), "precious");
        Path other = folder.resolve("other");
        assertThat(Cli.run("run", SCENE, "--record", kept, "--trace", other).status())
                .isEqualTo(6);
        assertThat(Cli.run("run", SCENE, "--record", other, "--trace", kept).err())
                .contains("--force");
        assertThat(kept).hasContent("precious");
        assertThat(other).doesNotExist();
        assertThat(Cli.run("run", SCENE, "--ticks", 1, "--record", kept, "--force")
                        .status())
                .isZero();
        assertThat(Cli.run("verify", kept).status()).isZero();
    }

    @Test
    void anEmptyFileHoldsNothingToLose() throws IOException {
        Path empty = Files.createFile(folder.resolve("empty"));
        assertThat(Cli.run("run", SCENE, "--ticks", 1, "--record", empty).status())
                .isZero();
        assertThat(empty).isNotEmptyFile();
    }

    @Test
    void aSceneThatCannotStartLeavesTheOutputsAlone() throws IOException {
        Path kept = Files.writeString(folder.resolve("kept"), "precious");
        Path scene = Files.writeString(
                folder.resolve("s.json"), Files.readString(SCENE).replace("\"mass\": 1000", "\"mass\": 0"));
        Cli run = Cli.run("run", scene, "--record", kept, "--force");
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("s.json:", "bodies[6].mass").hasLineCount(1);
        assertThat(kept).hasContent("precious");
    }

    @Test
    void anOutputCannotBeTheSceneOrTheOtherOutput() throws IOException {
        Path scene = Files.copy(SCENE, folder.resolve("s.json"));
        assertThat(Cli.run("run", scene, "--trace", folder.resolve("./s.json"), "--force")
                        .status())
                .isEqualTo(2);
        assertThat(Cli.run("run", scene, "--trace", folder.resolve("x"), "--record", folder.resolve("x"))
                        .status())
                .isEqualTo(2);
        assertThat(scene).hasSameBinaryContentAs(SCENE);
    }

    @Test
    void eachKindOfFailureHasItsStatus() throws IOException {
        assertThat(Cli.run("run", SCENE, "--ticks", -1).status()).isEqualTo(2);
        assertThat(Cli.run("run", Files.writeString(folder.resolve("deep"), "{meta:" + "[".repeat(99)))
                        .status())
                .isEqualTo(5);
        assertThat(Cli.run("run", folder.resolve("none.json")))
                .matches(run -> run.status() == 6 && run.err().contains("no such file"));
        assertThat(Cli.run("run", folder))
                .matches(run -> run.status() == 6 && run.err().contains("folder"));
        assertThat(Cli.run("bench", SCENE, "--workers", 0).status()).isEqualTo(2);
        assertThat(Cli.run("demo", "nothing", "-o", folder).status()).isEqualTo(2);
    }

    @Test
    void aClosedPipeEndsAnEndlessTrace() throws IOException {
        Writer closed = Writer.nullWriter();
        closed.close();
        int status =
                Main.run(closed, new StringWriter(), "run", SCENE.toString(), "--ticks", "2000000000", "--trace", "-");
        assertThat(status).isEqualTo(6);
    }

    @Test
    void theDemoCanBeRunAgain() {
        for (int i = 0; i < 2; i++) {
            Cli demo = Cli.run("demo", "-o", folder);
            assertThat(demo.status()).as(demo.err()).isZero();
            assertThat(demo.out()).contains("Simulated platformer: 360 ticks", "Verified");
        }
        assertThat(Cli.run("verify", folder.resolve("demo-platformer.msr")).status())
                .isZero();
        assertThat(folder.resolve("demo-platformer.html")).isNotEmptyFile();
    }

    @Test
    void benchPlaysTheSameSceneAsRunOnAnyNumberOfWorkers() throws IOException {
        Cli bench = Cli.run("bench", SCENE, "--ticks", 30, "--workers", 2, "--warm-up", 0, "--json");
        JsonNode result = new ObjectMapper().readTree(bench.out());
        assertThat(Cli.run("run", SCENE, "--ticks", 30).out())
                .contains("hash " + result.required("hash").asText());
        assertThat(result.required("msPerTick").asDouble()).isPositive();
        assertThat(result.required("stageMs")).hasSizeGreaterThan(2);
    }

    @Test
    void stepTimesGiveTheMeanPercentilesAndStages() {
        AtomicLong nanos = new AtomicLong();
        StepTimes times = new StepTimes(100, nanos::get);
        for (int ms = 100; ms >= 1; ms--) {
            long solving = (ms - 1) * 1_000_000L;
            nanos.addAndGet(777_000_000);
            times.time(() -> {
                times.begin("collide");
                nanos.addAndGet(1_000_000);
                times.begin("solve");
                nanos.addAndGet(solving);
            });
        }
        assertThat(times.meanMs()).isEqualTo(50.5);
        assertThat(times.percentileMs(99)).isEqualTo(99);
        assertThat(times.stageMs()).containsExactly(Map.entry("collide", 1.0), Map.entry("solve", 49.5));
    }
}
