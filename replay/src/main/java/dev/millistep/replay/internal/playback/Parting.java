package dev.millistep.replay.internal.playback;

import dev.millistep.Difference;
import java.util.List;

/**
 * Where two replays part.
 *
 * @param tick the first that is not the same in both; calls that differ were made in the tick before
 * @param left the first replay's call, hash or end, in words
 * @param differences what differs in the state at {@code differencesTick}, if that is known
 * @param differencesTick later than {@code tick} if only a keyframe shows what a recorder had
 */
public record Parting(
        long tick, Cause cause, String left, String right, List<Difference> differences, long differencesTick) {

    /** What differed first. */
    public enum Cause {
        /** The calls, or the players' inputs. */
        CALLS,
        /** The state, though all calls before were the same. */
        STATE,
        /** One replay has ticks that the other has not. */
        LENGTH,
        /** They agree, but a match ended in a desync. Left and right are its two sides, and not the two replays. */
        DESYNC
    }
}
