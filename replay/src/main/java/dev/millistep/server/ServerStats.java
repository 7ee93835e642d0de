package dev.millistep.server;

/**
 * What a {@link MatchServer} holds now, and has counted since it started. Any thread may read it. Only Millistep implements
 * this interface, which may gain methods.
 */
public interface ServerStats {
    /** Returns the matches that it holds, those that have yet to start included. */
    long matches();

    /** Returns the players and spectators in them. */
    long sessions();

    /** Returns about how many bytes the matches hold: their worlds, recent inputs and snapshots for joiners. */
    long memoryBytes();

    /** Returns the threads that are still in the rules of a match that was given up. Java cannot stop them. */
    long runawayThreads();

    /** Returns the matches that have ended, aborted ones included. */
    long matchesEnded();

    /** Returns the matches that the server has ended for a stall, a limit or a shutdown. */
    long matchesAborted();

    /** Returns the matches whose replay or result could not be stored. */
    long storeFailures();

    /** Returns the ticks of all matches. */
    long ticks();

    /** Returns the inputs that it has filled in, since a player's had not come. */
    long filledInputs();

    /** Returns the sessions that it has turned away. */
    long refusals();

    /** Returns the datagrams that have come. */
    long datagramsReceived();

    /** Returns the datagrams that it has sent. */
    long datagramsSent();

    /** Returns the datagrams dropped because they were damaged, forged, on no open link or over a rate. */
    long datagramsDropped();
}
