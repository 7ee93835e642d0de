package dev.millistep.lockstep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.millistep.World;
import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

class LocalMatchTest {
    private static final int[] IDLE = {0, 0, 0};

    private static LocalMatch playing(BiConsumer<World, Inputs> tick) {
        Rules rules = new Brawl() {
            @Override
            public void tick(World world, Inputs inputs) {
                tick.accept(world, inputs);
            }
        };
        return new LocalMatch(rules, Match.of("m", 7, 2));
    }

    private static Throwable thrownBy(BiConsumer<World, Inputs> tick) {
        LocalMatch match = playing(tick);
        for (int i = 0; i < 2 && match.ending().isEmpty(); i++) {
            assertThat(match.step(IDLE)).isEmpty();
        }
        return match.ending().orElseThrow().cause().orElseThrow();
    }

    @Test
    void aPlayerJoinsPlaysAndLeaves() {
        List<String> seen = new ArrayList<>();
        LocalMatch match = playing((world, inputs) -> seen.add(inputs.status(1) + " " + inputs.get(1, 0)));
        int[] right = {9, 0, 0};
        match.step(IDLE);
        match.step(IDLE, right);
        match.step(IDLE, right);
        match.step(IDLE, null);
        match.step(IDLE);
        assertThat(seen).containsExactly("ABSENT 0", "JOINED 9", "PLAYING 9", "LEFT 0", "ABSENT 0");
    }

    @Test
    void theDigestIsTheChainThatTheManualGives() throws NoSuchAlgorithmException {
        LocalMatch match = playing((world, inputs) -> {});
        match.step(null, new int[] {-1, 100, 1});
        HexFormat hex = HexFormat.of();
        String name = "0a" + hex.formatHex("brawl".getBytes(UTF_8));
        String revision = hex.toHexDigits((byte) (2 * match.world().physicsRevision()));
        String terms = name + "0231" + revision + "026d" + "0000000000000007" + "04" + "04" + "00";
        MessageDigest sha = MessageDigest.getInstance("SHA-256");
        sha.update(sha.digest(hex.parseHex(terms)));
        assertThat(match.digest()).isEqualTo(hex.formatHex(sha.digest(hex.parseHex("00" + "04" + "01c80102"))));
    }

    @Test
    void theWorldsRandomGeneratorHasTheMatchsSeed() {
        World reference = World.builder().build();
        reference.random().seed(7);
        assertThat(playing((world, inputs) -> {}).world().random().nextLong())
                .isEqualTo(reference.random().nextLong());
    }

    @Test
    void theFirstResultEndsTheMatchAfterItsStep() {
        LocalMatch match = playing((world, inputs) -> {
            inputs.emit("bell", 1, 2);
            inputs.end("first");
            inputs.end("second");
        });
        assertThat(match.step(IDLE)).hasToString("[bell[1, 2] at tick 0, PREDICTED, bell[1, 2] at tick 0, CONFIRMED]");
        assertThat(match.ending().orElseThrow().result()).contains("first");
        assertThat(match.world().tick()).isOne();
        assertThatIllegalStateException().isThrownBy(() -> match.step(IDLE)).withMessageContaining("over");
    }

    @Test
    void aBadInputChangesNothing() {
        LocalMatch match = playing((world, inputs) -> {});
        String digest = match.digest();
        assertThatIllegalArgumentException().isThrownBy(() -> match.step(IDLE, new int[] {0, 0, 2}));
        assertThatIllegalArgumentException().isThrownBy(() -> match.step(IDLE, new int[0]));
        assertThatIllegalArgumentException().isThrownBy(() -> match.step(IDLE, IDLE, IDLE));
        assertThat(match.digest()).isEqualTo(digest);
        match.step(IDLE);
        assertThatIllegalStateException().isThrownBy(() -> match.record(OutputStream.nullOutputStream()));
    }

    @Test
    void rulesThatOverstepEndTheMatchWithTheReason() {
        assertThat(thrownBy((world, inputs) -> world.step())).hasMessageContaining("rules may not step");
        assertThat(thrownBy((world, inputs) -> inputs.get(2, 0))).hasMessage("slot is 2, and must be 0 to 1");
        assertThat(thrownBy((world, inputs) -> inputs.emit("big", new int[9]))).hasMessageContaining("0 to 8");
        assertThat(thrownBy((world, inputs) -> inputs.end("x".repeat(257)))).hasMessageContaining("1 to 256");
        assertThat(thrownBy((world, inputs) -> {
                    for (int i = 0; i < 257; i++) inputs.emit("many");
                }))
                .hasMessageContaining("0 to 256");
        List<Inputs> kept = new ArrayList<>();
        assertThat(thrownBy((world, inputs) -> {
                    kept.add(inputs);
                    kept.get(0).get(0, 0);
                }))
                .hasMessageContaining("of an earlier tick");
    }

    @Test
    void aMatchAndItsRangesHaveLimits() {
        Match match = Match.of("対戦 №1", 0, 2);
        assertThatIllegalArgumentException().isThrownBy(() -> Match.of("m", 0, 9));
        assertThatIllegalArgumentException().isThrownBy(() -> Match.of("", 0, 2));
        assertThatIllegalArgumentException().isThrownBy(() -> Match.of("\ud800", 0, 2));
        assertThatIllegalArgumentException().isThrownBy(() -> match.withSlots(1));
        assertThatIllegalArgumentException().isThrownBy(() -> match.withSettings(new byte[4097]));
        assertThatIllegalArgumentException().isThrownBy(() -> new InputRange("weapon", 1, 3));

        Match largest = Match.of("戦".repeat(128), -1, 2).withSettings(new byte[4096]);
        byte[] replay = Recordings.of(new Brawl(), largest, 2, -1).bytes();
        assertThat(MatchVerifier.of(Brawl::new)
                        .allowingUnfinished()
                        .verify(new ByteArrayInputStream(replay))
                        .match())
                .contains(largest);
    }
}
