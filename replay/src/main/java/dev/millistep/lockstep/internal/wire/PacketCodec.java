package dev.millistep.lockstep.internal.wire;

import dev.millistep.lockstep.internal.agreement.Ledger;
import dev.millistep.lockstep.internal.agreement.View;
import dev.millistep.lockstep.internal.codec.Checks;
import dev.millistep.lockstep.internal.codec.WireReader;
import dev.millistep.lockstep.internal.codec.WireWriter;
import dev.millistep.lockstep.internal.rollback.InputQueue.Input;
import dev.millistep.lockstep.internal.rules.InputRow;
import dev.millistep.lockstep.internal.rules.Terms;
import dev.millistep.lockstep.internal.wire.Packet.Dropped;
import dev.millistep.lockstep.internal.wire.Packet.Fetch;
import dev.millistep.lockstep.internal.wire.Packet.Follow;
import dev.millistep.lockstep.internal.wire.Packet.Piece;
import dev.millistep.lockstep.internal.wire.Packet.Report;
import dev.millistep.lockstep.internal.wire.Packet.Run;
import dev.millistep.lockstep.internal.wire.Packet.Standing;
import dev.millistep.lockstep.internal.wire.Packet.Timing;
import dev.millistep.lockstep.internal.wire.Packet.Turns;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** Packets as bytes. A packet is read and checked whole, so a bad one changes nothing. */
public final class PacketCodec {

    private static final int REPORT = 1;
    private static final int FOLLOW = 2;
    private static final int TURNS = 3;
    private static final int FETCH = 4;
    private static final int PIECE = 5;
    private static final int DROPPED = 6;

    /** In the order of their codes. */
    private static final List<Standing> STANDINGS =
            List.of(Standing.PLAYING, Standing.ENDED, Standing.GOODBYE, Standing.GAVE_UP);

    /** The most items in a list, whose length takes one byte. */
    private static final int MAX_ITEMS = 255;

    private static final int MAX_INPUT_BYTES = 2 + 5 * InputRow.MAX_WIDTH;

    private PacketCodec() {}

    /** Returns a packet's bytes. Of the list that ends it, only the start that fits a datagram is written. */
    public static ByteBuffer write(Packet packet) {
        return ByteBuffer.wrap(WireWriter.toBytes(out -> write(out, packet)));
    }

    private static void write(WireWriter out, Packet packet) {
        if (packet instanceof Report report) {
            writeReport(out, report);
        } else if (packet instanceof Follow follow) {
            put(out, FOLLOW, follow.next());
            out.putFlag(follow.wantsTurns());
            out.putFlag(follow.ready());
        } else if (packet instanceof Turns turns) {
            put(out, TURNS);
            turns.view().write(out);
            put(out, turns.oldest(), turns.confirmed(), turns.entries().from());
            putList(out, turns.entries().items(), Ledger.Entry.MAX_BYTES, Ledger.Entry::write);
        } else if (packet instanceof Fetch fetch) {
            put(out, FETCH, fetch.subject());
            putList(out, fetch.pieces(), 5, (index, to) -> to.putInt(index));
        } else if (packet instanceof Piece piece) {
            put(out, PIECE, piece.subject(), piece.checksum(), piece.length(), piece.index());
            byte[] content = new byte[piece.bytes().remaining()];
            piece.bytes().duplicate().get(content);
            out.putRaw(content);
        } else {
            put(out, DROPPED, ((Dropped) packet).tick());
        }
    }

    /** Reads a packet, or throws {@link IllegalArgumentException}: {@link Terms.OutOfRange} for a forbidden input. */
    public static Packet read(ByteBuffer bytes, Terms terms) {
        return WireReader.whole(bytes, in -> switch (in.getInt(REPORT, DROPPED)) {
            case REPORT -> readReport(in, terms);
            case FOLLOW -> new Follow(in.getTick(), in.getFlag(), in.getFlag());
            case TURNS ->
                new Turns(
                        View.read(in, terms.slots()),
                        in.getTick(),
                        in.getTick(),
                        getRun(in, () -> Ledger.Entry.read(in, terms)));
            case FETCH -> new Fetch(getSubject(in), getList(in, () -> in.getInt(0, Integer.MAX_VALUE)));
            case PIECE -> readPiece(in);
            default -> new Dropped(in.getTick());
        });
    }

    private static void writeReport(WireWriter out, Report report) {
        put(out, REPORT, STANDINGS.indexOf(report.standing()));
        out.putLong(report.timing().stamp()).putLong(report.timing().echo());
        put(out, report.timing().held());
        report.view().write(out);
        put(
                out,
                report.simulated(),
                report.confirmed(),
                report.ack(),
                report.checks().from());
        putList(out, report.checks().items(), Long.BYTES, (check, to) -> to.putLong(check));
        put(out, report.inputs().from());
        putList(out, report.inputs().items(), MAX_INPUT_BYTES, (input, to) -> {
            for (int value : input.values()) to.putInt(value);
            to.putInt(input.votes());
        });
    }

    private static Report readReport(WireReader in, Terms terms) {
        return new Report(
                STANDINGS.get(in.getInt(0, STANDINGS.size() - 1)),
                new Timing(in.getLong(), in.getLong(), in.getInt(-1, Integer.MAX_VALUE)),
                View.read(in, terms.slots()),
                in.getTick(),
                in.getTick(),
                in.getTick(),
                getRun(in, in::getLong),
                getRun(
                        in,
                        () -> new Input(
                                terms.check(InputRow.readValues(in, terms.width())), in.getSlots(terms.slots()))));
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

    private static void put(WireWriter out, int... values) {
        for (int value : values) out.putInt(value);
    }

    private static <T> void putList(WireWriter out, List<T> items, int maxItemBytes, BiConsumer<T, WireWriter> writer) {
        int countAt = out.size();
        out.putByte(0);
        int count = 0;
        while (count < Math.min(items.size(), MAX_ITEMS) && out.size() + maxItemBytes <= Connection.MAX_PACKET) {
            writer.accept(items.get(count++), out);
        }
        out.setByte(countAt, count);
    }

    private static <T> List<T> getList(WireReader in, Supplier<T> reader) {
        List<T> items = new ArrayList<>();
        for (int left = in.getByte(); left > 0; left--) items.add(reader.get());
        return items;
    }

    private static <T> Run<T> getRun(WireReader in, Supplier<T> reader) {
        return new Run<>(in.getTick(), getList(in, reader));
    }
}
