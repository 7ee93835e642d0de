package dev.millistep.replay.internal.format;

/** Walks a run of records, one at a time and without allocating. */
public final class Records {
    /** One call, in the engine's encoding. */
    public static final int CALL = 1;

    /** A step, and the hash after it. */
    public static final int STEP = 2;

    /** The hash as the world stands. */
    public static final int CHECK = 3;

    /** Records that were played and then undone by a restore. */
    public static final int ROLLBACK = 4;

    /** One tick's inputs, and the hash after the rules and the step. */
    public static final int INPUTS = 5;

    public final byte[] bytes;
    private final ValueReader in;

    public int tag;

    /** Where the present record starts, at its tag. */
    int start;

    /** Where its call, inputs or inner records start. */
    public int from;

    public int to;
    public long hash;

    public Records(byte[] bytes) {
        this(bytes, 0, bytes.length);
    }

    public Records(ValueWriter bytes) {
        this(bytes.array(), 0, bytes.size());
    }

    private Records(byte[] bytes, int from, int to) {
        this.bytes = bytes;
        in = new ValueReader(bytes, from, to);
    }

    public boolean next() {
        if (in.atEnd()) return false;
        start = in.position();
        tag = in.u8();
        if (tag < CALL || tag > INPUTS) throw ReplayException.damaged("it has a record of the unknown type " + tag);
        if (tag != STEP && tag != CHECK) {
            from = in.skip(in.varint());
            to = in.position();
        }
        if (tag != CALL && tag != ROLLBACK) hash = in.u64();
        return true;
    }

    public boolean endsTick() {
        return tag == STEP || tag == INPUTS;
    }

    /** The records inside a {@link #ROLLBACK}. */
    public Records inner() {
        return new Records(bytes, from, to);
    }

    public void copyTo(ValueWriter out) {
        out.raw(bytes, start, in.position());
    }
}
