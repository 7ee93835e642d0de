package dev.millistep.stress;

import static dev.millistep.BodyDef.body;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.BodyDef;
import dev.millistep.BodyType;
import dev.millistep.CharacterDef;
import dev.millistep.Collider;
import dev.millistep.ContractException;
import dev.millistep.Entity;
import dev.millistep.SensorEvent;
import dev.millistep.Shape;
import dev.millistep.Snapshot;
import dev.millistep.Vec;
import dev.millistep.World;
import dev.millistep.internal.control.WorldControl;
import dev.millistep.internal.spi.LimitException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The contract's extremes all at once: any size, mass and speed, made inside each other, crushed, and commanded. */
final class WildWorld {
    private static final int TICKS = 25;

    /** A body that is caught among crossing triangles takes all the work that each step allows, so such worlds end early. */
    private static final long WORK_WITH_GEOMETRY = 300_000;

    private static final int[] RATES = {20, 60, 120, 20};

    /** About a fifth of a second of work. */
    private static final long WORK_PER_STEP = 20_000_000;

    private final long seed;
    private final Dice dice;
    private final Vec origin;
    private final World world;
    private final boolean planar;
    private final int spread;
    private final List<Entity> bodies = new ArrayList<>();
    private final Set<List<Long>> insideSensors = new HashSet<>();

    private final boolean withGeometry;

    WildWorld(long seed, Vec origin, World.Builder builder) {
        this(seed, origin, builder, false);
    }

    /** {@code withGeometry} adds hulls, meshes and heightfields to its shapes. */
    WildWorld(long seed, Vec origin, World.Builder builder, boolean withGeometry) {
        this.withGeometry = withGeometry;
        this.seed = seed;
        this.origin = origin;
        dice = new Dice(seed);
        planar = dice.oneIn(6);
        spread = dice.magnitude(10, 100_000);
        int[] down = dice.vector(dice.oneIn(4) ? 0 : dice.magnitude(100, 1_000_000));
        world = builder.gravity(down[0], down[1], down[2])
                .plane(planar)
                .tickRate(seed % 3 == 0 ? RATES[(int) (seed / 3 & 3)] : 30)
                .build();
        for (int i = dice.between(2, 14); i > 0; i--) addBody();
    }

    private void addBody() {
        int type = dice.between(0, 5);
        boolean dynamic = type > 1;
        int largest = Math.min(dice.oneIn(5) ? 1_000_000 : 4 * spread, dynamic ? 55_000 : 1_000_000);
        BodyDef def = body();
        if (planar) def.facing(0, 0, dice.within(1800));
        else dice.turned(def);
        for (int i = dice.oneIn(3) ? dice.between(2, 4) : 1; i > 0; i--) {
            def.collider(collider(largest, dynamic, i > 1));
        }
        int[] at = place();
        def.at(at[0], at[1], at[2])
                .friction(dice.oneIn(4) ? 0 : dice.magnitude(1, 10_000))
                .restitution(dice.oneIn(2) ? 0 : dice.magnitude(100, 1000));
        bodies.add(
                dynamic
                        ? world.dynamicBody(moving(def))
                        : type == 0 ? world.staticBody(def) : world.kinematicBody(def));
    }

    private Collider collider(int largest, boolean dynamic, boolean offset) {
        int[] end = dice.vector(dice.magnitude(20, Math.min(largest, 500_000)));
        Collider collider = dice.oneIn(10)
                ? Collider.segment(0, 0, 0, end[0], end[1], end[2], dynamic || dice.oneIn(2) ? 10 : 0)
                : dice.shape(10, largest);
        if (withGeometry && !dice.oneIn(3)) {
            collider = dynamic || dice.oneIn(3) ? dice.hull(10, largest) : surface(largest);
        }
        if (offset) {
            int[] at = dice.vector(dice.magnitude(1, dynamic ? Math.min(largest, 15_000) : Math.min(largest, 500_000)));
            collider.at(at[0], at[1], at[2]).facing(dice.within(1800), dice.within(900), 0);
        }
        if (dice.oneIn(8)) collider.rollingResistance(dice.magnitude(1, 1000));
        if (dice.oneIn(8)) {
            int[] belt = dice.vector(dice.magnitude(1, 100_000));
            collider.surfaceVelocity(belt[0], belt[1], belt[2]);
        }
        boolean senses = dice.oneIn(7) && collider.shape().type().compareTo(Shape.Type.MESH) < 0;
        return senses ? collider.sensor(true) : collider.oneWay(dice.oneIn(8));
    }

