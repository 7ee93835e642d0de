package dev.millistep.selftest;

import static dev.millistep.BodyDef.body;

import dev.millistep.Collider;
import dev.millistep.Entity;
import dev.millistep.Facing;
import dev.millistep.GameMath;
import dev.millistep.Hits;
import dev.millistep.Joint;
import dev.millistep.JointDef;
import dev.millistep.Pose;
import dev.millistep.RayHits;
import dev.millistep.Shape;
import dev.millistep.Touch;
import dev.millistep.Vec;
import dev.millistep.World;
import dev.millistep.WorldRandom;
import dev.millistep.lockstep.InputRange;
import dev.millistep.lockstep.Inputs;
import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.Rules;
import java.util.List;

/**
 * The rules of the golden match, which can never change. A replay of calls holds no reads, queries or {@link GameMath},
 * so these fold all of them into the world's state, where each tick's hash sees them.
 */
final class Survey implements Rules {
    static final int TICKS = 60;

    private static final List<Shape> SHAPES = List.of(
            Shape.box(900, 600, 700),
            Shape.ball(400),
            Shape.capsule(250, 300),
            Shape.cylinder(400, 300),
            Shape.segment(-400, 0, -100, 400, 100, 0, 150));

    private final int revision;

    Survey(int revision) {
        this.revision = revision;
    }

    @Override
    public String name() {
        return "survey";
    }

    @Override
    public String version() {
        return "1";
    }

    @Override
    public List<InputRange> inputs() {
        return List.of(new InputRange("heading", -1800, 1800), new InputRange("speed", 0, 5000));
    }

    @Override
    public void options(World.Builder world) {
        world.physicsRevision(revision).gravity(0, -40000, 0);
    }

    @Override
    public void setup(World world, Match match) {
        world.staticBody(body().at(0, -500, 0).collider(Collider.box(60000, 1000, 60000)));
        for (int i = 0; i < 2 * SHAPES.size(); i++) {
            Entity prop = world.dynamicBody(body().at(GameMath.sin(360 * i, 2500), 900, GameMath.cos(360 * i, 2500))
                    .facing(170 * i, 50 * i, -90 * i)
                    .collider(Collider.of(SHAPES.get(i % SHAPES.size()))));
            if (i == 3) world.joint(JointDef.hinge(prop).at(2000, 1500, -700).axis(1, 2, 3));
        }
    }

    @Override
    public void tick(World world, Inputs inputs) {
        for (int slot = 0; slot < inputs.match().slots(); slot++) steer(world, inputs, slot);
        for (Entity body : world.entities()) read(world, body);
        for (Joint joint : world.joints()) {
            fold(world, "reads", joint.position(), joint.force(), joint.torque());
            fold(world, "reads", joint.anchorA(), joint.anchorB(), joint.axis());
        }
        for (Shape shape : SHAPES) query(world, shape);
        calculate(world);
        if (world.tick() + 1 == TICKS) inputs.end("surveyed");
    }

    private static void steer(World world, Inputs inputs, int slot) {
        Entity runner = world.named("runner" + slot);
        if (inputs.status(slot) == Inputs.Status.JOINED) {
            world.dynamicBody(body().name("runner" + slot)
                    .at(800 * slot - 800, 500, 0)
                    .lockRotations(true)
                    .collider(Collider.capsule(300, 200)));
        } else if (runner != null && inputs.status(slot) == Inputs.Status.LEFT) {
            world.destroy(runner);
        } else if (runner != null) {
            int heading = inputs.get(slot, 0);
            int speed = inputs.get(slot, 1);
            world.setVelocityXZ(runner, GameMath.sin(heading, speed), GameMath.cos(heading, speed));
        }
    }

    private static void read(World world, Entity body) {
        Pose pose = body.pose(333, new Pose());
        fold(world, "reads", body.x(), body.y(), body.z(), body.vx(), body.vy(), body.vz());
        fold(world, "reads", body.yaw(), body.pitch(), body.roll(), body.wx(), body.wy(), body.wz());
        fold(world, "reads", pose.x(), pose.y(), pose.z(), pose.qx(), pose.qy(), pose.qz(), pose.qw());
        fold(world, "reads", body.forward(), body.groundVelocity());
        for (Touch touch : world.touching(body)) fold(world, "reads", touch.normal());
    }

    /** Looks from somewhere above the middle towards the ring of props. */
    private static void query(World world, Shape shape) {
        WorldRandom random = world.random();
        int angle = random.nextInt(3600);
        int x = GameMath.sin(angle, 2500);
        int z = GameMath.cos(angle, 2500);
        int height = random.between(1200, 3000);
        Facing turn = new Facing(angle - 1800, random.between(-900, 900), random.between(-1800, 1800));
        fold(world, world.rayHits(0, height, 0, x, 400 - height, z, 9000, null, new RayHits()));
        fold(world, world.shapeHit(shape, turn, 0, height, 0, x, 400 - height, z, 9000, null, new RayHits()));
        fold(world, world.overlapping(shape, turn, x, 800, z, null, new Hits()));
        fold(world, world.containing(x, 300, z, null, new Hits()));
    }

    private static void calculate(World world) {
        WorldRandom random = world.random();
        int a = (int) random.nextLong();
        int b = (int) random.nextLong() >> random.nextInt(31);
        fold(world, "maths", GameMath.sin(a), GameMath.cos(b), GameMath.sin(b, a / 2), GameMath.cos(a, b / 2));
        fold(world, "maths", GameMath.atan2(a, b), GameMath.sqrt(random.nextLong() >>> 1));
        fold(world, "maths", GameMath.length(a / 2, b / 2), GameMath.length(a / 2, b / 2, a / 3));
        fold(world, "maths", random.chance(500) ? 1 : 0);
    }

    static void fold(World world, Hits hits) {
        for (int i = 0; i < hits.size(); i++) {
            fold(world, "queries", hits.id(i), hits.collider(i));
            if (hits instanceof RayHits ray) {
                fold(world, "queries", ray.dist(i));
                fold(world, "queries", ray.get(i).point(), ray.get(i).normal());
            }
        }
    }

    static void fold(World world, String key, Vec... vectors) {
        for (Vec vector : vectors) fold(world, key, vector.x(), vector.y(), vector.z());
    }

    /** The multiplier is odd, so one wrong value always changes the sum. */
    static void fold(World world, String key, long... values) {
        long sum = world.state().getLong(key, 0);
        for (long value : values) sum = sum * 0x100000001B3L + value;
        world.state().set(key, sum);
    }
}
