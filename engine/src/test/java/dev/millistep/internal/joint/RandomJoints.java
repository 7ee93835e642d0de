package dev.millistep.internal.joint;

import static dev.millistep.BodyDef.body;

import dev.millistep.BodyDef;
import dev.millistep.BodyType;
import dev.millistep.Collider;
import dev.millistep.ContractException;
import dev.millistep.Entity;
import dev.millistep.Joint;
import dev.millistep.JointDef;
import dev.millistep.JointType;
import dev.millistep.Vec;
import dev.millistep.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Seeded worlds of joints whose masses, sizes, arms and speeds reach the contract's limits. */
final class RandomJoints {
    private static final long MAX_FORCE = 10_000_000_000_000L;

    final World world;

    private final Random random;
    private final boolean passive;
    private final boolean planar;
    private final int spread;

    /** In a passive world nothing can add energy: no gravity, contact, motor or spring, and every joint starts true. */
    RandomJoints(long seed, boolean passive) {
        random = new Random(seed * 0x9E37_79B9_7F4A_7C15L);
        this.passive = passive;
        planar = random.nextInt(4) == 0;
        spread = (int) between(20, 450_000);
        int gravity = passive ? 0 : signed(1_000_000);
        world = World.builder()
                .gravity(0, gravity, 0)
                .layers("all")
                .plane(planar)
                .sleep(random.nextBoolean())
                .build();
        List<Entity> bodies = new ArrayList<>();
        int count = 1 + random.nextInt(7);
        for (int i = 0; i < count; i++) {
            bodies.add(world.dynamicBody(dynamic()));
            join(bodies.get(i), i == 0 || random.nextInt(6) == 0 ? null : bodies.get(random.nextInt(i)));
        }
        if (!passive) {
            bodies.add(world.kinematicBody(placed()));
            bodies.add(world.staticBody(placed()));
        }
        for (int loops = random.nextInt(4); loops > 0; loops--) {
            Entity a = bodies.get(random.nextInt(count));
            Entity b = bodies.get(random.nextInt(bodies.size()));
            join(a, a.equals(b) ? null : b);
        }
        if (passive || random.nextBoolean()) {
            Rigs.withoutContacts(world);
        }
    }

    /** Evenly spread in its logarithm, and often at an end of the range. */
    private long between(long low, long high) {
        double share = Math.max(0, Math.min(1, random.nextDouble() * 1.3 - 0.15));
        return Math.min(high, Math.round(low * Math.pow((double) high / low, share)));
    }

    private int signed(int most) {
        return (int) between(1, most) * (random.nextBoolean() ? 1 : -1);
    }

    private int coordinate() {
        return random.nextInt(2 * spread + 1) - spread;
    }

    private BodyDef placed() {
        int size = (int) between(10, 100_000);
        int thin = Math.max(10, size / (passive ? 20 : 10_000));
        Collider shape = random.nextBoolean()
                ? Collider.ball(size)
                : Collider.box(size, (int) between(thin, size), (int) between(thin, size));
        return body().at(coordinate(), coordinate(), coordinate())
                .facing(planar ? 0 : random.nextInt(), planar ? 0 : random.nextInt(), random.nextInt())
                .collider(shape);
    }

    private BodyDef dynamic() {
        BodyDef def = placed().mass((int) between(1, 1_000_000_000));
        def.velocity(signed(115_000), signed(115_000), signed(115_000));
        return random.nextInt(8) == 0
                ? def.lockRotations(true)
                : def.angularVelocity(signed(41_000), signed(41_000), signed(41_000));
    }

    private void join(Entity a, Entity b) {
        JointType type = JointType.values()[random.nextInt(JointType.values().length - (passive ? 1 : 0))];
        JointDef def = JointDef.of(type, a, b).collide(random.nextInt(4) == 0);
        if (random.nextInt(4) > 0) {
            def.at(coordinate(), coordinate(), coordinate());
        } else if (!passive && type != JointType.DISTANCE && random.nextBoolean()) {
            def.localA(coordinate(), coordinate(), coordinate());
        }
        if (random.nextInt(6) == 0) def.breakForce(between(1, MAX_FORCE));
        if (type == JointType.DISTANCE) {
            tie(def);
        } else if (type == JointType.HINGE || type == JointType.SLIDER) {
            guide(def);
            if (!passive && random.nextInt(3) == 0) {
                def.servo(
                        signed(Integer.MAX_VALUE),
                        (int) between(10, 30_000),
                        (int) between(1, 10_001) - 1,
                        between(1, MAX_FORCE));
            }
        } else if (type == JointType.WHEEL) {
            guide(def);
            suspend(def);
        } else if (type == JointType.BALL && random.nextBoolean()) {
            swivel(def);
        }
        world.joint(def);
    }

