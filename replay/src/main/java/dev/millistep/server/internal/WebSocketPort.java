package dev.millistep.server.internal;

import dev.millistep.lockstep.Transport;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import org.java_websocket.WebSocket;
import org.java_websocket.WebSocketAdapter;
import org.java_websocket.WebSocketImpl;
import org.java_websocket.drafts.Draft;
import org.java_websocket.drafts.Draft_6455;
import org.java_websocket.exceptions.InvalidDataException;
import org.java_websocket.framing.CloseFrame;
import org.java_websocket.handshake.ClientHandshake;
import org.java_websocket.handshake.ServerHandshakeBuilder;
import org.java_websocket.server.DefaultWebSocketServerFactory;
import org.java_websocket.server.WebSocketServer;
import org.jspecify.annotations.Nullable;

/** Takes players over WebSocket. Each binary message is one datagram, sealed as it would be over UDP. */
public final class WebSocketPort implements Transport<WebSocketCaller>, AutoCloseable {
    private static final int MAX_CALLERS = 10_000;
    private static final int SWEEP_MILLIS = 1000;
    private static final int CLOSE_MILLIS = 1000;

    /** The origins of pages that are on this machine. */
    private static final Pattern LOCAL =
            Pattern.compile("file://|https?://(localhost|127\\.0\\.0\\.1|\\[::1\\])(:\\d+)?");

    private record Message(WebSocketCaller from, ByteBuffer bytes) {}

    private final Set<WebSocketCaller> callers = ConcurrentHashMap.newKeySet();
    private final Queue<Message> unread = new ConcurrentLinkedQueue<>();
    private final CompletableFuture<Boolean> started = new CompletableFuture<>();
    private final AtomicLong serials = new AtomicLong();
    private final Listener listener;
    private final boolean localPagesOnly;
    private long sweptAt = ServerThreads.millis();

    /** Any site may open a socket to loopback, so a server that asks for no ticket sets {@code localPagesOnly}. */
    public WebSocketPort(InetSocketAddress address, boolean localPagesOnly) throws IOException {
        if (address.isUnresolved()) throw new IllegalArgumentException("unknown host " + address.getHostString());
        this.localPagesOnly = localPagesOnly;
        listener = new Listener(address);
        listener.setWebSocketFactory(new Factory());
        listener.setReuseAddr(true);
        listener.setTcpNoDelay(true);
        listener.setConnectionLostTimeout(0);
        listener.start();
        try {
            started.join();
        } catch (CompletionException failure) {
            Throwable cause = failure.getCause() == null ? failure : failure.getCause();
            throw new IOException("cannot listen on " + address + ": " + cause.getMessage(), cause);
        }
    }

    /** RFC 6455, with no extension and no message longer than a datagram. */
    static List<Draft> drafts() {
        return List.of(new Draft_6455(List.of(), MAX_DATAGRAM));
    }

    public InetSocketAddress address() {
        return new InetSocketAddress(listener.getAddress().getAddress(), listener.getPort());
    }

    @Override
    public void send(WebSocketCaller to, ByteBuffer datagram) {
        to.sendOrLose(datagram);
    }

    @Override
    public @Nullable WebSocketCaller receive(ByteBuffer into) {
        Message next = unread.poll();
        if (next == null) return null;
        next.from().noteRead();
        into.put(next.bytes().limit(Math.min(next.bytes().limit(), into.remaining())));
        return next.from();
    }

    /** Now and then, hangs up on callers that the server does not talk to. */
    void sweep(long millis) {
        if (millis - sweptAt < SWEEP_MILLIS) return;
        sweptAt = millis;
        for (WebSocketCaller caller : callers) caller.hangUpIfIgnored(millis);
        callers.removeIf(WebSocketCaller::isClosed);
    }

    @Override
    public void close() {
        try {
            listener.stop(CLOSE_MILLIS);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
        callers.forEach(WebSocketCaller::hangUp);
    }

    private final class Factory extends DefaultWebSocketServerFactory {
        @Override
        public WebSocketImpl createWebSocket(WebSocketAdapter adapter, List<Draft> drafts) {
            return new WebSocketCaller(adapter, drafts, serials.incrementAndGet());
        }

        @Override
        public SocketChannel wrapChannel(SocketChannel channel, SelectionKey key) {
            WebSocketCaller caller = (WebSocketCaller) key.attachment();
            if (callers.size() < MAX_CALLERS) {
                callers.add(caller);
            } else {
                caller.setChannel(channel);
                caller.hangUp();
            }
            return channel;
        }
    }

    private final class Listener extends WebSocketServer {
        Listener(InetSocketAddress address) {
            super(address, 1, drafts());
        }

        @Override
        public void onStart() {
            started.complete(true);
        }

        @Override
        public ServerHandshakeBuilder onWebsocketHandshakeReceivedAsServer(
                WebSocket socket, Draft draft, ClientHandshake request) throws InvalidDataException {
            if (localPagesOnly
                    && request.hasFieldValue("Origin")
                    && !LOCAL.matcher(request.getFieldValue("Origin")).matches()) {
                throw new InvalidDataException(CloseFrame.POLICY_VALIDATION, "the page is not on this machine");
            }
            return super.onWebsocketHandshakeReceivedAsServer(socket, draft, request);
        }

        @Override
        public void onOpen(WebSocket socket, ClientHandshake request) {}

        @Override
        public void onMessage(WebSocket socket, ByteBuffer bytes) {
            WebSocketCaller caller = (WebSocketCaller) socket;
            if (caller.admitMessage()) unread.add(new Message(caller, bytes));
        }

        @Override
        public void onMessage(WebSocket socket, String text) {
            socket.close(CloseFrame.REFUSE, "only binary messages are taken");
        }

        @Override
        public void onClose(WebSocket socket, int code, String reason, boolean remote) {}

        /** One caller's failure only closes its socket, which its session takes as loss. */
        @Override
        public void onError(@Nullable WebSocket socket, Exception failure) {
            if (socket == null && !started.completeExceptionally(failure)) RoomServices.complain(failure);
        }
    }
}
