package dev.millistep.lockstep.internal.agreement;

import dev.millistep.lockstep.internal.codec.WireReader;
import dev.millistep.lockstep.internal.codec.WireWriter;
import dev.millistep.lockstep.internal.recording.MatchWriter;
import dev.millistep.lockstep.internal.rules.Terms;
import dev.millistep.replay.internal.format.DesyncSide;
import org.jspecify.annotations.Nullable;

/** The confirmed ticks. All go to the recording, and the latest stay in memory for peers that are behind. */
public final class Ledger {
    /** How long a follower may take over a snapshot, or fall behind. */
    public static final int KEPT_SECONDS = 68;

    /** A confirmed turn, with the check that playing it must give. */
    public record Entry(Turn turn, long check) {

        public static Entry read(WireReader in, Terms terms) {
            return new Entry(Turn.read(in, terms), in.getLong());
        }

        public void write(WireWriter out) {
            turn.write(out);
            out.putLong(check);
        }

        public int size() {
            return WireWriter.toBytes(this::write).length;
        }
    }

    private final Entry[] ring;
    private final @Nullable MatchWriter recording;
    private int oldest;
    private int next;

    public Ledger(int tickRate, @Nullable MatchWriter recording) {
        this.ring = new Entry[KEPT_SECONDS * tickRate];
        this.recording = recording;
    }

    public void openAt(int tick, Frame frame) {
        oldest = next = tick;
        if (recording != null) recording.openAt(frame.after(), frame.digest());
    }

    public void add(Frame frame) {
        ring[next++ % ring.length] = new Entry(frame.turn(), frame.check());
        oldest = Math.max(oldest, next - ring.length);
        if (recording != null) {
            recording.tick(frame.turn().row(), frame.played(), frame.after().hash(), frame::after);
        }
    }

    public void desync(DesyncSide side) {
        if (recording != null) recording.desync(side);
    }

    public int oldest() {
        return oldest;
    }

    public Entry get(int tick) {
        assert tick >= oldest && tick < next;
        return ring[tick % ring.length];
    }
}