    private void suspend(JointDef def) {
        Vec axis = def.axis();
        if (axis != null) def.up(-axis.y(), axis.x(), 0).steering(signed(1800));
        def.spring((int) between(10, 30_000), (int) between(1, 10_001) - 1).brake(between(1, MAX_FORCE) - 1);
    }

    private void swivel(JointDef def) {
        def.axis(signed(1000), signed(1000), planar ? 0 : signed(1000));
        if (random.nextBoolean()) def.cone((int) between(10, 1750));
        if (random.nextBoolean()) def.twist(1 - (int) between(1, 1801), (int) between(1, 1801) - 1);
        if (random.nextBoolean()) def.friction(between(1, MAX_FORCE));
    }

    private void tie(JointDef def) {
        Vec at = def.at() != null
                ? def.at()
                : new Vec(def.a().x(), def.a().y(), def.a().z());
        def.to(at.x() + signed(40_000), at.y() + (at.y() > 0 ? -1 : 1) * (int) between(10, 450_000), coordinate());
        if (random.nextBoolean()) def.min(0);
        if (!passive && random.nextBoolean()) {
            def.max((int) between(10, 2_000_000));
            def.min(random.nextBoolean() ? 0 : def.max().getAsInt());
        }
        if (!passive && random.nextBoolean()) def.spring((int) between(10, 30_000), (int) between(1, 10_001) - 1);
    }

    private void guide(JointDef def) {
        if (!planar || def.type() == JointType.SLIDER) {
            def.axis(signed(Integer.MAX_VALUE), signed(Integer.MAX_VALUE), signed(Integer.MAX_VALUE));
        }
        if (random.nextBoolean()) {
            int one = passive ? 1 - (int) between(1, 20_000) : signed(Integer.MAX_VALUE);
            int other = passive ? (int) between(1, 20_000) - 1 : signed(Integer.MAX_VALUE);
            def.limits(Math.min(one, other), Math.max(one, other));
        }
        if (random.nextBoolean()) def.motor(passive ? 0 : signed(72_000), between(1, MAX_FORCE));
        if (random.nextInt(6) == 0) def.breakTorque(between(1, MAX_FORCE));
    }

    /** Does one of the things that a game might between two steps. */
    void meddle() {
        List<Entity> all = world.entities();
        Entity e = all.get(random.nextInt(all.size()));
        List<Joint> joints = world.joints(e);
        try {
            if (e.type() == BodyType.KINEMATIC) {
                world.setNextPosition(e, e.x() + signed(19_000), e.y() + signed(19_000), e.z());
                world.setFacing(e, planar ? 0 : random.nextInt(), 0, random.nextInt());
            } else if (e.type() == BodyType.DYNAMIC) {
                meddle(e, joints.isEmpty() ? null : joints.get(0));
            }
        } catch (ContractException expected) {
            // The body has flown out of the range that calls accept, or the joint has no motor.
        }
    }

    private void meddle(Entity e, Joint joint) {
        switch (random.nextInt(joint == null ? 7 : 12)) {
            case 0 -> world.teleport(e, coordinate(), coordinate(), coordinate());
            case 1 -> world.setFacing(e, planar ? 0 : random.nextInt(), 0, random.nextInt());
            case 2 -> world.applyImpulseAt(e, random.nextInt(), random.nextInt(), 0, coordinate(), 0, 0);
            case 3 -> world.setMass(e, (int) between(1, 1_000_000_000));
            case 4 -> world.setEnabled(e, random.nextInt(3) > 0);
            case 5 -> join(e, null);
            case 6 -> world.destroy(e);
            case 7 -> world.setMotor(joint, signed(72_000), between(1, MAX_FORCE));
            case 8 -> world.setServoTarget(joint, signed(Integer.MAX_VALUE));
            case 9 -> world.setSteering(joint, signed(1800));
            case 10 -> world.setBrake(joint, between(1, MAX_FORCE));
            default -> world.destroy(joint);
        }
    }
}
