package dev.millistep.lockstep.internal.peer;

import dev.millistep.lockstep.internal.wire.Packet.Report;
import dev.millistep.lockstep.internal.wire.Packet.Timing;

/** Measures the round trip to one player, and how far this peer's tick is ahead of that player's. In milliseconds. */
public final class Pace {
    private static final int MAX_ROUND_TRIP = 2000;
    /** Keeps a peer's claim of its tick from overflowing the sums. */
    private static final int MAX_LEAD_TICKS = 2048;

    /** Each sample moves an average by this part of the gap, so that one late packet changes little. */
    private static final int SMOOTHING = 8;

    private final Clock clock;
    private long theirStamp;
    private long stampedAt = -1;
    private int theirTick;
    private int roundTrip = -1;
    private int lead;
    private boolean fresh;

    Pace(Clock clock) {
        this.clock = clock;
    }

    /** Takes in a report that is newer than any before. */
    public void heard(Report report, long now) {
        Timing timing = report.timing();
        theirStamp = timing.stamp();
        stampedAt = now;
        theirTick = report.simulated();
        fresh = true;
        long sample = now - timing.echo() - timing.held();
        if (timing.held() < 0 || sample < 0 || sample > MAX_ROUND_TRIP) return;
        roundTrip = roundTrip < 0 ? (int) sample : roundTrip + ((int) sample - roundTrip) / SMOOTHING;
    }

    public Timing timing(long now) {
        return new Timing(now, theirStamp, stampedAt < 0 ? -1 : (int) Math.min(now - stampedAt, Integer.MAX_VALUE));
    }

    /** Returns the usual round trip, or -1 before the first. */
    public int roundTrip() {
        return roundTrip;
    }

    /** Returns how far a tick is ahead of where the latest report puts the other player now. */
    public int leadOf(int tick) {
        return millis(tick - theirTick) - Math.max(roundTrip, 0) / 2;
    }

    /** Ends a frame in which this peer got to a tick. */
    public void sample(int tick) {
        if (fresh && roundTrip >= 0) lead += (leadOf(tick) - lead) / SMOOTHING;
        fresh = false;
    }

    /** Returns the usual lead. */
    public int lead() {
        return lead;
    }

    /** Counts a frame of waiting at once, or the average would ask for more before it showed the first. */
    public void waited() {
        lead -= millis(1);
    }

    private int millis(int ticks) {
        return clock.millisOf(Math.max(-MAX_LEAD_TICKS, Math.min(ticks, MAX_LEAD_TICKS)));
    }
}
