/** Plays one tick of a game's rules, in the same way for sessions, local matches and the verifier. */
@NullMarked
package dev.millistep.lockstep.internal.rules;

import org.jspecify.annotations.NullMarked;
