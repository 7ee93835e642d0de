package dev.millistep.viewer;

import dev.millistep.internal.bytes.ByteWriter;

/** Data for the page, deflated so that a browser can unpack it unaided. */
final class Block {
    /** A shorter section would not pay for a Huffman table of its own. */
    private static final int SHORTEST_SECTION = 512;

    private static final int MOST_PENDING = 1 << 20;

    private final Packer packer;
    private final ByteWriter pending = new ByteWriter();

    Block() {
        this(false);
    }

    private Block(boolean forNumbers) {
        packer = new Packer(forNumbers);
    }

    static Block ofNumbers() {
        return new Block(true);
    }

    /** Adds a signed number: seven bits to a byte, lowest first, with the sign in the lowest bit. */
    void number(long value) {
        withRoom().signed(value);
    }

    void ascii(char character) {
        // The varint of an ASCII character is its one byte.
        withRoom().unsigned(character);
    }

    void json(Object value) {
        byte[] bytes = Json.of(value);
        withRoom().raw(bytes, 0, bytes.length);
    }

    /** Says that what follows is of another kind, and is better packed apart. */
    void endSection() {
        if (pending.size() >= SHORTEST_SECTION) pack(true);
    }

    /** Returns at least the packed size of what has been added. */
    long packedSize() {
        endSection();
        return packer.packedSize() + pending.size();
    }

    long unpackedSize() {
        return packer.unpackedSize() + pending.size();
    }

    byte[] finish() {
        pack(false);
        return packer.finish();
    }

    private ByteWriter withRoom() {
        if (pending.size() > MOST_PENDING) pack(true);
        return pending;
    }

    private void pack(boolean flush) {
        packer.add(pending.array(), pending.size(), flush);
        pending.clear();
    }
}
