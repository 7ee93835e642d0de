package dev.millistep.lockstep.internal.agreement;

import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.internal.codec.WireReader;
import dev.millistep.lockstep.internal.codec.WireWriter;
import dev.millistep.lockstep.internal.rules.InputRow;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Who is in a match after some tick. It follows from the inputs and votes up to that tick, so all peers have the same.
 * Sets of slots have one bit each.
 *
 * @param playing the slots whose input the next tick needs
 * @param joining the one slot that has been voted in and does not play yet, or none
 * @param joinTick its first tick, or 0
 * @param stays for each slot, how often it has been voted in. That number tells one stay in the slot from the next.
 */
public record Roster(int playing, int joining, int joinTick, List<Integer> stays) {
    private static final List<Integer> FIRST_STAYS = Collections.nCopies(Match.MAX_SLOTS, 0);

    public static Roster starting(Match match) {
        return of((1 << match.players()) - 1);
    }

    /** Returns a roster with no votes behind it, which is all that a server needs. */
    public static Roster of(int playing) {
        return new Roster(playing, 0, 0, FIRST_STAYS);
    }

    static Roster read(WireReader in, int slots) {
        int playing = in.getSlots(slots);
        int joining = in.getSlots(slots);
        int joinTick = in.getTick();
        List<Integer> stays = new ArrayList<>(FIRST_STAYS);
        for (int slot : InputRow.slotsOf(in.getSlots(slots))) stays.set(slot, in.getTick());
        return new Roster(playing, joining, joinTick, stays);
    }

    void write(WireWriter out) {
        int everVotedIn = 0;
        for (int slot = 0; slot < stays.size(); slot++) everVotedIn |= stay(slot) > 0 ? 1 << slot : 0;
        out.putInt(playing).putInt(joining).putInt(joinTick).putInt(everVotedIn);
        for (int stay : stays) {
            if (stay > 0) out.putInt(stay);
        }
    }

    public int stay(int slot) {
        return stays.get(slot);
    }

    /** Returns the slots that have a say in confirming the next tick. */
    public int members() {
        return playing | joining;
    }

    /** Returns the slots that play in the next tick, unless they drop out. */
    public int expected(int tick) {
        return tick == joinTick ? members() : playing;
    }

    /**
     * Returns the roster after the next tick, from who played in it and the slots that all of them voted for.
     *
     * @param notice the ticks from a vote to the joiner's first tick
     */
    public Roster after(int tick, int present, int votes, int notice) {
        if (joining != 0 && tick < joinTick) return new Roster(present, joining, joinTick, stays);
        int elected = Integer.lowestOneBit(votes & ~playing);
        if (joining != 0 || elected == 0) return new Roster(present, 0, 0, stays);
        int slot = Integer.numberOfTrailingZeros(elected);
        List<Integer> next = new ArrayList<>(stays);
        next.set(slot, stay(slot) + 1);
        return new Roster(present, elected, tick + notice, next);
    }
}
