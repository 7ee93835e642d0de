package dev.millistep.lockstep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millistep.Entity;
import dev.millistep.World;
import dev.millistep.replay.Limits;
import dev.millistep.replay.PlaybackException;
import dev.millistep.replay.ReplayInfo;
import dev.millistep.replay.Replays;
import dev.millistep.replay.Status;
import dev.millistep.replay.Yard;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MatchReplayTest {
    /** Keeps the handle of a body from its setup, and destroys that body after the first keyframe. */
    private static final class Keeping extends Brawl {
        private Entity marker;

        @Override
        public void setup(World world, Match match) {
            super.setup(world, match);
            marker = world.spawn();
        }

        @Override
        public void tick(World world, Inputs inputs) {
            super.tick(world, inputs);
            if (marker.isAlive()) marker.fields().set("seen", world.tick());
            if (world.tick() == 700) world.destroy(marker);
        }
    }

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final List<Long> hashes = new ArrayList<>();
    private final List<Event> confirmed = new ArrayList<>();

    private LocalMatch play(Rules rules, int length, int ticks) {
        LocalMatch match = new LocalMatch(rules, Brawl.match(2, length)).record(bytes);
        hashes.add(match.world().hash());
        for (int tick = 0; tick < ticks; tick++) {
            confirmed.addAll(match.step(Brawl.bot(0, tick), Brawl.bot(1, tick)));
            hashes.add(match.world().hash());
        }
        confirmed.removeIf(event -> event.phase() != Event.Phase.CONFIRMED);
        return match;
    }

    @Test
    void itTellsOfTheMatchWithoutRunningTheRules() {
        LocalMatch played = play(new Brawl(), 40, 40);
        Brawl idle = new Brawl() {
            @Override
            public void setup(World world, Match match) {
                throw new AssertionError("simulated");
            }
        };
        try (MatchReplay replay = MatchReplay.open(bytes.toByteArray(), () -> idle, Limits.defaults())) {
            assertThat(replay.match()).isEqualTo(Brawl.match(2, 40));
            assertThat(replay.result()).isEqualTo(played.ending().orElseThrow().result());
            assertThat(replay.digest()).isEqualTo(played.digest());
            assertThat(replay.info().lastTick()).isEqualTo(40);
        }
    }

    @Test
    void aMenuListsAMatchWithoutItsRules(@TempDir Path folder) throws IOException {
        play(new Brawl.Second(), 40, 40);
        ReplayInfo info = Replays.info(Files.write(folder.resolve("a.msr"), bytes.toByteArray()));
        assertThat(info.rulesName()).contains("brawl");
        assertThat(info.rulesVersion()).contains("2");
        assertThat(MatchReplay.matchOf(info)).contains(Brawl.match(2, 40));
        assertThat(MatchReplay.matchOf(Replays.info(Files.write(folder.resolve("b.msr"), Yard.replay(1)))))
                .isEmpty();
    }

    @Test
    void steppingGivesTheEventsOfTheMatchAgainAfterASeekBack() {
        play(new Brawl(), 100, 100);
        try (MatchReplay replay = MatchReplay.open(bytes.toByteArray(), Brawl::new, Limits.defaults())) {
            for (int pass = 0; pass < 2; pass++) {
                replay.seek(0);
                assertThat(replay.events()).isEmpty();
                List<Event> heard = new ArrayList<>();
                while (replay.step()) heard.addAll(replay.events());
                assertThat(heard).hasSizeGreaterThan(5).isEqualTo(confirmed);
            }
        }
    }

    @Test
    void seeksAcrossKeyframesKeepTheHandlesOfTheSetup() {
        play(new Keeping(), 1300, 1300);
        Random random = new Random(1);
        try (MatchReplay replay = MatchReplay.open(bytes.toByteArray(), Keeping::new, Limits.defaults())) {
            List<Integer> goals = new ArrayList<>(List.of(1250, 650, 1201, 0, 601, 600, 1300));
            random.ints(20, 0, 1301).forEach(goals::add);
            for (int goal : goals) {
                replay.seek(goal);
                assertThat(replay.world().hash()).as("tick " + goal).isEqualTo(hashes.get(goal));
            }
        }
    }

    @Test
    void aMatchThatIsStillBeingPlayedOpensUpToASecondAgo() {
        play(new Brawl(), 600, 200);
        try (MatchReplay replay = MatchReplay.open(bytes.toByteArray(), Brawl::new, Limits.defaults())) {
            replay.seek(200);
            assertThat(replay.tick()).isBetween(170L, 200L);
            assertThat(replay.world().hash()).isEqualTo(hashes.get((int) replay.tick()));
            assertThat(replay.info().fault().orElseThrow().status()).isEqualTo(Status.UNFINISHED);
            assertThat(replay.result()).isEmpty();
        }
    }

    @Test
    void aLateSpectatorsReplayStartsAtItsSnapshot() {
        try (MatchReplay replay = MatchReplay.open(Recordings.fromASnapshot(), Brawl::new, Limits.defaults())) {
            long first = replay.world().hash();
            replay.seek(220);
            assertThat(replay.world().tick()).isEqualTo(220);
            replay.seek(0);
            assertThat(replay.world().tick()).isEqualTo(replay.tick()).isGreaterThan(100);
            assertThat(replay.world().hash()).isEqualTo(first);
        }
    }

    @Test
    void rulesThatThrowStopItAtTheTickBefore() {
        play(new Brawl.Throwing(), 100, 41);
        try (MatchReplay replay = MatchReplay.open(bytes.toByteArray(), Brawl.Throwing::new, Limits.defaults())) {
            replay.seek(40);
            assertThatThrownBy(replay::step)
                    .isInstanceOfSatisfying(
                            PlaybackException.class, e -> assertThat(e.status()).isEqualTo(Status.RULES_THREW))
                    .hasMessageContaining("planted");
            assertThat(replay.world().hash()).isEqualTo(hashes.get(40));
        }
    }

    @Test
    void theWrongKindOfReplayOrRulesIsRefusedByName() {
        play(new Brawl(), 5, 5);
        assertThatThrownBy(() -> MatchReplay.open(bytes.toByteArray(), Brawl.Second::new, Limits.defaults()))
                .hasMessageContaining("needs the rules brawl 1");
        assertThatThrownBy(() -> Replays.open(bytes.toByteArray(), Limits.defaults()))
                .hasMessageContaining("need the rules brawl 1");
        assertThatThrownBy(() -> MatchReplay.open(Yard.replay(5), Brawl::new, Limits.defaults()))
                .hasMessageContaining("Replays.open");
    }
}