    /** Triangles of any size and thinness, which cross each other. */
    private Collider surface(int largest) {
        if (dice.oneIn(2)) {
            int height = dice.magnitude(1, largest);
            int[] heights = IntStream.range(0, 25).map(i -> dice.within(height)).toArray();
            return Collider.heightfield(Math.max(10, dice.magnitude(10, largest) * 512 / 1000), 5, heights);
        }
        int[] points = IntStream.range(0, 12)
                .flatMap(i -> IntStream.of(
                        i < 2
                                ? new int[] {10 * i, 0, 0}
                                : i == 2 ? new int[] {0, 0, 10} : dice.vector(dice.magnitude(1, largest))))
                .toArray();
        return Collider.mesh(
                points,
                IntStream.range(0, 3 * 12)
                        .map(i -> i < 3 ? i : dice.between(0, 11))
                        .toArray());
    }

    private BodyDef moving(BodyDef def) {
        int[] v = dice.vector(dice.magnitude(1, 200_000));
        int[] w = dice.vector(dice.magnitude(1, 72_000));
        def.mass(dice.magnitude(1, 1_000_000_000)).velocity(v[0], v[1], v[2]);
        if (dice.oneIn(5)) def.damping(dice.magnitude(1, 1_000_000)).angularDamping(dice.magnitude(1, 1_000_000));
        if (dice.oneIn(5)) def.gravityScale(dice.within(100_000));
        if (dice.oneIn(4)) {
            CharacterDef gait = character();
            return def.lockRotations(true).character(gait.stepHeight(), gait.maxSlope());
        }
        return dice.oneIn(6) ? def.lockRotations(true) : def.angularVelocity(w[0], w[1], w[2]);
    }

    private CharacterDef character() {
        return new CharacterDef(
                dice.oneIn(8) ? 0 : dice.magnitude(1, 100_000), dice.oneIn(4) ? 850 : dice.between(0, 850));
    }

    /** A body that is too large or too thin to be dynamic is refused. */
    private void change(Entity e) {
        try {
            switch (dice.between(0, 2)) {
                case 0 -> setType(e, BodyType.values()[dice.between(0, 2)]);
                case 1 -> world.setCharacter(e, dice.oneIn(3) ? null : character());
                default -> {
                    Shape shape = dice.shape(10, Math.min(4 * spread, 55_000)).shape();
                    int y = dice.within(Math.min(spread, 15_000));
                    world.hasRoom(e, 0, shape, 0, y, 0);
                    world.setShape(e, 0, shape, 0, y, 0);
                }
            }
        } catch (ContractException expected) {
            // It stays as it was.
        }
    }

    /** A kinematic body is driven from where it reads, and a half would round the other way at the edge. */
    private void setType(Entity e, BodyType type) {
        world.setType(e, type);
        int[] at = place();
        if (type == BodyType.KINEMATIC) world.teleport(e, at[0], at[1], at[2]);
    }

    private void steer(Entity e) {
        int[] pace = dice.vector(dice.magnitude(1, 200_000));
        if (!dice.oneIn(4)) world.walk(e, pace[0], pace[2]);
        if (dice.oneIn(10)) world.jump(e, Math.abs(pace[1]));
    }

    private int[] place() {
        int range = dice.oneIn(4) ? 0 : spread;
        return new int[] {
            origin.x() + dice.within(range), origin.y() + dice.within(range), origin.z() + dice.within(range)
        };
    }

    private void command(Entity e) {
        int[] at = place();
        int[] v = dice.vector(dice.magnitude(1, Integer.MAX_VALUE));
        if (dice.oneIn(25)) {
            change(e);
            return;
        }
        if (e.definition().character() != null) steer(e);
        if (dice.oneIn(40)) {
            world.destroy(e);
            bodies.remove(e);
            addBody();
        } else if (dice.oneIn(20)) {
            world.setEnabled(e, dice.oneIn(2));
        } else if (e.type() == BodyType.KINEMATIC) {
            drive(e);
        } else if (e.type() == BodyType.DYNAMIC) {
            switch (dice.between(0, 12)) {
                case 0 -> world.teleport(e, at[0], at[1], at[2]);
                case 1 -> world.applyImpulseAt(e, v[0], v[1], v[2], at[0], at[1], at[2]);
                case 2 -> world.applyForce(e, v[0], v[1], v[2]);
                default -> {}
            }
        }
    }

