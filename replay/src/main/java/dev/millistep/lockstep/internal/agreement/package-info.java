/** What peers must agree on: who plays, who is dropped, each tick's inputs and check, and the confirmed ticks. */
@NullMarked
package dev.millistep.lockstep.internal.agreement;

import org.jspecify.annotations.NullMarked;
