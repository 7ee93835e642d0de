package dev.millistep.internal.entity;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.bytes.ByteWriter;
import dev.millistep.internal.call.Call;
import dev.millistep.internal.call.Journal;
import dev.millistep.internal.call.Param;
import dev.millistep.internal.contract.Check;
import dev.millistep.internal.contract.ContractLimits;
import dev.millistep.internal.contract.Names;
import dev.millistep.internal.resources.Costs;
import dev.millistep.internal.state.Entities;
import dev.millistep.internal.state.FieldValues;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.State;
import dev.millistep.internal.state.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Changes the author's values in their table. An owner is an entity's id, or {@link FieldValues#GAME}. */
public final class FieldStore {
    public final FieldValues table;

    private final State state;
    private final Check check;
    private final Journal journal;

    public FieldStore(State state, Check check, Journal journal) {
        this.state = state;
        this.check = check;
        this.journal = journal;
        table = state.fields;
    }

    public int[] copyOfArray(int row) {
        int[] array = table.array(row);
        state.work.charge(Costs.ofCopying(array));
        return array.clone();
    }

    public List<String> keys(long owner) {
        List<String> keys = new ArrayList<>();
        table.forEachOf(owner, row -> keys.add(table.key(row)));
        state.work.charge(Costs.LIST_ITEM, keys.size());
        return Collections.unmodifiableList(keys);
    }

    /** Stores a checked value in the argument that its type calls for, and returns its row. The array is not copied. */
    public int put(long owner, String key, int type, long number, @Nullable String text, int @Nullable [] array) {
        int row = table.find(owner, key);
        if (row == NONE && count(owner) >= ContractLimits.MAX_KEYS) {
            throw check.refuse(
                    "key",
                    "key " + Names.quoted(key) + " is new, and there may be at most " + ContractLimits.MAX_KEYS
                            + " keys.");
        }
        int length = key.length() + (text == null ? 0 : text.length()) + (array == null ? 0 : array.length);
        state.work.charge(Costs.FIELD_CHANGE + length);
        if (row == NONE) {
            row = table.add(owner, key);
            addToCount(owner, 1);
        }
        table.set(row, FieldValues.TYPE, type);
        table.setLong(row, FieldValues.NUMBER, number);
        table.setText(row, FieldValues.TEXT, text);
        table.setArray(row, FieldValues.ARRAY, array);
        return row;
    }

    /** Tells the listeners of a value that a game has set. */
    public void recordSet(long owner, int row) {
        if (journal.isHeard()) {
            write(row, journal.begin(Call.SET_FIELD).signed(owner));
            journal.end();
        }
    }

    /** Removes a key for a game, and returns whether the key was there. */
    public boolean remove(long owner, String key) {
        int row = table.find(owner, key);
        if (row == NONE) {
            return false;
        }
        remove(owner, row);
        journal.begin(Call.REMOVE_FIELD).signed(owner).string(key);
        journal.end();
        return true;
    }

    private void remove(long owner, int row) {
        state.work.charge(Costs.FIELD_CHANGE);
        table.remove(row);
        addToCount(owner, -1);
    }

    public void removeAll(long owner) {
        for (int row = table.firstOf(owner); row != NONE; row = table.firstOf(owner)) {
            remove(owner, row);
        }
    }

    /** Writes each of an owner's keys with its value, in key order. */
    public void writeAll(long owner, ByteWriter out) {
        table.forEachOf(owner, row -> write(row, out));
    }

    /** Writes a row's key and value, as {@link Param#TEXT} and {@link Param#VALUE} read them. */
    private void write(int row, ByteWriter out) {
        out.string(table.key(row)).unsigned(table.type(row));
        switch (table.type(row)) {
            case FieldValues.STRING -> out.string(table.text(row));
            case FieldValues.INTS -> out.ints(table.array(row));
            default -> out.signed(table.number(row));
        }
    }

    public int count(long owner) {
        return owner == FieldValues.GAME
                ? state.globals.get(Globals.ROW, Globals.FIELD_COUNT)
                : state.entities.get(state.entities.find(owner), Entities.FIELD_COUNT);
    }

    public void addToCount(long owner, int change) {
        boolean game = owner == FieldValues.GAME;
        Table counts = game ? state.globals : state.entities;
        counts.set(
                game ? Globals.ROW : state.entities.find(owner),
                game ? Globals.FIELD_COUNT : Entities.FIELD_COUNT,
                count(owner) + change);
    }
}
