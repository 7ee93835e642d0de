package dev.millistep.selftest;

import static dev.millistep.BodyDef.body;
import static dev.millistep.selftest.Survey.fold;

import dev.millistep.Collider;
import dev.millistep.Contact;
import dev.millistep.Entity;
import dev.millistep.Facing;
import dev.millistep.GameMath;
import dev.millistep.Hits;
import dev.millistep.Joint;
import dev.millistep.JointDef;
import dev.millistep.Quaternion;
import dev.millistep.RayHits;
import dev.millistep.Shape;
import dev.millistep.World;
import dev.millistep.WorldRandom;
import dev.millistep.lockstep.InputRange;
import dev.millistep.lockstep.Inputs;
import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.Rules;
import java.util.List;

/**
 * The rules of the golden match that a server refereed, which can never change. Characters walk over a heightfield, a mesh and
 * a hull. As {@link Survey} does, they fold reads and queries into the state: here those that came with physics revision 2.
 */
final class Outing implements Rules {
    private static final int TICKS = 75;
    private static final int SAMPLES = 9;
    private static final Shape STANDING = Shape.capsule(300, 500);

    private final Shape rock = Shape.hull(-400, -200, -300, 400, -250, -300, 0, -200, 450, -100, 300, 0, 250, 200, 150);
    private final int revision;

    Outing(int revision) {
        this.revision = revision;
    }

    @Override
    public String name() {
        return "outing";
    }

    @Override
    public String version() {
        return "1";
    }

    @Override
    public List<InputRange> inputs() {
        return List.of(new InputRange("heading", -1800, 1800), new InputRange("jump", 0, 1));
    }

    @Override
    public void options(World.Builder world) {
        world.physicsRevision(revision).gravity(0, -40000, 0);
    }

    @Override
    public void setup(World world, Match match) {
        int[] heights = new int[SAMPLES * SAMPLES];
        for (int i = 0; i < heights.length; i++) {
            heights[i] = GameMath.sin(700 * (i % SAMPLES) + 450 * (i / SAMPLES), 200);
        }
        heights[0] = Shape.NO_HEIGHT;
        Shape land = Shape.heightfield(1500, SAMPLES, heights);
        world.staticBody(body().at(-12000, 0, -6000).collider(Collider.of(land)));
        world.staticBody(body().at(0, 0, -6000).collider(Collider.mesh(land.points(), land.triangles())));
        world.staticBody(body().collider(Collider.hull(
                -2000, 0, -2000, 2000, 0, -2000, -2000, 0, 2000, 2000, 0, 2000, -800, 500, 0, 800, 500, 0)));

        Entity frame = world.dynamicBody(body().at(4000, 1500, 4000).collider(Collider.of(rock)));
        Entity wheel = world.dynamicBody(body().at(4000, 700, 4600).collider(Collider.ball(300)));
        world.joint(JointDef.wheel(wheel, frame).axis(0, 0, 1).spring(2500, 600).limits(-200, 200));
    }

    @Override
    public void tick(World world, Inputs inputs) {
        for (int slot = 0; slot < inputs.match().slots(); slot++) play(world, inputs, slot);
        for (Contact contact : world.contacts()) {
            fold(world, "reads", contact.triangle(), contact.force());
            fold(world, "reads", contact.point(), contact.normal());
        }
        for (Joint joint : world.joints()) fold(world, "reads", joint.suspension(), joint.position(), joint.torque());
        query(world);
        if (world.tick() + 1 == TICKS) inputs.end("walked");
    }

    private void play(World world, Inputs inputs, int slot) {
        Entity walker = world.named("walker" + slot);
        if (inputs.status(slot) == Inputs.Status.JOINED) {
            byte[] start = inputs.joinData(slot);
            world.dynamicBody(body().name("walker" + slot)
                    .at(start.length == 0 ? 0 : 1000 * start[0], 1400, 0)
                    .lockRotations(true)
                    .character(350, 450)
                    .collider(Collider.of(STANDING)));
        } else if (walker != null && inputs.status(slot) == Inputs.Status.LEFT) {
            inputs.emit(inputs.timedOut(slot) ? "dropped" : "left", slot);
            world.destroy(walker);
        } else if (walker != null) {
            world.walk(walker, GameMath.sin(inputs.get(slot, 0), 3000), GameMath.cos(inputs.get(slot, 0), 3000));
            if (inputs.get(slot, 1) == 1) world.jump(walker, 7000);
            for (byte[] command : inputs.commands(slot)) {
                inputs.emit("thrown", slot);
                world.dynamicBody(body().at(walker.x(), walker.y() + 1400, walker.z())
                        .velocity(100 * command[0], 0, 0)
                        .collider(Collider.of(rock)));
            }
            Entity ground = walker.ground();
            fold(world, "reads", ground == null ? 0 : ground.id());
            fold(world, "reads", walker.groundNormal(), walker.groundVelocity());
            fold(world, "reads", world.hasRoom(walker, 0, Shape.ball(750), 0, 0, 0) ? 1 : 0);
        }
    }

    /** Looks down on somewhere in the level. */
    private void query(World world) {
        WorldRandom random = world.random();
        int x = random.between(-5000, 5000);
        int z = random.between(-3000, 3000);
        Facing turn = new Quaternion(x, z, random.between(-4000, 4000), 1000).toFacing();
        foldHits(world, world.rayHits(x, 3000, z, -z, -9000, x, 9000, null, new RayHits()));
        for (Shape shape : List.of(rock, STANDING)) {
            foldHits(world, world.shapeHit(shape, turn, x, 3000, z, z, -9000, -x, 9000, null, new RayHits()));
            fold(world, world.overlapping(shape, turn, x, 400, z, null, new Hits()));
        }
        fold(world, world.containing(x / 3, 150, z / 3, null, new Hits()));
    }

    private static void foldHits(World world, RayHits hits) {
        fold(world, hits);
        for (int i = 0; i < hits.size(); i++) fold(world, "queries", hits.triangle(i));
    }
}
