/** A session's state machine: following, playing, disputing a tick and leaving. */
@NullMarked
package dev.millistep.lockstep.internal.role;

import org.jspecify.annotations.NullMarked;
