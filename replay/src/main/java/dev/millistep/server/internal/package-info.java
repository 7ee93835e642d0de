/**
 * The match server's parts. One thread runs the {@code Hub}: its {@code Door} turns knocks into {@code Line}s, and each
 * match is a {@code Room} of {@code Seat}s. Only a room's {@code Judge} runs a game's rules, on a thread of its own.
 */
@NullMarked
package dev.millistep.server.internal;

import org.jspecify.annotations.NullMarked;
