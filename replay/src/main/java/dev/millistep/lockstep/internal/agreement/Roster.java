package dev.millistep.lockstep.internal.agreement;

import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.internal.codec.WireReader;
import dev.millistep.lockstep.internal.codec.WireWriter;

/**
 * Who is in a match after some tick. It follows from the inputs and votes up to that tick, so all peers have the same.
 * Sets of slots have one bit each.
 *
 * @param playing the slots whose input the next tick needs
 * @param joining the one slot that has been voted in and does not play yet, or none
 * @param joinTick its first tick, or 0
 */
public record Roster(int playing, int joining, int joinTick) {
    /** Time for a joiner to learn of the vote, catch up and send its first input, on round trips of up to 600 ms. */
    static final int JOIN_NOTICE = 45;

    public static Roster starting(Match match) {
        return new Roster((1 << match.players()) - 1, 0, 0);
    }

    static Roster read(WireReader in, int slots) {
        return new Roster(in.getSlots(slots), in.getSlots(slots), in.getTick());
    }

    void write(WireWriter out) {
        out.putInt(playing);
        out.putInt(joining);
        out.putInt(joinTick);
    }

    /** Returns the slots that have a say in confirming the next tick. */
    public int members() {
        return playing | joining;
    }

    /** Returns the slots that play in the next tick, unless they drop out. */
    public int expected(int tick) {
        return tick == joinTick ? members() : playing;
    }

    /** Returns the roster after the next tick, from who played in it and the slots that all of them voted for. */
    public Roster after(int tick, int present, int votes) {
        if (joining != 0) return tick < joinTick ? new Roster(present, joining, joinTick) : new Roster(present, 0, 0);
        int elected = Integer.lowestOneBit(votes & ~playing);
        return new Roster(present, elected, elected == 0 ? 0 : tick + JOIN_NOTICE);
    }
}
