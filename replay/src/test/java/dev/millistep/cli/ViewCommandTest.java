package dev.millistep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millistep.BodyDef;
import dev.millistep.Collider;
import dev.millistep.Entity;
import dev.millistep.Snapshot;
import dev.millistep.World;
import dev.millistep.replay.Forger;
import dev.millistep.replay.Recorder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.InflaterInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command. What the page does in a browser is tested by the scripts in {@code src/test/js}. */
class ViewCommandTest {
    private static final String HOSTILE = "</script><img onerror=alert(1)>";

    @TempDir
    Path folder;

    private Path page;

    @BeforeEach
    void namePage() {
        page = folder.resolve("page.html");
    }

    @Test
    void aSceneAndItsReplayShowTheSameTicks() throws IOException {
        assertThat(view(scene("drop", 0)).out()).contains("ticks 0 to 400");
        List<String> ofScene = blocks();
        assertThat(view(replay("drop", 0), "--force").status()).isZero();

        // Only the index differs, which has the file's name.
        assertThat(blocks().subList(0, ofScene.size() - 1)).isEqualTo(ofScene.subList(0, ofScene.size() - 1));
        assertThat(index().at("/takes/0/name").asText()).isEqualTo("drop.msr");
    }

    @Test
    void thePageNeedsNoOtherFileAndHoldsNoNameAsMarkup() throws IOException {
        view(scene("drop", 0));

        String html = Files.readString(page);
        assertThat(html).doesNotContain("onerror").doesNotContainPattern("(src|href)=\"(?!data:)");
        assertThat(unpack(index().at("/takes/0/log").asInt()).findValuesAsText("name"))
                .contains(HOSTILE);
    }

    @Test
    void aRangeIsCutFromAReplayAndLengthensAScene() throws IOException {
        assertThat(view(replay("drop", 0), "--from", 350, "--to", 999).out()).contains("ticks 350 to 400");
        assertThat(view(scene("drop", 0), "--from", 390, "--to", 420, "--force").out())
                .contains("ticks 390 to 420");
    }

    @Test
    void aRangeWithNoTicksIsRefused() throws IOException {
        Cli late = view(replay("drop", 0), "--from", 401);

        assertThat(late.status()).isEqualTo(ExitStatus.USAGE);
        assertThat(late.err()).contains("ends at tick 400");
        assertThat(view(scene("drop", 0), "--from", 5, "--to", 4).status()).isEqualTo(ExitStatus.USAGE);
        assertThat(page).doesNotExist();
    }

    @Test
    void pastTheSizeLimitItAsksForARangeThatFits() throws IOException {
        String spinners = IntStream.range(0, 100)
                .mapToObj(i ->
                        "{type: 'dynamic', at: [%d, 0, 0], angularVelocity: [9000, %d, 7000], colliders: [{shape: {type: 'box', size: [100, 200, 400]}}]}"
                                .formatted(i * 1000, 5000 + 50 * i))
                .collect(Collectors.joining(","));
        Path endless = Files.writeString(
                folder.resolve("endless.json"),
                "{meta: {gravity: [0, 0, 0]}, ticks: 1000000, bodies: [" + spinners + "]}");

        Cli refused = view(endless, "--max-page", "2M");

        assertThat(refused.status()).isEqualTo(ExitStatus.OVER_LIMIT);
        assertThat(page).doesNotExist();
        Matcher range = Pattern.compile("2097152 bytes; choose a tick range, such as --from 0 --to (\\d+)")
                .matcher(refused.err());
        assertThat(range.find()).as(refused.err()).isTrue();
        assertThat(view(endless, "--max-page", "2M", "--to", range.group(1)).status())
                .isZero();
        assertThat(Files.size(page)).isBetween(1_400_000L, 2L << 20);
    }

    @Test
    void aLevelThatFillsThePageAsksForALargerOneAndNotForFewerTicks() throws IOException {
        int[] noise = new Random(1).ints(600 * 600, -500_000, 500_000).toArray();
        World world = World.builder().gravity(0, 0, 0).build();
        world.staticBody(BodyDef.body().collider(Collider.heightfield(100, 600, noise)));
        Path saved =
                Files.write(folder.resolve("land.snapshot"), world.snapshot().toBytes());

        Cli refused = view(saved, "--max-page", "2M");

        assertThat(refused.status()).isEqualTo(ExitStatus.OVER_LIMIT);
        assertThat(refused.err()).contains("heightfields leave no room").doesNotContain("--from");
        assertThat(view(saved).status()).isZero();
    }

    @Test
    void noFileIsReplacedUnasked() throws IOException {
        Path scene = scene("drop", 0);
        Files.writeString(page, "mine");

        Cli refused = view(scene);

        assertThat(refused.status()).isEqualTo(ExitStatus.IO);
        assertThat(refused.err()).contains("--force");
        assertThat(Cli.run("view", scene, "-o", scene, "--force").status()).isEqualTo(ExitStatus.USAGE);
        assertThat(view(Files.writeString(folder.resolve("bad.json"), "{ticks: 0.5}"), "--force")
                        .status())
                .isEqualTo(ExitStatus.USAGE);
        assertThat(page).hasContent("mine");
    }

