package dev.millistep.lockstep.internal.role;

import dev.millistep.lockstep.internal.peer.PeerLink;
import dev.millistep.lockstep.internal.wire.Packet;
import java.util.List;

/**
 * What a peer is doing. A spectator is a {@link Follower}. A late joiner is one until it is voted in, and then a {@link
 * Player}. A player that parts from another goes into a {@link Dispute}. The last role is always a {@link Farewell}.
 */
public interface Role {
    void receive(PeerLink from, Packet packet);

    /** Runs one frame, and returns the role for the next. */
    Role advance(List<Integer> input);

    /** Tells the others, as far as one datagram can, that this peer is gone. */
    default void leave() {}
}
