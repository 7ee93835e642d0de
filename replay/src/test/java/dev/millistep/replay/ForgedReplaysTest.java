package dev.millistep.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.Difference;
import dev.millistep.World;
import dev.millistep.internal.control.WorldControl;
import dev.millistep.replay.Forger.Part;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Edits after which every checksum was put right. */
class ForgedReplaysTest {
    private static final byte[] HONEST = Yard.replay(100);

    private static Verdict assertDiffersAt(Forger forger, long tick) {
        Verdict verdict = Yard.verify(forger.toBytes());
        assertThat(verdict.message()).startsWith("differs at tick " + tick + ": ");
        assertThat(verdict.status()).isEqualTo(Status.MISMATCH);
        assertThat(verdict.tick()).isEqualTo(tick);
        assertThat(verdict.world()).isEmpty();
        return verdict;
    }

    private static List<byte[]> callsAt(byte[] replay, long tick) {
        List<byte[]> calls = new ArrayList<>();
        Forger.of(replay).edit(entry -> {
            if (entry.tag == Forger.CALL && entry.tick == tick) calls.add(entry.body);
        });
        return calls;
    }

    private static Forger withCallAt(long tick, byte[] call) {
        return Forger.of(HONEST).edit(entry -> {
            if (entry.tag == Forger.CALL && entry.tick == tick) entry.body = call;
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 19, 20, 21, 47, 98})
    void aChangedCallShowsInTheHashOfItsStep(int tick) {
        // The push of the tick before differs from this tick's by one part in a thousand.
        byte[] call = callsAt(HONEST, tick == 1 ? 2 : tick - 1).get(0);
        assertThat(WorldControl.of(Yard.at(0)).describe(call, 0, call.length, new StringBuilder()))
                .isEqualTo(call.length);
        assertDiffersAt(withCallAt(tick, call), tick + 1);
    }

    @Test
    void aCallThatTheWorldRefusesIsAMismatch() {
        byte[] destroyOfALaterCrate = callsAt(HONEST, 74).get(1);
        assertThat(assertDiffersAt(withCallAt(10, destroyOfALaterCrate), 11).message())
                .contains("refuses a call made at tick 10");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 20, 21, 100})
    void aChangedHashIsAMismatch(int tick) {
        assertDiffersAt(Forger.of(HONEST).edit(entry -> entry.hash ^= entry.tick == tick - 1 ? 1L << 63 : 0), tick);
    }

    @Test
    void aChangedCheckBetweenStepsIsAMismatch() {
        Forger forger = Forger.of(HONEST);
        forger.parts.add(new Part('R', 100, Forger.record(Forger.CHECK, new byte[0], 12345)));
        assertDiffersAt(forger, 100);
    }

    @Test
    void theFirstOfSeveralChangesIsNamed() {
        assertDiffersAt(Forger.of(HONEST).edit(entry -> entry.hash += entry.tick >= 38 ? 1 : 0), 39);
    }

    @Test
    void aChangedKeyframeIsAMismatchThatNamesTheFieldEvenWhenAllThatFollowsFitsIt() {
        byte[] cheat = Yard.replayWith(40, world -> Yard.hero(world).fields().set("hp", 99));
        World rich = Yard.at(40);
        Yard.hero(rich).fields().set("hp", 99);
        byte[] fromThere = Yard.record(rich, Recorder.builder(), world -> Yard.playTo(world, 100));

        Forger forger = Forger.of(cheat);
        forger.parts
                .subList(forger.parts.indexOf(forger.parts('K').get(1)), forger.parts.size())
                .clear();
        List<Part> rest = Forger.of(fromThere).parts;
        rest.get(1).type = 'K';
        forger.parts.addAll(rest.subList(1, rest.size()));

        Verdict verdict = assertDiffersAt(forger, 40);
        Difference first = verdict.differences().get(0);
        assertThat(List.of(first.subject(), first.field(), first.left(), first.right()))
                .containsExactly("hero id=2", "fields.hp", "3", "99");
        assertThat(verdict.message()).endsWith("hero id=2 has fields.hp 99 in place of 3");
    }

    @Test
    void anyChangedByteOfAKeyframeIsAMismatch() {
        byte[] brief = Yard.record(Recorder.builder().keyframeInterval(2), world -> Yard.playTo(world, 3));
        int size = Forger.of(brief).parts('K').get(0).content.length;
        for (int at = 0; at < size; at++) {
            Forger forger = Forger.of(brief);
            forger.parts('K').get(0).content[at]++;
            assertDiffersAt(forger, 2);
        }
    }

    @Test
    void aKeyframePassedOffAsARestoreIsReportedAsUnproven() {
        Forger forger = Forger.of(HONEST);
        forger.parts('K').get(2).type = 'S';
        assertThat(Yard.verify(forger.toBytes()).unprovenSnapshots()).isEqualTo(1);
    }

    @Test
    void aChangedOpeningIsAMismatchAtTheFirstStep() {
        Forger forger = Forger.of(HONEST);
        forger.parts.get(1).content =
                World.builder().gravity(0, -39999, 0).build().snapshot().toBytes();
        assertDiffersAt(forger, 1);
    }

    @Test
    void aChangedCallAfterTheLastStepIsCaughtByTheClosingKeyframe() {
        byte[] lost = Yard.replayWith(100, world -> world.state().set("won", false));
        byte[] winning = callsAt(Yard.replayWith(100, world -> world.state().set("won", true)), 100)
                .get(0);
        assertDiffersAt(Forger.of(lost).edit(entry -> entry.body = entry.tick == 100 ? winning : entry.body), 100);
    }

    @Test
    void aNewerFormatOrRevisionIsUnsupportedWhateverFollows() {
        Forger newerFormat = Forger.of(HONEST).edit(entry -> entry.hash++);
        newerFormat.format = 3;
        newerFormat.parts.get(0).type = '?';
        assertThat(Yard.verify(newerFormat.toBytes()))
                .hasToString("unsupported: it needs format 3, and this build's newest is 2");

        Forger newerPhysics = Forger.of(HONEST).edit(entry -> entry.hash++);
        for (int revision : new int[] {World.newestPhysicsRevision() + 1, -1}) {
            newerPhysics.physicsRevision = revision;
            assertThat(Yard.verify(newerPhysics.toBytes()).status()).isEqualTo(Status.UNSUPPORTED);
        }
    }

    @Test
    void aReplayOfInputsNeedsItsRules() {
        Forger forger = new Forger();
        forger.parts.add(new Part('H', 0, new byte[] {1, 0, 2, 'g', 'o', 1, '7', 0}));
        assertThat(Yard.verify(forger.toBytes()))
                .hasToString("unsupported: it holds players' inputs, which need the rules go 7");
    }
}
