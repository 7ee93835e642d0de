package dev.millistep;

import dev.millistep.internal.contract.Names;

/**
 * Three right-handed turns about a body's own axes, in tenths of a degree. With the front along +x, yaw steers, pitch
 * banks and roll lifts the nose.
 *
 * @param yaw the first turn, about y; 900 faces -z
 * @param pitch the second turn, about x
 * @param roll the third turn, about z
 */
public record Facing(int yaw, int pitch, int roll) {
    /** No turn: the front along +x and the top along +y. */
    public static final Facing ZERO = new Facing(0, 0, 0);

    @Override
    public String toString() {
        return Names.vector(yaw, pitch, roll);
    }
}