    @Test
    void aMissingFileOrFolderIsNamed() throws IOException {
        assertThat(view(folder.resolve("lost.msr")).err()).contains("lost.msr: no such file");
        assertThat(Cli.run("view", scene("drop", 0), "-o", folder.resolve("lost/page.html"))
                        .err())
                .contains("lost: no such file or folder");
    }

    @Test
    void anUnfinishedReplayIsShownAsFarAsItIsGood() throws IOException {
        Path replay = replay("drop", 0);
        byte[] whole = Files.readAllBytes(replay);
        Files.write(replay, Arrays.copyOf(whole, whole.length / 2));

        Cli cut = view(replay);

        assertThat(cut.status()).isEqualTo(ExitStatus.DAMAGED);
        JsonNode take = index().at("/takes/0");
        assertThat(take.get("last").asInt()).isBetween(1, 399);
        assertThat(take.get("warning").asText()).contains("the page ends at tick " + take.get("last"));
        assertThat(cut.err()).contains("the page ends at tick " + take.get("last"));
    }

    @Test
    void aReplayThatDoesNotVerifyIsShownToItsEndWithAWarning() throws IOException {
        Path replay = replay("drop", 0);
        Forger forger = Forger.of(Files.readAllBytes(replay)).edit(entry -> entry.hash += entry.tick >= 100 ? 1 : 0);
        Files.write(replay, forger.toBytes());

        assertThat(view(replay).status()).isEqualTo(ExitStatus.MISMATCH);
        assertThat(index().at("/takes/0/last").asInt()).isEqualTo(400);
        assertThat(index().at("/takes/0/warning").asText()).contains("differs from the recording");
    }

    @Test
    void gameStateIsLoggedExactlyAndFollowsARestore() throws IOException {
        Path replay = folder.resolve("game.msr");
        World world = World.builder().build();
        try (Recorder recorder = Recorder.builder().rollbackWindow(1).start(world, replay)) {
            world.state().set("seed", Long.MAX_VALUE);
            recorder.flush();
            world.step();
            Snapshot saved = world.snapshot();
            Entity team = world.spawn();
            world.state().set("leader", team);
            for (int i = 0; i < 200; i++) world.step();
            world.restore(saved);
            world.step();
        }

        assertThat(view(replay).out()).contains("ticks 0 to 203");
        assertThat(unpack(index().at("/takes/0/log").asInt()).toString())
                .contains("[0,\"field\",0,{\"long\":\"9223372036854775807\"},\"seed\"]")
                .contains("[2,\"field\",0,{\"entity\":1},\"leader\"]", "[202,\"field\",0,null,\"leader\"]")
                .contains("[202,\"entity\",1,null,null]", "\"rewound\":201");
    }

    @Test
    void anOverlayNamesTheTickBodyAndFieldWhereTheRunsPart() throws IOException {
        for (Path second : List.of(replay("kicked", 3000), scene("kicked", 3000))) {
            assertThat(view(replay("drop", 0), second, "--force").out()).contains("they part at tick 6");

            JsonNode parting = index().get("parting");
            assertThat(parting.get("tick").asInt()).isEqualTo(6);
            assertThat(parting.at("/differences/0/entityId").asInt()).isEqualTo(2);
            assertThat(parting.findValuesAsText("field")).contains("vx");
        }
    }

    @Test
    void anOverlayOfEqualRunsSaysSo() throws IOException {
        assertThat(view(replay("drop", 0), scene("same", 0)).out()).contains("they never part");
        assertThat(index().get("parting").has("tick")).isFalse();
    }

    private Cli view(Object... args) {
        Object[] all = new Object[args.length + 3];
        System.arraycopy(new Object[] {"view", "-o", page}, 0, all, 0, 3);
        System.arraycopy(args, 0, all, 3, args.length);
        return Cli.run(all);
    }

    private Path scene(String name, int kick) throws IOException {
        return Files.writeString(folder.resolve(name + ".json"), """
                {meta: {gravity: [0, -40000, 0]}, ticks: 400,
                 bodies: [{type: 'static', colliders: [{shape: {type: 'box', size: [90000, 100, 9000]}}]},
                          {name: '%s', type: 'dynamic', at: [0, 3000, 0], colliders: [{shape: {type: 'ball', r: 500}}]}],
                 script: [{tick: 5, do: 'applyImpulse', body: '%1$s', args: [%d, 0, 0]}]}
                """.formatted(HOSTILE, kick));
    }

    private Path replay(String name, int kick) throws IOException {
        Path replay = folder.resolve(name + ".msr");
        assertThat(Cli.run("run", scene(name, kick), "--record", replay, "--force")
                        .status())
                .isZero();
        return replay;
    }

    private List<String> blocks() throws IOException {
        String html = Files.readString(page);
        int start = html.indexOf('\n', html.indexOf("<script id=\"data\""));
        return html.substring(start + 1, html.lastIndexOf("</script>")).lines().toList();
    }

    private JsonNode index() throws IOException {
        return unpack(blocks().size() - 1);
    }

    private JsonNode unpack(int block) throws IOException {
        byte[] packed = Base64.getDecoder().decode(blocks().get(block));
        return new ObjectMapper().readTree(new InflaterInputStream(new ByteArrayInputStream(packed)));
    }
}
