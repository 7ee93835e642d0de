package dev.millistep.internal.call;

/** One call with its arguments. Its {@code toString} gives the call in words that are safe to print. */
public interface DecodedCall {
    /** Makes the call through the public method, with every check that a game's call gets. */
    void make();

    /** Whether the call is for something that was destroyed, so that a step would drop it. What never existed is refused. */
    boolean namesTheDead();
}
