package dev.millistep.lockstep.internal.peer;

import dev.millistep.lockstep.internal.rules.Terms;
import dev.millistep.lockstep.internal.wire.ServedPacket.Beat;

/** Follows a server's clock, to tell for which tick an input that is sent now would arrive in good time. In milliseconds. */
public final class ServerTime {
    /**
     * Inputs aim to arrive this long before they are due, which covers a few lost packets. It delays nobody, since the
     * server closes a tick as soon as it has every input.
     */
    private static final int MARGIN = 100;

    /** The most that jitter adds to the margin. */
    private static final int MAX_JITTER_MARGIN = 150;

    /** A sample that is this much early shows that the server's clock stood still. No packet travels that much faster. */
    private static final int JUMP = 250;

    private static final int MAX_ROUND_TRIP = 2000;
    /** Each sample moves an average by this part of the gap. The averages are kept times this, so that nothing is lost. */
    private static final int SMOOTHING = 16;

    private final Terms terms;
    private long lastEcho = Long.MIN_VALUE;
    /** The match time at which a packet arrives, less this session's clock when it is sent. */
    private long offset;

    private long deviation;
    private int roundTrip = -1;

    public ServerTime(Terms terms) {
        this.terms = terms;
    }

    /** Takes in a beat. Before the match starts its clock stands still, and only the round trip counts. */
    public void heard(Beat beat, boolean started, long now) {
        if (beat.held() < 0) return;
        long trip = now - beat.echo() - beat.held();
        if (trip >= 0 && trip <= MAX_ROUND_TRIP) {
            roundTrip = roundTrip < 0 ? (int) trip : roundTrip + ((int) trip - roundTrip) / (SMOOTHING / 2);
        }
        if (!started || beat.echo() <= lastEcho) return;
        long error = beat.arrivedAt() - beat.echo() - offset / SMOOTHING;
        if (!known() || error < -JUMP) {
            offset += error * SMOOTHING;
        } else {
            offset += Math.min(error, JUMP);
            deviation += Math.min(Math.abs(error), JUMP) - deviation / SMOOTHING;
        }
        lastEcho = beat.echo();
    }

    public boolean known() {
        return lastEcho != Long.MIN_VALUE;
    }

    /** Returns the usual round trip, or -1 before the first. */
    public int roundTrip() {
        return roundTrip;
    }

    /**
     * Returns how many inputs to give in a frame, from the one for {@code next} on: one, unless that would be off the
     * server's clock by most of a tick.
     */
    public int inputsDue(int next, long now) {
        long margin = MARGIN + Math.min(2 * deviation / SMOOTHING, MAX_JITTER_MARGIN);
        long late = now + offset / SMOOTHING + margin - terms.millisOf(next);
        long tolerated = terms.millisOf(3) / 4;
        if (late < -tolerated) return 0;
        return late <= tolerated ? 1 : 1 + terms.ticksIn((int) Math.min(late + terms.millisOf(1) / 2, 1 << 20));
    }
}
