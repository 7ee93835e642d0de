package dev.millistep.lockstep.internal.wire;

import dev.millistep.lockstep.internal.agreement.Ledger;
import dev.millistep.lockstep.internal.agreement.View;
import dev.millistep.lockstep.internal.agreement.View.Cut;
import dev.millistep.lockstep.internal.codec.Checks;
import dev.millistep.lockstep.internal.codec.WireReader;
import dev.millistep.lockstep.internal.codec.WireWriter;
import dev.millistep.lockstep.internal.rollback.InputQueue.Input;
import dev.millistep.lockstep.internal.rules.Terms;
import dev.millistep.lockstep.internal.wire.Packet.Dropped;
import dev.millistep.lockstep.internal.wire.Packet.Fetch;
import dev.millistep.lockstep.internal.wire.Packet.Follow;
import dev.millistep.lockstep.internal.wire.Packet.Piece;
import dev.millistep.lockstep.internal.wire.Packet.Report;
import dev.millistep.lockstep.internal.wire.Packet.Run;
import dev.millistep.lockstep.internal.wire.Packet.Standing;
import dev.millistep.lockstep.internal.wire.Packet.Turns;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Packets as bytes. A packet is read and checked whole, so a bad one changes nothing. An instance reads what arrives on one
 * link, and keeps that link's {@link Attachments}.
 */
public final class PacketCodec {
    /** The most checks in a packet. That confirms at full speed on a round trip of over a second at 30 Hz. */
    public static final int MAX_CHECKS = 48;

    /** Holds a row in which every player has all the commands and join data that it may, twice over. */
    public static final int ROOM_FOR_ROWS = 96 << 10;

    /** Holds what one packet of a player's own can have attached. */
    public static final int ROOM_FOR_COMMANDS = 24 << 10;

    private static final int REPORT = 1;
    private static final int FOLLOW = 2;
    private static final int TURNS = 3;
    private static final int FETCH = 4;
    private static final int PIECE = 5;
    private static final int DROPPED = 6;

    /** In the order of their codes. */
    private static final List<Standing> STANDINGS =
            List.of(Standing.PLAYING, Standing.ENDED, Standing.GOODBYE, Standing.GAVE_UP, Standing.DISPUTING);

    private final Attachments attachments;

    /** Makes a reader that keeps up to so many bytes of attachments. */
    public PacketCodec(int room) {
        attachments = new Attachments(room);
    }

    /** Hands over the parts of a packet's attachments, and then the packet. Of its lists, only what fits is written. */
    public static void write(Packet packet, Consumer<ByteBuffer> packets) {
        packets.accept(ByteBuffer.wrap(WireWriter.toBytes(out -> write(new PacketWriter(out, packets), packet))));
    }

    private static void write(PacketWriter to, Packet packet) {
        WireWriter out = to.out;
        if (packet instanceof ServedPacket served) {
            ServedCodec.write(to, served);
        } else if (packet instanceof Report report) {
            writeReport(to, report);
        } else if (packet instanceof Follow follow) {
            to.put(FOLLOW, follow.next());
            out.putFlag(follow.wantsTurns()).putFlag(follow.ready());
        } else if (packet instanceof Turns turns) {
            to.put(TURNS);
            turns.view().write(out);
            to.put(turns.oldest(), turns.confirmed());
            to.putRun(turns.entries(), Connection.MAX_PACKET, entry -> WireWriter.toBytes(entry::write));
        } else if (packet instanceof Fetch fetch) {
            to.put(FETCH, fetch.subject());
            out.putByte(fetch.pieces().size());
            for (int index : fetch.pieces()) out.putInt(index);
        } else if (packet instanceof Piece piece) {
            to.put(PIECE, piece.subject(), piece.checksum(), piece.length(), piece.index());
            byte[] content = new byte[piece.bytes().remaining()];
            piece.bytes().duplicate().get(content);
            out.putRaw(content);
        } else {
            Dropped dropped = (Dropped) packet;
            to.put(DROPPED, dropped.stay());
            dropped.cut().write(out);
            out.putFlag(dropped.mayReturn());
        }
    }

