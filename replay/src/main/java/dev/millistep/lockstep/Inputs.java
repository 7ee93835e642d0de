package dev.millistep.lockstep;

import java.util.List;

/**
 * What the players did in one tick, and the rules' way to answer with events and a result. It is valid only during
 * {@link Rules#tick}, and never tells whether an input was predicted. Only Millistep implements this interface, which may
 * gain methods.
 *
 * <p>An argument out of range throws {@link IllegalArgumentException}.
 */
public interface Inputs {
    /** The most bytes in a command, and in all of one player's commands of a tick. */
    int MAX_COMMAND_BYTES = 4096;

    /** The most bytes that a player joins with. */
    int MAX_JOIN_DATA_BYTES = 1024;

    /** Whether a slot has a player. A player is JOINED for one tick, then PLAYING, then LEFT for one tick. It may come back, and is then JOINED again. */
    enum Status {
        /** Nobody has the slot. Its input is all 0. */
        ABSENT,
        /** This is the player's first tick. Those who start the match join at tick 0. */
        JOINED,
        /** The player was there in the last tick too. */
        PLAYING,
        /** The player was there in the last tick and is gone: {@link #timedOut} tells why. Its input is all 0. */
        LEFT
    }

    /** Returns the match. */
    Match match();

    /** Returns the status of a slot, from 0 to below {@link Match#slots()}. */
    Status status(int slot);

    /**
     * Returns whether a slot is {@link Status#LEFT} because its player was dropped, and not because its game closed
     * the session.
     */
    boolean timedOut(int slot);

    /** Returns one integer of a slot's input, by its place in {@link Rules#inputs()}. */
    int get(int slot, int index);

    /**
     * Returns a copy of the {@linkplain Session.Builder#joinData data} that a slot's player joins with, in the tick in
     * which it is {@link Status#JOINED}. At other times it is empty. A player can send any bytes, so check them.
     */
    byte[] joinData(int slot);

    /**
     * Returns copies of the {@linkplain Session#command commands} of a slot's player that take effect in this tick, in
     * the order in which it gave them. A player can send any bytes, so ignore those that make no sense.
     */
    List<byte[]> commands(int slot);

    /**
     * Reports something for the game to show or play: see {@link Event}. A tick may have 256 events.
     *
     * @param kind 1 to 64 characters
     * @param values up to 8. An event whose values change in a rollback is cancelled and predicted anew, so leave out
     *     what the sound or effect does not need.
     */
    void emit(String kind, int... values);

    /** Ends the match after this tick's step, with a result of 1 to 256 characters. The first call in a tick counts. */
    void end(String result);
}
