package dev.millistep;

import static dev.millistep.BodyDef.body;
import static dev.millistep.Collider.ball;
import static dev.millistep.Worlds.cube;
import static dev.millistep.Worlds.earth;
import static dev.millistep.Worlds.space;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.millistep.internal.call.Call;
import dev.millistep.internal.control.WorldControl;
import dev.millistep.internal.spi.LimitException;
import dev.millistep.internal.spi.MalformedCallException;
import dev.millistep.internal.spi.WorldListener;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** What recording and verifying rely on. */
class CallsTest {
    /** Keeps each call, and an empty array for each step. */
    private static final class Tape implements WorldListener {
        final List<byte[]> calls = new ArrayList<>();
        int restores;

        static Tape of(World world) {
            Tape tape = new Tape();
            WorldControl.of(world).addListener(tape);
            return tape;
        }

        @Override
        public void called(byte[] bytes, int offset, int length) {
            calls.add(Arrays.copyOfRange(bytes, offset, offset + length));
        }

        @Override
        public void stepped() {
            calls.add(new byte[0]);
        }

        @Override
        public void restored() {
            restores++;
        }
    }

    private static void play(byte[] call, World world) {
        if (call.length == 0) {
            world.step();
        } else {
            assertThat(WorldControl.of(world).apply(call, 0, call.length)).isEqualTo(call.length);
        }
    }

    private static String words(byte[] call, World world) {
        StringBuilder words = new StringBuilder();
        WorldControl.of(world).describe(call, 0, call.length, words);
        return words.toString();
    }

    @Test
    void theCallsThatAListenerHearsMakeTheSameWorldAndAreHeardAlike() {
        Set<Call> heard = EnumSet.noneOf(Call.class);
        for (long seed = 0; seed < 8; seed++) {
            World world = RandomGame.emptyWorld(seed);
            Tape tape = Tape.of(world);
            new RandomGame(world, seed).setUp().play(400);
            World copy = RandomGame.emptyWorld(seed);
            Tape copied = Tape.of(copy);
            tape.calls.forEach(call -> play(call, copy));
            assertThat(copy.snapshot().diff(world.snapshot())).isEmpty();
            assertThat(copied.calls).containsExactlyElementsOf(tape.calls);
            tape.calls.stream().filter(call -> call.length > 0).forEach(call -> heard.add(Call.withCode(call[0])));
        }
        assertThat(heard).containsExactlyInAnyOrder(Call.values());
    }

    @Test
    void alteredCallsAreMadeOrRefusedAndNothingElse() {
        World world = RandomGame.emptyWorld(1);
        Tape tape = Tape.of(world);
        new RandomGame(world, 1).setUp().play(300);
        List<byte[]> calls = tape.calls.stream().filter(call -> call.length > 0).toList();
        Snapshot start = world.snapshot();
        SplittableRandom random = new SplittableRandom(1);
        int refusals = 0;
        for (int round = 0; round < 5000; round++) {
            byte[] call = calls.get(random.nextInt(calls.size())).clone();
            call[random.nextInt(call.length)] = (byte) random.nextInt(256);
            try {
                assertThat(words(call, world)).doesNotContain("\n");
                WorldControl.of(world).apply(call, 0, call.length);
                world.restore(start);
            } catch (MalformedCallException | ContractException e) {
                assertThat(world.hash()).isEqualTo(start.hash());
                refusals++;
            }
        }
        assertThat(refusals).isBetween(1000, 4900);
    }

    @Test
    void callsAreDescribedInWordsThatAreSafeToPrint() {
        World world = space();
        Tape tape = Tape.of(world);
        Entity hero = world.dynamicBody(body().name("hero")
                .at(0, 2000, 0)
                .collider(ball(300).layer("body"))
                .field("hp", 3));
        world.setVelocity(hero, 4000, 0, -1);
        world.setHits(hero, List.of("ground", "bullet"));
        world.state().set("motto", "a\u001b[2J");
        assertThat(tape.calls)
                .map(call -> words(call, world))
                .containsExactly(
                        "dynamicBody({name: \"hero\", at: [0, 2000, 0], colliders: [{shape: ball r 300, layer: \"body\"}], hp: 3})",
                        "setVelocity(hero id=1, 4000, 0, -1)",
                        "setHits(hero id=1, [\"ground\", \"bullet\"])",
                        "set(state, \"motto\", \"a\\u001b[2J\")");
        assertThat(tape.calls.get(1)).containsExactly(20, 2, 0xc0, 0x3e, 0, 1);
    }

