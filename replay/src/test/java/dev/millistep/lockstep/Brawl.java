package dev.millistep.lockstep;

import static dev.millistep.BodyDef.body;
import static dev.millistep.Collider.ball;
import static dev.millistep.Collider.box;

import dev.millistep.Entity;
import dev.millistep.World;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;

/** A small game for tests: players run about a pen and drop balls, which vanish after a while. */
public class Brawl implements Rules {
    static final int X = 0;
    static final int Z = 1;
    static final int DROP = 2;

    /** A match that the rules end after so many ticks. */
    public static Match match(int players, int ticks) {
        return Match.of("brawl", 7, players)
                .withSettings(ByteBuffer.allocate(4).putInt(ticks).array());
    }

    /** A bot's input for a tick. It changes every three ticks, at another moment for each slot. */
    public static int[] bot(int slot, long tick) {
        Random random = new Random((((tick + slot) / 3) * 8 + slot) * 0x9E3779B97F4A7C15L);
        return new int[] {random.nextInt(201) - 100, random.nextInt(201) - 100, random.nextInt(12) == 0 ? 1 : 0};
    }

    @Override
    public String name() {
        return "brawl";
    }

    @Override
    public String version() {
        return "1";
    }

    @Override
    public List<InputRange> inputs() {
        return List.of(new InputRange("x", -100, 100), new InputRange("z", -100, 100), new InputRange("drop", 0, 1));
    }

    @Override
    public void options(World.Builder world) {
        world.gravity(0, -40000, 0);
    }

    @Override
    public void setup(World world, Match match) {
        world.staticBody(body().name("floor").at(0, -500, 0).collider(box(100_000, 1000, 100_000)));
        world.state()
                .set(
                        "length",
                        match.settings().length == 4
                                ? ByteBuffer.wrap(match.settings()).getInt()
                                : 600);
        world.state().set("drops", 0);
    }

    @Override
    public void tick(World world, Inputs inputs) {
        for (int slot = 0; slot < inputs.match().slots(); slot++) {
            Entity runner = world.named("runner" + slot);
            switch (inputs.status(slot)) {
                case JOINED -> {
                    world.dynamicBody(
                            body().name("runner" + slot).at(700 * slot, 300, 0).collider(ball(300)));
                    inputs.emit("joined", slot);
                }
                case PLAYING -> steer(world, inputs, slot, runner);
                case LEFT -> {
                    world.destroy(runner);
                    inputs.emit("left", slot);
                    if (inputs.timedOut(slot)) inputs.emit("timed out", slot);
                }
                default -> {}
            }
        }
        for (Entity ball : world.ofKind("ball")) {
            if (ball.fields().getLong("until") == world.tick()) world.destroy(ball);
        }
        if (world.tick() + 1 == world.state().getInt("length")) {
            inputs.end(world.state().getInt("drops") + " drops");
        }
    }

    private static void steer(World world, Inputs inputs, int slot, Entity runner) {
        int towardsCentreX = -runner.x() / 2;
        int towardsCentreZ = -runner.z() / 2;
        world.setVelocityXZ(
                runner, inputs.get(slot, X) * 40 + towardsCentreX, inputs.get(slot, Z) * 40 + towardsCentreZ);
        if (inputs.get(slot, DROP) == 0) return;
        world.dynamicBody(body().kind("ball")
                .at(runner.x() + world.random().between(-200, 200), 900, runner.z())
                .field("until", world.tick() + 8)
                .collider(ball(150)));
        world.state().set("drops", world.state().getInt("drops") + 1);
        inputs.emit("drop", slot);
    }

    /** Only sums up the inputs, for tests that play many matches and are not about physics. */
    static class Bodiless extends Brawl {
        @Override
        public void tick(World world, Inputs inputs) {
            int sum = world.state().getInt("drops");
            for (int slot = 0; slot < inputs.match().slots(); slot++) {
                sum = 31 * sum + inputs.get(slot, X);
                if (inputs.status(slot) == Inputs.Status.JOINED) inputs.emit("joined", slot);
                if (inputs.status(slot) == Inputs.Status.LEFT) inputs.emit("left", slot);
                if (inputs.timedOut(slot)) inputs.emit("timed out", slot);
                if (inputs.get(slot, DROP) == 1) inputs.emit("drop", slot);
            }
            world.state().set("drops", sum);
            if (world.tick() + 1 == world.state().getInt("length")) inputs.end("sum " + sum);
        }
    }

    /** Keeps a counter in a Java field, where no rollback reaches it. */
    public static class Counting extends Brawl {
        private int ticksSeen;

        @Override
        public void tick(World world, Inputs inputs) {
            super.tick(world, inputs);
            world.named("runner0").fields().set("age", ++ticksSeen);
        }
    }

    /** Throws at tick 40, whatever the inputs. */
    public static class Throwing extends Brawl {
        @Override
        public void tick(World world, Inputs inputs) {
            super.tick(world, inputs);
            if (world.tick() == 40) throw new ArithmeticException("planted");
        }
    }

    /** Throws an {@link Error} of its own at tick 40, as an unwritten function does in Kotlin. */
    public static class Unwritten extends Brawl {
        @Override
        public void tick(World world, Inputs inputs) {
            super.tick(world, inputs);
            if (world.tick() == 40) throw new Error("not implemented");
        }
    }

    /** The next version, in which gravity is weaker. */
    public static class Second extends Brawl {
        @Override
        public String version() {
            return "2";
        }

        @Override
        public void options(World.Builder world) {
            world.gravity(0, -20000, 0);
        }
    }
}
