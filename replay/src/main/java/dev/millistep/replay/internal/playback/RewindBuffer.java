package dev.millistep.replay.internal.playback;

import dev.millistep.Snapshot;
import dev.millistep.World;
import java.util.ArrayList;
import java.util.List;

/**
 * The records of the latest ticks that were read, with a snapshot for each second of them. Keyframes are twenty seconds
 * apart, so without it each step of playing backwards would simulate ten seconds on average.
 */
final class RewindBuffer {

    /** Ticks with very many calls end a span early, so that the oldest can be dropped in time. */
    private static final int RECORD_BYTES_PER_SPAN = 1 << 20;

    /** Twice the usual stretch between keyframes. */
    private static final int MOST_SPANS = 40;

    /** The world at a tick, and the records of the ticks after it. */
    static final class Span {
        final long tick;
        final Snapshot snapshot;
        private final long snapshotBytes;
        private final List<byte[]> ticks = new ArrayList<>();
        private long recordBytes;

        private Span(long tick, Snapshot snapshot, long snapshotBytes) {
            this.tick = tick;
            this.snapshot = snapshot;
            this.snapshotBytes = snapshotBytes;
        }
    }

    private final List<Span> spans = new ArrayList<>();
    private final long budget;
    private int ticksPerSpan;

    /** Keeps about so many bytes, and always the newest span. */
    RewindBuffer(long budget) {
        this.budget = budget;
    }

    void clear() {
        spans.clear();
    }

    /** Whether it has a snapshot from before this tick. */
    boolean startsBefore(long tick) {
        return !spans.isEmpty() && spans.get(0).tick < tick;
    }

    /** The last tick whose records it has. */
    long end() {
        return newest().tick + newest().ticks.size();
    }

    /** The last span that starts before this tick. */
    Span before(long tick) {
        int index = spans.size() - 1;
        while (spans.get(index).tick >= tick) index--;
        return spans.get(index);
    }

    /** The records that lead to this tick. */
    byte[] recordsOf(long tick) {
        Span span = before(tick);
        return span.ticks.get((int) (tick - span.tick - 1));
    }

    boolean wantsSpan() {
        return newest().ticks.size() >= ticksPerSpan || newest().recordBytes >= RECORD_BYTES_PER_SPAN;
    }

    /** Starts a span at {@link #end}, or anywhere if it is empty. {@code worldBytes} is the memory that the world holds. */
    void startSpan(long tick, World world, long worldBytes) {
        ticksPerSpan = world.tickRate();
        long held = worldBytes;
        for (Span span : spans) held += span.snapshotBytes + span.recordBytes;
        Snapshot spare = new Snapshot();
        while (!spans.isEmpty() && (held > budget || spans.size() >= MOST_SPANS)) {
            Span oldest = spans.remove(0);
            held -= oldest.snapshotBytes + oldest.recordBytes;
            spare = oldest.snapshot;
        }
        spans.add(new Span(tick, world.snapshot(spare), worldBytes));
    }

    /** Adds the records of the tick after {@link #end}. */
    void add(byte[] records) {
        newest().ticks.add(records);
        newest().recordBytes += records.length;
    }

    private Span newest() {
        return spans.get(spans.size() - 1);
    }
}
