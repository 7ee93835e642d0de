package dev.millistep.internal.bytes;

/**
 * Writes some bytes as changes to others, the base. Each step is a count and that many new bytes, then how many bytes of the
 * base to pass over, and then how many to copy.
 */
public final class DeltaWriter {
    private final ByteWriter out = new ByteWriter();
    private final ByteWriter added = new ByteWriter();
    private long size;

    /** Where the last step's copy ended in the base, and where the present one starts and ends. */
    private int baseDone;

    private int copyFrom;
    private int copyTo;

    public void add(byte[] bytes) {
        if (copyTo > copyFrom && bytes.length > 0) {
            endStep();
        }
        added.raw(bytes, 0, bytes.length);
        size += bytes.length;
    }

    /** Copies come in the order of the base. */
    public void copy(int from, int length) {
        if (from != copyTo && length > 0) {
            if (copyTo > copyFrom) {
                endStep();
            }
            copyFrom = from;
            copyTo = from;
        }
        copyTo += length;
        size += length;
    }

    private void endStep() {
        out.unsigned(added.size()).raw(added.array(), 0, added.size());
        out.unsigned(copyFrom - baseDone).unsigned(copyTo - copyFrom);
        added.clear();
        baseDone = copyTo;
        copyFrom = copyTo;
    }

    /** How many bytes the changes stand for. */
    public long size() {
        return size;
    }

    /** That size, and then the steps. */
    public byte[] finish() {
        endStep();
        return new ByteWriter().unsigned(size).raw(out.array(), 0, out.size()).toArray();
    }

    /** How many bytes a stranger's changes claim to stand for. */
    public static int sizeOf(byte[] changes) {
        return new ByteReader().over(changes, 0, changes.length).upTo(Integer.MAX_VALUE - 8, "a size");
    }

    /**
     * Makes the bytes that a stranger's changes stand for.
     *
     * @throws MalformedException if they do not fit the base or their stated size
     */
    public static byte[] apply(byte[] changes, byte[] base) {
        ByteReader in = new ByteReader().over(changes, 0, changes.length);
        byte[] whole = new byte[in.upTo(Integer.MAX_VALUE - 8, "a size")];
        int size = 0;
        int from = 0;
        while (in.remaining() > 0) {
            int added = in.count(whole.length - size, "a number of new bytes");
            System.arraycopy(changes, in.position(), whole, size, added);
            in.over(changes, in.position() + added, changes.length);
            size += added;
            from += in.upTo(base.length - from, "a number of bytes to pass over");
            int copied = in.upTo(Math.min(base.length - from, whole.length - size), "a number of bytes to copy");
            System.arraycopy(base, from, whole, size, copied);
            from += copied;
            size += copied;
        }
        if (size != whole.length) {
            throw new MalformedException("the bytes end too soon");
        }
        return whole;
    }
}
