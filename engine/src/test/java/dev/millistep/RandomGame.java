package dev.millistep;

import static dev.millistep.BodyDef.body;
import static dev.millistep.Collider.box;

import dev.millistep.internal.control.WorldControl;
import dev.millistep.internal.spi.WorldListener;
import java.util.List;
import java.util.SplittableRandom;

/** Makes seeded calls of every kind in a small, crowded world. They depend only on the seed and on what the world reads. */
final class RandomGame {
    private static final List<String> LAYERS = List.of("ground", "body", "bullet");
    private static final int ROOM = 2500;

    private final World world;
    private final SplittableRandom random;

    RandomGame(World world, long seed) {
        this.world = world;
        random = new SplittableRandom(seed);
    }

    /** Returns an empty world with options that follow from the seed. */
    static World emptyWorld(long seed) {
        return World.builder()
                .gravity(0, -40000, 0)
                .layers(LAYERS.toArray(String[]::new))
                .plane(seed % 4 == 0)
                .sleep(seed % 5 != 0)
                .tickRate(seed % 7 == 3 ? 60 : 30)
                .bounds(-9000, -4000, -9000, 9000, 90000, 9000)
                .build();
    }

    static World played(long seed, int calls) {
        World world = emptyWorld(seed);
        new RandomGame(world, seed).setUp().play(calls);
        return world;
    }

    static void afterEachStep(World world, Runnable check) {
        WorldControl.of(world).addListener(new WorldListener() {
            @Override
            public void called(byte[] bytes, int offset, int length) {}

            @Override
            public void stepped() {
                check.run();
            }

            @Override
            public void restored() {}
        });
    }

    RandomGame setUp() {
        world.staticBody(body().at(0, -500, 0).collider(box(4 * ROOM, 1000, 4 * ROOM)));
        for (int i = 0; i < 8; i++) {
            create();
        }
        return this;
    }

    void play(int calls) {
        for (int i = 0; i < calls; i++) {
            call();
        }
    }

    /** Makes one call, which the world may refuse. A step is a call too, and now and then so is a quiet spell. */
    void call() {
        try {
            int choice = random.nextInt(100);
            if (choice < 30) {
                if (choice == 1) world.skipStep();
                Worlds.run(world, choice == 0 ? 25 : 1);
            } else if (choice < 38 || world.entityCount() < 3) {
                create();
            } else if (choice < 43) {
                world.destroy(anyEntity());
            } else if (choice < 52) {
                changeField(random.nextBoolean() ? world.state() : anyEntity().fields());
            } else if (choice < 58) {
                changeJoints();
            } else if (choice < 82) {
                move(anyEntity());
            } else {
                change(anyEntity());
            }
        } catch (ContractException expected) {
            // A body of the wrong kind, a name that is taken, a spin while locked.
        }
    }

    private Entity anyEntity() {
        List<Entity> all = world.entities();
        return all.get(random.nextInt(Math.min(1, all.size() - 1), all.size()));
    }

    private int within(int limit) {
        return random.nextInt(-limit, limit + 1);
    }

    private int tilt() {
        return world.plane() ? 0 : within(1800);
    }

    private boolean seldom() {
        return random.nextInt(6) == 0;
    }

    private String layer() {
        return LAYERS.get(random.nextInt(LAYERS.size()));
    }

    private List<String> hits() {
        return LAYERS.subList(0, random.nextInt(LAYERS.size() + 1));
    }

