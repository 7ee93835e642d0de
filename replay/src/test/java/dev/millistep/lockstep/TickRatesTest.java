package dev.millistep.lockstep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.World;
import dev.millistep.lockstep.Ending.Reason;
import dev.millistep.replay.Forger;
import dev.millistep.replay.Recorder;
import dev.millistep.replay.Replays;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sessions, the server and replays follow the rate that the rules set. */
class TickRatesTest {
    @TempDir
    Path folder;

    /** Stops the world for a tick after each drop, as a fighting game does after a hit. */
    private static Supplier<Rules> at(int rate) {
        return () -> new Brawl() {
            @Override
            public void options(World.Builder world) {
                super.options(world.tickRate(rate));
            }

            @Override
            public void tick(World world, Inputs inputs) {
                super.tick(world, inputs);
                if (inputs.get(0, DROP) == 1) world.skipStep();
            }
        };
    }

    private static Party party(int rate, String mode, SimulatedNetwork network, int seconds) {
        Party party = new Party(network, Brawl.match(2, seconds * rate));
        party.rules = at(rate);
        party.framesASecond = rate;
        if (!mode.equals("peers")) Venue.of(party, mode.equals("referee"));
        return party;
    }

    @ParameterizedTest
    @CsvSource({"20, peers", "60, peers", "120, peers", "20, relay", "60, relay", "60, referee", "120, referee"})
    void withFortyMillisecondsOfDelayNoFrameStallsAndASecondIsASecond(int rate, String mode) {
        Party party = party(rate, mode, new SimulatedNetwork(1).delay(40), 6).start();
        party.until(() -> party.get(0).tick() >= rate);
        long[] stalls = party.guests.stream()
                .mapToLong(guest ->
                        mode.equals("peers") ? 0 : guest.session.stats().stalls())
                .toArray();
        long before = party.get(0).tick();
        assertThat(party.run(4 * rate).get(0).tick() - before).isEqualTo(4L * rate);
        party.finish().assertAgreed(0, 1);
        assertThat(party.guests).allMatch(guest -> guest.session.stats().stalls() == stalls[guest.slot]);
        assertThat(party.get(0).verify(MatchVerifier.of(at(rate))).verified()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"20, peers", "120, peers", "120, relay", "60, referee"})
    void aPlayerComesBackThroughLoss(int rate, String mode) {
        Party party = party(
                        rate, mode, new SimulatedNetwork(1).delay(50).jitter(30).loss(10), 14)
                .start();
        party.until(() -> party.get(0).tick() >= Math.max(160, 2 * rate)).get(1).crash();
        party.run(rate).comeBack(1, "p1");
        party.finish().assertAgreed(0, 2);
        assertThat(party.get(0).ticksOf("drop", 1)).last().matches(tick -> tick > 12L * rate);
    }

    @Test
    void aReplayTellsItsRateAndKeepsItsKeyframesTwentySecondsApart() throws IOException {
        Path file = folder.resolve("fast.msr");
        try (LocalMatch match = new LocalMatch(at(60).get(), Brawl.match(1, 2500)).record(file)) {
            while (match.ending().isEmpty()) match.step(new int[3]);
        }
        assertThat(Replays.info(file).tickRate()).isEqualTo(60);
        assertThat(Forger.of(Files.readAllBytes(file)).parts('K')).hasSize(2);
        assertThat(MatchVerifier.of(at(30)).verify(file).toString())
                .contains("60 ticks a second, and the rules have 30");

        World world = World.builder().tickRate(120).build();
        Recorder.builder().start(world, folder.resolve("calls.msr")).close();
        assertThat(Replays.info(folder.resolve("calls.msr")).tickRate()).isEqualTo(120);
    }

    @Test
    void peersOfDifferentRatesAreRefused() {
        Party party = party(60, "peers", new SimulatedNetwork(1), 1);
        party.add(0);
        party.rules = at(30);
        party.start().finish().assertEnded(Reason.REFUSED, 0, 1);
        assertThat(party.get(0).ending().message()).endsWith("has 30 ticks a second, and this peer has 60");
    }

    @Test
    void hitStopPassesTheSyncTest() {
        assertThat(SyncTest.run(at(60), Brawl.match(2, 120), 120)).isEqualTo(120);
    }
}
