package dev.millistep.replay.internal.reading;

import dev.millistep.World;

/** A game's rules with one world. */
public interface Driver {
    World world();

    /**
     * Runs the rules on one tick's inputs, and steps the world. The engine's {@code LimitException} must get through.
     *
     * @throws ReplayException if the rules throw, or the match cannot have these inputs
     */
    void play(byte[] inputs, int from, int to);
}
