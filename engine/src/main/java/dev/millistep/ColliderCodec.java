package dev.millistep;

import static dev.millistep.internal.blueprint.Blueprint.AT;
import static dev.millistep.internal.blueprint.Blueprint.FACING;
import static dev.millistep.internal.blueprint.Blueprint.FLAGS;
import static dev.millistep.internal.blueprint.Blueprint.FRICTION;
import static dev.millistep.internal.blueprint.Blueprint.HITS;
import static dev.millistep.internal.blueprint.Blueprint.LAYER;
import static dev.millistep.internal.blueprint.Blueprint.OFF;
import static dev.millistep.internal.blueprint.Blueprint.OWN_AVERAGE;
import static dev.millistep.internal.blueprint.Blueprint.OWN_FRICTION;
import static dev.millistep.internal.blueprint.Blueprint.OWN_MIN;
import static dev.millistep.internal.blueprint.Blueprint.OWN_RESTITUTION;
import static dev.millistep.internal.blueprint.Blueprint.RESTITUTION;
import static dev.millistep.internal.blueprint.Blueprint.SENSOR;
import static dev.millistep.internal.blueprint.Blueprint.SHAPE;
import static dev.millistep.internal.blueprint.Blueprint.WIDTH;

import dev.millistep.internal.blueprint.Blueprint;
import dev.millistep.internal.bytes.ByteReader;
import dev.millistep.internal.bytes.ByteWriter;
import dev.millistep.internal.bytes.MalformedException;
import dev.millistep.internal.contract.Layers;
import dev.millistep.internal.shape.Geometry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Carries {@link Collider}s to and from a {@link Blueprint}. */
final class ColliderCodec {
    private ColliderCodec() {}

    static void pack(Collider collider, int layer, int hits, int[] blueprint, int index) {
        int start = index * WIDTH;
        int[] shape = collider.shape().numbers;
        System.arraycopy(shape, 0, blueprint, start + SHAPE, shape.length);
        blueprint[start + AT] = collider.at().x();
        blueprint[start + AT + 1] = collider.at().y();
        blueprint[start + AT + 2] = collider.at().z();
        blueprint[start + FACING] = collider.facing().yaw();
        blueprint[start + FACING + 1] = collider.facing().pitch();
        blueprint[start + FACING + 2] = collider.facing().roll();
        blueprint[start + FLAGS] = (collider.sensor() ? SENSOR : 0)
                | (collider.enabled() ? 0 : OFF)
                | (collider.oneWay() ? Blueprint.ONE_WAY : 0)
                | (collider.friction().isPresent() ? OWN_FRICTION : 0)
                | (collider.restitution().isPresent() ? OWN_RESTITUTION : 0)
                | (collider.frictionCombine() == FrictionCombine.AVERAGE ? OWN_AVERAGE : 0)
                | (collider.frictionCombine() == FrictionCombine.MIN ? OWN_MIN : 0);
        Quaternion turn = collider.quaternion();
        if (turn != null) {
            Blueprint.setQuaternion(blueprint, index, new int[] {turn.x(), turn.y(), turn.z(), turn.w()});
        }
        blueprint[start + FRICTION] = collider.friction().orElse(0);
        blueprint[start + RESTITUTION] = collider.restitution().orElse(0);
        blueprint[start + LAYER] = layer;
        blueprint[start + HITS] = hits;
    }

    /** Call once all are packed. The resistance is for those that have none of their own. */
    static int[] addSurfaces(int[] blueprint, List<Collider> colliders, int rollingResistance) {
        int[] surfaces = new int[colliders.size() * Blueprint.SURFACE_WIDTH];
        int at = 0;
        for (Collider collider : colliders) {
            surfaces[at++] = collider.surfaceVelocity().x();
            surfaces[at++] = collider.surfaceVelocity().y();
            surfaces[at++] = collider.surfaceVelocity().z();
            surfaces[at++] = collider.rollingResistance().orElse(rollingResistance);
        }
        return Blueprint.withSurfaces(blueprint, surfaces);
    }

    /** Unpacks any array. It refuses what {@link #pack} could not have written, and leaves ranges to the caller. */
    static List<Collider> unpack(int[] blueprint, Layers layers, Function<String, @Nullable Geometry> geometries) {
        List<Collider> colliders = new ArrayList<>();
        int[] again = new int[Blueprint.colliderCount(blueprint) * WIDTH];
        for (int i = 0; i < again.length / WIDTH; i++) {
            Collider collider =
                    unpackOne(Arrays.copyOfRange(blueprint, i * WIDTH, (i + 1) * WIDTH), layers, geometries);
            pack(collider, Blueprint.layer(blueprint, i), Blueprint.hits(blueprint, i), again, i);
            int resistance = Blueprint.surface(blueprint, i, Blueprint.ROLLING_RESISTANCE);
            if (resistance != 0) collider.rollingResistance(resistance);
            colliders.add(collider.surfaceVelocity(
                    Blueprint.surface(blueprint, i, 0),
                    Blueprint.surface(blueprint, i, 1),
                    Blueprint.surface(blueprint, i, 2)));
        }
        if (!Arrays.equals(addSurfaces(again, colliders, 0), blueprint)) {
            throw new MalformedException("a collider has values that mean nothing");
        }
        return colliders;
    }

    private static Collider unpackOne(int[] n, Layers layers, Function<String, @Nullable Geometry> geometries) {
        Collider collider = Collider.of(Shape.ofNumbers(n, geometries));
        collider.at(n[AT], n[AT + 1], n[AT + 2])
                .facing(n[FACING], n[FACING + 1], n[FACING + 2])
                .sensor(Blueprint.has(n, 0, SENSOR))
                .oneWay(Blueprint.has(n, 0, Blueprint.ONE_WAY))
                .enabled(!Blueprint.has(n, 0, OFF));
        int[] turn = Blueprint.quaternion(n, 0);
        if (turn != null) collider.facing(new Quaternion(turn[0], turn[1], turn[2], turn[3]));
        if (Blueprint.has(n, 0, OWN_FRICTION)) collider.friction(n[FRICTION]);
        if (Blueprint.has(n, 0, OWN_RESTITUTION)) collider.restitution(n[RESTITUTION]);
        if (Blueprint.has(n, 0, OWN_AVERAGE)) collider.frictionCombine(FrictionCombine.AVERAGE);
        if (Blueprint.has(n, 0, OWN_MIN)) collider.frictionCombine(FrictionCombine.MIN);
        if (n[LAYER] != 0 || !layers.isEmpty()) collider.layer(layers.name(n[LAYER]));
        if (n[HITS] != Layers.ALL) collider.hits(layers.names(n[HITS]));
        return collider;
    }

    static void writeShape(Shape shape, ByteWriter out) {
        out.ints(Arrays.copyOf(shape.numbers, AT));
    }

    static Shape readShape(ByteReader in, Function<String, @Nullable Geometry> geometries) {
        int[] numbers = in.ints(AT);
        Shape shape = Shape.ofNumbers(Arrays.copyOf(numbers, AT), geometries);
        if (!Arrays.equals(Arrays.copyOf(shape.numbers, AT), numbers)) {
            throw new MalformedException("a shape has values that mean nothing");
        }
        return shape;
    }
}
