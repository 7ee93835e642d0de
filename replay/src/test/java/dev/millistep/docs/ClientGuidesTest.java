package dev.millistep.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.World;
import dev.millistep.lockstep.Brawl;
import dev.millistep.lockstep.Event;
import dev.millistep.lockstep.LocalMatch;
import dev.millistep.lockstep.LossyTransport;
import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.MatchReplay;
import dev.millistep.lockstep.Recordings;
import dev.millistep.lockstep.Rules;
import dev.millistep.lockstep.Session;
import dev.millistep.lockstep.SimulatedNetwork;
import dev.millistep.lockstep.UdpTransport;
import dev.millistep.render.BodyView;
import dev.millistep.render.WorldView;
import dev.millistep.replay.ReplayInfo;
import dev.millistep.replay.Replays;
import dev.millistep.replay.Yard;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The snippets of the pages on playback and rendering. */
class ClientGuidesTest {
    private static final class Model {
        final String kind;
        double[] pose;

        Model(String kind) {
            this.kind = kind;
        }

        void place(double... numbers) {
            pose = numbers;
        }
    }

    private final Supplier<Rules> rules = Brawl::new;
    private final List<Long> drawn = new ArrayList<>();

    private final List<Event> heard = new ArrayList<>();

    @TempDir
    Path folder;

    private void draw(World world) {
        drawn.add(world.tick());
    }

    @Test
    void aMatchIsListedAndPlayed() throws IOException {
        Path file = Files.write(
                folder.resolve("a.msr"),
                Recordings.of(new Brawl(), Brawl.match(2, 60)).bytes());
        List<Event> sounds = new ArrayList<>();

        ReplayInfo info = Replays.info(file);
        long seconds = (info.lastTick() - info.firstTick()) / info.tickRate();
        String title = MatchReplay.matchOf(info).map(Match::id).orElse("practice");

        try (MatchReplay replay = MatchReplay.open(file, rules)) {
            while (replay.step()) {
                replay.events().forEach(sounds::add);
                draw(replay.world());
            }
        }
        assertThat(title + " " + seconds).isEqualTo("brawl 2");
        assertThat(drawn).hasSize(60).endsWith(60L);
        assertThat(sounds).extracting(Event::kind).startsWith("joined", "joined");
    }

    @Test
    void aKillCamPlaysWhileTheMatchIsRecorded() throws IOException {
        Path file = folder.resolve("a.msr");
        long killTick = 150;
        try (LocalMatch match = new LocalMatch(new Brawl(), Brawl.match(1, 600)).record(file)) {
            for (int tick = 0; tick < killTick + 30; tick++) match.step(Brawl.bot(0, tick));

            try (MatchReplay cam = MatchReplay.open(file, rules)) {
                cam.seek(killTick - 90);
                while (cam.tick() < killTick && cam.step()) draw(cam.world());
            }
        }
        assertThat(drawn).hasSize(90).endsWith(killTick);
    }

    @Test
    void modelsFollowTheBodies() {
        World world = Yard.at(10);
        world.destroy(world.ofKind("crate").get(0));
        WorldView view = WorldView.of(world);
        Map<BodyView, Model> models = new HashMap<>();
        long elapsedMillis = 10;
        int thousandths = 0;
        for (long millis = 10; millis <= 1000; millis += elapsedMillis) {
            thousandths += (int) elapsedMillis * world.tickRate();
            for (; thousandths >= 1000; thousandths -= 1000) world.step();
            view.update(millis, thousandths);
        }
        assertThat(world.tick()).isEqualTo(40);

        view = WorldView.of(world);
        for (long millis = 0; world.tick() < 60; millis += 33) {
            Yard.tick(world);
            int fraction = 1000;
            view.update(millis, fraction);
            for (BodyView body : view.gone()) models.remove(body);
            for (BodyView body : view.spawned()) models.put(body, new Model(body.kind()));
            for (BodyView body : view.bodies()) {
                models.get(body).place(body.x(), body.y(), body.z(), body.qx(), body.qy(), body.qz(), body.qw());
            }
        }
        assertThat(models.values()).extracting(model -> model.kind).containsExactlyInAnyOrder(null, null, "crate");
        assertThat(models.get(view.body(Yard.hero(world))).pose[0])
                .isEqualTo(Yard.hero(world).x());
    }

    private void hear(List<Event> events) {
        heard.addAll(events);
    }

    /** The runner is steered one way, so at 144 frames a second it should get a little further in every frame. */
    @Test
    void aSessionIsDrawnBetweenItsTicks() throws IOException {
        Session<String> session = Session.builder(
                        new Brawl(), Brawl.match(1, 600), new SimulatedNetwork(1).endpoint("a"))
                .play(0);
        WorldView view = WorldView.of(session.world());
        int[] input = {100, 0, 0};
        List<Double> places = new ArrayList<>();
        double tickMillis = 1000.0 / session.world().tickRate();
        double due = 0;
        for (long millis = 0; millis < 1000; millis += 7) {
            for (; due <= millis; due += tickMillis) hear(session.advance(millis, input));
            view.update(millis, session.tickFraction(millis));
            if (millis > 300) {
                places.add(view.body(session.world().named("runner0")).x());
            }
        }
        assertThat(session.world().tick()).isBetween(29L, 30L);
        assertThat(places).isSorted().doesNotHaveDuplicates();
        assertThat(heard).extracting(Event::kind).containsOnly("joined");
    }

    @Test
    void aBadLinkStillCarriesDatagrams() throws IOException {
        try (UdpTransport udp = UdpTransport.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
            LossyTransport<InetSocketAddress> far =
                    LossyTransport.around(udp).delay(75).jitter(20).loss(5);
            for (int i = 0; i < 20; i++) far.send(udp.address(), ByteBuffer.allocate(1));
            far.flush();
            assertThat(udp.receive(ByteBuffer.allocate(1))).isEqualTo(udp.address());
        }
    }
}
