package dev.millistep.lockstep.internal.wire;

import dev.millistep.lockstep.Ending.Reason;
import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.internal.codec.Checks;
import dev.millistep.lockstep.internal.codec.WireReader;
import dev.millistep.lockstep.internal.codec.WireWriter;
import dev.millistep.lockstep.internal.rules.Payload;
import dev.millistep.lockstep.internal.rules.Terms;
import dev.millistep.lockstep.internal.wire.Packet.Run;
import dev.millistep.lockstep.internal.wire.ServedPacket.Beat;
import dev.millistep.lockstep.internal.wire.ServedPacket.Dismissal;
import dev.millistep.lockstep.internal.wire.ServedPacket.Enter;
import dev.millistep.lockstep.internal.wire.ServedPacket.Leave;
import dev.millistep.lockstep.internal.wire.ServedPacket.Offer;
import dev.millistep.lockstep.internal.wire.ServedPacket.Order;
import dev.millistep.lockstep.internal.wire.ServedPacket.Update;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The bytes of each {@link ServedPacket}. Their codes follow those of {@link PacketCodec}. */
final class ServedCodec {
    private static final int ENTER = 7;
    private static final int OFFER = 8;
    private static final int UPDATE = 9;
    private static final int LEAVE = 10;
    private static final int DISMISSAL = 11;
    static final int LAST_CODE = DISMISSAL;

    /** Leaves room in an offer for the most checks and inputs. */
    private static final int ORDERS_END = 450;

    /** In characters, so that any text fits a datagram. */
    private static final int MAX_MESSAGE = 360;

    private ServedCodec() {}

    static void write(PacketWriter to, ServedPacket packet) {
        WireWriter out = to.out;
        if (packet instanceof Offer offer) {
            out.putInt(OFFER).putLong(offer.stamp());
            to.put(offer.nextRow(), offer.nextAgreed(), offer.unwanted());
            to.putRun(offer.orders(), ORDERS_END, ServedCodec::toBytes);
            to.putChecks(offer.checks());
            to.putRun(offer.inputs(), Connection.MAX_PACKET, ServedCodec::toBytes);
        } else if (packet instanceof Update update) {
            Beat beat = update.beat();
            out.putInt(UPDATE).putLong(beat.echo()).putLong(beat.arrivedAt()).putInt(beat.held());
            out.putInt(update.closed()).putFlag(update.fromStart());
            to.put(update.awaited(), update.nextCheck(), update.nextOrder());
            to.putChecks(update.agreed());
            to.putRun(update.rows(), Connection.MAX_PACKET, row -> row);
        } else if (packet instanceof Enter enter) {
            to.put(ENTER);
            to.putRun(new Run<>(0, List.of(enter)), Connection.MAX_PACKET, ServedCodec::toBytes);
        } else if (packet instanceof Leave leave) {
            out.putInt(LEAVE).putText(leave.reason().name());
        } else {
            Dismissal dismissal = (Dismissal) packet;
            String message = dismissal.message();
            out.putInt(DISMISSAL).putText(dismissal.reason().name()).putInt(dismissal.tick());
            out.putText(message.substring(0, Math.min(message.length(), MAX_MESSAGE)));
        }
    }

    /** Returns null for an {@link Enter} whose parts have not all come. */
    static @Nullable ServedPacket read(int code, WireReader in, @Nullable Terms terms, Attachments attachments) {
        if (code == ENTER) return attachments.getRun(in, ServedCodec::readEnter).at(0);
        if (code == LEAVE) return new Leave(Reason.valueOf(in.getText()));
        if (terms == null) throw new IllegalArgumentException("a packet comes before its match");
        return switch (code) {
            case OFFER ->
                new Offer(
                        in.getLong(),
                        in.getInt(-1, Checks.MAX_TICK),
                        in.getTick(),
                        in.getSlots(terms.slots()),
                        attachments.getRun(in, ServedCodec::readOrder),
                        PacketCodec.getChecks(in),
                        attachments.getRun(in, terms::readInput));
            case UPDATE ->
                new Update(
                        new Beat(in.getLong(), in.getLong(), in.getInt(-1, Integer.MAX_VALUE)),
                        in.getTick(),
                        in.getFlag(),
                        in.getSlots(terms.slots()),
                        in.getTick(),
                        in.getTick(),
                        PacketCodec.getChecks(in),
                        attachments.getRun(in, row -> row.getRaw(row.remaining())));
            default -> new Dismissal(Reason.valueOf(in.getText()), in.getTick(), Checks.printable(in.getText()));
        };
    }

    private static byte[] toBytes(List<Integer> input) {
        return WireWriter.toBytes(out -> input.forEach(out::putInt));
    }

    private static byte[] toBytes(Order order) {
        return WireWriter.toBytes(
                out -> out.putInt(order.tick()).putBytes(order.command().array()));
    }

    private static Order readOrder(WireReader in) {
        return new Order(in.getTick(), ByteBuffer.wrap(Payload.checkCommand(in.getBytes())));
    }

    private static byte[] toBytes(Enter enter) {
        return WireWriter.toBytes(out -> {
            out.putLong(enter.session()).putFlag(enter.resuming()).putInt(enter.slot());
            enter.terms().write(out);
            out.putBytes(enter.joining().joinData());
        });
    }

    private static Enter readEnter(WireReader in) {
        return new Enter(
                in.getLong(),
                in.getFlag(),
                in.getInt(Credentials.SPECTATOR, Match.MAX_SLOTS - 1),
                Terms.read(in),
                new Payload(in.getBytes(), List.of()));
    }
}
