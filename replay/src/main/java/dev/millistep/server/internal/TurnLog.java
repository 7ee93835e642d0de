package dev.millistep.server.internal;

import dev.millistep.lockstep.internal.agreement.Ledger;
import dev.millistep.lockstep.internal.rules.InputRow;
import dev.millistep.lockstep.internal.wire.Packet.Run;
import dev.millistep.lockstep.internal.wire.PacketCodec;
import dev.millistep.lockstep.internal.wire.ServedPacket.Update;
import java.util.ArrayList;
import java.util.function.BiConsumer;

/** A match's latest rows and agreed checks, from which each session is sent what it lacks. */
final class TurnLog {

    /** What the JVM adds to a row's bytes. */
    private static final int ROW_OVERHEAD = 24;

    /** An update and those that follow it in one frame have at most this many rows, or just over this many bytes. */
    private static final int BURST_ROWS = 96;

    private static final int BURST_BYTES = 8192;

    private final byte[][] rows;
    private final long[] checks;
    private int closed;
    private int agreed;
    private long bytes;

    TurnLog(int tickRate) {
        rows = new byte[Ledger.KEPT_SECONDS * tickRate][];
        checks = new long[rows.length];
        bytes = 2L * Long.BYTES * rows.length;
    }

    /** Returns how many ticks have their rows. */
    int closed() {
        return closed;
    }

    /** Returns how many ticks have the check that counts. */
    int agreed() {
        return agreed;
    }

    int oldest() {
        return Math.max(0, closed - rows.length);
    }

    long memoryBytes() {
        return bytes;
    }

    void close(InputRow row) {
        int place = closed++ % rows.length;
        bytes -= rows[place] == null ? -ROW_OVERHEAD : rows[place].length;
        rows[place] = row.toBytes();
        bytes += rows[place].length;
    }

    void agree(long check) {
        checks[agreed++ % checks.length] = check;
    }

    long check(int tick) {
        return checks[tick % checks.length];
    }

    /**
     * Hands over the rows and checks from some ticks on, as much at a time as fits an update.
     *
     * @param burst whether there may be more than one update
     */
    void read(int firstRow, int firstCheck, boolean burst, BiConsumer<Run<Long>, Run<byte[]>> updates) {
        int row = firstRow;
        int check = firstCheck;
        int sent = 0;
        do {
            Run<byte[]> someRows = new Run<>(row, new ArrayList<>());
            int room = Update.ROW_BYTES;
            for (; row < closed; row++) {
                byte[] next = rows[row % rows.length];
                room -= next.length + Short.BYTES;
                if (room < 0 && row > someRows.from()) break;
                someRows.items().add(next);
                sent += next.length;
            }
            Run<Long> someChecks = new Run<>(check, new ArrayList<>());
            for (; check < Math.min(agreed, row) && someChecks.items().size() < PacketCodec.MAX_CHECKS; check++) {
                someChecks.items().add(check(check));
            }
            updates.accept(someChecks, someRows);
        } while (burst && row < closed && row - firstRow < BURST_ROWS && sent < BURST_BYTES);
    }
}
