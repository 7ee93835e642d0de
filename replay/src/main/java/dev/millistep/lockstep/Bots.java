package dev.millistep.lockstep;

import dev.millistep.World;
import java.util.List;
import java.util.function.Function;

/** The players of a {@link SyncTest}, for a game that also has join data or commands. */
public interface Bots extends Function<World, int[][]> {
    /** Reads the world, and gives the next tick's inputs as {@link LocalMatch#step} takes them. */
    @Override
    int[][] apply(World world);

    /** Returns what a slot's player {@linkplain Inputs#joinData joins with}. By default it is empty. */
    default byte[] joinData(int slot) {
        return new byte[0];
    }

    /** Returns the {@linkplain Inputs#commands commands} of a slot's player in the next tick. By default there are none. */
    default List<byte[]> commands(World world, int slot) {
        return List.of();
    }
}
