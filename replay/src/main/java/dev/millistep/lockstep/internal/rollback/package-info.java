/** Predicts the inputs that have not arrived, plays ahead on them, and rolls back when they were wrong. */
@NullMarked
package dev.millistep.lockstep.internal.rollback;

import org.jspecify.annotations.NullMarked;
