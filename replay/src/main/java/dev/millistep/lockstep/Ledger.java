package dev.millistep.lockstep;

import dev.millistep.lockstep.internal.MatchWriter;
import dev.millistep.lockstep.internal.Terms;
import dev.millistep.lockstep.internal.Wire;
import dev.millistep.replay.internal.DesyncSide;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The confirmed ticks. All go to the recording, and the latest stay in memory for peers that are behind. */
final class Ledger {
    /** 68 s: how long a follower may take over a snapshot, or fall behind. */
    static final int CAPACITY = 2048;

    /** A confirmed turn, with the check that playing it must give. */
    record Entry(Turn turn, long check) {
        static final int MAX_BYTES = Turn.MAX_BYTES + Long.BYTES;

        static Entry read(ByteBuffer in, Terms terms) {
            return new Entry(Turn.read(in, terms), in.getLong());
        }

        void write(ByteBuffer out) {
            turn.write(out);
            out.putLong(check);
        }

        int size() {
            return Wire.bytes(MAX_BYTES, this::write).length;
        }
    }

    private final Entry[] ring = new Entry[CAPACITY];
    private final @Nullable MatchWriter recording;
    private int oldest;
    private int next;

    Ledger(@Nullable MatchWriter recording) {
        this.recording = recording;
    }

    void openAt(int tick, Frame frame) {
        oldest = next = tick;
        if (recording != null) recording.openAt(frame.after(), frame.digest());
    }

    void add(Frame frame) {
        ring[next++ % CAPACITY] = new Entry(frame.turn(), frame.check());
        oldest = Math.max(oldest, next - CAPACITY);
        if (recording != null) {
            recording.tick(frame.turn().row(), frame.played(), frame.after().hash(), frame::after);
        }
    }

    void desync(DesyncSide side) {
        if (recording != null) recording.desync(side);
    }

    int oldest() {
        return oldest;
    }

    Entry get(int tick) {
        assert tick >= oldest && tick < next;
        return ring[tick % CAPACITY];
    }
}
