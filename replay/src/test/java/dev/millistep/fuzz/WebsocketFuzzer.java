package dev.millistep.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.millistep.lockstep.Transport;
import dev.millistep.server.internal.SocketlessCaller;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;

/**
 * Whatever a WebSocket's caller sends, nothing is thrown and no message is longer than a datagram. An input's first byte is the size
 * of the pieces in which the rest arrives. That is tried as it is, and after a proper opening request.
 */
public final class WebsocketFuzzer {
    private static final String REQUEST =
            "GET / HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                    + "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n";

    private WebsocketFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        if (input.length == 0) return;
        int piece = 1 + (input[0] & 0xFF);
        for (String opening : List.of("", REQUEST)) {
            SocketlessCaller caller = new SocketlessCaller();
            caller.receive(ISO_8859_1.encode(opening));
            for (int at = 1; at < input.length; at += piece) {
                caller.receive(ByteBuffer.wrap(input).slice(at, Math.min(piece, input.length - at)));
            }
            if (caller.messages.stream().anyMatch(length -> length > Transport.MAX_DATAGRAM)) {
                throw new AssertionError("messages of " + caller.messages + " bytes");
            }
        }
    }

    static List<byte[]> seeds() {
        String mask = "01020304";
        String whole = "8282" + mask + "aabb";
        String fragments = "0281" + mask + "aa" + "8980" + mask + "80fe0080" + mask + "00".repeat(128);
        String textAndClose = "8181" + mask + "40" + "8882" + mask + "02ea";
        return List.of(
                ("~" + REQUEST).getBytes(ISO_8859_1),
                HexFormat.of().parseHex("ff" + whole + fragments + textAndClose),
                HexFormat.of().parseHex("03" + fragments + "82ff000000007fffffff" + mask));
    }
}
