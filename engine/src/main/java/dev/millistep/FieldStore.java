package dev.millistep;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.bytes.ByteWriter;
import dev.millistep.internal.resources.Costs;
import dev.millistep.internal.state.Entities;
import dev.millistep.internal.state.FieldValues;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.State;
import dev.millistep.internal.state.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Keeps the author's values in their table. An owner is an entity's id, or {@link FieldValues#GAME}. */
final class FieldStore {
    private static final List<Fields.Type> TYPES = List.of(Fields.Type.values());

    private final Internals world;
    private final State state;
    private final FieldValues table;

    FieldStore(Internals world) {
        this.world = world;
        state = world.state;
        table = state.fields;
    }

    static Fields.Type typeOf(int code) {
        return TYPES.get(code);
    }

    @SuppressWarnings("EnumOrdinal") // The order of the types is part of the formats.
    static int codeOf(Fields.Type type) {
        return type.ordinal();
    }

    static int highestCode() {
        return TYPES.size() - 1;
    }

    Fields.Type type(int row) {
        return typeOf(table.get(row, FieldValues.TYPE));
    }

    long number(int row) {
        return table.getLong(row, FieldValues.NUMBER);
    }

    String text(int row) {
        return Objects.requireNonNull(table.getText(row, FieldValues.TEXT));
    }

    int[] copyOfArray(int row) {
        int[] array = Objects.requireNonNull(table.getArray(row, FieldValues.ARRAY));
        state.work.charge(Costs.ofCopying(array));
        return array.clone();
    }

    /** Returns a value as a {@link BodyDef} holds it. */
    Object value(int row) {
        return switch (type(row)) {
            case INT -> Integer.valueOf((int) number(row));
            case LONG -> Long.valueOf(number(row));
            case BOOLEAN -> Boolean.valueOf(number(row) != 0);
            case STRING -> text(row);
            case ENTITY -> world.entities.handle(number(row));
            case INTS -> copyOfArray(row);
        };
    }

    void forEach(long owner, BiConsumer<String, Object> visitor) {
        table.forEachOf(owner, row -> visitor.accept(table.key(row), value(row)));
    }

    List<String> keys(long owner) {
        List<String> keys = new ArrayList<>();
        table.forEachOf(owner, row -> keys.add(table.key(row)));
        state.work.charge(Costs.LIST_ITEM, keys.size());
        return Collections.unmodifiableList(keys);
    }

    /** Refuses a string, an entity or an array that a field cannot hold. */
    void checkValue(String argument, Object value) {
        if (value instanceof String text) {
            world.check.text(argument, text);
        } else if (value instanceof Entity entity) {
            world.entities.requireOfThisTimeline(entity, argument);
        } else if (value instanceof int[] array && array.length > Limits.MAX_ARRAY) {
            throw world.check.refuse(
                    argument,
                    Names.printable(argument) + " has " + array.length + " elements, and may have at most "
                            + Limits.MAX_ARRAY + ".");
        }
    }

    /** Stores a value that a {@link BodyDef} holds, and that has been checked. Returns its row. */
    int put(long owner, String key, Object value) {
        if (value instanceof Integer number) return put(owner, key, Fields.Type.INT, number, null, null);
        if (value instanceof Long number) return put(owner, key, Fields.Type.LONG, number, null, null);
        if (value instanceof Boolean on) return put(owner, key, Fields.Type.BOOLEAN, on ? 1 : 0, null, null);
        if (value instanceof String text) return put(owner, key, Fields.Type.STRING, 0, text, null);
        if (value instanceof Entity entity) return put(owner, key, Fields.Type.ENTITY, entity.id(), null, null);
        return put(owner, key, Fields.Type.INTS, 0, null, ((int[]) value).clone());
    }

    int put(long owner, String key, Fields.Type type, long number, @Nullable String text, int @Nullable [] array) {
        int row = table.find(owner, key);
        if (row == NONE && count(owner) >= Limits.MAX_KEYS) {
            throw world.check.refuse(
                    "key",
                    "key " + Names.quoted(key) + " is new, and there may be at most " + Limits.MAX_KEYS + " keys.");
        }
        int length = key.length() + (text == null ? 0 : text.length()) + (array == null ? 0 : array.length);
        state.work.charge(Costs.FIELD_CHANGE + length);
        if (row == NONE) {
            row = table.add(owner, key);
            addToCount(owner, 1);
        }
        table.set(row, FieldValues.TYPE, codeOf(type));
        table.setLong(row, FieldValues.NUMBER, number);
        table.setText(row, FieldValues.TEXT, text);
        table.setArray(row, FieldValues.ARRAY, array);
        return row;
    }

    void remove(long owner, int row) {
        state.work.charge(Costs.FIELD_CHANGE);
        table.remove(row);
        addToCount(owner, -1);
    }

    void removeAll(long owner) {
        for (int row = table.firstOf(owner); row != NONE; row = table.firstOf(owner)) {
            remove(owner, row);
        }
    }

    /** Writes a row's key and value, as {@link Param#TEXT} and {@link Param#VALUE} read them. */
    void write(int row, ByteWriter out) {
        out.string(table.key(row)).unsigned(table.get(row, FieldValues.TYPE));
        switch (type(row)) {
            case STRING -> out.string(text(row));
            case INTS -> out.ints(Objects.requireNonNull(table.getArray(row, FieldValues.ARRAY)));
            default -> out.signed(number(row));
        }
    }

    int count(long owner) {
        return owner == FieldValues.GAME
                ? state.globals.get(Globals.ROW, Globals.FIELD_COUNT)
                : state.entities.get(state.entities.find(owner), Entities.FIELD_COUNT);
    }

    void addToCount(long owner, int change) {
        boolean game = owner == FieldValues.GAME;
        Table counts = game ? state.globals : state.entities;
        counts.set(
                game ? Globals.ROW : state.entities.find(owner),
                game ? Globals.FIELD_COUNT : Entities.FIELD_COUNT,
                count(owner) + change);
    }
}
