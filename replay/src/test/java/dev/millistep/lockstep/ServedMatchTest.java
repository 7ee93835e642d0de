package dev.millistep.lockstep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.Difference;
import dev.millistep.World;
import dev.millistep.lockstep.Ending.Reason;
import dev.millistep.lockstep.Party.Guest;
import dev.millistep.lockstep.internal.recording.RuleBook;
import dev.millistep.replay.Limits;
import dev.millistep.replay.internal.playback.Comparison;
import dev.millistep.replay.internal.playback.Parting;
import dev.millistep.server.MatchReport;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Matches through a server, on a simulated network. Those that take {@code refereed} run with its rules and without. */
class ServedMatchTest {
    @TempDir
    Path folder;

    private Party party(int players, int ticks) {
        Party party = new Party(Brawl.match(players, ticks));
        party.rules = Brawl.Bodiless::new;
        party.options = builder -> builder.evidence(folder);
        return party;
    }

    private static final class WrongAt50 extends Brawl {
        @Override
        public void tick(World world, Inputs inputs) {
            super.tick(world, inputs);
            if (world.tick() == 50) world.named("runner0").fields().set("hp", 2);
        }
    }

    @Test
    void theServersReplayAndResultAreThoseOfThePlayers() throws IOException {
        Party party = new Party(Brawl.match(4, 700));
        Venue venue = new Venue(party, builder -> builder.rules(Brawl::new).store(folder.resolve("new")));
        party.start().finish().assertAgreed(0, 1, 2, 3);
        MatchReport report = venue.report();
        assertThat(report.result()).isEqualTo(party.get(0).ending().result());
        assertThat(report.digest()).contains(party.get(0).session.digest());
        assertThat(report.departures()).isEmpty();
        assertThat(report.replay().orElseThrow())
                .hasBinaryContent(party.get(2).recording.toByteArray());
        assertThat(MatchVerifier.of(Brawl::new)
                        .verify(report.replay().orElseThrow())
                        .result())
                .isEqualTo(report.result());
        assertThat(folder.resolve("new").toFile().list()).containsExactlyInAnyOrder("brawl.msr", "brawl.json");
        assertThat(folder.resolve("new/brawl.json"))
                .content()
                .contains("\"result\":\"" + report.result().orElseThrow());
    }

    @ParameterizedTest
    @CsvSource({"0, 2, 8", "40, 2, 8", "100, 2, 8", "100, 0, 0", "200, 2, 2"})
    void onASteadyNetworkEveryInputCountsAndNoFrameStalls(int delay, int inputDelay, int window) {
        Party party = new Party(new SimulatedNetwork(1).delay(delay), Brawl.match(3, 400));
        party.rules = Brawl.Bodiless::new;
        party.inputDelay = inputDelay;
        party.options = builder -> builder.rollbackWindow(window);
        Venue venue = Venue.of(party, false);
        party.start().run(90);
        long[] stalls = party.guests.stream()
                .mapToLong(guest -> guest.session.stats().stalls())
                .toArray();
        long filled = venue.server.stats().filledInputs();
        party.run(300);
        assertThat(venue.server.stats().filledInputs()).isEqualTo(filled);
        for (Guest guest : party.guests) {
            assertThat(guest.session.stats().stalls()).isEqualTo(stalls[guest.slot]);
            assertThat(guest.session.stats().longestRollback()).isLessThanOrEqualTo(window);
            assertThat(guest.session.stats().serverPing().orElseThrow()).isBetween(2 * delay, 2 * delay + 70);
        }
        party.finish().assertAgreed(0, 1, 2);
    }

    @ParameterizedTest
    @CsvSource({"true, 30", "false, 30", "true, 4", "false, 4"})
    void aSlowPlayerHoldsNobodyUp(boolean refereed, int framesAFrame) {
        Party party = new Party(new SimulatedNetwork(1).delay(40), Brawl.match(2, 600));
        party.rules = Brawl.Bodiless::new;
        Venue.of(party, refereed);
        party.start().run(60).get(1).framesAFrame = framesAFrame;
        long stalls = party.get(0).session.stats().stalls();
        party.until(() -> party.get(0).session.ending().isPresent());
        assertThat(party.frames).isLessThan(700);
        assertThat(party.get(0).session.stats().stalls() - stalls).isLessThan(60);
        party.finish().assertAgreed(0, 1);
    }

    @Test
    void pullingTheCableLoses() {
        Party party = party(2, 5000);
        party.rules = () -> new Brawl() {
            @Override
            public void tick(World world, Inputs inputs) {
                if (inputs.timedOut(0)) inputs.end("slot 1 wins");
            }
        };
        Venue venue = Venue.of(party, true);
        party.start().run(60);
        venue.unplug("p0");
        assertThat(party.run(60).get(1).session.waitingFor()).containsExactly(0);
        party.finish().assertEnded(Reason.TIMED_OUT, 0);
        assertThat(party.get(1).ending().result()).contains("slot 1 wins");
        assertThat(venue.report().result()).contains("slot 1 wins");
        assertThat(venue.departures()).containsExactly("0 DROPPED");
    }

