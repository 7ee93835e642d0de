package dev.millistep.lockstep;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Carries datagrams, which it may lose, repeat, delay and reorder. Neither method may block. A session encrypts what it
 * sends, unless the transport is {@link #sealed}.
 *
 * @param <A> an address, with {@code equals} and {@code hashCode}
 */
public interface Transport<A> {
    /** The most bytes that a session puts in one datagram. */
    int MAX_DATAGRAM = 1200;

    /** Sends the buffer's remaining bytes, or loses them. The buffer is used again once this returns. */
    void send(A to, ByteBuffer datagram);

    /** Puts the next datagram in the buffer, cut to fit, and returns its sender; or returns null if none is waiting. */
    @Nullable
    A receive(ByteBuffer into);

    /**
     * Returns whether the transport itself encrypts datagrams and proves who sent them, as Steam's networking and TLS do.
     * A session with no {@linkplain Session.Builder#key key} then does not encrypt them again. All peers must say the
     * same. By default it is false.
     */
    default boolean sealed() {
        return false;
    }
}
