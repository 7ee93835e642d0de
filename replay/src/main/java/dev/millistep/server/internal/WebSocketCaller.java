package dev.millistep.server.internal;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.java_websocket.WebSocketImpl;
import org.java_websocket.WebSocketListener;
import org.java_websocket.drafts.Draft;
import org.java_websocket.exceptions.WebsocketNotConnectedException;
import org.java_websocket.framing.CloseFrame;

/** One WebSocket connection, with a bound on all that a stranger can make it hold. */
final class WebSocketCaller extends WebSocketImpl {
    /** The most datagrams that wait in each direction. More are lost, and sessions send them again. */
    private static final int MAX_WAITING = 128;

    /** The most bytes with no whole message among them: an opening request with its cookies, fragments or pings. */
    private static final int MAX_IDLE_BYTES = 32 << 10;

    /** A server sends to each of its sessions many times a second. */
    private static final int IGNORED_MILLIS = 10_000;

    private final long serial;
    private final AtomicInteger unread = new AtomicInteger();
    private volatile long sentAt = ServerThreads.millis();

    // Only the thread that decodes uses this.
    private int idleBytes;

    WebSocketCaller(WebSocketListener listener, List<Draft> drafts, long serial) {
        super(listener, drafts);
        this.serial = serial;
    }

    @Override
    public void decode(ByteBuffer bytes) {
        idleBytes += bytes.remaining();
        try {
            super.decode(bytes);
        } catch (RuntimeException malformed) {
            // The library trips over some frames, such as a close whose reason is not UTF-8, and would keep the socket
            // open.
            hangUp();
        }
        // The library answers each ping, whether or not the caller reads.
        if (idleBytes > MAX_IDLE_BYTES || outQueue.size() > 2 * MAX_WAITING) hangUp();
    }

    /** Notes a whole message, and returns whether it may wait to be read. */
    boolean admitMessage() {
        idleBytes = 0;
        return unread.getAndUpdate(count -> Math.min(count + 1, MAX_WAITING)) < MAX_WAITING;
    }

    void noteRead() {
        unread.decrementAndGet();
    }

    void sendOrLose(ByteBuffer datagram) {
        if (!isOpen() || outQueue.size() >= MAX_WAITING) return;
        sentAt = ServerThreads.millis();
        byte[] bytes = new byte[datagram.remaining()];
        datagram.get(bytes);
        try {
            send(bytes);
        } catch (WebsocketNotConnectedException justClosed) {
            // It is lost, as one to a player who has gone would be.
        }
    }

    void hangUpIfIgnored(long millis) {
        if (millis - sentAt > IGNORED_MILLIS) hangUp();
    }

    void hangUp() {
        closeConnection(CloseFrame.ABNORMAL_CLOSE, "");
    }

    /** A knock's cookie is made from this, so no two callers may share it. */
    @Override
    public String toString() {
        return "WebSocket " + serial;
    }
}
