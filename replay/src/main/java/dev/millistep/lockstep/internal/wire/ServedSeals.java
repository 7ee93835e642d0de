package dev.millistep.lockstep.internal.wire;

import dev.millistep.lockstep.internal.rules.Terms;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One end of an open link between a session and a match server: it turns packets into datagrams, and back. */
public final class ServedSeals {
    private final PacketSeal outgoing;
    private final PacketSeal incoming;
    private final PacketCodec codec;

    ServedSeals(PacketSeal outgoing, PacketSeal incoming, int attachmentBytes) {
        this.outgoing = outgoing;
        this.incoming = incoming;
        this.codec = new PacketCodec(attachmentBytes);
    }

    /** Returns the envelope's tag of the datagrams that come to this end. */
    public long tag() {
        return incoming.tag();
    }

    public void send(Packet packet, Consumer<ByteBuffer> datagrams) {
        PacketCodec.write(packet, bytes -> datagrams.accept(outgoing.seal(bytes)));
    }

    /**
     * Returns the packet in an envelope's content, or null for a repeat or a part of one.
     *
     * @throws IllegalArgumentException if it is damaged or forged
     */
    public @Nullable Packet open(ByteBuffer content, @Nullable Terms terms) {
        return incoming.open(content) ? codec.read(content, terms) : null;
    }
}
