package dev.millistep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.replay.Replays;
import dev.millistep.replay.Yard;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every command that writes a file keeps the old one until the new one is whole, and names the file that fails. */
@EnabledOnOs(OS.LINUX)
class OutputFilesTest {
    @TempDir
    Path folder;

    @BeforeEach
    void writeFiles() throws IOException {
        Files.copy(Path.of("../examples/pendulum.json"), folder.resolve("scene.json"));
        Files.write(folder.resolve("game.msr"), Yard.replay(100));
        Files.writeString(folder.resolve("old"), "precious");
    }

    @Test
    void aScriptThatFailsStillLeavesTheTicksBeforeIt() throws IOException {
        Files.writeString(folder.resolve("fails.json"), """
   {meta: {gravity: [0, 0, 0]}, bodies: [{name: 'a', type: 'dynamic', colliders: [{shape: {type: 'ball', r: 400}}]}],
    script: [{tick: 3, do: 'destroy', body: 'a'}, {tick: 4, do: 'teleport', body: 'a', args: [0, 0, 0]}]}""");
        assertThat(run("run fails.json --record", folder.resolve("old")).status())
                .isEqualTo(2);
        assertThat(Replays.verify(folder.resolve("old"))).hasToString("verified, ticks 0 to 4");
    }

    private Cli run(String command, Object output) {
        String[] words = command.split(" ");
        return Cli.run(words[0], folder.resolve(words[1]), "--force", words[2], output);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"run scene.json --record", "run scene.json --trace", "dump game.msr -o", "view game.msr -o"})
    void aWriteThatFailsLeavesTheOldFileAndNothingElse(String command) throws IOException {
        List<String> smallDisk = new ArrayList<>(List.of("sh", "-c", "ulimit -f 2 && exec \"$@\"", "sh"));
        smallDisk.addAll(Cli.java("-XX:-UsePerfData"));
        Cli failed = Cli.spawn(folder, smallDisk, (command + " old --force").split(" "));
        assertThat(folder.resolve("old")).hasContent("precious");
        assertThat(failed.status()).isEqualTo(6);
        assertThat(failed.out()).startsWith("millistep: old: ");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("scene.json", "game.msr", "old");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"run scene.json --record", "run scene.json --trace", "dump game.msr -o", "view game.msr -o"})
    void aReplacedFileKeepsItsModeAndTheLinksToIt(String command) throws IOException {
        Path old = Files.setPosixFilePermissions(folder.resolve("old"), PosixFilePermissions.fromString("rw-------"));
        Path link = Files.createSymbolicLink(folder.resolve("link"), old);
        for (Path output : List.of(old, link)) {
            Files.writeString(old, "precious");
            assertThat(run(command, output).status()).isZero();
            assertThat(Files.size(old)).isGreaterThan(1000);
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(old)))
                    .isEqualTo("rw-------");
        }
        assertThat(link).isSymbolicLink();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"run scene.json --record", "run scene.json --trace", "dump game.msr -o", "view game.msr -o"})
    void aFullDiskIsReportedWithTheNameOfTheFile(String command) {
        Cli failed = run(command, "/dev/full");
        assertThat(failed.status()).isEqualTo(6);
        assertThat(failed.err()).startsWith("millistep: /dev/full: ");
    }
}