    /**
     * Reads a packet, or returns null for a part of an attachment.
     *
     * @param terms null on a server, until the sender has entered a match
     * @throws IllegalArgumentException if the bytes are bad: {@link Terms.OutOfRange} for a forbidden input
     */
    public @Nullable Packet read(ByteBuffer bytes, @Nullable Terms terms) {
        return WireReader.whole(bytes, in -> Optional.ofNullable(read(in, terms)))
                .orElse(null);
    }

    private @Nullable Packet read(WireReader in, @Nullable Terms terms) {
        int code = in.getInt(Attachments.PART, ServedCodec.LAST_CODE);
        if (code == Attachments.PART) {
            attachments.receive(in);
            return null;
        }
        if (code > DROPPED) return ServedCodec.read(code, in, terms, attachments);
        if (terms == null) throw new IllegalArgumentException("a packet comes before its match");
        return switch (code) {
            case REPORT -> readReport(in, terms);
            case FOLLOW -> new Follow(in.getTick(), in.getFlag(), in.getFlag());
            case TURNS ->
                new Turns(
                        View.read(in, terms.slots()),
                        in.getTick(),
                        in.getTick(),
                        attachments.getRun(in, entry -> Ledger.Entry.read(entry, terms)));
            case FETCH -> new Fetch(getSubject(in), getList(in, () -> in.getInt(0, Integer.MAX_VALUE)));
            case PIECE -> readPiece(in);
            default -> new Dropped(in.getTick(), Cut.read(in), in.getFlag());
        };
    }

    private static void writeReport(PacketWriter to, Report report) {
        to.put(REPORT, STANDINGS.indexOf(report.standing()), report.stay());
        to.out.putLong(report.timing().stamp()).putLong(report.timing().echo());
        to.put(report.timing().held());
        report.view().write(to.out);
        to.put(report.complaints().unwanted(), report.complaints().slow());
        to.put(report.simulated(), report.confirmed(), report.ack());
        to.putChecks(report.checks());
        to.putRun(report.announcement(), Connection.MAX_PACKET, input -> WireWriter.toBytes(input::write));
        to.putRun(report.inputs(), Connection.MAX_PACKET, input -> WireWriter.toBytes(input::write));
    }

    private Report readReport(WireReader in, Terms terms) {
        return new Report(
                STANDINGS.get(in.getInt(0, STANDINGS.size() - 1)),
                in.getTick(),
                new Packet.Timing(in.getLong(), in.getLong(), in.getInt(-1, Integer.MAX_VALUE)),
                View.read(in, terms.slots()),
                new Packet.Complaints(in.getSlots(terms.slots()), in.getSlots(terms.slots())),
                in.getTick(),
                in.getTick(),
                in.getTick(),
                getChecks(in),
                attachments.getRun(in, input -> Input.read(input, terms)),
                attachments.getRun(in, input -> Input.read(input, terms)));
    }

    private static Piece readPiece(WireReader in) {
        int subject = getSubject(in);
        int checksum = in.getInt();
        int length = in.getInt(1, Integer.MAX_VALUE);
        int index = in.getInt(0, Piece.count(length) - 1);
        int size = Piece.sizeOf(index, length);
        Checks.range("a piece's length", in.remaining(), size, size);
        return new Piece(subject, checksum, length, index, ByteBuffer.wrap(in.getRaw(size)));
    }

    private static int getSubject(WireReader in) {
        return in.getInt(Fetch.LATEST, Checks.MAX_TICK);
    }

    static Run<Long> getChecks(WireReader in) {
        return new Run<>(in.getTick(), getList(in, in::getLong));
    }

    private static <T> List<T> getList(WireReader in, Supplier<T> reader) {
        List<T> items = new ArrayList<>();
        for (int left = in.getByte(); left > 0; left--) items.add(reader.get());
        return items;
    }
}
