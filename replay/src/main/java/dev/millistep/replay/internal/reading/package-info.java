/** Reads a replay in order without simulating it, and says what a replay of inputs needs from a game. */
@NullMarked
package dev.millistep.replay.internal.reading;

import org.jspecify.annotations.NullMarked;
