package dev.millistep.lockstep.internal.wire;

import dev.millistep.lockstep.internal.codec.Digest;
import dev.millistep.lockstep.internal.codec.WireReader;
import dev.millistep.lockstep.internal.codec.WireWriter;
import dev.millistep.lockstep.internal.wire.Packet.Run;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The items of a packet that are too long to lie in it, such as an input with a large command. The packet has the item's
 * SHA-256, and the item goes ahead of it in parts. Parts add up over the packet's repeats, so loss only delays an item.
 */
final class Attachments {
    /** The code of the packet that holds a part. */
    static final int PART = 0;

    /** Leaves room in a datagram for the seal, a digest and a part's own numbers. */
    private static final int PART_BYTES = Connection.MAX_PACKET - 48;

    private static final class Item {
        final byte[] bytes;
        final BitSet missing = new BitSet();

        Item(int length) {
            bytes = new byte[length];
            missing.set(0, (length - 1) / PART_BYTES + 1);
        }
    }

    private final int maxBytes;
    /** By digest, the least recently used first. */
    private final Map<String, Item> items = new LinkedHashMap<>(4, 1, true);

    private int held;

    /** Makes a store for the items that arrive on one link. */
    Attachments(int maxBytes) {
        this.maxBytes = maxBytes;
    }

    /** Sends an item's parts, and returns the digest that stands for it. */
    static Digest send(byte[] item, Consumer<ByteBuffer> packets) {
        Digest digest = Digest.of(item);
        for (int from = 0; from < item.length; from += PART_BYTES) {
            int index = from / PART_BYTES;
            byte[] part = Arrays.copyOfRange(item, from, Math.min(item.length, from + PART_BYTES));
            packets.accept(ByteBuffer.wrap(WireWriter.toBytes(out -> {
                digest.write(out.putInt(PART));
                out.putInt(item.length).putInt(index).putRaw(part);
            })));
        }
        return digest;
    }

    /** Reads a part, after its code. */
    void receive(WireReader in) {
        String digest = Digest.read(in).hex();
        int length = in.getInt(PacketWriter.MAX_INLINE_BYTES + 1, maxBytes);
        int index = in.getInt(0, (length - 1) / PART_BYTES);
        byte[] part = in.getRaw(Math.min(PART_BYTES, length - index * PART_BYTES));
        Item item = items.get(digest);
        if (item == null) {
            for (Iterator<Item> oldest = items.values().iterator(); held + length > maxBytes; oldest.remove()) {
                held -= oldest.next().bytes.length;
            }
            item = new Item(length);
            items.put(digest, item);
            held += length;
        }
        if (item.bytes.length != length) throw new IllegalArgumentException("the parts of an item differ in length");
        System.arraycopy(part, 0, item.bytes, index * PART_BYTES, part.length);
        item.missing.clear(index);
    }

    /** Reads what {@link PacketWriter#putRun} wrote. The run ends before an item whose parts have not all come. */
    <T> Run<T> getRun(WireReader in, Function<WireReader, T> reader) {
        int from = in.getTick();
        List<T> read = new ArrayList<>();
        boolean unbroken = true;
        for (int left = in.getByte(); left > 0; left--) {
            byte[] bytes = in.getBytes();
            if (bytes.length == 0) bytes = whole(Digest.read(in));
            unbroken &= bytes != null;
            if (bytes != null && unbroken) read.add(WireReader.whole(ByteBuffer.wrap(bytes), reader));
        }
        return new Run<>(from, read);
    }

    private byte @Nullable [] whole(Digest digest) {
        Item item = items.get(digest.hex());
        return item == null || !item.missing.isEmpty() ? null : item.bytes;
    }
}
