package dev.millistep.lockstep;

import dev.millistep.lockstep.internal.Terms;
import java.nio.file.Path;

/**
 * What one end of a session has, whichever {@link Role} it is in.
 *
 * @param slot its own, or {@link PeerLink#SPECTATOR}
 * @param evidence where disputes get their folders
 */
record Peer(
        Terms terms,
        int slot,
        int inputDelay,
        int window,
        Path evidence,
        Clock clock,
        PeerLinks<?> links,
        Timeline timeline,
        Ledger ledger,
        SessionCounters counters) {

    /** Returns its slot as a set, which is empty for a spectator. */
    int bit() {
        return slot == PeerLink.SPECTATOR ? 0 : 1 << slot;
    }

    /** Returns who is in the match after the last confirmed tick. */
    Roster roster() {
        return timeline.base().turn().roster();
    }

    /** Returns an ending at the first tick that is not confirmed. */
    Ending ending(Ending.Reason reason, String message) {
        return Ending.of(reason, timeline.confirmed(), message);
    }
}
