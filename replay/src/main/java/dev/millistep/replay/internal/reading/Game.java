package dev.millistep.replay.internal.reading;

import dev.millistep.World;
import dev.millistep.replay.internal.format.ReplayException;
import java.util.function.Consumer;

/**
 * The match in one replay of inputs. Several threads may call {@link #begin} and {@link #resume} at once, and while
 * another is in {@link #read}. Each method throws {@link ReplayException} for what is wrong with the replay or the rules.
 */
public interface Game {
    /** Sees every tick's inputs once, in file order and before they are played. */
    void read(byte[] inputs, int from, int to);

    /** Builds the match's world, hands it to {@code guard} to be given its limits, and sets it up. */
    Driver begin(Consumer<World> guard);

    /** Goes on in a world that was loaded from a snapshot, which may be forged. */
    Driver resume(World world);

    /** Puts one tick's inputs in words. */
    String describe(byte[] inputs, int from, int to);
}
