package dev.millistep.gdx;

/**
 * Runs ticks at a fixed rate inside {@code render()}, whatever the rate of frames. It counts in integers, so it never drifts.
 *
 * <pre>{@code
 * for (int due = clock.due(millis); due > 0; due--) world.step();
 * view.update(millis, clock.fraction());
 * }</pre>
 */
public final class TickClock {
    /** A longer frame counts as this long, or a slow machine would owe more ticks with each frame. */
    private static final long LONGEST_FRAME_MILLIS = 250;

    private static final int WHOLE = 1000;

    private final int tickRate;
    private boolean started;
    private long last;
    private int thousandths;

    /**
     * Makes a clock for {@code World.tickRate()} ticks a second.
     *
     * @throws IllegalArgumentException if that is not from 1 to 1000
     */
    public TickClock(int tickRate) {
        if (tickRate < 1 || tickRate > 1000) {
            throw new IllegalArgumentException("tickRate is " + tickRate + ", and must be from 1 to 1000");
        }
        this.tickRate = tickRate;
    }

    /** Returns the time in milliseconds from some fixed moment. Unlike {@code TimeUtils.millis()}, it is never set back. */
    public static long millis() {
        return System.nanoTime() / 1_000_000;
    }

    /**
     * Returns how many ticks have come due since the last call, and 0 at the first. Of a pause, such as for loading or in the
     * background, only a quarter of a second is made up.
     */
    public int due(long millis) {
        long elapsed = started ? Math.max(0, Math.min(millis - last, LONGEST_FRAME_MILLIS)) : 0;
        started = true;
        last = millis;
        thousandths += (int) elapsed * tickRate;
        int due = thousandths / WHOLE;
        thousandths %= WHOLE;
        return due;
    }

    /** Returns how much of the next tick has passed, from 0 to 999 thousandths, for {@code WorldView.update}. */
    public int fraction() {
        return thousandths;
    }
}
