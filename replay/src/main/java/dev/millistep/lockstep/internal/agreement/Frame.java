package dev.millistep.lockstep.internal.agreement;

import dev.millistep.Snapshot;
import dev.millistep.lockstep.internal.codec.Digest;
import dev.millistep.lockstep.internal.codec.WireWriter;
import dev.millistep.lockstep.internal.rules.Played;

/**
 * One tick as it was played here.
 *
 * @param after the world after the tick, or before it if the rules threw
 * @param digest of the match and its inputs, through this tick
 * @param check what peers compare. It covers the digest, the roster, the world's hash and how the rules ended.
 */
public record Frame(Turn turn, Played played, Snapshot after, Digest digest, long check) {
    /** Returns a frame that is not settled yet, whose digest and check mean nothing. */
    public static Frame unsettled(Turn turn, Played played, Snapshot after, Frame previous) {
        return new Frame(turn, played, after, previous.digest, 0);
    }

    /** Returns this frame with its digest and check. */
    public Frame settle(Frame previous) {
        Digest chained = previous.digest.then(turn.row().toBytes());
        return new Frame(turn, played, after, chained, check(chained, turn, after.hash(), played));
    }

    /** Returns the check of a tick, from the digest through it and the world's hash after it. */
    public static long check(Digest digest, Turn turn, long hash, Played played) {
        byte[] outcome = WireWriter.toBytes(out -> {
            turn.roster().write(out);
            out.putLong(hash);
            played.fate().write(out);
        });
        return digest.then(outcome).prefix();
    }
}
