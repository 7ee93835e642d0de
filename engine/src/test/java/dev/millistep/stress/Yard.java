package dev.millistep.stress;

import static dev.millistep.BodyDef.body;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.BodyDef;
import dev.millistep.BodyType;
import dev.millistep.Collider;
import dev.millistep.Entity;
import dev.millistep.JointDef;
import dev.millistep.JointType;
import dev.millistep.Snapshot;
import dev.millistep.World;
import java.util.ArrayList;
import java.util.List;

/**
 * Bodies that rest, roll and glide, each on a slab of its own, while calls change them and their slabs. Sleep and coasting leave
 * such bodies unsolved, so each tick is also played with every body woken, and the two must agree.
 */
final class Yard {
    private static final int TICKS = 150;
    private static final int PLOTS = 6;
    private static final int SIDE = 60_000;

    /** A body falls asleep at a speed of 20. */
    private static final int SPEED_TOLERANCE = 40;

    private static final int PLACE_TOLERANCE = 2;

    private final long seed;
    private final Dice dice;
    private final World world;
    private final List<Entity> slabs = new ArrayList<>();
    private final List<Entity> loads = new ArrayList<>();

    /** How far each slab is sent in a tick. */
    private final int[][] paces = new int[PLOTS][3];

    private String lastChange = "none";

    Yard(long seed) {
        this.seed = seed;
        dice = new Dice(seed);
        world = World.builder()
                .gravity(0, -40_000, 0)
                .sleep(seed % 3 != 0)
                .tickRate(seed % 4 == 3 ? 60 : 30)
                .build();
        for (int plot = 0; plot < PLOTS; plot++) {
            int x = (plot - PLOTS / 2) * 2 * SIDE;
            int friction = dice.oneIn(2) ? 0 : 500;
            Collider slab = Collider.box(SIDE, 1000, SIDE).surfaceVelocity(dice.oneIn(4) ? dice.within(2000) : 0, 0, 0);
            BodyDef under = body().at(x, -500, 0).friction(friction).collider(slab.oneWay(dice.oneIn(8)));
            slabs.add(dice.oneIn(2) ? world.kinematicBody(under) : world.staticBody(under));
            loads.add(world.dynamicBody(body().at(x, 500, 0)
                    .friction(friction)
                    .collider(dice.oneIn(2) ? Collider.ball(500) : Collider.box(1000, 1000, 1000))
                    .velocity(dice.oneIn(3) ? 0 : dice.within(3000), 0, 0)));
        }
    }

    void check() {
        for (int tick = 0; tick < TICKS; tick++) {
            if (tick > 20 && dice.oneIn(4)) change(dice.between(0, PLOTS - 1));
            for (int plot = 0; plot < PLOTS; plot++) drive(slabs.get(plot), paces[plot]);
            Snapshot before = world.snapshot();
            for (Entity load : loads) {
                if (load.type() == BodyType.DYNAMIC) world.applyForce(load, 0, 0, 0);
            }
            world.step();
            List<int[]> woken = loads.stream().map(Yard::read).toList();
            world.restore(before);
            world.step();
            for (int plot = 0; plot < PLOTS; plot++) compare(plot, woken.get(plot));
        }
    }

    private void drive(Entity slab, int[] pace) {
        if (slab.isAlive() && slab.type() == BodyType.KINEMATIC && (pace[0] | pace[1]) != 0) {
            world.setNextPosition(slab, slab.x() + pace[0], slab.y() + pace[1], slab.z());
        }
    }

    private static int[] read(Entity e) {
        return new int[] {e.x(), e.y(), e.z(), e.vx(), e.vy(), e.vz(), e.grounded() ? 1 : 0};
    }

    private void compare(int plot, int[] woken) {
        int[] left = read(loads.get(plot));
        for (int i = 0; i < left.length; i++) {
            assertThat(Math.abs(left[i] - woken[i]))
                    .as("seed %d, tick %d, plot %d, read %d, after %s", seed, world.tick(), plot, i, lastChange)
                    .isLessThanOrEqualTo(i < 3 ? PLACE_TOLERANCE : i < 6 ? SPEED_TOLERANCE : 0);
        }
    }

    /** A wall that is made inside a load throws it in a way that depends on the order of its contacts, so it only touches at most. */
    private int beside() {
        int gap = dice.within(2400);
        return gap + (gap < 0 ? -600 : 600);
    }

    private void change(int plot) {
        Entity slab = slabs.get(plot);
        Entity load = loads.get(plot);
        if (!slab.isAlive() || Math.abs(load.y()) > SIDE) return;
        int kind = dice.between(0, 15);
        lastChange = "change " + kind + " of plot " + plot + " at tick " + world.tick();
        switch (kind) {
            case 0, 1 -> paces[plot] = new int[] {dice.within(100), 0};
            case 2 -> paces[plot] = new int[] {0, dice.within(30)};
            case 3, 4, 5 -> paces[plot] = new int[2];
            case 6 -> world.setFriction(dice.oneIn(2) ? slab : load, dice.between(0, 1000));
            case 7 -> world.setType(slab, slab.type() == BodyType.STATIC ? BodyType.KINEMATIC : BodyType.STATIC);
            case 8 ->
                world.setShape(
                        slab,
                        0,
                        Collider.box(SIDE, dice.between(900, 1000), SIDE).shape(),
                        0,
                        0,
                        0);
            case 9 -> world.setDamping(load, dice.oneIn(2) ? 0 : 3000);
            case 10 -> world.setAngularDamping(load, dice.oneIn(2) ? 0 : 3000);
            case 11 -> world.setGravityScale(load, dice.between(500, 2000));
            case 12 ->
                world.staticBody(
                        body().at(load.x() + beside(), load.y(), load.z()).collider(Collider.box(200, 800, 4000)));
            case 13 ->
                world.joint(JointDef.of(JointType.BALL, load, slab)
                        .at(load.x(), load.y() + 2000, load.z())
                        .collide(true));
            case 14 -> world.lockRotations(load, dice.oneIn(2));
            default -> {
                if (dice.oneIn(3)) world.destroy(slab);
            }
        }
    }
}
