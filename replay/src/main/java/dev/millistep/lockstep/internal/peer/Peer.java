package dev.millistep.lockstep.internal.peer;

import dev.millistep.lockstep.Ending.Reason;
import dev.millistep.lockstep.internal.agreement.Ledger;
import dev.millistep.lockstep.internal.agreement.Roster;
import dev.millistep.lockstep.internal.rollback.SessionCounters;
import dev.millistep.lockstep.internal.rollback.Timeline;
import dev.millistep.lockstep.internal.rules.Conclusion;
import dev.millistep.lockstep.internal.rules.Terms;
import java.nio.file.Path;

/**
 * What one end of a session has, whichever role it is in.
 *
 * @param slot its own, or {@link PeerLink#SPECTATOR}
 * @param evidence where disputes get their folders
 * @param links to the other peers; none in a match with a server
 */
public record Peer(
        Terms terms,
        int slot,
        int inputDelay,
        int window,
        Path evidence,
        Clock clock,
        PeerLinks<?> links,
        Outbox outbox,
        Timeline timeline,
        Ledger ledger,
        SessionCounters counters) {

    /** Returns its slot as a set, which is empty for a spectator. */
    public int bit() {
        return slot == PeerLink.SPECTATOR ? 0 : 1 << slot;
    }

    /** Returns who is in the match after the last confirmed tick. */
    public Roster roster() {
        return timeline.base().turn().roster();
    }

    /** Returns an ending at the first tick that is not confirmed. */
    public Conclusion ending(Reason reason, String message) {
        return Conclusion.of(reason, timeline.confirmed(), message);
    }
}
