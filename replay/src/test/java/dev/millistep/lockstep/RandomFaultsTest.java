package dev.millistep.lockstep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.World;
import dev.millistep.lockstep.Ending.Reason;
import dev.millistep.lockstep.Party.Guest;
import dev.millistep.lockstep.internal.peer.PeerLink;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Mixes every fault of the network at random. {@code -Dmatches=N} plays more. {@link Party} checks each frame. */
class RandomFaultsTest {
    @Test
    void honestPeersNeverConfirmDifferentThingsAndAlwaysEnd(@TempDir Path folder) {
        int matches = Integer.getInteger("matches", 24);
        int finished = 0;
        for (int seed = 0; seed < matches; seed++) {
            try {
                finished += play(new Random(seed * 0x9E3779B97F4A7C15L), folder) ? 1 : 0;
            } catch (AssertionError | RuntimeException failure) {
                throw new AssertionError("seed " + seed + ": " + failure, failure);
            }
        }
        assertThat(finished).isGreaterThan(matches / 3);
    }

    /** Kills a player's process, and starts another in its slot. */
    private static void restart(Party party, Guest old, String address) {
        // If most of the starting slots restarted, they would rightly begin the match anew.
        int players = party.match.players();
        if (old.slot == PeerLink.SPECTATOR || old.crashed || (old.slot >= players / 2 && old.slot < players)) return;
        old.crash();
        party.admit(old.slot, address);
        party.comeBack(old.slot, address);
    }

    private static boolean play(Random random, Path evidence) {
        int players = 2 + random.nextInt(4);
        SimulatedNetwork network = new SimulatedNetwork(random.nextLong())
                .delay(random.nextInt(150))
                .jitter(random.nextInt(100))
                .loss(random.nextInt(30))
                .duplication(10);
        Party party = new Party(network, Brawl.match(players, 400).withSlots(players + 2));
        party.options = builder -> builder.timeout(1000 + random.nextInt(1500))
                .rollbackWindow(random.nextInt(4) * 4)
                .inputDelay(2 + random.nextInt(4))
                .evidence(evidence);
        int wrongAt = random.nextInt(4) == 0 ? random.nextInt(400) : -1;
        party.rules = () -> new Brawl.Bodiless() {
            @Override
            public void tick(World world, Inputs inputs) {
                super.tick(world, inputs);
                if (world.tick() == wrongAt) world.state().set("wrong", true);
            }
        };
        party.add(0);
        party.rules = Brawl.Bodiless::new;
        party.start();
        int spare = players;
        for (int fault = 0; fault < 10; fault++) {
            party.run(random.nextInt(3) == 0 ? random.nextInt(3) : random.nextInt(90));
            Guest one = party.get(random.nextInt(party.guests.size()));
            Guest other = party.get(random.nextInt(party.guests.size()));
            switch (random.nextInt(14)) {
                case 0 -> network.cut(one.name, other.name);
                case 1 ->
                    party.split(List.of(one.slot, other.slot), List.of(random.nextInt(spare), random.nextInt(spare)));
                case 2 -> network.mend();
                case 3 -> one.paused = true;
                case 4 -> party.guests.forEach(guest -> guest.paused = guest.crashed);
                case 5 -> one.session.close();
                case 6 -> party.watch("fan" + fault);
                case 7, 8 -> restart(party, one, random.nextBoolean() ? one.name : "moved" + fault);
                case 9 -> one.framesAFrame = 2 + random.nextInt(30);
                case 11 -> {
                    for (Guest voter : party.guests) {
                        if (one.slot >= 0 && voter.slot >= 0 && voter.slot != one.slot) voter.session.remove(one.slot);
                    }
                }
                case 10 -> {
                    if (one.slot != PeerLink.SPECTATOR) one.session.command(new byte[1 + random.nextInt(4096)]);
                }
                default -> {
                    if (spare < party.match.slots()) party.join(spare++);
                }
            }
        }
        List<String> digests = new ArrayList<>();
        for (Guest guest : party.finish().guests) {
            if (guest.paused) continue;
            assertThat(guest.ending().reason())
                    .as("%s", party.endings())
                    .isNotIn(Reason.RULES_THREW, Reason.INPUTS_DIFFER, Reason.REFUSED, Reason.ABORTED)
                    .matches(reason -> reason != Reason.DESYNC || wrongAt >= 0);
            if (guest.session.confirmedTick() > 0) {
                assertThat(guest.ending().message()).as("a deadlock").doesNotStartWith("no tick was confirmed");
            }
            if (guest.ending().reason() == Reason.FINISHED) digests.add(guest.session.digest());
        }
        assertThat(digests.stream().distinct()).hasSizeLessThan(2);
        return !digests.isEmpty();
    }
}