    @Test
    void onlyWhatChangesTheWorldIsHeard() {
        World world = space();
        Entity gone = world.spawn();
        world.destroy(gone);
        Tape tape = Tape.of(world);
        world.destroy(gone);
        world.state().remove("missing");
        Worlds.refused(world, () -> world.applyForce(gone, 1, 0, 0), "e");
        world.restore(world.snapshot());
        assertThat(tape.calls).isEmpty();
        assertThat(tape.restores).isEqualTo(1);
        WorldControl.of(world).removeListener(tape);
        world.step();
        assertThat(tape.calls).isEmpty();
    }

    @Test
    void aWorldIsFreshUntilAnythingHappensInIt() {
        World world = RandomGame.emptyWorld(4);
        Snapshot empty = Snapshot.fromBytes(world.snapshot().toBytes());
        List<Runnable> changes = List.of(
                world::step,
                () -> world.destroy(world.spawn()),
                () -> world.random().nextLong(),
                () -> world.state().set("score", 0),
                () -> world.setGravity(0, 0, 0));
        for (Runnable change : changes) {
            world.restore(empty);
            assertThat(WorldControl.of(world).isFresh()).isTrue();
            change.run();
            assertThat(WorldControl.of(world).isFresh()).isFalse();
        }
    }

    @Test
    void aWorldSavesAsItsOwnBytesAndNoOthers() {
        World world = RandomGame.played(2, 60);
        WorldControl control = WorldControl.of(world);
        byte[] bytes = world.snapshot().toBytes();
        assertThat(control.savesAs(bytes)).isTrue();
        assertThat(control.savesAs(Arrays.copyOf(bytes, bytes.length + 1))).isFalse();
        for (int at : new int[] {0, bytes.length / 2, bytes.length - 1}) {
            byte[] other = bytes.clone();
            other[at]++;
            assertThat(control.savesAs(other) || control.savesAs(Arrays.copyOf(bytes, at)))
                    .isFalse();
        }
    }

    @Test
    void workIsTheSameCountEveryTimeAndItsLimitStopsAStep() {
        assertThat(WorldControl.of(RandomGame.played(3, 200)).work())
                .isEqualTo(WorldControl.of(RandomGame.played(3, 200)).work());
        World world = earth();
        for (int i = 0; i < 50; i++) {
            world.dynamicBody(cube(i * 10, 500, 0));
        }
        WorldControl control = WorldControl.of(world);
        control.limitWork(control.work() + 1000);
        assertThatExceptionOfType(LimitException.class).isThrownBy(world::step);
        assertThat(world.tick()).isZero();
        assertThatIllegalStateException().isThrownBy(world::hash).withMessageContaining("did not finish");
    }

    @Test
    void limitsOnEntitiesAndMemoryHoldForCallsAndRestores() {
        World big = space();
        for (int i = 0; i < 500; i++) {
            big.staticBody(cube(i * 1000, 0, 0));
        }
        World few = space();
        WorldControl.of(few).limitEntities(1);
        few.spawn();
        assertThatExceptionOfType(LimitException.class).isThrownBy(few::spawn);
        World small = space();
        WorldControl.of(small).limitMemory(100_000);
        for (World world : List.of(few, small)) {
            long before = world.hash();
            assertThatExceptionOfType(LimitException.class).isThrownBy(() -> world.restore(big.snapshot()));
            assertThat(world.hash()).isEqualTo(before);
        }
        assertThatExceptionOfType(LimitException.class)
                .isThrownBy(() -> small.state().set("big", new int[65536]));
        assertThat(WorldControl.of(small).memory()).isBetween(1L, 100_000L);
    }

    @Test
    void aWorldWhoseStepWasBrokenOffCarriesOnFromASnapshot() {
        World world = RandomGame.played(6, 100);
        Snapshot before = world.snapshot();
        List<String> stages = new ArrayList<>();
        WorldControl.of(world).observeStages(stages::add);
        world.step();
        long expected = world.hash();
        assertThat(stages).startsWith("commands").endsWith("bounds").hasSizeGreaterThan(3);
        for (String last : List.copyOf(stages)) {
            world.restore(before);
            WorldControl.of(world).observeStages(stage -> {
                if (stage.equals(last)) throw new ArithmeticException();
            });
            assertThatExceptionOfType(ArithmeticException.class).isThrownBy(world::step);
            WorldControl.of(world).observeStages(null);
            world.restore(before);
            world.step();
            assertThat(world.hash()).as("broken off at %s", last).isEqualTo(expected);
        }
    }

    @Test
    void steppingCanBeForbidden() {
        World world = space();
        WorldControl.of(world).forbidStepping("the session steps");
        assertThatIllegalStateException().isThrownBy(world::step).withMessage("step: the session steps");
        assertThatIllegalStateException().isThrownBy(() -> world.restore(world.snapshot()));
        WorldControl.of(world).forbidStepping(null);
        world.step();
        assertThat(world.tick()).isEqualTo(1);
    }
}
