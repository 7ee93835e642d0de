/**
 * A match server, and the tickets with which a lobby admits players to it. Start at {@link
 * dev.millistep.server.MatchServer}. Only this package needs {@code com.auth0:java-jwt}, which a game does not inherit.
 */
@NullMarked
package dev.millistep.server;

import org.jspecify.annotations.NullMarked;
