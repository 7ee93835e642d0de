package dev.millistep;

/**
 * How a character walks: see {@link World#walk}. A value out of range throws {@link ContractException} when a body gets it.
 *
 * @param stepHeight the highest step that it walks up or down, from 0 to 100,000, where 1000 is 1
 * @param maxSlope the steepest ground on which it stands, from 0 to 850 tenths of a degree
 */
public record CharacterDef(int stepHeight, int maxSlope) {
    /** Returns both values with their names. */
    @Override
    public String toString() {
        return "{stepHeight: " + stepHeight + ", maxSlope: " + maxSlope + "}";
    }
}
