/** Writes the replay of a match, and plays one through the rules for the verifier. */
@NullMarked
package dev.millistep.lockstep.internal.recording;

import org.jspecify.annotations.NullMarked;
