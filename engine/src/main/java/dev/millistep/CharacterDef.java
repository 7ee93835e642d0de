package dev.millistep;

import org.jspecify.annotations.Nullable;

/**
 * How a character walks: see {@link World#walk}. It is immutable. A value out of range throws {@link ContractException} when a
 * body gets it.
 */
public final class CharacterDef {
    private final int stepHeight;
    private final int maxSlope;

    /**
     * Makes one for {@link World#setCharacter}.
     *
     * @param stepHeight the highest step that it walks up or down, from 0 to 100,000 length units
     * @param maxSlope the steepest ground on which it stands, from 0 to 850 tenths of a degree
     */
    public CharacterDef(int stepHeight, int maxSlope) {
        this.stepHeight = stepHeight;
        this.maxSlope = maxSlope;
    }

    /** Returns the highest step that it walks up or down, in length units. */
    public int stepHeight() {
        return stepHeight;
    }

    /** Returns the steepest ground on which it stands, in tenths of a degree. */
    public int maxSlope() {
        return maxSlope;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CharacterDef that && stepHeight == that.stepHeight && maxSlope == that.maxSlope;
    }

    @Override
    public int hashCode() {
        return 31 * stepHeight + maxSlope;
    }

    /** Returns both values with their names. */
    @Override
    public String toString() {
        return "{stepHeight: " + stepHeight + ", maxSlope: " + maxSlope + "}";
    }
}
