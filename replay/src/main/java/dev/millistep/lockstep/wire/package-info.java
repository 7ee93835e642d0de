/** How a link is opened, and how its datagrams are framed, sealed and tied to it. Not for games. */
@NullMarked
package dev.millistep.lockstep.wire;

import org.jspecify.annotations.NullMarked;
