package dev.millistep.internal.spi;

import dev.millistep.World;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** The controls of one world. None of its settings is part of a snapshot, and none changes a result. */
public interface WorldControl {
    /** Returns a world's controls. */
    static WorldControl of(World world) {
        try {
            // Constant arguments let shrinkers and ahead-of-time compilers see which field is meant.
            Field control = World.class.getDeclaredField("control");
            control.setAccessible(true);
            return (WorldControl) control.get(world);
        } catch (ReflectiveOperationException stripped) {
            throw new IllegalStateException("the field World.control was removed or renamed in this build", stripped);
        }
    }

    /** Starts telling a listener of every change. */
    void addListener(WorldListener listener);

    /** Stops telling a listener. It may be called from inside the listener. */
    void removeListener(WorldListener listener);

    /**
     * Makes the encoded call that starts at {@code offset}, with every check that the public method has.
     *
     * @param end where the bytes that may be read end
     * @return where the next call starts
     * @throws MalformedCallException if the bytes are not a call
     * @throws IllegalArgumentException a {@code ContractException}, if the world refuses the call
     * @throws LimitException if it passes a limit
     */
    int apply(byte[] bytes, int offset, int end);

    /**
     * Appends the call that starts at {@code offset} in words that are safe to print, such as {@code setVelocity(hero id=2,
     * 4000, 0, 0)}. Any world can describe any call: it only lends the names of entities and layers that it has.
     *
     * @return where the next call starts
     * @throws MalformedCallException if the bytes are not a call
     */
    int describe(byte[] bytes, int offset, int end, StringBuilder words);

    /** Returns whether the world is just as a builder makes one, so that nothing but its options needs trusting. */
    boolean isFresh();

    /** Returns what {@code snapshot().toBytes()} would, without the two copies of the world that those calls make. */
    byte[] save();

    /** Returns whether {@code snapshot().toBytes()} would give these bytes, without making either. */
    boolean savesAs(byte[] snapshotBytes);

    /** Returns the work done so far by steps, calls and restores: a count that is the same on every machine. */
    long work();

    /** Returns about how many bytes the world holds: the figure that {@link #limitMemory} tests. */
    long memory();

    /** Throws {@link LimitException} as soon as {@link #work()} passes this total, inside a step too. */
    void limitWork(long total);

    /** Throws {@link LimitException} at a call or restore that would leave more live entities than this. */
    void limitEntities(int count);

    /**
     * Throws {@link LimitException} as soon as the world's state would take more than about this many bytes, inside a
     * step too. A snapshot of it takes up to as much again.
     */
    void limitMemory(long bytes);

    /** Tells a listener of the stages of each step, or with null, stops. */
    void observeStages(@Nullable StageListener listener);

    /**
     * Makes {@code step} and {@code restore} throw {@link IllegalStateException} with this reason, while a game's rules
     * have the world; or with null, allows them again.
     */
    void forbidStepping(@Nullable String reason);
}
