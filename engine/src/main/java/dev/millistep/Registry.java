package dev.millistep;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.resources.Costs;
import dev.millistep.internal.state.Entities;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.Joints;
import dev.millistep.internal.state.State;
import dev.millistep.internal.state.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes handles and finds their rows.
 *
 * <p>Ids rewind with a restore, so two entities in different futures can have one id. Each also gets an incarnation from
 * a count that never rewinds, and a handle works only while its incarnation matches the row's. Where it is not known, as
 * in a snapshot from bytes, it is minus the count at that time, which matches any incarnation made up to then.
 */
final class Registry {
    private final Internals world;
    private final State state;
    private final Entities table;
    private final Check check;
    private long incarnations = 1;

    Registry(Internals world) {
        this.world = world;
        state = world.state;
        table = state.entities;
        check = world.check;
    }

    long newIncarnation() {
        return ++incarnations;
    }

    /** Runs a restore of another world's snapshot. Handles keep working for the ids that are here before and after. */
    void keepingHandles(Runnable restore) {
        keepingHandles(
                table,
                Entities.ID,
                Entities.INCARNATION,
                () -> keepingHandles(state.joints, Joints.ID, Joints.INCARNATION, restore));
    }

    private void keepingHandles(Table rows, int id, int incarnation, Runnable restore) {
        TreeMap<Long, Long> known = new TreeMap<>();
        liveRows(rows).forEach(row -> known.put(rows.getLong(row, id), rows.getLong(row, incarnation)));
        restore.run();
        liveRows(rows)
                .forEach(row -> rows.setLong(row, incarnation, known.getOrDefault(rows.getLong(row, id), anySoFar())));
    }

    private static IntStream liveRows(Table rows) {
        return IntStream.range(0, rows.end()).filter(rows::isLive);
    }

    /** The incarnation that matches all those made up to now. */
    long anySoFar() {
        return -incarnations;
    }

    static boolean matches(long incarnation, long other) {
        return incarnation == other || Math.abs(incarnation) <= -other || Math.abs(other) <= -incarnation;
    }

    /** Returns a handle for any id, whether or not it has an entity. */
    Entity handle(long id) {
        int row = table.find(id);
        return row == NONE ? new Entity(world, id, anySoFar(), 0) : ofRow(row);
    }

    Entity ofRow(int row) {
        return new Entity(world, table.id(row), table.getLong(row, Entities.INCARNATION), row);
    }

    Entity ofBody(int body) {
        return handle(state.bodies.id(body));
    }

    @Nullable
    Entity alive(int row) {
        return row == NONE || table.isDestroyed(row) ? null : ofRow(row);
    }

    List<Entity> all() {
        return listed(table::forEach);
    }

    List<Entity> ofKind(String kind) {
        return listed(visitor -> table.forEachOfKind(kind, visitor));
    }

    private List<Entity> listed(Consumer<IntConsumer> rows) {
        List<Entity> found = new ArrayList<>();
        rows.accept(row -> {
            if (!table.isDestroyed(row)) {
                found.add(ofRow(row));
            }
        });
        state.work.charge(Costs.LIST_ITEM, found.size());
        return Collections.unmodifiableList(found);
    }

    /** Returns the row of one of this world's handles, alive or not, or NONE. */
    int rowOf(Entity e) {
        int row = e.lastRow;
        if (!table.isLive(row) || table.id(row) != e.id()) {
            row = table.find(e.id());
            if (row == NONE) {
                return NONE;
            }
            e.lastRow = row;
        }
        return matches(table.getLong(row, Entities.INCARNATION), e.incarnation) ? row : NONE;
    }

    /** Refuses another world's entity. This and the methods below speak for the call that {@link Check} is on. */
    void requireOwn(Entity e, String argument) {
        if (!Objects.requireNonNull(e, argument).world.equals(world)) {
            throw check.refuse(argument, e + " belongs to another world.");
        }
    }

    /** Refuses an entity that this timeline never had. One that was destroyed passes, however long ago. */
    void requireOfThisTimeline(Entity e, String argument) {
        requireOwn(e, argument);
        if (rowOf(e) == NONE && isDiscarded(e)) {
            throw gone(e, argument);
        }
    }

    /** Returns the row in the entities of one that can still be read. */
    int readable(Entity e, String argument) {
        requireOwn(e, argument);
        int row = rowOf(e);
        if (row == NONE) {
            throw gone(e, argument);
        }
        return row;
    }

    /** Returns the row in the entities of one that is alive. */
    int live(Entity e, String argument) {
        int row = readable(e, argument);
        if (table.isDestroyed(row)) {
            throw check.refuse(argument, e + " was destroyed. Check isAlive() first.");
        }
        return row;
    }

    /** Returns the row in the bodies of an entity that is alive and has one. */
    int liveBody(Entity e, String argument) {
        return bodyOf(live(e, argument), argument);
    }

    /** Returns the row in the bodies, or in the graves, for a row in the entities. */
    int bodyOf(int row, String argument) {
        int body = table.get(row, Entities.BODY);
        if (body == NONE) {
            throw check.refuse(argument, ofRow(row) + " has no body, since spawn made it.");
        }
        return body;
    }

    private boolean isDiscarded(Entity e) {
        return e.id() < 1
                || e.id() > state.globals.getLong(Globals.ROW, Globals.ENTITIES_MADE)
                || table.find(e.id()) != NONE;
    }

    private ContractException gone(Entity e, String argument) {
        return check.refuse(
                argument,
                isDiscarded(e)
                        ? e + " is not in this timeline: restore discarded the future that it came from."
                        : e + " was destroyed. Check isAlive() first.");
    }
}
