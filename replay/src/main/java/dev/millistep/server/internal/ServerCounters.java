package dev.millistep.server.internal;

import dev.millistep.server.ServerStats;
import java.util.concurrent.atomic.AtomicLong;

/** The counts behind {@link ServerStats}. */
final class ServerCounters implements ServerStats {
    final AtomicLong matches = new AtomicLong();
    final AtomicLong sessions = new AtomicLong();
    final AtomicLong memoryBytes = new AtomicLong();
    final AtomicLong runawayThreads = new AtomicLong();
    final AtomicLong matchesEnded = new AtomicLong();
    final AtomicLong matchesAborted = new AtomicLong();
    final AtomicLong storeFailures = new AtomicLong();
    final AtomicLong ticks = new AtomicLong();
    final AtomicLong filledInputs = new AtomicLong();
    final AtomicLong refusals = new AtomicLong();
    final AtomicLong datagramsReceived = new AtomicLong();
    final AtomicLong datagramsSent = new AtomicLong();
    final AtomicLong datagramsDropped = new AtomicLong();

    @Override
    public long matches() {
        return matches.get();
    }

    @Override
    public long sessions() {
        return sessions.get();
    }

    @Override
    public long memoryBytes() {
        return memoryBytes.get();
    }

    @Override
    public long runawayThreads() {
        return runawayThreads.get();
    }

    @Override
    public long matchesEnded() {
        return matchesEnded.get();
    }

    @Override
    public long matchesAborted() {
        return matchesAborted.get();
    }

    @Override
    public long storeFailures() {
        return storeFailures.get();
    }

    @Override
    public long ticks() {
        return ticks.get();
    }

    @Override
    public long filledInputs() {
        return filledInputs.get();
    }

    @Override
    public long refusals() {
        return refusals.get();
    }

    @Override
    public long datagramsReceived() {
        return datagramsReceived.get();
    }

    @Override
    public long datagramsSent() {
        return datagramsSent.get();
    }

    @Override
    public long datagramsDropped() {
        return datagramsDropped.get();
    }
}
