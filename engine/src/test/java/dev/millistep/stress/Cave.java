package dev.millistep.stress;

import static dev.millistep.BodyDef.body;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.Collider;
import dev.millistep.Entity;
import dev.millistep.Shape;
import dev.millistep.Snapshot;
import dev.millistep.Vec;
import dev.millistep.World;
import dev.millistep.internal.geometry.Real;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Bodies thrown about inside a closed mesh of crumpled triangles, larger or smaller than they are. */
final class Cave {
    private static final int TICKS = 30;

    private final long seed;
    private final World world;
    private final List<Entity> bodies = new ArrayList<>();
    private final int[] points;
    private final int[] triangles;
    private final int radius;

    Cave(long seed) {
        this.seed = seed;
        Dice dice = new Dice(seed);
        int largest = dice.magnitude(20, 10_000);
        radius = largest * dice.between(10, 30);
        int[] down = dice.vector(dice.oneIn(3) ? 0 : dice.oneIn(2) ? 40_000 : dice.magnitude(1000, 300_000));
        world = World.builder().gravity(down[0], down[1], down[2]).build();

        int[] round = IntStream.range(0, dice.magnitude(60, 400))
                .flatMap(i -> IntStream.of(dice.vector(400_000)))
                .toArray();
        Shape ball = Shape.hull(round);
        points = ball.points();
        triangles = ball.triangles();
        int roughness = dice.oneIn(3) ? 0 : dice.between(1, 300);
        for (int at = 0; at < points.length; at += 3) {
            long scale = radius * (1000L + dice.between(0, roughness));
            for (int k = at; k < at + 3; k++) points[k] = (int) (points[k] * scale / 400_000_000);
        }
        int restitution = dice.oneIn(2) ? 0 : dice.between(0, 1000);
        world.staticBody(body().friction(dice.oneIn(3) ? 0 : 500)
                .restitution(restitution)
                .collider(Collider.mesh(points, triangles)));

        int fastest = dice.magnitude(1000, 200_000);
        for (int i = 0, count = dice.between(1, 6); i < count; i++) {
            int[] at = new int[3];
            at[i / 2] = (i % 2 == 0 ? 3 : -3) * largest;
            int[] v = dice.vector(dice.oneIn(2) ? fastest : dice.magnitude(1, fastest));
            bodies.add(world.dynamicBody(dice.turned(body().collider(dice.convex(Math.max(20, largest / 30), largest)))
                    .at(at[0], at[1], at[2])
                    .mass(1000 * dice.magnitude(1, 100))
                    .friction(dice.oneIn(3) ? 0 : dice.magnitude(100, 2000))
                    .restitution(restitution)
                    .velocity(v[0], v[1], v[2])));
        }
    }

    /** Spin is left out. There is none at first, so that can only make this less. */
    private double energy() {
        double sum = 0;
        for (Entity e : bodies) {
            sum += e.mass() * (Math.pow(e.vx(), 2) + Math.pow(e.vy(), 2) + Math.pow(e.vz(), 2)) / 2;
            sum += Energy.potential(e, world.gravity()) + e.mass() * gravity() * 1.3 * radius;
        }
        return sum;
    }

    private double gravity() {
        Vec g = world.gravity();
        return Math.sqrt(Math.pow(g.x(), 2) + Math.pow(g.y(), 2) + Math.pow(g.z(), 2));
    }

    /** The solid angles of a closed surface's triangles add up to a sphere from inside, and to nothing from outside. */
    private boolean holds(Entity e) {
        double sum = 0;
        for (int at = 0; at < triangles.length; at += 3) {
            Real a = from(e, triangles[at]);
            Real b = from(e, triangles[at + 1]);
            Real c = from(e, triangles[at + 2]);
            sum += 2
                    * Math.atan2(
                            a.dot(b.cross(c)),
                            a.length() * b.length() * c.length()
                                    + a.dot(b) * c.length()
                                    + b.dot(c) * a.length()
                                    + c.dot(a) * b.length());
        }
        return Math.abs(sum) > Math.PI;
    }

    private Real from(Entity e, int point) {
        return new Real(points[3 * point] - e.x(), points[3 * point + 1] - e.y(), points[3 * point + 2] - e.z());
    }

    void check() {
        double most = 1.02 * energy()
                + bodies.stream()
                        .mapToDouble(e -> e.mass() * (2 * gravity() + 10_000))
                        .sum();
        byte[] halfWay = null;
        for (int tick = 1; tick <= TICKS; tick++) {
            world.step();
            for (Entity e : bodies) {
                assertThat(holds(e))
                        .as("seed %d, tick %d: %s is in", seed, tick, e.definition())
                        .isTrue();
            }
            assertThat(energy()).as("seed %d, tick %d: energy", seed, tick).isLessThanOrEqualTo(most);
            if (tick == TICKS - 5) halfWay = world.snapshot().toBytes();
        }
        World copy = World.from(Snapshot.fromBytes(halfWay));
        while (copy.tick() < TICKS) copy.step();
        assertThat(copy.snapshot().diff(world.snapshot()))
                .as("played on from saved bytes")
                .isEmpty();
    }
}
