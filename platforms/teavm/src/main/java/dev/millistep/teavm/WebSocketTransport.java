package dev.millistep.teavm;

import dev.millistep.lockstep.Transport;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;
import org.teavm.jso.browser.Performance;
import org.teavm.jso.typedarrays.Int8Array;
import org.teavm.jso.websocket.WebSocket;

/**
 * Carries a session's datagrams from a browser to a match server, each as one binary message. It connects again by itself,
 * and loses what is sent meanwhile, as UDP would.
 *
 * <pre>{@code
 * String url = "wss://play.example.com/";
 * Session<String> session = Session.builder(new Brawl(), match, new WebSocketTransport(url))
 *         .server(url, ticket)
 *         .play(slot);
 * }</pre>
 */
public final class WebSocketTransport implements Transport<String>, AutoCloseable {
    private static final int OPEN = 1;
    private static final int CLOSED = 3;

    /** A session sends again what is lost, so a longer queue would only add delay. */
    private static final int MAX_UNSENT_BYTES = 16 * MAX_DATAGRAM;

    private static final int MAX_UNREAD = 4096;
    private static final int RETRY_MILLIS = 500;

    /** TCP can take minutes to notice that the network has changed, and a server answers far sooner than this. */
    private static final int SILENCE_MILLIS = 4000;

    private final String url;
    private final Queue<byte[]> unread = new ArrayDeque<>();
    private WebSocket socket;
    private double openedAt;
    private double heardAt;
    private boolean closed;

    /** Starts to connect to a {@code ws://} or {@code wss://} address, which is also the server's address in the session. */
    public WebSocketTransport(String url) {
        if (!url.startsWith("ws://") && !url.startsWith("wss://")) {
            throw new IllegalArgumentException("the server is '" + url + "', and must start with ws:// or wss://");
        }
        this.url = url;
        socket = connect();
    }

    @Override
    public void send(String to, ByteBuffer datagram) {
        if (closed) throw new IllegalStateException("the transport is closed");
        if (!to.equals(url)) {
            throw new IllegalArgumentException("this transport leads to " + url + ", and not to " + to);
        }
        double now = Performance.now();
        if (now - heardAt > SILENCE_MILLIS || (socket.getReadyState() == CLOSED && now - openedAt > RETRY_MILLIS)) {
            socket.close();
            socket = connect();
        }
        if (socket.getReadyState() != OPEN || socket.getBufferedAmount() > MAX_UNSENT_BYTES) return;
        byte[] bytes = new byte[datagram.remaining()];
        datagram.get(bytes);
        socket.send(Int8Array.copyFromJavaArray(bytes));
    }

    @Override
    public @Nullable String receive(ByteBuffer into) {
        byte[] bytes = unread.poll();
        if (bytes == null) return null;
        into.put(bytes, 0, Math.min(bytes.length, into.remaining()));
        return url;
    }

    /** Closes the socket, after what was sent has gone. */
    @Override
    public void close() {
        closed = true;
        socket.close();
    }

    private WebSocket connect() {
        WebSocket opening = new WebSocket(url);
        opening.setBinaryType("arraybuffer");
        opening.onMessage(message -> {
            heardAt = Performance.now();
            if (unread.size() < MAX_UNREAD) {
                unread.add(bytesOf(message.getData()).copyToJavaArray());
            }
        });
        openedAt = Performance.now();
        heardAt = openedAt;
        return opening;
    }

    @JSBody(params = "data", script = "return new Int8Array(data instanceof ArrayBuffer ? data : 0);")
    private static native Int8Array bytesOf(JSObject data);
}
