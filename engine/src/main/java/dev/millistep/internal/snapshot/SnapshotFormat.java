package dev.millistep.internal.snapshot;

import dev.millistep.internal.bytes.ByteReader;
import dev.millistep.internal.bytes.ByteWriter;
import dev.millistep.internal.bytes.MalformedException;
import dev.millistep.internal.contract.ContractLimits;
import dev.millistep.internal.revisions.Revisions;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.State;
import dev.millistep.internal.state.StateBytes;
import dev.millistep.internal.state.StateLoader;
import java.util.Arrays;
import java.util.function.BooleanSupplier;

/** A snapshot as bytes: a signature, the format, the physics revision, the tables and their hash. */
public final class SnapshotFormat {
    private static final byte[] SIGNATURE = {'M', 'S', 'S', 'N'};
    private static final int FORMAT = 1;

    private SnapshotFormat() {}

    public static byte[] write(State state) {
        ByteWriter out = new ByteWriter();
        write(state, out, () -> true);
        return out.toArray();
    }

    /** Whether {@link #write} would give these bytes. It compares a row at a time, and stops at the first that differs. */
    public static boolean matches(State state, byte[] bytes) {
        ByteWriter out = new ByteWriter();
        ByteReader expected = new ByteReader().over(bytes, 0, bytes.length);
        BooleanSupplier agrees = () -> {
            boolean same = expected.skipIfNext(out.array(), out.size());
            out.clear();
            return same;
        };
        return write(state, out, agrees) && agrees.getAsBoolean() && expected.remaining() == 0;
    }

    private static boolean write(State state, ByteWriter out, BooleanSupplier goOn) {
        out.raw(SIGNATURE, 0, SIGNATURE.length).unsigned(FORMAT);
        out.unsigned(state.globals.get(Globals.ROW, Globals.REVISION));
        boolean whole = StateBytes.write(state, out, goOn);
        out.unsigned(state.hash());
        return whole;
    }

    public static boolean hasSignature(byte[] bytes) {
        return Arrays.equals(Arrays.copyOf(bytes, SIGNATURE.length), SIGNATURE);
    }

    /**
     * Fills a new state from bytes that have the signature, and checks the tables' own structure. A {@link SnapshotCheck}
     * must follow.
     *
     * @throws MalformedException if the bytes are damaged
     * @throws TooNewException if this build cannot read them
     */
    public static void read(byte[] bytes, State state) {
        ByteReader in = new ByteReader().over(bytes, SIGNATURE.length, bytes.length);
        version(in, "format", FORMAT);
        int revision = version(in, "physics revision", Revisions.NEWEST);
        StateLoader loader = new StateLoader(state, in, ContractLimits.MAX_STRING, ContractLimits.MAX_ARRAY);
        loader.read();
        long hash = in.unsigned();
        if (in.remaining() > 0) {
            throw new MalformedException(in.remaining() + " bytes follow its end");
        }
        if (hash != state.hash()) {
            throw new MalformedException("it does not have the hash that it states");
        }
        if (revision != state.globals.get(Globals.ROW, Globals.REVISION)) {
            throw new MalformedException("it states two physics revisions");
        }
        loader.check();
    }

    private static int version(ByteReader in, String what, int newest) {
        int version = in.upTo(Integer.MAX_VALUE, "the " + what);
        if (version == 0) {
            throw new MalformedException("the " + what + " is 0");
        }
        if (version > newest) {
            throw new TooNewException("The snapshot has " + what + " " + version + ", and this build has only up to "
                    + newest + ". Use a newer Millistep.");
        }
        return version;
    }
}
