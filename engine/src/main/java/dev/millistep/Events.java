package dev.millistep;

import static dev.millistep.internal.math.Scales.readDirection;
import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.ContactEvents;
import dev.millistep.internal.state.Pairs;
import dev.millistep.internal.state.SensorEvents;
import dev.millistep.internal.state.State;
import dev.millistep.internal.state.Strays;
import dev.millistep.internal.state.Table;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes the lists of what happened in the last step, and of what touches what, when they are asked for. */
final class Events {
    /** The least y of a ground's normal: the cosine of 45 degrees. */
    private static final int GROUND_NORMAL_Y = 707;

    private static final Comparator<Touch> TOUCH_ORDER = Comparator.<Touch>comparingLong(
                    t -> t.entity().id())
            .thenComparingInt(t -> t.normal().x())
            .thenComparingInt(t -> t.normal().y())
            .thenComparingInt(t -> t.normal().z());

    private final Internals world;
    private final State state;
    private final Colliders colliders;
    private @Nullable List<Contact> contacts;
    private @Nullable List<SensorEvent> sensorEvents;

    Events(Internals world) {
        this.world = world;
        state = world.state;
        colliders = state.colliders;
    }

    /** Call after a step or a restore. */
    void forgetLists() {
        contacts = null;
        sensorEvents = null;
    }

    List<Contact> contacts() {
        if (contacts == null) {
            ContactEvents table = state.contacts;
            contacts = listOf(
                    table,
                    row -> new Contact(
                            entity(table, row, ContactEvents.ID_A),
                            entity(table, row, ContactEvents.ID_B),
                            table.getLong(row, ContactEvents.FORCE),
                            vector(table, row, ContactEvents.POINT),
                            vector(table, row, ContactEvents.NORMAL),
                            table.get(row, ContactEvents.COLLIDER_A),
                            table.get(row, ContactEvents.COLLIDER_B)));
        }
        return contacts;
    }

    List<SensorEvent> sensorEvents() {
        if (sensorEvents == null) {
            SensorEvents table = state.sensorEvents;
            sensorEvents = listOf(
                    table,
                    row -> new SensorEvent(
                            entity(table, row, SensorEvents.SENSOR_ID),
                            table.get(row, SensorEvents.COLLIDER),
                            entity(table, row, SensorEvents.OTHER_ID),
                            table.get(row, SensorEvents.ENTERED) != 0));
        }
        return sensorEvents;
    }

    List<Entity> leftBounds() {
        return state.strays.size() == 0 ? List.of() : listOf(state.strays, row -> entity(state.strays, row, Strays.ID));
    }

    private static <T> List<T> listOf(Table table, IntFunction<T> event) {
        return table.size() == 0
                ? List.of()
                : IntStream.range(0, table.size()).mapToObj(event).toList();
    }

    private Entity entity(Table table, int row, int column) {
        return world.entities.handle(table.getLong(row, column));
    }

    static Vec vector(Table table, int row, int column) {
        return new Vec(table.get(row, column), table.get(row, column + 1), table.get(row, column + 2));
    }

    List<Touch> touching(Entity e) {
        world.check.call("touching", e);
        int row = world.entities.readable(e, "e");
        int body = world.entities.bodyOf(row, "e");
        if (state.entities.isDestroyed(row)) {
            return List.of();
        }
        Pairs pairs = world.revisions.physics().pairs();
        TreeSet<Touch> touches = new TreeSet<>(TOUCH_ORDER);
        for (int own = state.bodies.get(body, Bodies.FIRST_COLLIDER); own != NONE; own = colliders.next(own)) {
            for (int pair = pairs.first(own); pair != NONE; pair = pairs.next(pair, own)) {
                if (touches(pairs, pair)) {
                    Entity other = world.entities.ofBody(colliders.body(pairs.other(pair, own)));
                    touches.add(new Touch(
                            other,
                            new Vec(
                                    normal(pairs, pair, own, 0),
                                    normal(pairs, pair, own, 1),
                                    normal(pairs, pair, own, 2))));
                }
            }
        }
        return List.copyOf(touches);
    }

    /** Whether a body that is not dynamic has something under it. */
    boolean touchesGround(int body) {
        Pairs pairs = world.revisions.physics().pairs();
        for (int own = state.bodies.get(body, Bodies.FIRST_COLLIDER); own != NONE; own = colliders.next(own)) {
            for (int pair = pairs.first(own); pair != NONE; pair = pairs.next(pair, own)) {
                if (touches(pairs, pair) && normal(pairs, pair, own, 1) >= GROUND_NORMAL_Y) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean touches(Pairs pairs, int pair) {
        state.work.charge(1);
        return pairs.is(pair, Pairs.TOUCHING) && !pairs.is(pair, Pairs.SENSING);
    }

    /** A component of the normal that points at one of a pair's colliders. */
    private static int normal(Pairs pairs, int pair, int collider, int axis) {
        int towardsA = readDirection(pairs.get(pair, Pairs.NORMAL + axis));
        return pairs.get(pair, Pairs.A) == collider ? towardsA : -towardsA;
    }
}
