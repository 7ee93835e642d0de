/** What recording, verifying and lockstep need of a world. Only the replay module may use it, and it may change. */
@NullMarked
package dev.millistep.internal.control;

import org.jspecify.annotations.NullMarked;
