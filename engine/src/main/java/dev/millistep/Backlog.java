package dev.millistep;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.bytes.ByteWriter;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.resources.Costs;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.CommandQueue;
import dev.millistep.internal.state.State;
import java.util.Arrays;
import java.util.Objects;

/** Adds checked commands to the queue, and knows how the queue stands for the checks that depend on it. */
final class Backlog {

    private final Internals world;
    private final State state;
    private final CommandQueue queue;

    /**
     * By body row, the queue row of a dynamic body's last lock or a kinematic one's last teleport. Entries are never
     * cleared: one counts only while that queue row is such a command for that body.
     */
    private int[] latest = new int[0];

    Backlog(Internals world) {
        this.world = world;
        state = world.state;
        queue = state.commands;
    }

    /** Queues a command that has passed its checks, and tells the listeners. Unused arguments must be 0. */
    void add(Call call, long target, int a, int b, int c) {
        add(call, target, a, b, c, 0, 0, 0);
    }

    void add(Call call, long target, int a, int b, int c, int d, int e, int f) {
        if (queue.size() >= Limits.MAX_COMMANDS) {
            throw world.check.refuse(
                    "", "this tick has " + Limits.MAX_COMMANDS + " commands, which is the most it may.");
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
        if (world.journal.isHeard()) {
            writeArguments(queue, row, world.journal.begin(call));
            world.journal.end();
        }
    }

    static Call callAt(CommandQueue queue, int row) {
        return Objects.requireNonNull(Call.withCode(queue.get(row, CommandQueue.CALL)));
    }

    /** Writes a queued command's encoding. */
    static void write(CommandQueue queue, int row, ByteWriter out) {
        writeArguments(queue, row, out.unsigned(queue.get(row, CommandQueue.CALL)));
    }

    private static void writeArguments(CommandQueue queue, int row, ByteWriter out) {
        Call call = callAt(queue, row);
        int column = CommandQueue.ARGUMENTS;
        for (int i = 0; i < call.params.size(); i++) {
            if (i == 0 && call.hasTarget()) {
                out.signed(queue.target(row));
            } else if (call.params.get(i) == Param.ENTITY || call.params.get(i) == Param.LONG) {
                out.signed(queue.getLong(row, column));
                column += 2;
            } else {
                out.signed(queue.get(row, column++));
            }
        }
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
        boolean counts = queue.isLive(row) && callAt(queue, row) == call && queue.target(row) == state.bodies.id(body);
        return counts ? row : NONE;
    }

    private void note(int row) {
        Call call = callAt(queue, row);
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
