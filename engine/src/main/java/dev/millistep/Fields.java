package dev.millistep;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.contract.Check;
import dev.millistep.internal.contract.ContractLimits;
import dev.millistep.internal.contract.Names;
import dev.millistep.internal.entity.FieldStore;
import dev.millistep.internal.state.FieldValues;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Named values that belong to an entity ({@link Entity#fields()}) or to the game ({@link World#state()}). They change at
 * once, and are part of snapshots, hashes and replays.
 *
 * <p>There may be 4,096 keys. A key or a string has up to 4,096 characters, and an array up to 65,536 elements. Passing
 * a limit, reading a missing key without a default, reading a value as another type, and changing a destroyed entity's
 * fields all throw {@link ContractException}.
 */
public final class Fields {
    /** What a field can hold. Later releases may add more. */
    public enum Type {
        /** An {@code int}. */
        INT,
        /** A {@code long}. */
        LONG,
        /** A {@code boolean}. */
        BOOLEAN,
        /** A {@code String}. */
        STRING,
        /** An {@link Entity}. */
        ENTITY,
        /** An {@code int[]}. */
        INTS
    }

    /** By their codes, which are the table's. */
    private static final List<Type> TYPES =
            List.of(Type.INT, Type.LONG, Type.BOOLEAN, Type.STRING, Type.ENTITY, Type.INTS);

    private final EntityHandles entities;
    private final FieldStore store;
    private final FieldValues table;
    private final Check check;

    /** Null for the game's state. */
    private final @Nullable Entity owner;

    private final long ownerId;

    Fields(EntityHandles entities, FieldStore store, Check check, @Nullable Entity owner) {
        this.entities = entities;
        this.store = store;
        this.check = check;
        this.owner = owner;
        table = store.table;
        ownerId = owner == null ? FieldValues.GAME : owner.id();
    }

    static Type typeOf(int code) {
        return TYPES.get(code);
    }

    /**
     * Returns the {@code int} under a key.
     *
     * @throws ContractException if the key is missing or holds another type
     */
    public int getInt(String key) {
        return (int) table.number(required("getInt", key, Type.INT));
    }

    /** Returns the {@code int} under a key, or {@code otherwise} if the key is missing or holds another type. */
    public int getInt(String key, int otherwise) {
        int row = optional("getInt", key, Type.INT);
        return row == NONE ? otherwise : (int) table.number(row);
    }

    /**
     * Returns the {@code long} under a key.
     *
     * @throws ContractException if the key is missing or holds another type
     */
    public long getLong(String key) {
        return table.number(required("getLong", key, Type.LONG));
    }

    /** Returns the {@code long} under a key, or {@code otherwise} if the key is missing or holds another type. */
    public long getLong(String key, long otherwise) {
        int row = optional("getLong", key, Type.LONG);
        return row == NONE ? otherwise : table.number(row);
    }

    /**
     * Returns the boolean under a key.
     *
     * @throws ContractException if the key is missing or holds another type
     */
    public boolean getBoolean(String key) {
        return table.number(required("getBoolean", key, Type.BOOLEAN)) != 0;
    }

    /** Returns the boolean under a key, or {@code otherwise} if the key is missing or holds another type. */
    public boolean getBoolean(String key, boolean otherwise) {
        int row = optional("getBoolean", key, Type.BOOLEAN);
        return row == NONE ? otherwise : table.number(row) != 0;
    }

    /**
     * Returns the string under a key.
     *
     * @throws ContractException if the key is missing or holds another type
     */
    public String getString(String key) {
        return table.text(required("getString", key, Type.STRING));
    }

    /** Returns the string under a key, or {@code otherwise} if the key is missing or holds another type. */
    public String getString(String key, String otherwise) {
        int row = optional("getString", key, Type.STRING);
        return row == NONE ? otherwise : table.text(row);
    }

    /**
     * Returns the entity, which may have been destroyed since, under a key.
     *
     * @throws ContractException if the key is missing or holds another type
     */
    public Entity getEntity(String key) {
        return entities.handle(table.number(required("getEntity", key, Type.ENTITY)));
    }

    /**
     * Returns the entity, which may have been destroyed since, under a key, or {@code otherwise} if the key is missing
     * or holds another type.
     */
    public @Nullable Entity getEntity(String key, @Nullable Entity otherwise) {
        int row = optional("getEntity", key, Type.ENTITY);
        return row == NONE ? otherwise : entities.handle(table.number(row));
    }

    /**
     * Returns a copy of the array under a key.
     *
     * @throws ContractException if the key is missing or holds another type
     */
    public int[] getInts(String key) {
        return store.copyOfArray(required("getInts", key, Type.INTS));
    }

    /** Returns a copy of the array under a key, or {@code otherwise} if the key is missing or holds another type. */
    public int[] getInts(String key, int[] otherwise) {
        int row = optional("getInts", key, Type.INTS);
        return row == NONE ? otherwise : store.copyOfArray(row);
    }

    /** Stores an {@code int} under a key, in place of whatever was there. */
    public void set(String key, int value) {
        setNumber(key, FieldValues.INT, value);
    }

    /** Stores a {@code long} under a key, in place of whatever was there. */
    public void set(String key, long value) {
        setNumber(key, FieldValues.LONG, value);
    }

    /** Stores a boolean under a key, in place of whatever was there. */
    public void set(String key, boolean value) {
        setNumber(key, FieldValues.BOOLEAN, value ? 1 : 0);
    }

    /** Stores a string under a key, in place of whatever was there. */
    public void set(String key, String value) {
        setAny(key, value);
    }

    /** Stores an entity of this world under a key, in place of whatever was there. */
    public void set(String key, Entity value) {
        setAny(key, value);
    }

    /** Stores a copy of an array under a key, in place of whatever was there. */
    public void set(String key, int[] value) {
        setAny(key, value);
    }

    /** Removes a key, and returns whether it was there. */
    public boolean remove(String key) {
        changing("remove", key);
        return store.remove(ownerId, key);
    }

    /** Returns whether a key is there. */
    public boolean has(String key) {
        return find("has", key) != NONE;
    }

    /**
     * Returns what a key holds.
     *
     * @throws ContractException if the key is missing
     */
    public Type type(String key) {
        return typeAt(present("type", key));
    }

    /** Returns the keys as they are now, in the order of {@link String#compareTo}. */
    public List<String> keys() {
        reading("keys");
        return store.keys(ownerId);
    }

    /** Returns whose they are: {@code state}, or the entity. */
    @Override
    public String toString() {
        return owner == null ? "state" : owner.toString();
    }

    /** Sets a value of any type that a {@link BodyDef} holds. */
    void setAny(String key, Object value) {
        changing("set", key);
        checkValue(check, entities, "value", Objects.requireNonNull(value, "value"));
        store.recordSet(ownerId, put(key, value));
    }

    /** Refuses a string, an entity or an array that a field cannot hold. */
    static void checkValue(Check check, EntityHandles entities, String argument, Object value) {
        if (value instanceof String text) {
            check.text(argument, text);
        } else if (value instanceof Entity entity) {
            entities.requireOfThisTimeline(entity, argument);
        } else if (value instanceof int[] array && array.length > ContractLimits.MAX_ARRAY) {
            throw check.refuse(
                    argument,
                    Names.printable(argument) + " has " + array.length + " elements, and may have at most "
                            + ContractLimits.MAX_ARRAY + ".");
        }
    }

    /** Stores a checked value without telling the listeners, and returns its row. */
    int put(String key, Object value) {
        if (value instanceof Integer number) return putNumber(key, FieldValues.INT, number);
        if (value instanceof Long number) return putNumber(key, FieldValues.LONG, number);
        if (value instanceof Boolean on) return putNumber(key, FieldValues.BOOLEAN, on ? 1 : 0);
        if (value instanceof Entity entity) return putNumber(key, FieldValues.ENTITY, entity.id());
        if (value instanceof String text) return store.put(ownerId, key, FieldValues.STRING, 0, text, null);
        return store.put(ownerId, key, FieldValues.INTS, 0, null, ((int[]) value).clone());
    }

    /** Visits each key, and its value as a {@link BodyDef} holds it. */
    void forEach(BiConsumer<String, Object> visitor) {
        table.forEachOf(ownerId, row -> visitor.accept(table.key(row), value(row)));
    }

    private Object value(int row) {
        return switch (table.type(row)) {
            case FieldValues.ENTITY -> entities.handle(table.number(row));
            case FieldValues.INTS -> store.copyOfArray(row);
            default -> table.value(row);
        };
    }

    private void setNumber(String key, int type, long number) {
        changing("set", key);
        store.recordSet(ownerId, putNumber(key, type, number));
    }

    private int putNumber(String key, int type, long number) {
        return store.put(ownerId, key, type, number, null, null);
    }

    private Type typeAt(int row) {
        return typeOf(table.type(row));
    }

    private void changing(String call, String key) {
        check.call(call, this);
        if (owner != null) {
            entities.live(owner, "");
        }
        check.text("key", key);
    }

    private void reading(String call) {
        check.call(call, this);
        if (owner != null) {
            entities.readable(owner, "");
        }
    }

    private int find(String call, String key) {
        reading(call);
        return table.find(ownerId, Objects.requireNonNull(key, "key"));
    }

    private int optional(String call, String key, Type type) {
        int row = find(call, key);
        return row != NONE && typeAt(row) == type ? row : NONE;
    }

    private int present(String call, String key) {
        int row = find(call, key);
        if (row == NONE) {
            throw check.refuse("key", "there is no key " + Names.quoted(key) + ". Set it first, or give a default.");
        }
        return row;
    }

    private int required(String call, String key, Type type) {
        int row = present(call, key);
        if (typeAt(row) != type) {
            throw check.refuse(
                    "key",
                    "key " + Names.quoted(key) + " has type " + Names.lowerCase(typeAt(row)) + ", not "
                            + Names.lowerCase(type) + ".");
        }
        return row;
    }
}
