package dev.millistep.lockstep.internal.role;

import dev.millistep.lockstep.internal.peer.PeerLink;
import dev.millistep.lockstep.internal.wire.Packet;
import java.util.List;

/**
 * What a peer is doing. A spectator is a {@link Follower}. A late joiner, or a player who comes back, is one until it is
 * voted in, and then a {@link Player}. A player that parts from the others goes into a {@link Dispute}. With a server, every
 * session is a {@link Client}. The last role is always a {@link Farewell}.
 */
public interface Role {
    /** Takes in a packet from another peer. */
    default void receive(PeerLink from, Packet packet) {}

    /** Runs one frame, and returns the role for the next. */
    Role advance(List<Integer> input);

    /** Tells the others, as far as one datagram can, that this peer is gone. */
    default void leave() {}

    /** Returns whether ticks are being played. */
    default boolean running() {
        return false;
    }

    /** Returns whether the last frame used its input. */
    default boolean tookInput() {
        return false;
    }

    /** Returns the slots that the match was waiting for in the last frame. */
    default int awaited() {
        return 0;
    }
}