    private void create() {
        BodyDef def = body().kind("kind" + random.nextInt(3)).owner(random.nextInt(4) - 1);
        if (seldom()) def.name("name" + world.tick() + "." + world.entityCount());
        if (seldom()) def.field("hp", random.nextInt(9)).field("tag", "é\ud800").field("path", new int[] {within(9)});
        int type = random.nextInt(12);
        if (type == 0) {
            world.spawn(def);
            return;
        }
        def.at(within(ROOM), random.nextInt(300, 2500), within(world.plane() ? 100 : ROOM));
        def.facing(tilt(), tilt(), within(1800)).friction(random.nextInt(1000)).enabled(random.nextInt(20) > 0);
        if (seldom()) def.restitution(random.nextInt(1001)).frictionCombine(FrictionCombine.MIN);
        for (int colliders = seldom() ? 3 : 1; colliders > 0; colliders--) {
            def.collider(collider());
        }
        if (type < 3) {
            world.staticBody(def);
        } else if (type < 5) {
            world.kinematicBody(def);
        } else {
            if (seldom()) {
                def.mass(random.nextInt(100, 5000))
                        .damping(random.nextInt(3000))
                        .angularDamping(900);
            }
            if (seldom()) def.gravityScale(within(2000)).acceleration(within(900), 0, within(900));
            if (isModern() && random.nextInt(4) == 0) {
                world.dynamicBody(def.lockRotations(true).character(character()));
                return;
            }
            if (seldom()) def.velocity(within(40000), within(40000), within(40000));
            world.dynamicBody(seldom() ? def.lockRotations(true) : def.angularVelocity(within(900), 0, within(900)));
        }
    }

    private boolean isModern() {
        return world.physicsRevision() > 1;
    }

    private CharacterDef character() {
        return new CharacterDef(random.nextInt(600), random.nextInt(200, 700));
    }

    private Collider collider() {
        int size = random.nextInt(200, 600);
        Collider collider = switch (random.nextInt(5)) {
            case 0 -> box(2 * size, random.nextInt(200, 1500), 900);
            case 1 -> Collider.ball(size);
            case 2 -> Collider.capsule(size, seldom() ? 0 : 300);
            case 3 -> Collider.cylinder(size, 300);
            default -> Collider.segment(-size, 0, 0, size, within(500), within(500), 150);
        };
        if (seldom()) collider.at(within(600), within(600), within(100)).facing(within(1800), 0, within(1800));
        if (seldom()) collider.layer(layer()).friction(random.nextInt(2000)).restitution(200);
        if (seldom()) collider.rollingResistance(random.nextInt(200));
        if (seldom()) collider.surfaceVelocity(within(3000), 0, within(3000));
        if (seldom()) collider.hits(hits()).frictionCombine(FrictionCombine.AVERAGE);
        if (isModern() && seldom()) return collider.oneWay(true);
        return collider.sensor(random.nextInt(4) == 0).enabled(random.nextInt(20) > 0);
    }

    private void changeField(Fields fields) {
        String key = "key" + random.nextInt(4);
        switch (random.nextInt(9)) {
            case 0 -> fields.set(key, world.random().nextInt(1000));
            case 1 -> fields.set(key, random.nextLong());
            case 2 -> fields.set(key, random.nextBoolean());
            case 3 -> fields.set(key, "текст " + random.nextInt());
            case 4 -> fields.set(key, anyEntity());
            case 5 -> fields.set(key, random.ints(random.nextInt(4)).toArray());
            case 6 -> world.random().seed(random.nextLong());
            default -> fields.remove(key);
        }
    }

    private void changeJoints() {
        List<Joint> joints = world.joints();
        if (joints.isEmpty() || random.nextBoolean()) {
            join(anyEntity(), seldom() ? null : anyEntity());
            return;
        }
        Joint joint = joints.get(random.nextInt(joints.size()));
        if (joint.definition().servo() != null) world.setServoTarget(joint, within(900));
        switch (random.nextInt(3) + (joint.type() == JointType.WHEEL ? 2 : 0)) {
            case 0 -> world.destroy(joint);
            case 3 -> world.setSteering(joint, tilt());
            case 4 -> world.setBrake(joint, random.nextInt(9000));
            case 1 -> world.setMotorSpeed(joint, within(900));
            default -> world.setMotor(joint, within(900), random.nextInt(90_000));
        }
    }

