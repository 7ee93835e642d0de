package dev.millistep.lockstep;

import dev.millistep.lockstep.internal.codec.Checks;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One integer of a player's input. Its range includes 0, which stands for nothing pressed. It is immutable. */
public final class InputRange {
    private final String name;
    private final int min;
    private final int max;

    /**
     * Declares an input.
     *
     * @param name what errors and tools call it: 1 to 64 letters, digits, spaces or any of {@code . _ + -}
     * @param min the lowest value, at most 0
     * @param max the highest value, at least 0
     * @throws IllegalArgumentException if the name or the range is not allowed
     */
    public InputRange(String name, int min, int max) {
        this.name = Checks.name("an input's name", name);
        this.min = Checks.range("min of input " + name, min, Integer.MIN_VALUE, 0);
        this.max = Checks.range("max of input " + name, max, 0, Integer.MAX_VALUE);
    }

    /** Returns what errors and tools call it. */
    public String name() {
        return name;
    }

    /** Returns the lowest value, which is at most 0. */
    public int min() {
        return min;
    }

    /** Returns the highest value, which is at least 0. */
    public int max() {
        return max;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof InputRange that && name.equals(that.name) && min == that.min && max == that.max;
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, min, max);
    }

    @Override
    public String toString() {
        return name + " from " + min + " to " + max;
    }
}
