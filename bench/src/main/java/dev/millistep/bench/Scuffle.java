package dev.millistep.bench;

import static dev.millistep.BodyDef.body;
import static dev.millistep.Collider.box;
import static dev.millistep.Collider.capsule;

import dev.millistep.Entity;
import dev.millistep.World;
import dev.millistep.lockstep.InputRange;
import dev.millistep.lockstep.Inputs;
import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.Rules;
import java.util.List;

/** The game of the server's benchmark: four runners shove four crates about a floor, and never rest. */
final class Scuffle implements Rules {
    @Override
    public String name() {
        return "scuffle";
    }

    @Override
    public String version() {
        return "1";
    }

    @Override
    public List<InputRange> inputs() {
        return List.of(new InputRange("x", -100, 100), new InputRange("z", -100, 100), new InputRange("dash", 0, 1));
    }

    @Override
    public void options(World.Builder world) {
        world.gravity(0, -40000, 0);
    }

    @Override
    public void setup(World world, Match match) {
        world.staticBody(body().at(0, -500, 0).collider(box(200_000, 1000, 200_000)));
        for (int i = 0; i < 4; i++) {
            int x = 1500 * i - 2250;
            world.dynamicBody(body().kind("runner")
                    .owner(i)
                    .at(x, 800, 1000)
                    .lockRotations(true)
                    .collider(capsule(450, 300)));
            world.dynamicBody(body().kind("crate").at(x, 500, -500).mass(800).collider(box(900, 900, 900)));
        }
    }

    @Override
    public void tick(World world, Inputs inputs) {
        for (Entity runner : world.ofKind("runner")) {
            int slot = runner.owner();
            int speed = 30 + 20 * inputs.get(slot, 2);
            world.setVelocityXZ(
                    runner, inputs.get(slot, 0) * speed - runner.x(), inputs.get(slot, 1) * speed - runner.z());
        }
        // The floor slopes towards the middle, as it were, so that the crates stay in play.
        for (Entity crate : world.ofKind("crate")) world.applyForce(crate, -8 * crate.x(), 0, -8 * crate.z());
    }
}
