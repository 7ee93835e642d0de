package dev.millistep;

import dev.millistep.internal.bytes.MalformedException;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A body's colliders as their author gave them, packed in an array of ints. The physics keeps only what follows from
 * them, so this is what reads a definition back, goes into replays, and proves a stranger's snapshot consistent.
 */
final class Blueprint {
    static final int WIDTH = 19;

    static final int SENSOR = 1;
    static final int OFF = 1 << 1;
    static final int OWN_FRICTION = 1 << 2;
    static final int OWN_RESTITUTION = 1 << 3;
    static final int OWN_AVERAGE = 1 << 4;
    static final int OWN_MIN = 1 << 5;

    /** The shape: 0 box, 1 ball, 2 capsule, 3 cylinder, 4 segment, and then its factory's arguments and zeros. */
    private static final int SHAPE = 0;

    private static final int AT = 8;
    private static final int FACING = 11;
    private static final int FLAGS = 14;
    private static final int FRICTION = 15;
    private static final int RESTITUTION = 16;
    private static final int LAYER = 17;
    private static final int HITS = 18;

    private Blueprint() {}

    static boolean has(int[] blueprint, int collider, int flags) {
        return (blueprint[collider * WIDTH + FLAGS] & flags) != 0;
    }

    static int layer(int[] blueprint, int collider) {
        return blueprint[collider * WIDTH + LAYER];
    }

    static int hits(int[] blueprint, int collider) {
        return blueprint[collider * WIDTH + HITS];
    }

    static void pack(Collider collider, int layer, int hits, int[] blueprint, int index) {
        int start = index * WIDTH;
        int[] shape = shapeNumbers(collider.shape());
        System.arraycopy(shape, 0, blueprint, start + SHAPE, shape.length);
        blueprint[start + AT] = collider.at().x();
        blueprint[start + AT + 1] = collider.at().y();
        blueprint[start + AT + 2] = collider.at().z();
        blueprint[start + FACING] = collider.facing().yaw();
        blueprint[start + FACING + 1] = collider.facing().pitch();
        blueprint[start + FACING + 2] = collider.facing().roll();
        blueprint[start + FLAGS] = (collider.sensor() ? SENSOR : 0)
                | (collider.enabled() ? 0 : OFF)
                | (collider.friction().isPresent() ? OWN_FRICTION : 0)
                | (collider.restitution().isPresent() ? OWN_RESTITUTION : 0)
                | (collider.frictionCombine() == FrictionCombine.AVERAGE ? OWN_AVERAGE : 0)
                | (collider.frictionCombine() == FrictionCombine.MIN ? OWN_MIN : 0);
        blueprint[start + FRICTION] = collider.friction().orElse(0);
        blueprint[start + RESTITUTION] = collider.restitution().orElse(0);
        blueprint[start + LAYER] = layer;
        blueprint[start + HITS] = hits;
    }

    private static int[] shapeNumbers(Shape shape) {
        Vec size = shape.size();
        Vec from = shape.from();
        Vec to = shape.to();
        return switch (shape.type()) {
            case BOX -> new int[] {0, size.x(), size.y(), size.z()};
            case BALL -> new int[] {1, shape.r()};
            case CAPSULE -> new int[] {2, shape.r(), shape.half()};
            case CYLINDER -> new int[] {3, shape.r(), shape.half()};
            case SEGMENT -> new int[] {4, from.x(), from.y(), from.z(), to.x(), to.y(), to.z(), shape.r()};
        };
    }

    /** Unpacks any array. It refuses what {@link #pack} could not have written, and leaves ranges to the caller. */
    static List<Collider> unpack(int[] blueprint, Layers layers) {
        List<Collider> colliders = new ArrayList<>();
        int[] again = new int[blueprint.length / WIDTH * WIDTH];
        for (int i = 0; i < again.length / WIDTH; i++) {
            Collider collider = unpackOne(Arrays.copyOfRange(blueprint, i * WIDTH, (i + 1) * WIDTH), layers);
            pack(collider, layer(blueprint, i), hits(blueprint, i), again, i);
            colliders.add(collider);
        }
        if (!Arrays.equals(again, blueprint)) {
            throw new MalformedException("a collider has values that mean nothing");
        }
        return colliders;
    }

    private static Collider unpackOne(int[] n, Layers layers) {
        Collider collider = switch (n[SHAPE]) {
            case 0 -> Collider.box(n[1], n[2], n[3]);
            case 1 -> Collider.ball(n[1]);
            case 2 -> Collider.capsule(n[1], n[2]);
            case 3 -> Collider.cylinder(n[1], n[2]);
            case 4 -> Collider.segment(n[1], n[2], n[3], n[4], n[5], n[6], n[7]);
            default -> throw new MalformedException("there is no shape " + n[SHAPE]);
        };
        collider.at(n[AT], n[AT + 1], n[AT + 2])
                .facing(n[FACING], n[FACING + 1], n[FACING + 2])
                .sensor(has(n, 0, SENSOR))
                .enabled(!has(n, 0, OFF));
        if (has(n, 0, OWN_FRICTION)) collider.friction(n[FRICTION]);
        if (has(n, 0, OWN_RESTITUTION)) collider.restitution(n[RESTITUTION]);
        if (has(n, 0, OWN_AVERAGE)) collider.frictionCombine(FrictionCombine.AVERAGE);
        if (has(n, 0, OWN_MIN)) collider.frictionCombine(FrictionCombine.MIN);
        if (n[LAYER] != 0 || !layers.isEmpty()) collider.layer(layers.name(n[LAYER]));
        if (n[HITS] != Layers.ALL) collider.hits(layers.names(n[HITS]));
        return collider;
    }

    /** Returns a copy with what commands may have changed since, from a live body's list of colliders. */
    static int[] updated(int[] blueprint, Colliders colliders, int first) {
        int[] copy = blueprint.clone();
        int start = 0;
        for (int row = first; row != Table.NONE; row = colliders.next(row)) {
            copy[start + FLAGS] = (copy[start + FLAGS] & ~OFF) | (colliders.is(row, Colliders.SWITCHED_OFF) ? OFF : 0);
            copy[start + LAYER] = Integer.numberOfTrailingZeros(colliders.get(row, Colliders.LAYER));
            copy[start + HITS] = colliders.get(row, Colliders.HITS);
            start += WIDTH;
        }
        return copy;
    }
}