    @ParameterizedTest
    @CsvSource({"true, 90, p1, 1", "false, 90, new, 1", "true, 400, new, 2", "false, 400, p1, 2"})
    void aPlayerWhoCrashesComesBackAndTheRulesSeeItGoOnlyIfItTimedOut(
            boolean refereed, int framesAway, String address, int joins) {
        Party party = party(2, 900);
        Venue.of(party, refereed);
        party.start().run(200).get(1).crash();
        Guest back = party.run(framesAway).comeBack(1, address);
        party.finish().assertAgreed(0, 2);
        assertThat(party.get(0).ticksOf("joined", 1)).hasSize(joins);
        assertThat(party.get(0).ticksOf("drop", 1)).last().matches(tick -> tick > 800);
        assertThat(party.get(0).session.stats().stalls()).isLessThan(40);
        assertThat(back.verify(MatchVerifier.of(Brawl.Bodiless::new).allowingSnapshot())
                        .digest())
                .contains(party.get(0).session.digest());
    }

    @Test
    void aLonePlayerOfARelayedMatchComesBackFromTheStart() {
        Party party = party(1, 500);
        Venue.of(party, false);
        party.start().run(300).get(0).crash();
        Guest back = party.run(60).comeBack(0, "p0");
        party.finish();
        assertThat(back.verify(MatchVerifier.of(Brawl.Bodiless::new)).verified())
                .isTrue();
    }

    @Test
    void aSessionOutlivesAChangeOfItsAddress() {
        Party party = party(2, 400);
        Venue venue = Venue.of(party, true);
        AtomicReference<Transport<String>> socket = new AtomicReference<>(party.network.endpoint("wifi"));
        party.add(0);
        party.wiring = unused -> new Transport<>() {
            @Override
            public void send(String to, ByteBuffer datagram) {
                socket.get().send(to, datagram);
            }

            @Override
            public String receive(ByteBuffer into) {
                return socket.get().receive(into);
            }
        };
        party.start().run(100);
        socket.set(party.network.endpoint("cellular"));
        party.finish().assertAgreed(0, 1);
        assertThat(venue.departures()).isEmpty();
        assertThat(party.get(1).session.stats().lateInputs()).isPositive();
    }

