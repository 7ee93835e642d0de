package dev.millistep.stress;

import static dev.millistep.BodyDef.body;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.BodyDef;
import dev.millistep.Collider;
import dev.millistep.Entity;
import dev.millistep.Quaternion;
import dev.millistep.Vec;
import dev.millistep.World;
import dev.millistep.conformance.Surfaces;
import dev.millistep.internal.geometry.Real;
import java.util.stream.IntStream;

/**
 * A body that slides without friction over a flat floor of random triangles, wound either way and in two colliders, which meet at
 * T-junctions. The floor may be tilted, with gravity.
 */
final class Rink {
    private static final int TICKS = 12;

    private final long seed;
    private final World world;
    private final Entity slider;
    private final Vec velocity;

    /** The floor's normal is (−sine, cosine, 0) over 5. */
    private final int sine;

    private final int cosine;
    private final int height;

    Rink(long seed) {
        this.seed = seed;
        Dice dice = new Dice(seed);
        boolean tilted = dice.oneIn(2);
        sine = tilted ? 4 : 0;
        cosine = tilted ? 3 : 5;
        Quaternion turn = tilted ? new Quaternion(0, 0, 1, 2) : Quaternion.IDENTITY;
        world = World.builder().gravity(8000 * sine, -8000 * cosine, 0).build();

        int size = 10 * dice.magnitude(10, 400);
        int speed = 5 * dice.magnitude(size / 2, 39_000);
        int width = 8 * size + speed * TICKS / 30;
        for (int side = 0; side < 2; side++) {
            int cells = Math.min(60, dice.magnitude(1, 4 * width / size));
            world.staticBody(
                    slick(body().facing(turn).collider(tile(dice, width, cells).at(-side * width, 0, -width / 2))));
        }

        height = 5 * dice.between(size / 20, size / 10);
        int across = dice.between(size / 2, size);
        Collider shape = switch (dice.between(0, 5)) {
            case 0 -> Collider.box(2 * across, 2 * height, size);
            case 1 -> Collider.ball(height);
            case 2 -> Collider.cylinder(across, height);
            case 3 -> Collider.capsule(height, across).facing(0, 900, 0);
            case 4 -> Collider.cylinder(height, across).facing(0, 900, 0);
            default -> Collider.of(Surfaces.prism(dice.between(3, 12), across + height, height));
        };
        shape.facing(dice.within(1800), shape.facing().pitch(), 0);
        int start = -speed * TICKS / 300 * 5;
        int forwards = speed / 5 * 4 / 5;
        velocity = new Vec(forwards * cosine, forwards * sine, dice.within(speed / 2));
        slider = world.dynamicBody(slick(body().facing(turn).collider(shape))
                .at((start * cosine - height * sine) / 5, (start * sine + height * cosine) / 5, 0)
                .velocity(velocity.x(), velocity.y(), velocity.z()));
    }

    private static BodyDef slick(BodyDef def) {
        return def.friction(0);
    }

    private static Collider tile(Dice dice, int width, int cells) {
        int[] points = new int[3 * (cells + 1) * (cells + 1)];
        for (int i = 0; i < points.length / 3; i++) {
            for (int axis = 0; axis < 2; axis++) {
                int line = axis == 0 ? i % (cells + 1) : i / (cells + 1);
                points[3 * i + 2 * axis] =
                        line * width / cells + (line % cells == 0 ? 0 : dice.within(width / cells / 5));
            }
        }
        IntStream.Builder triangles = IntStream.builder();
        for (int cell = 0; cell < cells * cells; cell++) {
            int first = cell + cell / cells;
            int[] quad = {first, first + 1, first + cells + 2, first + cells + 1};
            int cut = dice.between(0, 1);
            for (int half = 0; half < 2; half++) {
                int way = dice.oneIn(2) ? 1 : 3;
                for (int k = -1; k <= 1; k++) triangles.add(quad[(cut + 2 * half + 4 + way * k) % 4]);
            }
        }
        return Collider.mesh(points, triangles.build().toArray());
    }

    void check() {
        for (int tick = 1; tick <= TICKS; tick++) {
            world.step();
            String when = "seed " + seed + ", tick " + tick + ", " + slider.definition();
            assertThat((slider.y() * cosine - slider.x() * sine) / 5.0)
                    .as("height at " + when)
                    .isBetween(height - 4.0, height + 4.0);
            Real change = new Real(slider.vx() - velocity.x(), slider.vy() - velocity.y(), slider.vz() - velocity.z());
            Real normal = new Real(-sine / 5.0, cosine / 5.0, 0);
            assertThat(change.cross(normal).length())
                    .as("loss of speed at " + when)
                    .isLessThan(10);
            assertThat(world.contacts()).as(when).hasSizeLessThanOrEqualTo(2);
        }
    }
}
