package dev.millistep.lockstep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.millistep.Difference;
import dev.millistep.Snapshot;
import dev.millistep.World;
import dev.millistep.lockstep.Ending.Reason;
import dev.millistep.lockstep.Party.Guest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DesyncTest {
    @TempDir
    Path folder;

    private Party party(int players) {
        Party party = new Party(Brawl.match(players, 300));
        party.options = builder -> builder.evidence(folder.resolve("evidence"));
        return party;
    }

    /** Rules that go wrong at tick 50, on the one peer that has them. */
    private static Supplier<Rules> wrongAt50(Runnable fault) {
        return () -> new Brawl() {
            @Override
            public void tick(World world, Inputs inputs) {
                super.tick(world, inputs);
                if (world.tick() != 50) return;
                fault.run();
                world.named("runner1").fields().set("hp", 2);
            }
        };
    }

    private static Ending syncTest(Supplier<Rules> rules) {
        return catchThrowableOfType(SyncTest.Failure.class, () -> SyncTest.run(rules, Brawl.match(2, 300), 100))
                .ending();
    }

    private static Snapshot read(Path file) throws IOException {
        return Snapshot.fromBytes(Files.readAllBytes(file));
    }

    @Test
    void aLiveSessionNamesTheEntityAndFieldOfACounterInAJavaField() throws IOException {
        Party party = party(2);
        party.rules = Brawl.Counting::new;
        party.start().finish().assertEnded(Reason.DESYNC, 0, 1);
        Ending ending = party.get(0).ending();
        assertThat(ending.tick()).isEqualTo(party.get(1).ending().tick());
        assertThat(ending.message()).matches("runner0 id=2: fields.age is \\d+ here and \\d+ at slot 1 \\(p1\\)");

        Path evidence = ending.evidence().orElseThrow();
        Snapshot ours = read(evidence.resolve("slot0.snapshot"));
        assertThat(ours.tick()).isEqualTo(ending.tick() + 1);
        assertThat(ours.diff(read(evidence.resolve("slot1.snapshot")))).isEqualTo(ending.differences());
        assertThat(read(evidence.resolve("before.snapshot")).hash())
                .isEqualTo(party.get(1).session.world().hash());
        assertThat(evidence.resolve("report.txt")).content().contains(ending.message(), "slot1 had slot 0 playing [");
    }

    @Test
    void threeWhoAgreeGoOnWithoutTheOneWhoDiffers() {
        Party party = party(4);
        party.rules = wrongAt50(() -> {});
        party.add(0);
        party.rules = Brawl::new;
        party.start().finish().assertFinishedAlike(1, 2, 3);
        assertThat(party.get(0).ending().toString()).startsWith("DESYNC at tick 50: runner1 id=3: fields.hp is 2 here");
        assertThat(party.get(1).tickOf("timed out", 0)).isBetween(50L, 70L);
        assertThat(party.get(1).session.stats().stalls()).isLessThan(15);
    }

    @Test
    void equalHalvesAllNameTheFirstTickAtWhichTheyDiffer() {
        Party party = party(4);
        party.rules = wrongAt50(() -> {});
        party.add(0);
        party.add(1);
        party.rules = Brawl::new;
        party.start().finish().assertEnded(Reason.DESYNC, 0, 1, 2, 3);
        for (Guest guest : party.guests) {
            assertThat(guest.ending().tick()).isEqualTo(50);
            assertThat(guest.ending().differences())
                    .extracting(Difference::field)
                    .containsExactly("fields.hp");
            assertThat(guest.verify(MatchVerifier.of(Brawl::new).allowingUnfinished())
                            .replay()
                            .tick())
                    .isEqualTo(50);
        }
    }

    @Test
    void rulesThatThrowOnOnePeerOnlyAreADesync() {
        Party party = party(2);
        party.rules = wrongAt50(() -> {
            throw new IllegalStateException("no such file");
        });
        party.add(0);
        party.rules = Brawl::new;
        party.start().finish().assertEnded(Reason.DESYNC, 0, 1);
        assertThat(party.get(0).ending().message()).contains("an exception here and no result", "no such file");
    }

    @Test
    void aSpectatorThatDiffersStopsAlone() {
        Party party = party(2).start();
        party.rules = wrongAt50(() -> {});
        Guest fan = party.watch("fan");
        party.rules = Brawl::new;
        party.finish().assertFinishedAlike(0, 1);
        assertThat(fan.ending().toString()).startsWith("DESYNC at tick 50");
        assertThat(fan.ending().evidence().orElseThrow().resolve("spectator.snapshot"))
                .isNotEmptyFile();
    }

    @Test
    void evidenceThatCannotBeSavedIsStillReported() throws IOException {
        Files.createFile(folder.resolve("evidence"));
        Party party = party(2);
        party.rules = Brawl.Counting::new;
        Ending ending = party.start().finish().get(0).ending();
        assertThat(ending.message()).contains("fields.age", "the evidence could not be saved");
        assertThat(ending.evidence()).isEmpty();
    }

    @Test
    void aPeerThatTellsDifferentPeersDifferentInputsIsNamedByThoseWhoAreOutvoted() {
        Party party = party(4).inTheClear();
        party.wiring = Tap.of(party, (to, packet) -> to.equals("p2") ? Tap.withInput(packet, 60, 99, 99, 0) : packet);
        party.add(0);
        party.wiring = transport -> transport;
        party.start().finish().assertFinishedAlike(0, 1, 3);
        assertThat(party.get(2).ending().toString())
                .startsWith("INPUTS_DIFFER at tick 60: the input of slot 0 is playing [99, 99, 0] here");
    }

    @Test
    void syncTestPassesSoundRulesUpToTheirResult() {
        assertThat(SyncTest.run(Brawl::new, Brawl.match(2, 70).withSlots(3), 80))
                .isEqualTo(70);
    }

    @Test
    void syncTestNamesTheEntityAndFieldOfACounterInAJavaField() {
        Ending ending = syncTest(Brawl.Counting::new);
        assertThat(ending.toString())
                .isEqualTo("DESYNC at tick 0: runner0 id=2: fields.age was 1 at first and 2 after a rollback");
        assertThat(ending.differences().get(0).entityId()).isEqualTo(2);
    }

    @Test
    void syncTestFindsAFieldThatOnlyALateJoinerWouldLack() {
        Ending ending = syncTest(() -> new Brawl() {
            private int prize;

            @Override
            public void tick(World world, Inputs inputs) {
                if (world.tick() == 0) prize = 5;
                world.state().set("prize", prize);
            }
        });
        assertThat(ending.message()).contains("prize was 5 at first and 0 for a late joiner");
    }

    @Test
    void syncTestFindsEventsAndResultsThatDiffer() {
        Ending events = syncTest(() -> new Brawl() {
            private int calls;

            @Override
            public void tick(World world, Inputs inputs) {
                inputs.emit("beep", calls++);
            }
        });
        assertThat(events.message()).isEqualTo("the events were [beep[0]] at first and [beep[1]] after a rollback");
        Ending result = syncTest(() -> new Brawl() {
            private int calls;

            @Override
            public void tick(World world, Inputs inputs) {
                if (++calls == 2) inputs.end("early");
            }
        });
        assertThat(result.message()).contains("no result at first and the result \"early\"");
    }

    @Test
    void syncTestReportsRulesThatThrow() {
        assertThat(syncTest(Brawl.Throwing::new).toString())
                .startsWith("RULES_THREW at tick 40")
                .contains("planted");
    }
}
