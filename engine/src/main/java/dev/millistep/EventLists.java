package dev.millistep;

import dev.millistep.internal.contract.Check;
import dev.millistep.internal.portable.Lists;
import dev.millistep.internal.read.Touches;
import dev.millistep.internal.state.ContactEvents;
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
final class EventLists {

    private static final Comparator<Touch> TOUCH_ORDER = Comparator.<Touch>comparingLong(
                    t -> t.entity().id())
            .thenComparingInt(t -> t.normal().x())
            .thenComparingInt(t -> t.normal().y())
            .thenComparingInt(t -> t.normal().z());

    private final State state;
    private final Check check;
    private final EntityHandles entities;
    private final Touches touches;
    private @Nullable List<Contact> contacts;
    private @Nullable List<SensorEvent> sensorEvents;

    EventLists(State state, Check check, EntityHandles entities, Touches touches) {
        this.state = state;
        this.check = check;
        this.entities = entities;
        this.touches = touches;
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
                            Vec.at(table, row, ContactEvents.POINT),
                            Vec.at(table, row, ContactEvents.NORMAL),
                            table.get(row, ContactEvents.COLLIDER_A),
                            table.get(row, ContactEvents.COLLIDER_B),
                            table.get(row, ContactEvents.PART) - 1));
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
                : IntStream.range(0, table.size()).mapToObj(event).collect(Lists.unmodifiable());
    }

    private Entity entity(Table table, int row, int column) {
        return entities.handle(table.getLong(row, column));
    }

    List<Touch> touching(Entity e) {
        check.call("touching", e);
        int row = entities.readable(e, "e");
        int body = entities.bodyOf(row, "e");
        if (state.entities.isDestroyed(row)) {
            return List.of();
        }
        TreeSet<Touch> found = new TreeSet<>(TOUCH_ORDER);
        touches.forEach(body, (other, x, y, z) -> found.add(new Touch(entities.ofBody(other), new Vec(x, y, z))));
        return List.copyOf(found);
    }
}
