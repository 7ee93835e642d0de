package example.gems;

import static dev.millistep.BodyDef.body;
import static dev.millistep.Collider.ball;
import static dev.millistep.Collider.box;
import static dev.millistep.Collider.capsule;
import static dev.millistep.Collider.cylinder;
import static dev.millistep.JointDef.distance;

import dev.millistep.Collider;
import dev.millistep.Entity;
import dev.millistep.GameMath;
import dev.millistep.Level;
import dev.millistep.SensorEvent;
import dev.millistep.Shape;
import dev.millistep.World;
import dev.millistep.lockstep.InputRange;
import dev.millistep.lockstep.Inputs;
import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.Rules;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;

/** The rules: whoever takes more gems wins. They know nothing of libGDX, so a server can run them. */
public final class Gems implements Rules {
    static final Level GARDEN = readLevel();
    static final int MAX_SECONDS = 120;

    private static final int WALK_SPEED = 6000;
    private static final int JUMP_SPEED = 9000;
    private static final Shape GEM = Shape.hull(300, 0, 0, -300, 0, 0, 0, 450, 0, 0, -450, 0, 0, 0, 300, 0, 0, -300);

    /** Three lie straight ahead of each player, the last a jump above the terrace. */
    private static final int[][] SPOTS = {
        {-4000, 800, 3000}, {-4000, 2800, -7000}, {-4000, 4900, -10500},
        {4000, 800, 3000}, {4000, 2800, -7000}, {4000, 4900, -10500},
        {-10500, 2000, -3000}, {-10500, 4400, -9000}, {-10000, 800, 7000},
        {9500, 1900, 3000}, {10500, 800, -8500}, {0, 800, -4000},
        {0, 4300, 3000}
    };

    static Match match(int players, int seconds) {
        return Match.of("gems", 1, players).withSettings(new byte[] {(byte) seconds});
    }

    static int score(World world, int slot) {
        return world.state().getInt("score" + slot, 0);
    }

    static long ticksLeft(World world) {
        return world.state().getLong("ticks", 0) - world.tick();
    }

    @Override
    public String name() {
        return "gems";
    }

    @Override
    public String version() {
        return "1";
    }

    @Override
    public List<InputRange> inputs() {
        return List.of(new InputRange("x", -1, 1), new InputRange("z", -1, 1), new InputRange("jump", 0, 1));
    }

    @Override
    public void options(World.Builder world) {
        world.gravity(0, -24000, 0);
    }

    @Override
    public void setup(World world, Match match) {
        // A replay may hold any settings.
        int seconds = match.settings().length == 1 ? match.settings()[0] : MAX_SECONDS;
        world.state().set("ticks", (long) Math.max(1, Math.min(seconds, MAX_SECONDS)) * world.tickRate());
        world.staticBody(GARDEN.body().kind("garden"));
        for (int[] spot : SPOTS) {
            world.kinematicBody(body().kind("gem")
                    .at(spot[0], spot[1], spot[2])
                    .collider(Collider.of(GEM).sensor(true)));
        }
        for (int row = 0; row < 2; row++) {
            for (int i = row; i < 3 - row; i++) {
                world.dynamicBody(body().kind("crate")
                        .at(1100 * (i - 1), 500 + 1000 * row, 3000)
                        .mass(20_000)
                        .collider(box(1000, 1000, 1000)));
            }
        }
        world.dynamicBody(
                body().kind("barrel").at(-8000, 600, 3000).mass(15_000).collider(cylinder(500, 600)));
        world.dynamicBody(body().kind("ball")
                .at(0, 2700, -8000)
                .mass(5000)
                .restitution(600)
                .angularDamping(500)
                .collider(ball(700)));
        Entity swing = world.dynamicBody(
                body().kind("swing").at(10_000, 2500, -1000).mass(60_000).collider(ball(600)));
        world.joint(distance(swing).to(10_000, 6000, -4500));
    }

    @Override
    public void tick(World world, Inputs inputs) {
        for (SensorEvent touch : world.sensorEvents()) {
            Entity taker = touch.other();
            if (touch.entered() && taker.isAlive() && "player".equals(taker.kind()) && world.destroy(touch.sensor())) {
                int score = score(world, taker.owner()) + 1;
                world.state().set("score" + taker.owner(), score);
                inputs.emit("gem", taker.owner(), score);
            }
        }
        for (int slot = 0; slot < Math.min(2, inputs.match().slots()); slot++) play(world, inputs, slot);
        List<Entity> gems = world.ofKind("gem");
        for (Entity gem : gems) world.setFacing(gem, (int) (world.tick() * 1200 / world.tickRate()), 0, 0);
        if (gems.isEmpty() || ticksLeft(world) <= 1) inputs.end(result(score(world, 0), score(world, 1)));
    }

    private static void play(World world, Inputs inputs, int slot) {
        Entity player = world.named("player" + slot);
        int startX = 8000 * slot - 4000;
        if (inputs.status(slot) == Inputs.Status.JOINED) {
            world.dynamicBody(body().name("player" + slot)
                    .kind("player")
                    .owner(slot)
                    .at(startX, 900, 7000)
                    .facing(900, 0, 0)
                    .mass(70_000)
                    .lockRotations(true)
                    .character(300, 450)
                    .collider(capsule(400, 500)));
        }
        if (player == null) return;
        if (inputs.status(slot) == Inputs.Status.LEFT) {
            world.destroy(player);
            return;
        }
        int x = inputs.get(slot, 0);
        int z = inputs.get(slot, 1);
        int speed = x != 0 && z != 0 ? WALK_SPEED * 707 / 1000 : WALK_SPEED;
        world.walk(player, x * speed, z * speed);
        if (x != 0 || z != 0) world.setFacing(player, GameMath.atan2(-z, x), 0, 0);
        if (inputs.get(slot, 2) == 1) world.jump(player, JUMP_SPEED);
        if (player.y() < -10_000) {
            world.teleport(player, startX, 3000, 7000);
            world.setVelocity(player, 0, 0, 0);
        }
    }

    private static String result(int red, int blue) {
        if (red == blue) return "a draw, " + red + " all";
        return red > blue ? "red wins " + red + " to " + blue : "blue wins " + blue + " to " + red;
    }

    private static Level readLevel() {
        try (InputStream in = Gems.class.getResourceAsStream("garden.msl")) {
            return Level.read(Objects.requireNonNull(in, "garden.msl"));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
