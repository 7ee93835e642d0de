package dev.millistep.server;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millistep.lockstep.Brawl;
import dev.millistep.lockstep.Ending.Reason;
import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.Session;
import dev.millistep.lockstep.Transport;
import dev.millistep.lockstep.UdpTransport;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.nio.ByteBuffer;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The other end is the JDK's WebSocket client, on loopback. */
@Timeout(120)
class ServerOverWebSocketTest {
    private static final InetSocketAddress LOOPBACK = new InetSocketAddress("127.0.0.1", 0);
    private static final HttpClient HTTP = HttpClient.newHttpClient();

    private static final class Client implements Transport<String>, WebSocket.Listener {
        final CompletableFuture<Integer> closed = new CompletableFuture<>();
        final Queue<byte[]> unread = new ConcurrentLinkedQueue<>();
        final ByteArrayOutputStream parts = new ByteArrayOutputStream();
        final MatchServer server;
        final String origin;
        WebSocket socket;

        Client(MatchServer server, String origin) {
            this.server = server;
            this.origin = origin;
            connect();
        }

        void connect() {
            socket = HTTP.newWebSocketBuilder()
                    .header("Origin", origin)
                    .buildAsync(URI.create("ws://127.0.0.1:" + port(server)), this)
                    .join();
        }

        @Override
        public CompletionStage<?> onBinary(WebSocket from, ByteBuffer data, boolean last) {
            while (data.hasRemaining()) parts.write(data.get());
            if (last) {
                unread.add(parts.toByteArray());
                parts.reset();
            }
            from.request(1);
            return null;
        }

        @Override
        public CompletionStage<?> onClose(WebSocket from, int code, String reason) {
            closed.complete(code);
            return null;
        }

        @Override
        public void send(String to, ByteBuffer datagram) {
            if (socket.isOutputClosed()) connect();
            socket.sendBinary(datagram, true).exceptionally(lost -> socket).join();
        }

        @Override
        public String receive(ByteBuffer into) {
            byte[] bytes = unread.poll();
            if (bytes == null) return null;
            into.put(bytes);
            return "server";
        }
    }

    private static int port(MatchServer server) {
        return server.webSocketAddress().orElseThrow().getPort();
    }

    private static MatchServer open() throws IOException {
        return MatchServer.builder().rules(Brawl::new).webSocket(LOOPBACK).listen(LOOPBACK);
    }

    @Test
    void aPlayerWhoseSocketBreaksComesBackAndEndsAsOneOverUdpDoes() throws Exception {
        Match match = Brawl.match(2, 90);
        try (MatchServer server = open();
                UdpTransport udp = UdpTransport.bind(LOOPBACK)) {
            Client client = new Client(server, "http://localhost:8000");
            Session<?> web =
                    Session.builder(new Brawl(), match, client).server("server").play(0);
            Session<?> desktop = Session.builder(new Brawl(), match, udp)
                    .server(server.address())
                    .play(1);
            boolean broken = false;
            while (web.ending().isEmpty() || desktop.ending().isEmpty()) {
                web.advance(System.nanoTime() / 1_000_000, 10, 0, 0);
                desktop.advance(System.nanoTime() / 1_000_000, 0, 10, 0);
                if (!broken && web.running() && web.world().tick() > 10) {
                    client.socket.abort();
                    broken = true;
                }
                Thread.sleep(33);
            }
            assertThat(broken).isTrue();
            assertThat(web.ending().orElseThrow().reason()).isEqualTo(Reason.FINISHED);
            assertThat(web.digest()).isEqualTo(desktop.digest());
        }
    }

    @Test
    void aServerWithNoSecretTakesOnlyPagesOfItsOwnMachine() throws IOException {
        try (MatchServer server = open()) {
            for (String origin : new String[] {"https://example.com", "http://localhost.example.com", "null"}) {
                assertThatThrownBy(() -> new Client(server, origin))
                        .hasCauseInstanceOf(WebSocketHandshakeException.class);
            }
        }
        try (MatchServer server =
                MatchServer.builder().secret(new byte[32]).webSocket(LOOPBACK).listen(LOOPBACK)) {
            assertThat(new Client(server, "https://example.com").socket.isInputClosed())
                    .isFalse();
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> MatchServer.builder()
                        .webSocket(new InetSocketAddress(0))
                        .listen(LOOPBACK))
                .withMessageContaining("loopback only");
    }

    @Test
    void whatIsNoDatagramClosesItsSocket() throws IOException {
        try (MatchServer server = open()) {
            Client tooLong = new Client(server, "file://");
            tooLong.send("server", ByteBuffer.allocate(Transport.MAX_DATAGRAM + 1));
            assertThat(tooLong.closed.join()).isEqualTo(1009);
            Client text = new Client(server, "file://");
            text.socket.sendText("hello", true).join();
            assertThat(text.closed.join()).isEqualTo(1003);
            try (Socket endless = new Socket(LOOPBACK.getAddress(), port(server))) {
                OutputStream out = endless.getOutputStream();
                out.write("GET / HTTP/1.1\r\nCookie: ".getBytes(US_ASCII));
                assertThatIOException().isThrownBy(() -> {
                    for (int i = 0; i < 1000; i++) {
                        out.write("x".repeat(1000).getBytes(US_ASCII));
                        Thread.sleep(5);
                    }
                });
            }
            assertThat(new Client(server, "file://").socket.isInputClosed()).isFalse();
        }
    }

    @Test
    void aTakenPortIsRefused() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, LOOPBACK.getAddress())) {
            InetSocketAddress address = (InetSocketAddress) taken.getLocalSocketAddress();
            assertThatIOException()
                    .isThrownBy(() -> MatchServer.builder().webSocket(address).listen(LOOPBACK))
                    .withMessageContaining("cannot listen on " + address);
        }
    }
}
