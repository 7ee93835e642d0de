package dev.millistep.lockstep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.lockstep.internal.codec.Digest;
import dev.millistep.lockstep.internal.rollback.InputQueue;
import dev.millistep.lockstep.internal.rules.Payload;
import dev.millistep.lockstep.internal.rules.Referee;
import dev.millistep.lockstep.internal.rules.Terms;
import dev.millistep.lockstep.internal.wire.Envelope;
import dev.millistep.lockstep.internal.wire.Packet;
import dev.millistep.lockstep.internal.wire.PacketCodec;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/**
 * A transport that shows each outgoing datagram to a test, which may change it, or lose it by returning null.
 */
record Tap(Transport<String> inner, boolean sealed, BiFunction<String, ByteBuffer, ByteBuffer> edit)
        implements Transport<String> {
    /** Where a packet starts in its datagram: after the envelope and the sequence number. */
    static final int PACKET_AT = Envelope.LENGTH + Long.BYTES;

    /** The same for packets, in a party that is {@linkplain Party#inTheClear in the clear}. */
    static UnaryOperator<Transport<String>> of(Party party, BiFunction<String, Packet, Packet> edit) {
        Terms terms = Referee.start(party.rules.get(), party.match).terms();
        assertThat(party.clear).as("the party is in the clear").isTrue();
        return inner -> new Tap(inner, true, (to, datagram) -> {
            if (isHello(datagram, party.match)) return datagram;
            Packet packet =
                    edit.apply(to, new PacketCodec(0).read(datagram.duplicate().position(PACKET_AT), terms));
            if (packet == null) return null;
            ByteBuffer edited = ByteBuffer.allocate(MAX_DATAGRAM).put(datagram.limit(PACKET_AT));
            PacketCodec.write(packet, edited::put);
            return withChecksum(edited.flip());
        });
    }

    static boolean isHello(ByteBuffer datagram, Match match) {
        return datagram.getLong(Integer.BYTES)
                == Digest.of(match.id().getBytes(UTF_8)).prefix();
    }

    /** Makes a changed datagram's checksum right again, as anyone can. */
    static ByteBuffer withChecksum(ByteBuffer datagram) {
        return datagram.putInt(0, Envelope.checksum(datagram.position(Integer.BYTES)))
                .rewind();
    }

    static Packet.Report with(Packet.Report report, Packet.Run<Long> checks, Packet.Run<InputQueue.Input> inputs) {
        return new Packet.Report(
                report.standing(),
                report.stay(),
                report.timing(),
                report.view(),
                report.complaints(),
                report.simulated(),
                report.confirmed(),
                report.ack(),
                checks,
                report.announcement(),
                inputs);
    }

    /** Returns a packet in which the sender's input for one tick is another. */
    static Packet withInput(Packet packet, int tick, Integer... values) {
        if (!(packet instanceof Packet.Report report) || report.inputs().at(tick) == null) return packet;
        List<InputQueue.Input> inputs = new ArrayList<>(report.inputs().items());
        inputs.set(tick - report.inputs().from(), new InputQueue.Input(List.of(values), 0, Payload.NONE));
        return with(report, report.checks(), new Packet.Run<>(report.inputs().from(), inputs));
    }

    @Override
    public void send(String to, ByteBuffer datagram) {
        ByteBuffer edited = edit.apply(to, datagram);
        if (edited != null) inner.send(to, edited);
    }

    @Override
    public String receive(ByteBuffer into) {
        return inner.receive(into);
    }
}
