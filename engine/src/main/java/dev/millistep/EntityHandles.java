package dev.millistep;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.call.Call;
import dev.millistep.internal.contract.Check;
import dev.millistep.internal.contract.Labels;
import dev.millistep.internal.contract.Layers;
import dev.millistep.internal.entity.FieldStore;
import dev.millistep.internal.entity.Incarnations;
import dev.millistep.internal.read.BodyReader;
import dev.millistep.internal.resources.Costs;
import dev.millistep.internal.state.Entities;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.State;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Makes entities' handles, finds their rows and reads through them. {@link Incarnations} says when a handle is stale. */
final class EntityHandles {
    private final State state;
    private final Entities table;
    private final Check check;
    private final Incarnations incarnations;
    private final BodyReader reader;
    private final FieldStore fields;
    private final Layers layers;

    EntityHandles(
            State state, Check check, Incarnations incarnations, BodyReader reader, FieldStore fields, Layers layers) {
        this.state = state;
        this.check = check;
        this.incarnations = incarnations;
        this.reader = reader;
        this.fields = fields;
        this.layers = layers;
        table = state.entities;
    }

    /** Returns a handle for any id, whether or not it has an entity. */
    Entity handle(long id) {
        int row = table.find(id);
        return row == NONE ? new Entity(this, id, incarnations.anySoFar(), 0) : ofRow(row);
    }

    Entity ofRow(int row) {
        return new Entity(this, table.id(row), table.getLong(row, Entities.INCARNATION), row);
    }

    long idOfBody(int body) {
        return state.bodies.id(body);
    }

    long incarnationOf(long id) {
        return table.getLong(table.find(id), Entities.INCARNATION);
    }

    Entity ofBody(int body) {
        return handle(idOfBody(body));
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
        return Incarnations.matches(table.getLong(row, Entities.INCARNATION), e.incarnation) ? row : NONE;
    }

    boolean isAlive(Entity e) {
        int row = rowOf(e);
        return row != NONE && !table.isDestroyed(row);
    }

    String label(Entity e) {
        return Labels.entity(table, rowOf(e), e.id());
    }

    /** Starts on a read of a handle, named as in its refusals, and returns the row in the entities. */
    private int rowToRead(Entity e, String read) {
        check.call(read, null);
        return readable(e, "");
    }

    @Nullable
    String text(Entity e, String read, int column) {
        return table.getText(rowToRead(e, read), column);
    }

    int number(Entity e, String read, int column) {
        return table.get(rowToRead(e, read), column);
    }

    BodyType type(Entity e) {
        return BodyDefCodec.typeOf(state, rowToRead(e, "type"));
    }

    BodyReader body(Entity e, String read) {
        int row = rowToRead(e, read);
        return reader.of(bodyOf(row, ""), !table.isDestroyed(row));
    }

    BodyDef definition(Entity e) {
        return BodyDefCodec.load(state, rowToRead(e, "definition"), layers, e);
    }

    /** Returns the fields of an entity, or with null, those of the game. */
    Fields fieldsOf(@Nullable Entity owner) {
        return new Fields(this, fields, check, owner);
    }

    /** Starts on a command, and returns the row in the bodies of the entity that it is for. */
    int target(Call call, Entity e) {
        check.call(call.method, e);
        return liveBody(e, "e");
    }

    /** Refuses another world's entity. This and the methods below speak for the call that {@link Check} is on. */
    void requireOwn(Entity e, String argument) {
        if (!Objects.requireNonNull(e, argument).handles.equals(this)) {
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

    private IllegalArgumentException gone(Entity e, String argument) {
        return check.refuse(
                argument,
                isDiscarded(e)
                        ? e + " is not in this timeline: restore discarded the future that it came from."
                        : e + " was destroyed. Check isAlive() first.");
    }
}
