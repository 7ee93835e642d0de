/** The listeners and exceptions of a world's controls. Only the replay module may use them, and they may change. */
@NullMarked
package dev.millistep.internal.spi;

import org.jspecify.annotations.NullMarked;
