package dev.millistep.stress;

import static dev.millistep.BodyDef.body;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.BodyDef;
import dev.millistep.BodyType;
import dev.millistep.Collider;
import dev.millistep.Entity;
import dev.millistep.Snapshot;
import dev.millistep.World;
import dev.millistep.internal.physics.Tuning;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Hundreds of bodies rest in a closed bin, so that their contacts are solved in lanes, and a few are thrown at the limits of
 * speed and spin, so that contacts leave their lanes in the middle of a step.
 */
class PackedBinTest {
    /** The contacts with the floor are then enough for three workers to share. */
    private static final int SIDE = 15;

    private static final int LAYERS = 2;
    private static final int USUAL_RATIO = 100;
    private static final int WALL = 10;
    private static final long SEED = Long.getLong("firstSeed", 0);

    /** Sizes are half sizes. A mix that crushes has one column with its heaviest mass on its lightest. */
    private record Mix(int smallest, int largest, int lightest, int heaviest, int gravity, boolean crushes, int ticks) {
        int calmTicks() {
            return ticks / 4;
        }

        int cell() {
            return 2 * largest + largest / 8;
        }

        int half() {
            return cell() * SIDE / 2 + 1;
        }
    }

    @ParameterizedTest
    @CsvSource({
        "  10,    20,   1,        100,  10000, false, 12",
        " 100,   500, 100,      10000,  40000, false, 24",
        "3000, 30000,   1, 1000000000, 100000, false, 24",
        " 300,  3000,   1, 1000000000, 400000, false,  8",
        "  10, 30000,   1, 1000000000,  40000, false, 12",
        " 100,  1000,   1, 1000000000,  40000, true,   6"
    })
    void theBinHoldsAndPlaysTheSameWithAnyWorkersAndAfterARestore(
            int smallest, int largest, int lightest, int heaviest, int gravity, boolean crushes, int ticks) {
        Mix mix = new Mix(smallest, largest, lightest, heaviest, gravity, crushes, ticks);
        int savedTick = ticks / 2 + 1;
        World world = fill(World.builder(), mix);
        List<Long> hashes = new ArrayList<>();
        Snapshot saved = new Snapshot();
        while (world.tick() < mix.ticks) {
            if (world.tick() == mix.calmTicks()) checkManyRest(world);
            if (world.tick() == savedTick) world.snapshot(saved);
            hashes.add(advance(world, mix));
            checkInside(world, mix);
        }

        List<Long> afterSaving = hashes.subList(savedTick, ticks);
        world.restore(saved);
        assertThat(playOn(world, mix)).as("after a restore").isEqualTo(afterSaving);
        assertThat(playOn(World.from(Snapshot.fromBytes(saved.toBytes())), mix))
                .as("from bytes")
                .isEqualTo(afterSaving);

        ExecutorService threads = Executors.newFixedThreadPool(2);
        try {
            for (int workers = 2; workers <= 3; workers++) {
                assertThat(playOn(fill(World.builder().workers(workers, threads), mix), mix))
                        .as("%d workers", workers)
                        .isEqualTo(hashes);
            }
        } finally {
            threads.shutdown();
        }
    }

    private static World fill(World.Builder builder, Mix mix) {
        World world = builder.gravity(0, -mix.gravity, 0).sleep(false).build();
        int half = mix.half();
        int span = 2 * (half + WALL);
        for (int wall = 0; wall < 6; wall++) {
            int[] size = {span, span, span};
            int[] at = new int[3];
            size[wall / 2] = WALL;
            at[wall / 2] = (wall % 2 == 0 ? 1 : -1) * (half + WALL / 2);
            world.staticBody(body().at(at[0], at[1], at[2]).collider(Collider.box(size[0], size[1], size[2])));
        }
        Dice dice = new Dice(SEED);
        int first = -mix.cell() * (SIDE - 1) / 2;
        for (int column = 0; column < SIDE * SIDE; column++) {
            int top = -half;
            // A crushed body is so costly that the other columns keep to the usual ratio within themselves.
            boolean crushed = mix.crushes && column == 0;
            int lightest = crushed ? mix.lightest : dice.magnitude(mix.lightest, mix.heaviest / USUAL_RATIO);
            int heaviest = crushed ? mix.heaviest : lightest * USUAL_RATIO;
            for (int layer = 0; layer < LAYERS; layer++) {
                int r = dice.magnitude(mix.smallest, mix.largest);
                int h = dice.oneIn(2) ? r : dice.magnitude(mix.smallest, mix.largest);
                BodyDef def = body().mass(
                                crushed ? (layer == 0 ? lightest : heaviest) : dice.magnitude(lightest, heaviest))
                        .friction(dice.oneIn(5) ? 0 : dice.magnitude(100, 10_000))
                        .restitution(dice.oneIn(8) ? dice.between(0, 1000) : 0)
                        .lockRotations(dice.oneIn(10));
                switch (dice.between(0, 4)) {
                    case 0 -> def.collider(Collider.ball(h));
                    case 1 -> def.collider(Collider.cylinder(r, h));
                    case 2 -> def.collider(Collider.capsule(Math.min(r, h), h > r + 9 ? h - r : 0));
                    default -> def.collider(Collider.box(2 * r, 2 * h, 2 * dice.magnitude(mix.smallest, mix.largest)));
                }
                world.dynamicBody(
                        def.at(first + column % SIDE * mix.cell(), top + h, first + column / SIDE * mix.cell()));
                top += 2 * h;
            }
        }
        return world;
    }

    /** The throws depend only on the tick, so a restored world gets the same ones. */
    private static long advance(World world, Mix mix) {
        Dice dice = new Dice(SEED + world.tick());
        List<Entity> bodies = dynamicBodies(world);
        for (int i = 0; i < 2 && world.tick() >= mix.calmTicks(); i++) {
            Entity e = bodies.get(dice.between(0, bodies.size() - 1));
            int[] v = dice.vector(dice.magnitude(1000, 200_000));
            int[] w = dice.vector(dice.magnitude(1000, 72_000));
            world.setVelocity(e, v[0], v[1], v[2]);
            world.lockRotations(e, false);
            world.setAngularVelocity(e, w[0], w[1], w[2]);
        }
        world.step();
        return world.hash();
    }

    private static List<Long> playOn(World world, Mix mix) {
        List<Long> hashes = new ArrayList<>();
        while (world.tick() < mix.ticks) hashes.add(advance(world, mix));
        return hashes;
    }

    private static List<Entity> dynamicBodies(World world) {
        return world.entities().stream()
                .filter(e -> e.type() == BodyType.DYNAMIC)
                .toList();
    }

    private static void checkManyRest(World world) {
        assertThat(dynamicBodies(world).stream()
                        .filter(e -> e.grounded() && Math.abs(e.vy()) < 100)
                        .count())
                .as("bodies at rest, which must be enough to fill lanes")
                .isGreaterThan(4L * Tuning.MIN_LANES);
    }

    /** The contract lets a body be squeezed through a wall by one of over 100 times its mass (9.2). */
    private static void checkInside(World world, Mix mix) {
        assertThat(dynamicBodies(world))
                .filteredOn(e -> 100L * e.mass() >= mix.heaviest)
                .isNotEmpty()
                .filteredOn(e -> Math.max(Math.abs(e.x()), Math.max(Math.abs(e.y()), Math.abs(e.z()))) > mix.half())
                .as("bodies outside at tick %d", world.tick())
                .isEmpty();
    }
}
