package dev.millistep.lockstep;

/** The counts behind {@link Session.Stats}. */
final class SessionCounters {
    long frames;
    long stalls;
    long rollbacks;
    int longestRollback;
    long malformed;
    long outOfRange;
    long otherMatch;
    long unknownAddress;

    void rolledBack(int ticks) {
        rollbacks++;
        longestRollback = Math.max(longestRollback, ticks);
    }
}
