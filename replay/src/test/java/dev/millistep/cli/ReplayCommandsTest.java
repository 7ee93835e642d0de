package dev.millistep.cli;

import static dev.millistep.BodyDef.body;
import static dev.millistep.Collider.ball;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millistep.World;
import dev.millistep.replay.Forger;
import dev.millistep.replay.Limits;
import dev.millistep.replay.Recorder;
import dev.millistep.replay.Yard;
import dev.millistep.replay.internal.format.Limit;
import dev.millistep.scene.TraceWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class ReplayCommandsTest {
    private static final byte[] GOOD = Yard.replay(100);

    @TempDir
    Path folder;

    private Path good;
    private Path cut;
    private Path wrong;

    @BeforeEach
    void writeReplays() throws IOException {
        good = write("good.msr", GOOD);
        cut = write("cut.msr", Arrays.copyOf(GOOD, GOOD.length - 100));
        wrong = write(
                "wrong.msr",
                Forger.of(GOOD)
                        .edit(entry -> entry.hash += entry.tick == 49 ? 1 : 0)
                        .toBytes());
    }

    private Path write(String name, byte[] bytes) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.write(file, bytes);
    }

    private static List<JsonNode> json(Cli result) throws IOException {
        return new ObjectMapper()
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(result.out())
                .readAll();
    }

    private static String trace(int from, int to) throws IOException {
        StringWriter out = new StringWriter();
        for (World world = Yard.at(from); world.tick() <= to; Yard.tick(world)) new TraceWriter(out).write(world);
        return out.toString();
    }

    @ParameterizedTest
    @ValueSource(strings = {"verify", "diff", "info", "dump"})
    void helpHasAnExample(String command) {
        Cli help = Cli.run(command, "--help");
        assertThat(help.status()).isZero();
        assertThat(help.out()).contains("Example", "  millistep " + command + " ", "--max-work");
        assertThat(help.out().contains("--json")).isEqualTo(!command.equals("dump"));
    }

    @Test
    void verifyPrintsOneLineAndNoProgressBarIntoAPipe() {
        Cli result = Cli.run("verify", good);
        assertThat(result.out().lines()).containsExactly(good + ": verified, ticks 0 to 100");
        assertThat(result.err()).isEmpty();
        assertThat(result.status()).isZero();
    }

    @Test
    void verifyReportsEveryFileInOrderAndEndsWithTheHighestStatus() {
        Cli result = Cli.run("verify", wrong, folder.resolve("none.msr"), cut, good);
        List<String> lines = result.out().lines().toList();
        assertThat(lines.get(0)).startsWith(wrong + ": differs at tick 50: ");
        assertThat(lines.get(1)).endsWith("none.msr: unreadable: no such file");
        assertThat(lines.get(2)).startsWith(cut + ": unfinished: ").endsWith("it is good up to tick 100");
        assertThat(lines.subList(3, lines.size()))
                .containsExactly(good + ": verified, ticks 0 to 100", "1 of 4 verified");
        assertThat(result.status()).isEqualTo(6);
    }

    @Test
    void verifySearchesFoldersAndWritesJson() throws IOException {
        write("deeper/MATCH.MSR", GOOD);
        write("notes.txt", new byte[9]);
        Cli result = Cli.run("verify", "--json", "--threads", 3, folder);
        List<JsonNode> reports = json(result);
        assertThat(reports)
                .map(report -> report.get("verdict").asText())
                .containsExactly("unfinished", "verified", "verified", "mismatch");
        assertThat(reports).map(report -> report.get("status").asInt()).containsExactly(3, 0, 0, 1);
        assertThat(reports.get(2).get("file").asText()).isEqualTo(good.toString());
        assertThat(reports.get(2).get("hash").asText())
                .isEqualTo(HexFormat.of().toHexDigits(Yard.at(100).hash()));
        assertThat(reports.get(3).get("tick").asInt()).isEqualTo(50);
        assertThat(result.status()).isEqualTo(3);
    }

    @Test
    void aReplayFromASnapshotVerifiesOnlyIfThatIsVouchedForAndStillOpens() throws IOException {
        Path late = write("late.msr", Yard.record(Yard.at(20), Recorder.builder(), world -> Yard.playTo(world, 30)));
        Cli refused = Cli.run("verify", late);
        assertThat(refused.status()).isOne();
        assertThat(refused.out()).contains("nothing proves", "--trust-snapshot");
        Path right = write("right.snapshot", Yard.at(20).snapshot().toBytes());
        Path other = write("other.snapshot", Yard.at(21).snapshot().toBytes());
        assertThat(Cli.run("verify", "--trust-snapshot", other, late).status()).isOne();
        assertThat(Cli.run("verify", "--trust-snapshot", other, "--trust-snapshot", right, late)
                        .status())
                .isZero();
        assertThat(Cli.run("verify", "--trust-snapshot", good, late).err())
                .contains("good.msr", "not a Millistep snapshot");
        assertThat(Cli.run("verify", "--allow-snapshot", late).status()).isZero();
        assertThat(Cli.run("dump", late).out()).isEqualTo(trace(20, 30));
        assertThat(Cli.run("view", late, "-o", folder.resolve("late.html")).status())
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"-hQ3x.msr", "-Vq9.msr", "-h", "-V", "--help"})
    void helpBesideAFileIsNoSuccess(String name) {
        assertThat(Cli.run("verify", name, wrong).status()).isEqualTo(2);
        assertThat(Cli.run("verify", name).status()).isEqualTo(name.endsWith(".msr") ? 2 : 0);
        assertThat(Cli.run("verify", "--", name).out()).contains(name + ": unreadable");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-h", "--allow-snapshot"})
    void aFileThatIsNamedLikeAnOptionIsNotTakenForIt(String name) throws IOException {
        write(name, GOOD);
        Cli refused = Cli.spawn(folder, Cli.java(), "verify", name, "good.msr");
        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.out()).contains("is a file, and reads as an option");
    }

    @Test
    void aFolderWithoutReplaysDoesNotPass() throws IOException {
        Cli result = Cli.run("verify", Files.createDirectory(folder.resolve("empty")));
        assertThat(result.out()).contains("has no *.msr file");
        assertThat(result.status()).isEqualTo(6);
    }

    @ParameterizedTest
    @EnumSource(Limit.class)
    void everyLimitHasAFlagThatItsMessageNames(Limit limit) {
        String flag = LimitOptions.flag(limit);
        for (String command : List.of("verify", "dump")) {
            Cli result = Cli.run(command, flag, 1, good);
            assertThat(result.out() + result.err()).contains("(" + flag + " changes the limit)");
            assertThat(result.status()).isEqualTo(5);
            assertThat(Cli.run(command, flag, "9G", good).status()).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "-1", "1.5M", "many", "9999999999T", ""})
    void aLimitThatIsNotAPositiveWholeNumberIsWrongUsage(String value) {
        assertThat(Cli.run("verify", "--max-size=" + value, good).status()).isEqualTo(2);
    }

    @Test
    void theDefaultsInTheHelpAreTheTrueOnes() {
        CommandLine command = new CommandLine(new LimitOptions());
        command.parseArgs(command.getCommandSpec().options().stream()
                .filter(option -> !option.description()[0].contains("of the heap"))
                .map(option ->
                        option.longestName() + option.description()[0].replaceAll(".*default: (.*)\\)\\.", "=$1"))
                .toArray(String[]::new));
        assertThat(command.<LimitOptions>getCommand().limits())
                .usingRecursiveComparison()
                .isEqualTo(Limits.defaults());
    }

    @Test
    void everyCoreIsUsedIfTheHeapAllows() {
        assertThat(VerifyCommand.threadsThatFit(16, 8L << 30, 80 << 20)).isEqualTo(16);
        assertThat(VerifyCommand.threadsThatFit(16, 256 << 20, 80 << 20)).isEqualTo(1);
        assertThat(VerifyCommand.threadsThatFit(16, 256 << 20, 16 << 20)).isEqualTo(5);
        assertThat(VerifyCommand.threadsThatFit(16, 256 << 20, Long.MAX_VALUE)).isEqualTo(1);
    }

    @Test
    void infoTellsWhatAFileHoldsAndHowFarItIsIntact() throws IOException {
        assertThat(Cli.run("info", good).out().lines())
                .contains(
                        good + ": intact",
                        "  kind: calls",
                        "  lastTick: 100",
                        "  keyframes: 5",
                        "  bytes: " + GOOD.length);
        Cli result = Cli.run("info", "--json", good, cut, write("text.msr", new byte[] {'h', 'i'}));
        List<JsonNode> reports = json(result);
        // Two bodies, 100 pushes, and four crates made and destroyed.
        assertThat(reports.get(0).get("calls").asInt()).isEqualTo(110);
        assertThat(reports.get(1).get("message").asText()).endsWith("it is intact up to tick 100");
        assertThat(reports.get(2).get("message").asText()).isEqualTo("it is not a Millistep replay");
        assertThat(result.status()).isEqualTo(3);
    }

    @Test
    void dumpPrintsTheTraceOfAnyRange() throws IOException {
        assertThat(Cli.run("dump", good, "--from", 58, "--to", 62).out()).isEqualTo(trace(58, 62));
        assertThat(Cli.run("dump", good, "--from", 99, "--to", 500).out()).isEqualTo(trace(99, 100));
        assertThat(Cli.run("dump", good, "--from", 101).err()).contains("ends at tick 100");
        assertThat(Cli.run("dump", good, "--from", 5, "--to", 4).status()).isEqualTo(2);
    }

    @Test
    void dumpPrintsWhatIsGoodAndThenSaysWhatIsWrong() throws IOException {
        Cli mismatch = Cli.run("dump", wrong, "--from", 45);
        assertThat(mismatch.out()).isEqualTo(trace(45, 49));
        assertThat(mismatch.err()).contains("wrong.msr: at tick 50");
        assertThat(mismatch.status()).isEqualTo(1);

        Cli unfinished = Cli.run("dump", cut, "--from", 98);
        assertThat(unfinished.out()).isEqualTo(trace(98, 100));
        assertThat(unfinished.err()).contains("good up to tick 100");
        assertThat(unfinished.status()).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"dump", "view"})
    void anEmptyFileIsWrittenToWithoutForce(String command) throws IOException {
        Path output = Files.createFile(folder.resolve("made by mktemp"));
        assertThat(Cli.run(command, good, "--from", 99, "-o", output).status()).isZero();
        assertThat(output).isNotEmptyFile();
    }

    @ParameterizedTest
    @ValueSource(strings = {"run", "bench"})
    void aReplayIsNotTakenForABadlySavedScene(String command) {
        Cli refused = Cli.run(command, good);
        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains("is a replay, not a scene");
    }

    @Test
    void dumpReplacesAFileOnlyWhenForcedAndNeverTheReplay() throws IOException {
        Path output = Files.writeString(folder.resolve("trace.jsonl"), "precious");
        assertThat(Cli.run("dump", good, "--from", 99, "-o", output).status()).isEqualTo(6);
        assertThat(output).hasContent("precious");
        assertThat(Cli.run("dump", good, "--from", 99, "-o", output, "--force").status())
                .isZero();
        assertThat(output).hasContent(trace(99, 100));
        assertThat(Cli.run("dump", good, "-o", good, "--force").status()).isEqualTo(2);
        assertThat(good).hasBinaryContent(GOOD);
    }

    @Test
    void diffNamesTheTickTheCallTheEntityAndTheField() throws IOException {
        Path hurt = write(
                "hurt.msr",
                Yard.replayWith(30, world -> Yard.hero(world).fields().set("hp", 2)));
        Cli text = Cli.run("diff", good, hurt);
        assertThat(text.out().lines())
                .startsWith("they part at tick 31: the calls differ first, in those made at tick 30")
                .endsWith("at tick 31:", "  hero id=2: fields.hp is 3 in A and 2 in B");
        assertThat(text.status()).isEqualTo(1);

        JsonNode report = json(Cli.run("diff", "--json", good, hurt)).get(0);
        assertThat(report.get("cause").asText()).isEqualTo("calls");
        assertThat(report.get("differences").toString())
                .isEqualTo(
                        "[{\"entity\":2,\"subject\":\"hero id=2\",\"field\":\"fields.hp\",\"a\":\"3\",\"b\":\"2\"}]");
    }

    @Test
    void diffOfEqualOrBrokenFiles() throws IOException {
        assertThat(Cli.run("diff", good, good).out().lines()).containsExactly("the same, ticks 0 to 100");
        assertThat(Cli.run("diff", good, good).status()).isZero();
        assertThat(Cli.run("diff", good, cut).status()).isEqualTo(3);
        assertThat(json(Cli.run("diff", "--json", good, cut))
                        .get(0)
                        .get("status")
                        .asInt())
                .isEqualTo(3);
    }

    @Test
    void textFromAReplayCannotActOnTheTerminal() throws IOException {
        String hostile = "\u001b[2J\u009b\u202e";
        Path[] files = new Path[2];
        for (int i = 0; i < 2; i++) {
            int x = i;
            files[i] = write(i + ".msr", Yard.record(Recorder.builder().metadata(hostile, hostile), world -> {
                world.dynamicBody(
                        body().name(hostile).at(x, 9000, 0).collider(ball(100)).field(hostile, hostile + x));
                world.step();
            }));
        }
        for (String form : List.of("--max-ticks=99", "--json")) {
            for (Cli result : List.of(
                    Cli.run("info", form, files[0]),
                    Cli.run("dump", files[0]),
                    Cli.run("diff", form, files[0], files[1]))) {
                assertThat(result.out()).contains("[2J").doesNotContain("\u001b", "\u009b", "\u202e");
            }
        }
        assertThat(json(Cli.run("verify", "--json", files[0]))
                        .get(0)
                        .get("metadata")
                        .get(hostile)
                        .asText())
                .isEqualTo(hostile);
    }

    @Test
    @Timeout(60)
    void theProgressBarShowsOnATerminalAndErasesItself() throws InterruptedException {
        StringWriter terminal = new StringWriter();
        try (Progress progress = new Progress(new PrintWriter(terminal), "verifying", 200, true)) {
            progress.add(100);
            while (!terminal.toString().contains("verifying  50%")) Thread.sleep(20);
        }
        assertThat(terminal.toString()).endsWith("    \r").doesNotContain("\n");
    }
}
