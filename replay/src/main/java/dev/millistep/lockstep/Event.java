package dev.millistep.lockstep;

import dev.millistep.lockstep.internal.rules.Emitted;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * News of something that the rules {@linkplain Inputs#emit emitted}. Each is reported twice: as predicted, and then as
 * confirmed or cancelled. Playing a tick again does not repeat the events that stay the same, nor one that a
 * rollback moves by up to a sixth of a second.
 */
public final class Event {
    /** How sure an event is. */
    public enum Phase {
        /** It has just happened on this machine. Start the sound now. */
        PREDICTED,
        /** It happened for everyone. Confirmations come in the order of the ticks, and within one, of the calls. */
        CONFIRMED,
        /** It was predicted, and did not happen after all, nor within a sixth of a second of its tick. */
        CANCELLED
    }

    private final Phase phase;
    private final long tick;
    private final long predictedTick;
    private final Emitted emitted;

    Event(Phase phase, long tick, Emitted emitted) {
        this(phase, tick, tick, emitted);
    }

    Event(Phase phase, long tick, long predictedTick, Emitted emitted) {
        this.phase = phase;
        this.tick = tick;
        this.predictedTick = predictedTick;
        this.emitted = emitted;
    }

    /** Returns how sure the event is. */
    public Phase phase() {
        return phase;
    }

    /** Returns the world's tick when the rules emitted it. */
    public long tick() {
        return tick;
    }

    /**
     * Returns the tick that it had when it was reported as predicted, by which to find the sound that was started. It
     * differs from {@link #tick} only in the confirmation of an event that has moved, and {@link #equals} ignores it.
     */
    public long predictedTick() {
        return predictedTick;
    }

    /** Returns the kind that the rules gave. */
    public String kind() {
        return emitted.kind();
    }

    /** Returns the values that the rules gave. */
    public List<Integer> values() {
        return emitted.values();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Event that && phase == that.phase && tick == that.tick && emitted.equals(that.emitted);
    }

    @Override
    public int hashCode() {
        return Objects.hash(phase, tick, emitted);
    }

    @Override
    public String toString() {
        return emitted + " at tick " + tick + ", " + phase;
    }
}
