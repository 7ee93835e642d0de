package dev.millistep.stress;

import static dev.millistep.BodyDef.body;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.BodyDef;
import dev.millistep.Collider;
import dev.millistep.Entity;
import dev.millistep.JointDef;
import dev.millistep.JointType;
import dev.millistep.Shape;
import dev.millistep.World;
import java.util.ArrayList;
import java.util.List;

/** Bodies that start apart in a box with thin walls, within 100 to 1 in mass, and with nothing to drive them. */
final class ClosedBox {
    private static final int TICKS = 40;
    private static final int[] RATES = {20, 60, 120};

    final World world;
    final List<Entity> bodies = new ArrayList<>();

    private final long seed;
    private final List<Shape> shapes = new ArrayList<>();
    private final int half;
    private final int gravity;

    ClosedBox(long seed) {
        this(seed, false);
    }

    /** Jointed bodies are in a tree, or in several. Half such worlds have like masses and stout shapes, as ragdolls have. */
    ClosedBox(long seed, boolean jointed) {
        this.seed = seed;
        boolean alike = jointed && seed % 2 == 0;
        Dice dice = new Dice(seed);
        int largest = dice.magnitude(10, 30_000);
        int perSide = dice.between(jointed ? 2 : 1, 3);
        int cell = 3 * largest + 40;
        half = cell * perSide / 2 + (dice.oneIn(2) ? 0 : dice.magnitude(10, 10 * largest));
        gravity = dice.oneIn(3) ? 0 : dice.oneIn(2) ? 40_000 : dice.magnitude(1000, 1_000_000);
        int[] down = dice.vector(gravity);
        world = World.builder()
                .gravity(down[0], down[1], down[2])
                .tickRate(seed % 8 == 7 ? RATES[(int) (seed / 8 % 3)] : 30)
                .build();
        int restitution = dice.oneIn(2) ? 0 : dice.oneIn(2) ? 1000 : dice.between(0, 1000);
        addWalls(dice, restitution);
        int lightest = dice.magnitude(1, 10_000_000);
        int fastest = dice.magnitude(1000, 200_000);
        for (int i = 0; i < perSide * perSide * perSide; i++) {
            Collider collider = dice.shape(Math.max(10, largest / (alike ? 2 : 100)), largest);
            int first = -cell * (perSide - 1) / 2;
            BodyDef def = dice.turned(body().collider(collider))
                    .at(
                            first + i % perSide * cell,
                            first + i / perSide % perSide * cell,
                            first + i / perSide / perSide * cell)
                    .mass(lightest * dice.magnitude(1, alike ? 3 : 100))
                    .friction(dice.oneIn(3) ? 0 : dice.magnitude(100, 10_000))
                    .restitution(restitution);
            def.rollingResistance(seed % 5 == 3 ? (int) (seed % 1001) : 0);
            int[] v = dice.vector(dice.magnitude(1, fastest));
            int[] w = dice.vector(dice.magnitude(1, Math.min(72_000, fastest * 300 / largest + 1)));
            bodies.add(world.dynamicBody(def.velocity(v[0], v[1], v[2]).angularVelocity(w[0], w[1], w[2])));
            shapes.add(collider.shape());
        }
        for (int i = 1; jointed && i < bodies.size(); i++) {
            int back = i % perSide != 0 ? 1 : i / perSide % perSide != 0 ? perSide : perSide * perSide;
            if (back < 9 || dice.oneIn(2)) join(dice, bodies.get(i), bodies.get(i - back), alike);
        }
    }

    private void join(Dice dice, Entity a, Entity b, boolean alike) {
        JointType[] types =
                alike ? new JointType[] {JointType.BALL, JointType.HINGE, JointType.FIXED} : JointType.values();
        JointDef def =
                JointDef.of(types[dice.between(0, types.length - 1)], a, b).collide(dice.oneIn(2));
        if (def.type() != JointType.DISTANCE) def.at((a.x() + b.x()) / 2, (a.y() + b.y()) / 2, (a.z() + b.z()) / 2);
        if (def.type() == JointType.HINGE || def.type() == JointType.SLIDER) {
            def.axis(dice.between(1, 9), dice.between(-9, 9), dice.between(-9, 9));
            if (dice.oneIn(2)) def.limits(-dice.between(0, 900), dice.between(0, 900));
            if (dice.oneIn(3)) def.motor(0, dice.magnitude(1, 1_000_000_000));
        }
        if (def.type() == JointType.WHEEL) {
            def.axis(9, dice.between(-9, 9), dice.between(-9, 9))
                    .spring(dice.magnitude(100, 30_000), dice.between(0, 1000));
        }
        if (def.type() == JointType.BALL && dice.oneIn(3)) {
            def.axis(a.x() - b.x(), a.y() - b.y(), a.z() - b.z())
                    .cone(dice.between(10, 1750))
                    .twist(-dice.between(0, 900), dice.between(0, 900))
                    .friction(dice.magnitude(1, 1_000_000_000));
        }
        world.joint(def);
    }

    private void addWalls(Dice dice, int restitution) {
        int thickness = dice.oneIn(2) ? 10 : 2 * dice.magnitude(5, 1000);
        int friction = dice.oneIn(3) ? 0 : 500;
        int span = 2 * (half + thickness);
        for (int wall = 0; wall < 6; wall++) {
            int[] size = {span, span, span};
            int[] at = new int[3];
            size[wall / 2] = thickness;
            at[wall / 2] = (wall % 2 == 0 ? 1 : -1) * (half + thickness / 2);
            world.staticBody(body().at(at[0], at[1], at[2])
                    .friction(friction)
                    .restitution(restitution)
                    .collider(Collider.box(size[0], size[1], size[2])));
        }
    }

    double energy() {
        double sum = 0;
        for (int i = 0; i < bodies.size(); i++) {
            sum += Energy.kinetic(bodies.get(i), shapes.get(i)) + Energy.potential(bodies.get(i), world.gravity());
        }
        return sum;
    }

    /** Allows 2% of the energy that there is to move with, and what rounding the reads can hide. */
    double allowance() {
        double sum = 0;
        for (int i = 0; i < bodies.size(); i++) {
            Entity e = bodies.get(i);
            sum += 0.02 * (Energy.kinetic(e, shapes.get(i)) + (double) e.mass() * gravity * half);
            sum += e.mass() * (2.0 * gravity + 10_000);
        }
        return sum;
    }

    void check() {
        double most = energy() + allowance();
        for (int tick = 1; tick <= TICKS; tick++) {
            world.step();
            for (Entity e : bodies) {
                int farthest = Math.max(Math.abs(e.x()), Math.max(Math.abs(e.y()), Math.abs(e.z())));
                assertThat(farthest)
                        .as("seed %d, tick %d: %s is out", seed, tick, e)
                        .isLessThanOrEqualTo(half);
            }
            assertThat(energy()).as("seed %d, tick %d: energy", seed, tick).isLessThanOrEqualTo(most);
        }
    }
}
