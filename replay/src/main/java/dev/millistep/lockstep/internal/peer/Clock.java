package dev.millistep.lockstep.internal.peer;

/** A session's own time in milliseconds, from 0. It all but stands still while this process is paused. */
public final class Clock {
    /** The most that one frame counts for. Otherwise a peer would wake from a pause to find all the others silent. */
    private static final int MAX_FRAME = 500;

    /** How many timeouts a peer may take to start, or may answer without playing. */
    private static final int PATIENCE = 6;

    /** Twice a tick at the lowest rate. A longer frame is a hitch, and says nothing of the rate. */
    private static final int LONGEST_TICK = 100;

    /** How many frames their usual length is averaged over. */
    private static final int SMOOTHING = 64;

    private final int timeout;
    private long now;
    private long lastReading;
    private long frames;
    private long frameMicros;
    private long wokeAt = -1;

    public Clock(int timeout) {
        this.timeout = timeout;
    }

    /** Begins a frame at a reading of the game's clock. */
    public void frame(long reading) {
        if (frames++ > 0) {
            now += Math.max(0, Math.min(reading - lastReading, MAX_FRAME));
            if (reading - lastReading > timeout / 2 + MAX_FRAME) wokeAt = now;
            long micros = 1000 * Math.max(0, Math.min(reading - lastReading, LONGEST_TICK));
            frameMicros += (micros - frameMicros) / Math.min(frames - 1, SMOOTHING);
        }
        lastReading = reading;
    }

    public long now() {
        return now;
    }

    /** Returns the game's own clock at this frame, which goes on through a pause. */
    public long reading() {
        return lastReading;
    }

    /** Returns whether this process has run without a long pause since some time. */
    public boolean awakeSince(long then) {
        return then > wokeAt;
    }

    public long since(long then) {
        return now - then;
    }

    /** Returns how long some ticks last at the rate at which the game really runs its frames. */
    public int millisOf(int ticks) {
        return (int) (ticks * Math.max(frameMicros, 1000) / 1000);
    }

    /** Returns true in one frame out of so many, the first included. */
    public boolean every(int count) {
        return (frames - 1) % count == 0;
    }

    /** Returns how long a peer may be silent. */
    public int timeout() {
        return timeout;
    }

    public long patience() {
        return (long) PATIENCE * timeout;
    }
}
