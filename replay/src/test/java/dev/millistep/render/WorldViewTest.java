package dev.millistep.render;

import static dev.millistep.BodyDef.body;
import static dev.millistep.Collider.ball;
import static dev.millistep.Collider.box;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.millistep.BodyDef;
import dev.millistep.BodyType;
import dev.millistep.Collider;
import dev.millistep.Entity;
import dev.millistep.Snapshot;
import dev.millistep.World;
import dev.millistep.lockstep.Brawl;
import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.Session;
import dev.millistep.lockstep.SimulatedNetwork;
import dev.millistep.replay.Limits;
import dev.millistep.replay.Replay;
import dev.millistep.replay.Replays;
import dev.millistep.replay.Yard;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class WorldViewTest {
    private final World world = World.builder().gravity(0, 0, 0).build();
    private final Entity hero = world.dynamicBody(body().name("hero").collider(box(500, 500, 500)));
    private final WorldView view = WorldView.of(world);

    /** Draws tick 3, and then plays ticks 1 to 3 again with something else done first. */
    private BodyView mispredict(Runnable predicted, Runnable real) {
        Snapshot start = world.snapshot();
        predicted.run();
        steps(3);
        view.update(1000, 1000);
        world.restore(start);
        real.run();
        steps(3);
        return view.body(hero);
    }

    private void steps(int count) {
        for (int i = 0; i < count; i++) world.step();
    }

    private Entity shoot(int owner, int z) {
        return world.dynamicBody(
                body().kind("bullet").owner(owner).at(0, 2000, z).collider(ball(50)));
    }

    @Test
    void aPoseLiesBetweenTheLastTwoTicks() {
        world.setVelocity(hero, 3000, 0, 0);
        steps(2);
        view.update(0, 250);
        assertThat(view.body(hero).x()).isEqualTo(125);
        assertThat(view.body(hero).qw()).isEqualTo(1);
    }

    @Test
    void eachBodyIsSpawnedOnceAndGoneOnce() {
        world.spawn();
        view.update(0, 0);
        assertThat(view.spawned()).extracting(BodyView::name).containsExactly("hero");

        Entity bullet = shoot(1, 700);
        world.destroy(shoot(2, 0));
        view.update(1, 0);
        assertThat(view.spawned()).containsExactly(view.body(bullet));

        world.destroy(bullet);
        steps(10);
        view.update(2, 0);
        assertThat(view.spawned()).isEmpty();
        assertThat(view.gone()).singleElement().satisfies(body -> {
            assertThat(body.kind()).isEqualTo("bullet");
            assertThat(body.z()).isEqualTo(700);
        });
        view.update(3, 0);
        assertThat(view.gone()).isEmpty();
        assertThat(view.bodies()).containsExactly(view.body(hero));
    }

    /** A critically damped spring that starts at rest has (1 + wt) e^(-wt) of its offset left. */
    @Test
    void aCorrectionEasesOutAsACriticallyDampedSpringAtAnyFrameRate() {
        BodyView drawn = mispredict(() -> {}, () -> world.teleport(hero, 1000, 0, 0));
        view.update(1000, 1000);
        assertThat(drawn.x()).isZero();
        for (int millis : new int[] {7, 8, 50, 133, 200}) {
            view.update(1000 + millis, 1000);
            double wt = 4.744 * millis / 200;
            assertThat(1000 - drawn.x()).isCloseTo(1000 * (1 + wt) * Math.exp(-wt), within(1e-6));
        }
        assertThat(drawn.x()).isCloseTo(950, within(0.1));
        view.update(3000, 1000);
        view.update(3016, 1000);
        assertThat(drawn.x()).isEqualTo(1000);
    }

    @Test
    void aTurnEasesOutTheShortWay() {
        BodyView drawn = mispredict(() -> world.setFacing(hero, 1700, 0, 0), () -> world.setFacing(hero, -1700, 0, 0));
        List<Double> yaws = new ArrayList<>();
        for (int millis = 0; millis <= 600; millis += 20) {
            view.update(1000 + millis, 1000);
            yaws.add((Math.toDegrees(2 * Math.atan2(drawn.qy(), drawn.qw())) + 720) % 360);
        }
        assertThat(yaws).isSorted();
        assertThat(yaws.get(0)).isCloseTo(170, within(0.01));
        assertThat(yaws.get(30)).isCloseTo(190, within(0.01));
    }

    @Test
    void aTeleportAfterTheDrawnTickIsNoCorrection() {
        BodyView drawn = mispredict(() -> {}, () -> {});
        world.teleport(hero, 1000, 0, 0);
        world.step();
        view.update(1001, 0);
        assertThat(drawn.x()).isEqualTo(1000);
    }

    @Test
    void aFarCorrectionSnaps() {
        BodyView drawn = mispredict(() -> {}, () -> world.teleport(hero, 5001, 0, 0));
        view.update(1001, 1000);
        assertThat(drawn.x()).isEqualTo(5001);
    }

    @Test
    void withNoEasingThePoseIsTheEngines() {
        view.easing(0);
        BodyView drawn = mispredict(() -> {}, () -> world.teleport(hero, 1000, 0, 0));
        view.update(1000, 1000);
        assertThat(drawn.x()).isEqualTo(1000);
    }

    @Test
    void aBodyThatARollbackMakesAgainUnderAnotherIdStaysItself() {
        mispredict(() -> List.of(shoot(0, 0), shoot(0, 3000)), () -> List.of(shoot(1, -3000), shoot(0, 3100)));
        List<BodyView> before = List.copyOf(view.bodies());
        view.update(1000, 1000);

        assertThat(view.spawned()).extracting(BodyView::owner).containsExactly(1);
        assertThat(view.gone()).containsExactly(before.get(1));
        assertThat(view.body(world.entity(3))).isSameAs(before.get(2));
        assertThat(before.get(2).z()).isEqualTo(3000);
    }

    @Test
    void aBodyOfAnotherShapeDoesNotStandInForIt() {
        mispredict(
                () -> world.staticBody(body().at(0, 3000, 0).collider(ball(50))),
                () -> world.staticBody(body().at(0, 3000, 0).collider(box(50, 50, 50))));
        view.update(1016, 1000);
        assertThat(List.of(view.gone().size(), view.spawned().size())).containsExactly(1, 1);
    }

    @Test
    void anotherWorldsSnapshotReplacesWhatDiffers() {
        view.update(0, 0);
        World other = World.builder().gravity(0, 0, 0).build();
        other.staticBody(body().name("wall").at(70, 0, 0).collider(ball(50)));
        world.restore(other.snapshot());
        view.update(16, 0);
        assertThat(view.gone()).extracting(BodyView::name).containsExactly("hero");
        assertThat(view.spawned()).extracting(BodyView::x).containsExactly(70.0);
    }

    @Test
    void aReplaysSeeksAreDrawnAtOnce() {
        try (Replay replay = Replays.open(Yard.replay(100), Limits.defaults());
                WorldView playing = WorldView.of(replay.world())) {
            for (int tick : new int[] {10, 90, 89, 35, 36, 0, 65}) {
                replay.seek(tick);
                playing.update(0, 1000);
                World game = Yard.at(tick);
                assertThat(playing.bodies()).hasSize(game.entityCount());
                assertThat(playing.body(Yard.hero(replay.world())).x())
                        .isEqualTo(Yard.hero(game).x());
            }
        }
    }

    /**
     * A frame pops if the other player's runner changes its move from one frame to the next by more than turning about does. It is drawn twice a tick, over a
     * link of 150 ms each way.
     */
    @Test
    void aMatchOverABadLinkHardlyPopsAndNoBallFlickers() throws IOException {
        Match match = Brawl.match(2, 600);
        SimulatedNetwork network = new SimulatedNetwork(1).delay(150).jitter(30).loss(10);
        Session<String> a = Session.builder(new Brawl(), match, network.endpoint("a"))
                .peer(1, "b")
                .play(0);
        Session<String> b = Session.builder(new Brawl(), match, network.endpoint("b"))
                .peer(0, "a")
                .play(1);
        Watcher raw = new Watcher(WorldView.of(a.world()).easing(0));
        Watcher eased = new Watcher(WorldView.of(a.world()));
        List<Entity> known = List.of();
        long handles = 0;
        while (a.world().tick() < 590) {
            long now = network.advance(33);
            long before = a.world().tick();
            a.advance(now, Brawl.bot(0, before / 4));
            b.advance(now, Brawl.bot(1, b.world().tick() / 4));
            for (int half = 0; half < 2; half++) {
                int fraction = a.world().tick() == before ? 1000 : 500 + 500 * half;
                raw.draw(now + 16 * half, fraction);
                eased.draw(now + 16 * half, fraction);
            }
            List<Entity> balls = a.world().ofKind("ball");
            handles += balls.size() - known.stream().filter(Entity::isAlive).count();
            known = balls;
        }
        assertThat(raw.pops).isGreaterThan(20);
        assertThat(eased.pops).isLessThan(raw.pops / 10);
        assertThat((long) eased.balls).isLessThan(handles);
    }

    private static final class Watcher {
        /** Half a tick at the speed of a full stick, with the pull to the centre. */
        private static final double FASTEST = 6500 / 60.0;

        final WorldView view;
        int pops;
        int balls;
        private double[] last;
        private double[] move;

        Watcher(WorldView view) {
            this.view = view;
        }

        void draw(long millis, int fraction) {
            view.update(millis, fraction);
            for (BodyView body : view.spawned()) balls += "ball".equals(body.kind()) ? 1 : 0;
            for (BodyView body : view.bodies()) {
                if (!"runner1".equals(body.name())) continue;
                double[] next = last == null ? null : new double[] {body.x() - last[0], body.z() - last[1]};
                if (move != null && Math.hypot(next[0] - move[0], next[1] - move[1]) > 2 * FASTEST) pops++;
                move = next;
                last = new double[] {body.x(), body.z()};
            }
        }
    }

    @Test
    void aBodyWhoseTypeChangesIsShownAnewAndFollowed() {
        World own = World.builder().gravity(0, -40000, 0).build();
        Entity wall = own.staticBody(BodyDef.body().collider(Collider.ball(100)));
        try (WorldView seen = WorldView.of(own)) {
            seen.update(0, 1000);
            own.setType(wall, BodyType.DYNAMIC);
            seen.update(10, 1000);
            assertThat(seen.gone()).hasSize(1);
            assertThat(seen.spawned()).hasSize(1);
            own.step();
            seen.update(20, 1000);
            assertThat(seen.bodies().get(0).y()).isEqualTo(wall.y()).isNegative();
        }
    }
}
