/** Plays records in a world, goes through a replay frame by frame, and finds where two replays part. */
@NullMarked
package dev.millistep.replay.internal.playback;

import org.jspecify.annotations.NullMarked;
