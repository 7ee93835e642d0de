/** One end of a session: its clock, its links to the others, and their round trips. */
@NullMarked
package dev.millistep.lockstep.internal.peer;

import org.jspecify.annotations.NullMarked;
