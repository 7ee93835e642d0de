package dev.millistep.lockstep.internal.rules;

import dev.millistep.lockstep.Inputs;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** One player's commands that wait for a tick. It lets them out in order, within a tick's limits and at a capped rate. */
public final class CommandBacklog {
    /** Each command is sent to every peer in every frame until it is acknowledged, so this bounds their traffic. */
    private static final int BYTES_A_SECOND = 8192;

    private static final int BURST_BYTES = 2 * BYTES_A_SECOND;
    private static final int MAX_WAITING_BYTES = 8 * BYTES_A_SECOND;
    /** What each command counts for beside its length. */
    private static final int OVERHEAD_BYTES = 16;

    private static final class Waiting {
        final int tick;
        final byte[] command;

        Waiting(int tick, byte[] command) {
            this.tick = tick;
            this.command = command;
        }
    }

    private final ArrayDeque<Waiting> waiting = new ArrayDeque<>();
    private final int bytesATick;
    private int waitingBytes;
    private long credit = BURST_BYTES;
    private int creditedTick;

    public CommandBacklog(int tickRate) {
        bytesATick = BYTES_A_SECOND / tickRate;
    }

    /** Adds a game's own command, for the next tick that has room. */
    public void add(byte[] command) {
        if (!offer(0, Payload.checkCommand(command).clone())) {
            throw new IllegalStateException(waitingBytes + " bytes of commands are waiting already, and they go at "
                    + BYTES_A_SECOND + " bytes a second");
        }
    }

    /** Adds a command for a tick or a later one, unless too many are waiting. */
    public boolean offer(int tick, byte[] command) {
        if (waitingBytes + cost(command) > MAX_WAITING_BYTES) return false;
        waiting.add(new Waiting(tick, command));
        waitingBytes += cost(command);
        return true;
    }

    /** Removes the commands that go in a tick. Ticks must be asked for in order. */
    public List<byte[]> take(int tick) {
        if (waiting.isEmpty()) return List.of();
        credit = Math.min(BURST_BYTES, credit + (long) (tick - creditedTick) * bytesATick);
        creditedTick = tick;
        List<byte[]> taken = new ArrayList<>();
        int room = Inputs.MAX_COMMAND_BYTES;
        while (!waiting.isEmpty() && taken.size() < Payload.MAX_COMMANDS) {
            Waiting next = waiting.element();
            if (next.tick > tick || next.command.length > room || cost(next.command) > credit) break;
            taken.add(waiting.remove().command);
            room -= next.command.length;
            credit -= cost(next.command);
            waitingBytes -= cost(next.command);
        }
        return taken;
    }

    private static int cost(byte[] command) {
        return command.length + OVERHEAD_BYTES;
    }
}
