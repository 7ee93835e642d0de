package dev.millistep.internal.command;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.call.Call;
import dev.millistep.internal.call.Journal;
import dev.millistep.internal.contract.Check;
import dev.millistep.internal.contract.ContractLimits;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.resources.Costs;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.CommandQueue;
import dev.millistep.internal.state.State;
import java.util.Arrays;
import java.util.function.Predicate;

/** Adds checked commands to the queue, and knows how the queue stands for the checks that depend on it. */
final class CommandQueueWriter {

    private final Check check;
    private final Journal journal;
    private final State state;
    private final CommandQueue queue;

    /**
     * By body row, the queue row of a dynamic body's last lock or a kinematic one's last teleport. Entries are never
     * cleared: one counts only while that queue row is such a command for that body.
     */
    private int[] latest = new int[0];

    CommandQueueWriter(State state, Check check, Journal journal) {
        this.state = state;
        this.check = check;
        this.journal = journal;
        queue = state.commands;
    }

    /** Queues a command that has passed its checks, and tells the listeners. Unused arguments must be 0. */
    void add(Call call, long target, int a, int b, int c) {
        add(call, target, a, b, c, 0, 0, 0);
    }

    void add(Call call, long target, int a, int b, int c, int d, int e, int f) {
        if (queue.size() >= ContractLimits.MAX_COMMANDS) {
            throw check.refuse(
                    "", "this tick has " + ContractLimits.MAX_COMMANDS + " commands, which is the most it may.");
        }
        state.work.charge(Costs.COMMAND);
        int row = queue.addRow();
        queue.set(row, CommandQueue.CALL, call.code);
        queue.setLong(row, CommandQueue.TARGET, target);
        queue.set(row, CommandQueue.ARGUMENTS, a);
        queue.set(row, CommandQueue.ARGUMENTS + 1, b);
        queue.set(row, CommandQueue.ARGUMENTS + 2, c);
        queue.set(row, CommandQueue.ARGUMENTS + 3, d);
        queue.set(row, CommandQueue.ARGUMENTS + 4, e);
        queue.set(row, CommandQueue.ARGUMENTS + 5, f);
        note(row);
        if (journal.isHeard()) {
            call.writeArguments(queue, row, journal.begin(call));
            journal.end();
        }
    }

    /** Takes some of a body's commands out of the queue. */
    void dropIf(long id, Predicate<Call> unfit) {
        state.work.charge(Costs.LIST_ITEM, queue.size());
        CommandQueue kept = new CommandQueue();
        for (int row = 0; row < queue.size(); row++) {
            Call call = Call.queuedAt(queue, row);
            if (queue.target(row) != id || !call.isForBody() || !unfit.test(call)) {
                kept.copyRow(kept.addRow(), queue, row);
            }
        }
        if (kept.size() < queue.size()) {
            queue.clear();
            for (int row = 0; row < kept.size(); row++) {
                queue.copyRow(queue.addRow(), kept, row);
            }
        }
        restored();
    }

    boolean willBeLocked(int body) {
        int row = latest(body, Call.LOCK_ROTATIONS);
        return row == NONE ? state.bodies.is(body, Bodies.LOCKED) : queue.argument(row, 0) != 0;
    }

    /** Where a kinematic body's move will start, in contract units. */
    int willStartAt(int body, int axis) {
        int row = latest(body, Call.TELEPORT);
        return row == NONE
                ? (int) Scales.readPosition(state.bodies.getLong(body, Bodies.POSITION + 2 * axis))
                : queue.argument(row, axis);
    }

    void restored() {
        for (int row = 0; row < queue.size(); row++) {
            note(row);
        }
    }

    private int latest(int body, Call call) {
        int row = body < latest.length ? latest[body] : 0;
        boolean counts =
                queue.isLive(row) && Call.queuedAt(queue, row) == call && queue.target(row) == state.bodies.id(body);
        return counts ? row : NONE;
    }

    private void note(int row) {
        Call call = Call.queuedAt(queue, row);
        int body =
                call == Call.LOCK_ROTATIONS || call == Call.TELEPORT ? state.entities.bodyOf(queue.target(row)) : NONE;
        if (body != NONE && (call == Call.TELEPORT) == (state.bodies.type(body) == Bodies.KINEMATIC)) {
            if (body >= latest.length) {
                latest = Arrays.copyOf(latest, 2 * state.bodies.end());
            }
            latest[body] = row;
        }
    }
}
