package dev.millistep.lockstep.internal.rollback;

/** The counts behind {@code Session.Stats}. */
public final class SessionCounters {
    public long frames;
    public long stalls;
    public long rollbacks;
    public int longestRollback;
    public long lateInputs;
    public long malformed;
    public long outOfRange;
    public long otherMatch;
    public long unknownAddress;

    void rolledBack(int ticks) {
        rollbacks++;
        longestRollback = Math.max(longestRollback, ticks);
    }
}
