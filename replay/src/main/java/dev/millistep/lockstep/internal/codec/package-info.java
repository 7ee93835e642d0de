/** The numbers, texts and digests that packets and match replays are made of, and the checks of their ranges. */
@NullMarked
package dev.millistep.lockstep.internal.codec;

import org.jspecify.annotations.NullMarked;
