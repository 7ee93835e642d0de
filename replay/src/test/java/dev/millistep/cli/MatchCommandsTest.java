package dev.millistep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.millistep.World;
import dev.millistep.lockstep.Brawl;
import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.Recordings;
import dev.millistep.lockstep.Recordings.Recording;
import dev.millistep.lockstep.Rules;
import dev.millistep.replay.Recorder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MatchCommandsTest {
    private static final Match MATCH = Brawl.match(2, 30);
    private static final Recording HONEST = Recordings.of(new Brawl(), MATCH);

    @TempDir
    Path folder;

    private Path rules;
    private Path replay;

    @BeforeEach
    void writeFiles() throws IOException {
        rules = jar(Brawl.class.getName());
        replay = write("match.msr", HONEST.bytes());
    }

    private Path write(String name, byte[] bytes) throws IOException {
        return Files.write(folder.resolve(name), bytes);
    }

    private Path jar(String rulesClass) throws IOException {
        Path jar = Files.createTempFile(folder, "my game ", ".jar");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
            out.putNextEntry(new ZipEntry("META-INF/services/" + Rules.class.getName()));
            out.write(rulesClass.getBytes(StandardCharsets.UTF_8));
        }
        return jar;
    }

    private void assertNeedsFlag(Path file, int status, String flag) {
        Cli refused = Cli.run("verify", "--rules", rules, file);
        assertThat(refused.status()).as("%s", refused).isEqualTo(status);
        assertThat(refused.out()).contains("refused").doesNotContain("result:");
        assertThat(Cli.run("verify", "--rules", rules, flag, file).status()).isZero();
    }

    @Test
    void viewPlaysAMatchThroughItsRules() {
        Path page = folder.resolve("match.html");
        assertThat(Cli.run("view", replay, "-o", page).status()).isEqualTo(ExitStatus.UNSUPPORTED);
        assertThat(page).doesNotExist();

        Cli viewed = Cli.run("view", "--rules", rules, replay, replay, "-o", page);
        assertThat(viewed.status()).as("%s", viewed).isZero();
        assertThat(viewed.out()).contains("ticks 0 to 30", "they never part");
    }

    @Test
    void verifyReportsTheResultTheStateAndTheDigest() throws IOException {
        assertThat(Cli.run("verify", "--rules", rules, replay).out())
                .contains("result: " + HONEST.result(), "digest: " + HONEST.digest(), "length: 30");
        JsonNode facts = new JsonMapper()
                .readTree(Cli.run("verify", "--json", "--rules", rules, replay).out());
        assertThat(facts.get("status").asInt(-1)).isZero();
        assertThat(facts.get("hash").asText()).isEqualTo(HexFormat.of().toHexDigits(HONEST.hash()));
        assertThat(facts.get("state").get("drops") + " drops")
                .isEqualTo(facts.get("result").asText());
    }

    @Test
    void verifyChecksTheExpectedDigest() {
        String typed = " " + HONEST.digest().toUpperCase(Locale.ROOT) + "\r\n";
        assertThat(Cli.run("verify", "--rules", rules, "--expect-digest", typed, replay)
                        .status())
                .isZero();
        assertThat(Cli.run("verify", "--rules", rules, "--expect-digest", "0".repeat(64), replay)
                        .status())
                .isOne();
        assertThat(Cli.run("verify", "--rules", rules, "--expect-digest", "", replay)
                        .status())
                .isEqualTo(2);
        assertThat(Cli.run("verify", "--expect-digest", HONEST.digest(), replay).status())
                .isEqualTo(2);
    }

    @Test
    void verifyPicksTheVersionThatEachReplayNeeds() throws IOException {
        Path newer = write("newer.msr", Recordings.of(new Brawl.Second(), MATCH).bytes());
        assertThat(Cli.run("verify", replay).status()).isEqualTo(4);
        assertThat(Cli.run("verify", "--rules", rules, replay, newer).status()).isEqualTo(4);
        Path second = jar(Brawl.Second.class.getName());
        assertThat(Cli.run("verify", "--rules", rules, "--rules", second, replay, newer)
                        .status())
                .isZero();
    }

    @Test
    void withRulesOnlyAWholeMatchPassesUnlessAFlagSaysOtherwise() throws IOException {
        assertNeedsFlag(
                write("cut.msr", Recordings.of(new Brawl(), MATCH, 10, -1).bytes()), 3, "--allow-unfinished");
        assertNeedsFlag(write("late.msr", Recordings.fromASnapshot()), 1, "--allow-snapshot");
        Path calls = folder.resolve("calls.msr");
        Recorder.start(World.builder().build(), calls).close();
        assertNeedsFlag(calls, 1, "--allow-calls");
        assertThat(Cli.run("verify", "--rules", rules, "--allow-calls", "--expect-digest", HONEST.digest(), calls)
                        .status())
                .isOne();
    }

    @Test
    void rulesThatThrowHaveTheirOwnStatus() throws IOException {
        Path crash = write(
                "crash.msr",
                Recordings.of(new Brawl.Throwing(), Brawl.match(2, 99)).bytes());
        Path throwing = jar(Brawl.Throwing.class.getName());
        assertThat(Cli.run("verify", "--rules", throwing, crash).status()).isEqualTo(7);
        Cli synctest = Cli.run("synctest", "--rules", throwing);
        assertThat(synctest.status()).isEqualTo(7);
        assertThat(synctest.out())
                .contains("tick 40", "planted", "Brawl$Throwing.tick")
                .doesNotContain("Referee");
    }

    @Test
    void rulesThatThrowAnErrorAreNoBugInMillistep() throws IOException {
        Path unwritten = jar(Brawl.Unwritten.class.getName());
        Path played = write(
                "played.msr", Recordings.of(new Brawl(), Brawl.match(2, 99)).bytes());
        assertThat(Cli.run("verify", "--rules", unwritten, played).status()).isEqualTo(7);
        assertThat(Cli.run("dump", "--rules", unwritten, played).status()).isEqualTo(7);
        assertThat(Cli.run("synctest", "--rules", unwritten).status()).isEqualTo(7);
    }

    @Test
    void diffNamesTheTickEntityAndFieldFromTheReplaysOfADesync() throws IOException {
        Recordings.desync(folder);
        Path sound = folder.resolve("0.msr");
        Cli parted = Cli.run("diff", "--rules", rules, sound, folder.resolve("2.msr"));
        assertThat(parted.status()).isOne();
        assertThat(parted.out()).contains("they part at tick 51", "runner1 id=3: fields.hp is absent in A and 2 in B");
        Cli agreed = Cli.run("diff", "--rules", rules, sound, folder.resolve("1.msr"));
        assertThat(agreed.status()).isOne();
        assertThat(agreed.out()).contains("ended in a desync at tick 51", "B (the other): slot 2", "fields.hp");
        assertThat(Cli.run("info", sound).out()).contains("desync: true");
        assertThat(Cli.run("view", "--rules", rules, sound, folder.resolve("2.msr"), "-o", folder.resolve("two.html"))
                        .out())
                .contains("they part at tick 51");
    }

    @Test
    void diffInfoAndViewOpenTheEvidenceOfADesync() throws IOException {
        List<Path> evidence = Recordings.desync(folder);
        Path one = evidence.get(0);
        for (Cli diff : List.of(
                Cli.run("diff", one.resolve("slot0.snapshot"), one.resolve("slot2.snapshot")),
                Cli.run("diff", one),
                Cli.run("diff", one, evidence.get(1)))) {
            assertThat(diff.status()).as("%s", diff).isOne();
            assertThat(diff.out())
                    .contains("they part at tick 51", "runner1 id=3: fields.hp is absent in A and 2 in B");
        }
        assertThat(Cli.run("info", one).out())
                .contains("before.snapshot: intact", "tick: 50", "slot2.snapshot: intact", "tick: 51");
        Cli viewed = Cli.run("view", one, "-o", folder.resolve("evidence.html"));
        assertThat(viewed.status()).as("%s", viewed).isZero();
        assertThat(viewed.out()).contains("ticks 51 to 51", "they part at tick 51");
        assertThat(Cli.run("verify", one.resolve("slot0.snapshot")).status()).isEqualTo(3);

        Files.delete(one.resolve("slot2.snapshot"));
        assertThat(Cli.run("diff", one))
                .returns(1, Cli::status)
                .extracting(Cli::err)
                .asString()
                .contains("report.txt");
        Files.write(one.resolve("slot0.snapshot"), new byte[] {'M', 'S', 'S', 'N', 1});
        assertThat(Cli.run("info", one.resolve("slot0.snapshot")).status()).isEqualTo(3);
        assertThat(Cli.run("diff", folder).status()).isEqualTo(2);
    }

    @Test
    void aJarThatIsNoUseIsNamedWithTheCause() throws IOException {
        assertThat(Cli.run("verify", "--rules", folder.resolve("no.jar"), replay)
                        .err())
                .contains("no.jar: no such file");
        assertThat(Cli.run("verify", "--rules", replay, replay).err())
                .contains("declares no rules", "META-INF/services");
        assertThat(Cli.run("verify", "--rules", jar("a.Typo"), replay).err()).contains("cannot be loaded", "a.Typo");
        assertThat(Cli.run("verify", "--rules", rules, "--rules", rules, replay).err())
                .contains("given twice");
    }

    @Test
    void infoDumpDiffAndViewReadAMatch() throws IOException {
        assertThat(Cli.run("info", replay).out()).contains("kind: inputs", "rules: brawl", "seed: 7", "lastTick: 30");
        assertThat(Cli.run("dump", "--rules", rules, replay).out().lines())
                .hasSize(31)
                .last()
                .asString()
                .contains("runner1", HexFormat.of().toHexDigits(HONEST.hash()));
        Path other =
                write("other.msr", Recordings.of(new Brawl(), MATCH, 30, 12).bytes());
        Cli diff = Cli.run("diff", "--rules", rules, replay, other);
        assertThat(diff.status()).isOne();
        assertThat(diff.out()).contains("slot 1 playing [", "slot 1 left", "runner1");
        Path page = folder.resolve("match.html");
        assertThat(Cli.run("view", "--rules", rules, "-o", page, replay).status())
                .isZero();
        assertThat(page).isNotEmptyFile();
    }

    @Test
    void synctestPassesSoundRulesAndNamesTheFieldOfFaultyOnes() throws IOException {
        assertThat(Cli.run("synctest", "--rules", rules, "--ticks", 40, "--slots", 3, "--depth", 3))
                .isEqualTo(new Cli(
                        0, "brawl 1: in sync through 40 ticks, each rolled back 3" + System.lineSeparator(), ""));
        Cli faulty = Cli.run("synctest", "--json", "--rules", jar(Brawl.Counting.class.getName()));
        assertThat(faulty.status()).isOne();
        assertThat(faulty.out()).contains("\"subject\":\"runner0 id=2\",\"field\":\"fields.age\"");
        Path settings = write("settings", MATCH.settings());
        assertThat(Cli.run("synctest", "--rules", rules, "--settings", settings).out())
                .contains("through 30 ticks");
        assertThat(Cli.run("synctest", "--rules", rules, "--players", 9).status())
                .isEqualTo(2);
    }
}
