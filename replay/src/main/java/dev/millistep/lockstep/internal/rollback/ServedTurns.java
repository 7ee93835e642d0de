package dev.millistep.lockstep.internal.rollback;

import dev.millistep.lockstep.Inputs;
import dev.millistep.lockstep.internal.agreement.Ledger;
import dev.millistep.lockstep.internal.agreement.Turn;
import dev.millistep.lockstep.internal.rules.InputRow;
import dev.millistep.lockstep.internal.rules.Payload;
import dev.millistep.lockstep.internal.rules.Terms;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Makes a client's turns from the rows that the server has closed, and beyond those from its own inputs and predictions. */
public final class ServedTurns implements Turn.Source {
    private final Terms terms;
    private final int slot;
    private final SessionCounters counters;

    /** The closed rows that are not confirmed, from tick {@code first} on. */
    private final List<InputRow> rows = new ArrayList<>();

    private int first;
    /** Its own inputs for the ticks that are not closed. */
    private final NavigableMap<Integer, List<Integer>> inputs = new TreeMap<>();
    /** Its own commands that are in no closed row yet. */
    private final ArrayDeque<Given> commands = new ArrayDeque<>();

    private static final class Given {
        final int tick;
        final byte[] command;

        Given(int tick, byte[] command) {
            this.tick = tick;
            this.command = command;
        }
    }

    public ServedTurns(Terms terms, int slot, int firstTick, SessionCounters counters) {
        this.terms = terms;
        this.slot = slot;
        this.first = firstTick;
        this.counters = counters;
    }

    /** Returns the first tick whose row has not come. */
    public int next() {
        return first + rows.size();
    }

    /** Returns whether it has room for another row. The server sends the rest again. */
    public boolean hasRoom() {
        return rows.size() < Ledger.KEPT_SECONDS * terms.tickRate();
    }

    /** Adds the next closed row. */
    public void close(InputRow row) {
        int tick = next();
        rows.add(row);
        List<Integer> given = inputs.remove(tick);
        if (slot < 0 || !InputRow.has(row.present(), slot)) return;
        if (given != null && !given.equals(row.values().get(slot))) counters.lateInputs++;
        for (byte[] command : row.payload(slot).commands()) {
            // An earlier session in the slot may have left commands of its own with the server.
            Given oldest = commands.peek();
            if (oldest != null && oldest.tick <= tick && Arrays.equals(oldest.command, command)) commands.remove();
        }
    }

    /** Notes this player's input and commands for a tick. */
    public void give(int tick, List<Integer> input, List<byte[]> itsCommands) {
        if (tick >= next()) inputs.put(tick, input);
        for (byte[] command : itsCommands) commands.add(new Given(tick, command));
    }

    /** Returns this player's inputs from a tick on, as far as they are not closed. They have no gap. */
    public List<List<Integer>> inputsFrom(int tick) {
        return new ArrayList<>(inputs.tailMap(tick, true).values());
    }

    public void forgetBefore(int tick) {
        rows.subList(0, tick - first).clear();
        first = tick;
    }

    @Override
    public @Nullable Turn turn(int tick, Turn previous) {
        if (tick < next()) return Turn.served(rows.get(tick - first));
        // Whoever is not in the match has no input to hide the delay of.
        if (slot < 0 || !InputRow.has(previous.row().present(), slot)) return null;
        List<List<Integer>> values = new ArrayList<>(previous.row().values());
        values.set(slot, inputs.getOrDefault(tick, values.get(slot)));
        List<Payload> payloads = new ArrayList<>(Collections.nCopies(terms.slots(), Payload.NONE));
        payloads.set(slot, Payload.of(commandsOf(tick)));
        return new Turn(previous.row().followedBy(values).carrying(payloads), previous.roster(), false);
    }

    /** A command that missed its tick is expected in the first open one, as far as that has room. */
    private List<byte[]> commandsOf(int tick) {
        List<byte[]> due = new ArrayList<>();
        int room = Inputs.MAX_COMMAND_BYTES;
        for (Given given : commands) {
            if (Math.max(given.tick, next()) != tick) continue;
            room -= given.command.length;
            if (room < 0 || due.size() == Payload.MAX_COMMANDS) break;
            due.add(given.command);
        }
        return due;
    }
}
