package dev.millistep.internal.diff;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.call.Call;
import dev.millistep.internal.call.CallReader;
import dev.millistep.internal.contract.Description;
import dev.millistep.internal.contract.Labels;
import dev.millistep.internal.contract.Names;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Canonical;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.FieldValues;
import dev.millistep.internal.state.IgnoredPairs;
import dev.millistep.internal.state.Joints;
import dev.millistep.internal.state.Manifolds;
import dev.millistep.internal.state.Pairs;
import dev.millistep.internal.state.State;
import dev.millistep.internal.state.Table;

/** Says what the rows of one world's table stand for, in a game's words. A table that it does not know gets its own name. */
final class TableWording {
    static final String ABSENT = "absent";

    final Table table;
    final Canonical canonical;

    private final State state;
    private final CallReader calls;

    TableWording(SnapshotDiff.Side side, int tableIndex) {
        state = side.state();
        calls = side.calls();
        table = state.tables().get(tableIndex);
        canonical = new Canonical(state, table);
    }

    Mismatch mismatch(int row, String field, String left, String right) {
        return new Mismatch(entityId(row), subject(row), field, left, right);
    }

    /** The entity that a row is about, or 0. */
    private long entityId(int row) {
        if (table.equals(state.commands)) {
            return Call.queuedAt(state.commands, row).isForBody() ? state.commands.target(row) : 0;
        }
        if (isAboutAPair()) {
            return bodyIdOfPair(row, Pairs.A);
        }
        if (table.equals(state.joints)) {
            return table.getLong(row, Joints.ID_A);
        }
        return isAboutItsFirstColumn()
                ? canonical.value(row, canonical.columns().get(0), 0)
                : 0;
    }

    private boolean isAboutItsFirstColumn() {
        return isEntityOrBody()
                || table.equals(state.fields)
                || table.equals(state.colliders)
                || table.equals(state.characters)
                || table.equals(state.ignoredPairs)
                || table.equals(state.contacts)
                || table.equals(state.sensorEvents)
                || table.equals(state.pendingExits)
                || table.equals(state.strays);
    }

    private boolean isEntityOrBody() {
        return table.equals(state.entities) || table instanceof Bodies;
    }

    private String subject(int row) {
        long id = entityId(row);
        if (isAboutAPair()) {
            return entity(id) + " and " + entity(bodyIdOfPair(row, Pairs.B));
        }
        if (table.equals(state.joints)) {
            return Labels.joint(state.joints, row, state.joints.id(row));
        }
        if (id != 0) {
            return entity(id);
        }
        return table.equals(state.fields) ? "state" : "world";
    }

    /** What the row is to its subject, such as {@code fields.hp} or {@code colliders[1]}. */
    String rowName(int row) {
        String name = state.nameOf(table);
        if (table.equals(state.fields)) {
            boolean game = table.getLong(row, FieldValues.OWNER_ID) == FieldValues.GAME;
            return (game ? "" : "fields.") + Names.printable(state.fields.key(row));
        }
        if (table.equals(state.colliders)) {
            return "colliders[" + table.get(row, Colliders.INDEX) + "]";
        }
        if (table.equals(state.ignoredPairs)) {
            return "ignorePair(" + entity(table.getLong(row, IgnoredPairs.ID_B)) + ")";
        }
        if (isEntityOrBody()
                || table.equals(state.globals)
                || isAboutAPair()
                || table.equals(state.joints)
                || table.equals(state.characters)) {
            return name;
        }
        return table.schema().isList()
                ? name + "[" + row + "]"
                : name + " id=" + canonical.value(row, canonical.columns().get(0), 0);
    }

    /** The name of one of a row's values. */
    String fieldName(int row, String value) {
        return isEntityOrBody() || table.equals(state.globals) ? value : rowName(row) + "." + value;
    }

    /** Whether a row reads better as one value than column by column. */
    boolean isToldWhole() {
        return table.equals(state.fields) || table.equals(state.commands);
    }

    String whole(int row) {
        if (table.equals(state.fields)) {
            return switch (state.fields.type(row)) {
                case FieldValues.ENTITY -> entity(state.fields.number(row));
                case FieldValues.LONG -> state.fields.number(row) + "L";
                default -> Description.of(state.fields.value(row));
            };
        }
        return table.equals(state.commands)
                ? calls.readQueued(state.commands, row).toString()
                : "present";
    }

    String entity(long id) {
        return id == 0 ? ABSENT : Labels.entity(state.entities, state.entities.find(id), id);
    }

    private boolean isAboutAPair() {
        return table instanceof Pairs || table instanceof Manifolds;
    }

    private long bodyIdOfPair(int row, int side) {
        int collider = table instanceof Manifolds
                ? state.pairs.get(table.get(row, Manifolds.PAIR), side)
                : table.get(row, side);
        return collider == NONE ? 0 : state.bodies.id(state.colliders.body(collider));
    }
}
