/** The replay file: its values, records, chunks and header, the limits on them, and the errors of reading it. */
@NullMarked
package dev.millistep.replay.internal.format;

import org.jspecify.annotations.NullMarked;
