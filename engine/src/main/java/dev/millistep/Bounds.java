package dev.millistep;

/**
 * A box along the world's axes, in length units. Its faces are inside it.
 *
 * @param min the lowest corner
 * @param max the highest corner
 */
public record Bounds(Vec min, Vec max) {}
