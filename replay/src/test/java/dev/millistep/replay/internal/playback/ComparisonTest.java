package dev.millistep.replay.internal.playback;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millistep.Difference;
import dev.millistep.Snapshot;
import dev.millistep.World;
import dev.millistep.replay.Forger;
import dev.millistep.replay.Limits;
import dev.millistep.replay.Recorder;
import dev.millistep.replay.Yard;
import dev.millistep.replay.internal.playback.Parting.Cause;
import dev.millistep.replay.internal.reading.Games;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ComparisonTest {
    private static final byte[] PLAIN = Yard.replay(100);

    @TempDir
    Path folder;

    private Optional<Parting> compare(byte[] a, byte[] b) throws IOException {
        return Comparison.find(
                Files.write(folder.resolve("a.msr"), a),
                Files.write(folder.resolve("b.msr"), b),
                Limits.defaults(),
                Games.NONE);
    }

    private Parting assertPart(byte[] a, byte[] b, long tick, Cause cause) throws IOException {
        Parting parting = compare(a, b).orElseThrow();
        assertThat(parting.cause()).isEqualTo(cause);
        assertThat(parting.tick()).isEqualTo(tick);
        return parting;
    }

    private static List<String> first(Parting parting) {
        Difference first = parting.differences().get(0);
        return List.of(first.subject(), first.field(), first.left(), first.right());
    }

    private static byte[] from(World running) {
        return Yard.record(running, Recorder.builder(), world -> Yard.playTo(world, 100));
    }

    private static void setHp(World world, int hp) {
        Yard.hero(world).fields().set("hp", hp);
    }

    @Test
    void oneGameIsTheSameWhateverItsKeyframesRollbacksAndStart() throws IOException {
        byte[] rolledBack = Yard.replayWith(30, world -> {
            Snapshot before = world.snapshot();
            setHp(world, 0);
            Yard.playTo(world, 35);
            world.restore(before);
        });
        assertThat(compare(PLAIN, PLAIN)).isEmpty();
        assertThat(compare(PLAIN, rolledBack)).isEmpty();
        assertThat(compare(PLAIN, from(Yard.at(47)))).isEmpty();
        assertThat(compare(from(Yard.at(0)), PLAIN)).isEmpty();
    }

    @Test
    void aDifferentCallIsNamedWithWhatItLedTo() throws IOException {
        Parting parting = assertPart(
                Yard.replayWith(40, world -> world.teleport(Yard.hero(world), 7000, 9000, 0)),
                Yard.replayWith(40, world -> world.teleport(Yard.hero(world), 7001, 9000, 0)),
                41,
                Cause.CALLS);
        assertThat(parting.left()).isEqualTo("teleport(hero id=2, 7000, 9000, 0)");
        assertThat(parting.right()).isEqualTo("teleport(hero id=2, 7001, 9000, 0)");
        List<String> first = first(parting);
        assertThat(first.subList(0, 2)).containsExactly("hero id=2", "x");
        assertThat(Double.parseDouble(first.get(3)) - Double.parseDouble(first.get(2)))
                .isBetween(0.0, 1.5);
    }

    @Test
    void aCallAfterTheLastStepIsFound() throws IOException {
        Parting parting = assertPart(PLAIN, Yard.replayWith(100, world -> setHp(world, 4)), 101, Cause.CALLS);
        assertThat(parting.left()).isEqualTo("no further call");
        assertThat(first(parting)).containsExactly("hero id=2", "fields.hp", "3", "4");
    }

    @Test
    void differentStartsAreADifferenceOfState() throws IOException {
        World hurt = Yard.at(47);
        setHp(hurt, 1);
        assertThat(first(assertPart(PLAIN, from(hurt), 47, Cause.STATE)))
                .containsExactly("hero id=2", "fields.hp", "3", "1");
    }

    @Test
    void aMachineThatWentAstrayOnTheSameCallsIsExplainedByItsNextKeyframe() throws IOException {
        // The hashes and keyframes of a world whose hp changed at tick 45, without the call that changed it.
        Forger astray = Forger.of(Yard.replayWith(45, world -> setHp(world, 2)));
        List<Forger.Entry> calls = new ArrayList<>();
        astray.edit(entry -> {
            if (entry.tag == Forger.CALL && entry.tick == 45 && calls.isEmpty()) {
                calls.add(entry);
                entry.tag = Forger.ROLLBACK;
                entry.body = new byte[0];
            }
        });

        Parting parting = assertPart(PLAIN, astray.toBytes(), 46, Cause.STATE);
        assertThat(parting.left()).doesNotContain("does not give");
        assertThat(parting.right()).contains("does not give");
        assertThat(parting.differencesTick()).isEqualTo(60);
        assertThat(first(parting)).containsExactly("hero id=2", "fields.hp", "3", "2");
        assertThat(first(assertPart(astray.toBytes(), PLAIN, 46, Cause.STATE))).endsWith("2", "3");
    }

    @Test
    void aChangedKeyframeAloneIsFound() throws IOException {
        World rich = Yard.at(40);
        setHp(rich, 99);
        Forger forger = Forger.of(PLAIN);
        forger.parts('K').get(1).content = rich.snapshot().toBytes();
        assertThat(first(assertPart(PLAIN, forger.toBytes(), 40, Cause.STATE))).endsWith("3", "99");
    }

    @Test
    void aRestoreInOnlyOneIsNamedAsItsCall() throws IOException {
        byte[] restored = Yard.replayWith(70, world -> world.restore(Yard.at(10).snapshot()));
        assertThat(assertPart(PLAIN, restored, 71, Cause.CALLS).right()).isEqualTo("a restore of tick 10");
    }

    @Test
    void oneThatEndsSoonerOrStartsAfterTheOtherEndsDiffersInLength() throws IOException {
        assertThat(assertPart(PLAIN, Yard.replay(50), 51, Cause.LENGTH).right()).isEqualTo("ends at tick 50");
        assertThat(assertPart(Yard.replay(10), from(Yard.at(47)), 47, Cause.LENGTH)
                        .right())
                .isEqualTo("starts at tick 47");
    }

    @Test
    void aFileThatBreaksOffIsNamedUnlessTheyHavePartedByThen() throws IOException {
        byte[] cut = Arrays.copyOf(PLAIN, PLAIN.length - 1);
        assertThatThrownBy(() -> compare(PLAIN, cut))
                .hasMessageContainingAll("b.msr: it stops", "agree up to tick 100");
        assertPart(Yard.replayWith(10, world -> setHp(world, 1)), cut, 11, Cause.CALLS);
    }
}
