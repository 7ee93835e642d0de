/** Serves confirmed ticks and snapshots to late joiners and spectators. A dispute's evidence travels the same way. */
@NullMarked
package dev.millistep.lockstep.internal.joining;

import org.jspecify.annotations.NullMarked;