    private void drive(Entity e) {
        int[] move = dice.vector(dice.magnitude(1, 990_000 / world.tickRate()));
        boolean far =
                Math.abs(e.x() - origin.x()) + Math.abs(e.y() - origin.y()) + Math.abs(e.z() - origin.z()) > 150_000;
        if (far) world.teleport(e, origin.x(), origin.y(), origin.z());
        else world.setNextPosition(e, e.x() + move[0], e.y() + move[1], e.z() + move[2]);
        int turn = dice.magnitude(1, 1800);
        world.setFacing(
                e, planar ? 0 : e.yaw() + dice.within(turn), planar ? 0 : e.pitch(), e.roll() + dice.within(turn));
    }

    /** Plays until the end or the limit on work, and returns what it read after each tick that it finished. */
    List<String> playBriefly() {
        List<String> reads = new ArrayList<>();
        WorldControl.of(world).limitWork(WORK_WITH_GEOMETRY);
        try {
            play(false, reads);
        } catch (LimitException expected) {
            // The ticks so far are enough.
        }
        return reads;
    }

    /** Plays the world, checking the work of each step and the order of sensor events, and returns all that it read. */
    List<String> play(boolean replaysEachStep) {
        return play(replaysEachStep, new ArrayList<>());
    }

    private List<String> play(boolean replaysEachStep, List<String> reads) {
        WorldControl control = WorldControl.of(world);
        for (int tick = 1; tick <= TICKS; tick++) {
            for (Entity e : List.copyOf(bodies)) command(e);
            if ((seed + tick) % 23 == 0) world.skipStep();
            Snapshot start = replaysEachStep ? world.snapshot() : null;
            long before = control.work();
            world.step();
            assertThat(control.work() - before)
                    .as("seed %d, tick %d: work", seed, tick)
                    .isLessThan(WORK_PER_STEP);
            if (start != null) stepAgainFrom(start);
            for (SensorEvent event : world.sensorEvents()) {
                List<Long> key = List.of(
                        event.sensor().id(),
                        (long) event.collider(),
                        event.other().id());
                assertThat(event.entered() ? insideSensors.add(key) : insideSensors.remove(key))
                        .as("seed %d, tick %d: %s alternates", seed, tick, event)
                        .isTrue();
            }
            for (Entity e : bodies) reads.add(read(e));
        }
        return reads;
    }

    /** The step's working objects now hold the future, which must not show. */
    private void stepAgainFrom(Snapshot start) {
        long hash = world.hash();
        world.step();
        world.restore(start);
        world.step();
        assertThat(world.hash()).as("seed %d: the same step again", seed).isEqualTo(hash);
    }

    /** One round collider may spin as fast as rolling at 100,000 takes, while it also tumbles at the usual cap. */
    private static double spinCap(Entity e) {
        List<Collider> colliders = e.definition().colliders();
        Shape shape = colliders.get(0).shape();
        boolean round = colliders.size() == 1 && shape.type() != Shape.Type.BOX && shape.r() > 0;
        double rolling = round ? 10 * Math.toDegrees(100_000.0 / shape.r()) : 0;
        return rolling <= 72_000 ? 72_000 : shape.type() == Shape.Type.BALL ? rolling : Math.hypot(rolling, 72_000);
    }

    /** Positions are left out, since a half rounds away from zero. What they do to each other shows in the rest. */
    private String read(Entity e) {
        assertThat(Math.hypot(Math.hypot(e.vx(), e.vy()), e.vz()))
                .as("seed %d: speed", seed)
                .isLessThan(1_000_002);
        if (e.type() == BodyType.DYNAMIC) {
            assertThat(Math.hypot(Math.hypot(e.wx(), e.wy()), e.wz()))
                    .as("seed %d: spin", seed)
                    .isLessThan(spinCap(e) + 2);
        }
        if (planar) {
            assertThat(List.of(e.vz(), e.wx(), e.wy(), e.yaw(), e.pitch()))
                    .as("seed %d", seed)
                    .containsOnly(0);
        }
        return List.of(
                        e.id(),
                        e.vx(),
                        e.vy(),
                        e.vz(),
                        e.wx(),
                        e.wy(),
                        e.wz(),
                        e.yaw(),
                        e.pitch(),
                        e.roll(),
                        e.grounded())
                .toString();
    }
}
