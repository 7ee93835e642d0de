package dev.millistep.server.internal;

import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.java_websocket.WebSocket;
import org.java_websocket.WebSocketAdapter;
import org.java_websocket.handshake.Handshakedata;

/** A {@link WebSocketCaller} that is handed its bytes, and whose answers go nowhere. */
public final class SocketlessCaller extends WebSocketAdapter {
    /** The length of each message so far. */
    public final List<Integer> messages = new ArrayList<>();

    private final WebSocketCaller caller = new WebSocketCaller(this, WebSocketPort.drafts(), 1);

    public void receive(ByteBuffer bytes) {
        if (bytes.hasRemaining() && !caller.isClosed()) caller.decode(bytes);
    }

    @Override
    public void onWebsocketMessage(WebSocket socket, ByteBuffer message) {
        if (caller.admitMessage()) messages.add(message.remaining());
    }

    @Override
    public void onWebsocketMessage(WebSocket socket, String message) {}

    @Override
    public void onWebsocketOpen(WebSocket socket, Handshakedata handshake) {}

    @Override
    public void onWebsocketClose(WebSocket socket, int code, String reason, boolean remote) {}

    @Override
    public void onWebsocketClosing(WebSocket socket, int code, String reason, boolean remote) {}

    @Override
    public void onWebsocketCloseInitiated(WebSocket socket, int code, String reason) {}

    @Override
    public void onWebsocketError(WebSocket socket, Exception failure) {}

    @Override
    public void onWriteDemand(WebSocket socket) {}

    @Override
    public InetSocketAddress getLocalSocketAddress(WebSocket socket) {
        return null;
    }

    @Override
    public InetSocketAddress getRemoteSocketAddress(WebSocket socket) {
        return null;
    }
}
