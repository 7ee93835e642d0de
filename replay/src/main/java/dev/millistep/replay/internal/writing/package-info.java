/** Writes replays, of a world's calls or of players' inputs. */
@NullMarked
package dev.millistep.replay.internal.writing;

import org.jspecify.annotations.NullMarked;
