/** Proves a whole replay, a stretch between keyframes to a task, and gives the verdict. */
@NullMarked
package dev.millistep.replay.internal.verification;

import org.jspecify.annotations.NullMarked;