    @Test
    void theNewerOfTwoSessionsKeepsASlot() {
        Party party = party(1, 300);
        Venue.of(party, true);
        party.start().run(60).comeBack(0, "laptop");
        party.finish().assertEnded(Reason.FINISHED, 1);
        assertThat(party.get(0).ending().toString()).startsWith("DROPPED").contains("a newer session");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aMatchStartsWithoutANoShowWhoMayStillCome(boolean refereed) {
        Party party = new Party(Brawl.match(2, 500).withSlots(3));
        Venue.of(party, refereed);
        party.add(0);
        assertThat(party.run(60).get(0).session.waitingFor()).containsExactly(1);
        party.until(() -> party.get(0).tick() > 0);
        assertThat(party.frames).isBetween(300L, 360L);
        party.run(200).add(1);
        party.add(2);
        party.add("fan", -1, party.match);
        party.finish().assertAgreed(0, 1, 2, 3);
        assertThat(party.get(0).tickOf("joined", 1)).isBetween(200L, 290L);
        assertThat(party.get(0).tickOf("joined", 2)).isBetween(200L, 290L);
        assertThat(party.get(3).session.stats().rollbacks()).isZero();
    }

    @Test
    void theRefereeOutvotesAnyNumberOfPlayers() throws IOException {
        Party party = party(3, 200);
        Venue venue = new Venue(party, builder -> builder.rules(Brawl::new).store(folder));
        party.rules = WrongAt50::new;
        party.add(0);
        party.add(1);
        party.rules = Brawl::new;
        party.start().finish().assertEnded(Reason.FINISHED, 2);
        assertThat(party.get(0).ending().toString()).startsWith("DESYNC at tick 50");
        assertThat(party.get(0).ending().evidence().orElseThrow().resolve("slot0.snapshot"))
                .isNotEmptyFile();
        assertThat(venue.departures()).containsExactlyInAnyOrder("0 DESYNC", "1 DESYNC");
        Path own = Files.write(folder.resolve("own.msr"), party.get(0).recording.toByteArray());
        Parting parting = Comparison.find(
                        own, folder.resolve("brawl.msr"), Limits.defaults(), new RuleBook(List.of(Brawl::new)))
                .orElseThrow();
        assertThat(parting.differences()).map(Difference::field).containsExactly("fields.hp");
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void aRelayGoesOnWithAMajorityThatAgrees(int players) {
        Party party = party(players, 200);
        Venue venue = Venue.of(party, false);
        party.rules = WrongAt50::new;
        party.add(0);
        party.rules = Brawl::new;
        party.start().finish().assertEnded(players == 2 ? Reason.DESYNC : Reason.FINISHED, 1);
        assertThat(party.get(0).ending().toString()).startsWith("DESYNC at tick 50");
        assertThat(venue.report().reason()).isEqualTo(players == 2 ? Reason.DESYNC : Reason.CLOSED);
    }

    @Test
    void aRelayRefusesTheOddOneOutEvenIfItCameFirst() {
        Party party = party(3, 100);
        Venue.of(party, false);
        party.rules = () -> new Brawl() {
            @Override
            public void options(World.Builder world) {
                super.options(world.physicsRevision(1));
            }
        };
        party.add(0);
        party.rules = Brawl::new;
        party.run(30).start().finish().assertAgreed(1, 2);
        assertThat(party.get(0).ending().toString()).startsWith("REFUSED").contains("this peer has 1");
    }

    @Test
    void theOperatorOrMostPlayersRemoveOneAndItsTicketIsSpent() {
        Party party = party(4, 400);
        Venue venue = Venue.of(party, true);
        party.start().run(60);
        assertThat(List.of(venue.server.remove("brawl", 3), venue.server.remove("other", 0)))
                .containsExactly(true, false);
        party.get(0).session.remove(2);
        assertThat(party.run(30).get(2).session.ending()).isEmpty();
        party.get(1).session.remove(2);
        party.run(30).comeBack(2, "p2");
        party.finish().assertEnded(Reason.REMOVED, 2, 3, 4);
        party.assertAgreed(0, 1);
        assertThat(venue.departures()).containsExactly("3 REMOVED", "2 REMOVED");
    }

    @Test
    void aMatchThatAllLeaveIsStoredWithNoResult() {
        Party party = party(2, 5000);
        Venue venue = new Venue(party, builder -> builder.rules(party.rules).store(folder));
        party.start().run(90).guests.forEach(guest -> {
            guest.session.close();
            guest.crash();
        });
        assertThat(venue.departures()).containsExactlyInAnyOrder("0 CLOSED", "1 CLOSED");
        assertThat(party.frames).isLessThan(120);
        MatchVerdict verdict =
                MatchVerifier.of(party.rules).allowingUnfinished().verify(folder.resolve("brawl.msr"));
        assertThat(verdict.left()).containsExactly(0, 1);
        assertThat(verdict.result()).isEmpty();
    }

    @Test
    void rulesThatThrowEndTheirMatchEverywhere() {
        Party party = party(2, 200);
        party.rules = Brawl.Throwing::new;
        Venue venue = Venue.of(party, true);
        party.start().finish().assertEnded(Reason.RULES_THREW, 0, 1);
        assertThat(venue.report().message()).contains("planted");
    }

    @Test
    void aShutdownTellsThePlayersAndKeepsTheReplaySoFar() {
        Party party = party(2, 5000);
        Venue venue = new Venue(party, builder -> builder.rules(party.rules).store(folder));
        party.start().run(90);
        venue.server.drain();
        assertThat(venue.server.healthy()).isFalse();
        party.get(1).crash();
        party.comeBack(1, "p1");
        party.until(party.get(2).session::running);
        venue.server.close();
        party.finish().assertEnded(Reason.ABORTED, 0, 2);
        assertThat(MatchVerifier.of(party.rules)
                        .allowingUnfinished()
                        .verify(folder.resolve("brawl.msr"))
                        .digest())
                .isEqualTo(venue.report().digest());
    }

    @Test
    void aResultIsReportedEvenIfItCannotBeStored() throws IOException {
        Party party = party(1, 60);
        Venue venue = new Venue(party, builder -> builder.rules(party.rules).store(folder.resolve("gone")));
        Files.delete(folder.resolve("gone"));
        party.start().finish().assertEnded(Reason.FINISHED, 0);
        assertThat(venue.report().result()).isPresent();
        assertThat(venue.report().storeFailure()).isPresent();
        assertThat(venue.server.stats().storeFailures()).isOne();
    }

    @Test
    void aMatchThatPassesALimitIsAborted() {
        Party party = new Party(Brawl.match(2, 5000));
        Venue venue = new Venue(
                party,
                builder -> builder.rules(Brawl::new).limits(Limits.defaults().withMaxEntities(4)));
        party.start().finish().assertEnded(Reason.ABORTED, 0, 1);
        assertThat(venue.report().message()).contains("entities");
    }

    @Test
    void theLargestMatchEndsWhenTheMemoryIsFull() {
        Party party = party(1, 5000);
        Venue venue = new Venue(party, builder -> builder.maxMemoryBytes(40_000));
        party.start().finish();
        assertThat(party.get(0).ending().toString()).startsWith("ABORTED").contains("ran out of memory");
        assertThat(venue.report().reason()).isEqualTo(Reason.ABORTED);
    }
}