    private void join(Entity a, Entity b) {
        JointType type = JointType.values()[random.nextInt(JointType.values().length)];
        JointDef def = JointDef.of(type, a, b).at(a.x(), a.y() + 300, a.z()).collide(seldom());
        if (type == JointType.DISTANCE) def.to(within(ROOM), ROOM, a.z()).min(0);
        if (type == JointType.HINGE) def.axis(0, 0, 1).motor(within(900), 9000);
        if (type == JointType.SLIDER) def.axis(1, 1, 0).limits(-500, 500).motor(0, 9000);
        if (def.motor() != null && random.nextBoolean()) def.servo(within(400), 2000, 500, 90_000);
        if (type == JointType.BALL && random.nextBoolean()) {
            def.axis(0, 1, 0).cone(500).twist(-300, 300).friction(900);
        }
        if (type == JointType.WHEEL) {
            def.axis(0, 0, 1).spring(2000, 500).limits(-200, 200).motor(within(900), 9000);
        }
        if (random.nextBoolean()) def.breakForce(random.nextInt(1, 90_000));
        world.joint(seldom() ? def.name("joint" + world.tick()) : def);
    }

    private void move(Entity e) {
        int x = within(6000);
        int y = within(6000);
        int z = within(6000);
        if (e.type() == BodyType.DYNAMIC && e.definition().character() != null && !seldom()) {
            if (y > 3000) world.jump(e, y);
            else world.walk(e, x, z);
            return;
        }
        switch (e.type() == BodyType.KINEMATIC ? random.nextInt(9, 14) : random.nextInt(12)) {
            case 0 -> world.applyForce(e, 9 * x, 9 * y, 9 * z);
            case 1 -> world.applyTorque(e, x, y, z);
            case 2 -> world.applyImpulse(e, x, y, z);
            case 3 -> world.applyImpulseAt(e, x / 4, y / 4, z / 4, e.x() + 200, e.y(), e.z() - 100);
            case 4 -> world.setVelocity(e, x, y, z);
            case 5 -> world.setVelocityXZ(e, x, z);
            case 6 -> world.setAngularVelocity(e, x, y, z);
            case 7 -> world.setAcceleration(e, x, y, z);
            case 8 -> world.lockRotations(e, x > 0);
            case 9 -> world.teleport(e, x / 3, 2000 + y / 4, z / 3);
            case 10 -> {
                if (y > 0 && world.physicsRevision() > 1) {
                    world.setFacing(e, new Quaternion(tilt(), tilt(), x, y));
                } else {
                    world.setFacing(e, tilt(), tilt(), x);
                }
            }
            case 11 -> world.setGravity(x / 4, y - 40000, z / 4);
            default -> world.setNextPosition(e, e.x() + x / 20, e.y() + y / 20, e.z() + z / 20);
        }
    }

    private void change(Entity e) {
        int value = random.nextInt(1, 1000);
        if (isModern() && random.nextInt(4) == 0) {
            switch (random.nextInt(3)) {
                case 0 -> world.setType(e, BodyType.values()[random.nextInt(3)]);
                case 1 -> world.setCharacter(e, seldom() ? null : character());
                default -> world.setShape(e, 0, collider().shape(), 0, value - 500, 0);
            }
            return;
        }
        switch (random.nextInt(13)) {
            case 0 -> world.setEnabled(e, value > 300);
            case 1 -> world.setColliderEnabled(e, seldom() ? 1 : 0, value > 300);
            case 2 -> world.setLayer(e, layer());
            case 3 -> world.setLayer(e, 0, layer());
            case 4 -> world.setHits(e, hits());
            case 5 -> world.setHits(e, 0, hits());
            case 6 -> world.setFriction(e, value);
            case 7 -> world.setRestitution(e, value);
            case 8 -> world.setDamping(e, value);
            case 9 -> world.setAngularDamping(e, value);
            case 10 -> world.setGravityScale(e, value);
            case 11 -> world.setMass(e, 100 + value);
            default -> world.ignorePair(e, anyEntity(), value > 300);
        }
    }
}
