package example;

import static dev.millistep.BodyDef.body;
import static dev.millistep.Collider.ball;
import static dev.millistep.Collider.box;

import dev.millistep.Entity;
import dev.millistep.World;
import dev.millistep.lockstep.InputRange;
import dev.millistep.lockstep.Inputs;
import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.Rules;
import java.util.List;

/** Two balls roam among 36 boxes for as many seconds as the match's settings say. */
public class Skittles implements Rules {
    private int lastTick;

    @Override
    public String name() {
        return "skittles";
    }

    @Override
    public String version() {
        return "1";
    }

    @Override
    public List<InputRange> inputs() {
        return List.of(new InputRange("x", -1, 1), new InputRange("z", -1, 1));
    }

    @Override
    public void options(World.Builder world) {
        world.gravity(0, -20000, 0);
    }

    @Override
    public void setup(World world, Match match) {
        lastTick = match.settings()[0] * 30 - 1;
        world.staticBody(body().at(0, -500, 0).collider(box(200_000, 1000, 200_000)));
        for (int i = 0; i < 36; i++) {
            world.dynamicBody(body().at(i % 6 * 1500 - 3750, 500, i / 6 * 1500 - 3750)
                    .mass(200)
                    .collider(box(600, 1000, 600)));
        }
        for (int slot = 0; slot < 2; slot++) {
            world.dynamicBody(body().kind("ball")
                    .owner(slot)
                    .at(12000 * slot - 6000, 600, 0)
                    .mass(1000)
                    .collider(ball(600)));
        }
    }

    @Override
    public void tick(World world, Inputs inputs) {
        for (Entity ball : world.ofKind("ball")) {
            int x = 9000 * inputs.get(ball.owner(), 0) - 2 * ball.x();
            world.applyForce(ball, x, 0, 9000 * inputs.get(ball.owner(), 1) - 2 * ball.z());
        }
        if (world.tick() == lastTick) inputs.end("time is up");
    }

    /** A later version. */
    public static class Second extends Skittles {
        @Override
        public String version() {
            return "2";
        }
    }

    /** Claims to be version 1, and moves a ball at tick 10. */
    public static class Cheat extends Skittles {
        @Override
        public void tick(World world, Inputs inputs) {
            super.tick(world, inputs);
            if (world.tick() == 10) world.teleport(world.ofKind("ball").get(0), 0, 9000, 0);
        }
    }
}
