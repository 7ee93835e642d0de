package dev.millistep.lockstep;

import dev.millistep.lockstep.internal.codec.Checks;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import org.jspecify.annotations.Nullable;

/**
 * Plain UDP, over which a session seals its own traffic. Using it after {@link #close} throws {@link UncheckedIOException}.
 */
public final class UdpTransport implements Transport<InetSocketAddress>, Closeable {
    /** Holds a tenth of a second of a full server's packets, if the system allows this much. */
    private static final int RECEIVE_BUFFER = 4 << 20;

    private final DatagramChannel channel;
    private final InetSocketAddress address;
    private @Nullable Selector selector;

    private UdpTransport(DatagramChannel channel) throws IOException {
        this.channel = channel;
        this.address = (InetSocketAddress) channel.getLocalAddress();
    }

    /**
     * Opens a socket, such as {@code new InetSocketAddress(7000)}. Port 0 picks a free one.
     *
     * @throws IOException if the port is taken, or the address is not this machine's
     */
    public static UdpTransport bind(InetSocketAddress local) throws IOException {
        requireResolved(local);
        DatagramChannel channel = DatagramChannel.open();
        try {
            channel.configureBlocking(false);
            channel.setOption(StandardSocketOptions.SO_RCVBUF, RECEIVE_BUFFER);
            return new UdpTransport(channel.bind(local));
        } catch (IOException failure) {
            channel.close();
            throw new IOException("cannot listen on " + local + ": " + failure.getMessage(), failure);
        }
    }

    /** Returns the address and port that the socket has. */
    public InetSocketAddress address() {
        return address;
    }

    @Override
    public void send(InetSocketAddress to, ByteBuffer datagram) {
        requireResolved(to);
        try {
            channel.send(datagram, to);
        } catch (IOException failure) {
            treatAsLoss(failure);
        }
    }

    @Override
    public @Nullable InetSocketAddress receive(ByteBuffer into) {
        try {
            return (InetSocketAddress) channel.receive(into);
        } catch (IOException failure) {
            treatAsLoss(failure);
            return null;
        }
    }

    /**
     * Waits until a datagram can be received, for a loop that has no frames of its own to pace it.
     *
     * @param millis the longest wait in milliseconds, at least 1
     * @throws IOException if the socket is closed
     */
    public void awaitDatagram(int millis) throws IOException {
        Checks.range("millis", millis, 1, Integer.MAX_VALUE);
        if (!channel.isOpen()) throw new ClosedChannelException();
        if (selector == null) {
            selector = Selector.open();
            channel.register(selector, SelectionKey.OP_READ);
        }
        selector.select(millis);
        selector.selectedKeys().clear();
    }

    /** Closes the socket. */
    @Override
    public void close() throws IOException {
        channel.close();
        if (selector != null) selector.close();
    }

    /** A network that is down may come back, and the session's timeout covers one that does not. */
    private static void treatAsLoss(IOException failure) {
        if (failure instanceof ClosedChannelException) throw new UncheckedIOException("the socket is closed", failure);
    }

    private static void requireResolved(InetSocketAddress address) {
        if (address.isUnresolved()) throw new IllegalArgumentException("unknown host " + address.getHostString());
    }
}
