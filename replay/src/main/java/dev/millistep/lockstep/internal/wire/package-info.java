/** What packets say, how a link is opened, and how its datagrams are framed, sealed and tied to it. */
@NullMarked
package dev.millistep.lockstep.internal.wire;

import org.jspecify.annotations.NullMarked;
