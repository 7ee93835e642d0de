package dev.millistep.replay;

import static dev.millistep.BodyDef.body;
import static dev.millistep.Collider.ball;
import static dev.millistep.Collider.box;

import dev.millistep.Entity;
import dev.millistep.World;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.function.Consumer;

/** A small game to record: a ball is pushed about a floor, and crates come and go. */
public final class Yard {
    private Yard() {}

    public static World empty() {
        return World.builder().gravity(0, -40000, 0).build();
    }

    public static World setUp(World world) {
        world.staticBody(body().at(0, -500, 0).collider(box(100_000, 1000, 100_000)));
        world.dynamicBody(
                body().name("hero").at(0, 600, 0).mass(1000).collider(ball(500)).field("hp", 3));
        return world;
    }

    public static Entity hero(World world) {
        return Objects.requireNonNull(world.named("hero"));
    }

    /** One tick, which depends on nothing but the world. */
    public static void tick(World world) {
        int tick = (int) world.tick();
        world.applyForce(hero(world), tick / 20 % 2 == 0 ? 9000 : -9000, 0, 1000 + tick % 7);
        if (tick % 25 == 5) {
            world.dynamicBody(body().kind("crate").at(1500, 1500, 0).collider(box(600, 600, 600)));
        }
        if (tick % 25 == 24) world.ofKind("crate").forEach(world::destroy);
        world.step();
    }

    public static void playTo(World world, long tick) {
        while (world.tick() < tick) tick(world);
    }

    /** Records, from an empty world, its setup and then a game. */
    public static byte[] record(Recorder.Builder options, Consumer<World> game) {
        return record(empty(), options, world -> game.accept(setUp(world)));
    }

    public static byte[] record(World world, Recorder.Builder options, Consumer<World> game) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (Recorder recorder = options.start(world, out)) {
            game.accept(world);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return out.toByteArray();
    }

    /** A plain game, with a keyframe every 20 ticks. */
    public static byte[] replay(int ticks) {
        return record(Recorder.builder().keyframeInterval(20), world -> playTo(world, ticks));
    }

    /** The same for 100 ticks, with something more done at one of them. */
    public static byte[] replayWith(int tick, Consumer<World> extra) {
        return record(Recorder.builder().keyframeInterval(20), world -> {
            playTo(world, tick);
            extra.accept(world);
            playTo(world, 100);
        });
    }

    public static World at(long tick) {
        World world = setUp(empty());
        playTo(world, tick);
        return world;
    }

    public static Verdict verify(byte[] replay) {
        return verify(replay, Limits.defaults());
    }

    public static Verdict verify(byte[] replay, Trust trust) {
        return Replays.verify(new ByteArrayInputStream(replay), Limits.defaults(), trust);
    }

    public static Verdict verify(byte[] replay, Limits limits) {
        return Replays.verify(new ByteArrayInputStream(replay), limits);
    }
}
