package dev.millistep.lockstep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.lockstep.Ending.Reason;
import dev.millistep.lockstep.Party.Guest;
import dev.millistep.server.MatchReport;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Mixes joins, crashes, slow players and cut links at random. {@code -Dmatches=N} plays more. {@link Party} checks each frame. */
class RandomServedMatchesTest {
    @Test
    void everySessionAgreesWithTheServerOrNamesItsError(@TempDir Path folder) {
        int matches = Integer.getInteger("matches", 30);
        int finished = 0;
        for (int seed = 0; seed < matches; seed++) {
            try {
                Path store = seed % 2 == 0 ? folder.resolve("seed" + seed) : null;
                finished += play(new Random(seed * 0x9E3779B97F4A7C15L), store) ? 1 : 0;
            } catch (AssertionError | RuntimeException failure) {
                throw new AssertionError("seed " + seed + ": " + failure, failure);
            }
        }
        assertThat(finished).isGreaterThan(matches / 2);
    }

    /** With no folder, the server only relays. */
    private static boolean play(Random random, Path store) {
        int players = 1 + random.nextInt(5);
        SimulatedNetwork network = new SimulatedNetwork(random.nextLong())
                .delay(random.nextInt(150))
                .jitter(random.nextInt(100))
                .loss(random.nextInt(30))
                .duplication(10);
        Party party = new Party(network, Brawl.match(players, 600).withSlots(players + 2));
        party.rules = Brawl.Bodiless::new;
        party.options = builder ->
                builder.timeout(3000).rollbackWindow(random.nextInt(4) * 4).inputDelay(random.nextInt(4));
        Venue venue = new Venue(party, builder -> {
            builder.timeoutMillis(2000 + random.nextInt(2000)).startWaitMillis(2000);
            return store == null ? builder : builder.rules(party.rules).store(store);
        });
        party.start();
        for (int fault = 0; fault < 12; fault++) {
            party.run(random.nextInt(3) == 0 ? random.nextInt(3) : random.nextInt(90));
            Guest one = party.get(random.nextInt(party.guests.size()));
            switch (random.nextInt(11)) {
                case 0 -> network.cut(one.name, Venue.ADDRESS);
                case 1 -> network.cut(Venue.ADDRESS, one.name);
                case 2 -> network.mend();
                case 3 -> one.paused = true;
                case 4 -> party.guests.forEach(guest -> guest.paused = guest.crashed);
                case 5 -> {
                    one.session.close();
                    one.crash();
                }
                case 6 -> one.framesAFrame = 2 + random.nextInt(30);
                case 7 -> {
                    if (one.slot >= 0) one.session.command(new byte[1 + random.nextInt(4096)]);
                }
                case 8 -> {
                    if (one.crashed) continue;
                    one.crash();
                    party.add(one.name, one.slot, party.match);
                }
                default -> party.add("new" + fault, random.nextInt(party.match.slots() + 1) - 1, party.match);
            }
        }
        Set<String> digests = new HashSet<>();
        for (Guest guest : party.finish().guests) {
            if (guest.paused) continue;
            assertThat(guest.ending().reason()).as("%s", party.endings()).isNotIn(Reason.DESYNC, Reason.RULES_THREW);
            assertThat(guest.ending().message()).doesNotContain("no tick was confirmed", "the server failed");
            if (guest.ending().reason() == Reason.FINISHED) digests.add(guest.session.digest());
        }
        party.until(() -> venue.server.stats().matches() == 0);
        for (MatchReport report : venue.reports) {
            if (store == null) continue;
            MatchVerdict verdict = MatchVerifier.of(party.rules)
                    .allowingUnfinished()
                    .verify(report.replay().orElseThrow());
            assertThat(List.of(verdict.digest(), verdict.result())).containsExactly(report.digest(), report.result());
            assertThat(digests).isSubsetOf(report.digest().orElseThrow());
        }
        assertThat(venue.reports).hasSizeLessThan(2);
        assertThat(digests).hasSizeLessThan(2);
        return !digests.isEmpty();
    }
}
