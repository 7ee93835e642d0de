package dev.millistep.internal.snapshot;

import dev.millistep.internal.bytes.ByteReader;
import dev.millistep.internal.bytes.ByteWriter;
import dev.millistep.internal.bytes.MalformedException;
import dev.millistep.internal.contract.ContractLimits;
import dev.millistep.internal.revisions.Revisions;
import dev.millistep.internal.shape.Geometry;
import dev.millistep.internal.shape.GeometryBytes;
import dev.millistep.internal.state.Geometries;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.State;
import dev.millistep.internal.state.StateBytes;
import dev.millistep.internal.state.StateLoader;
import java.util.Arrays;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A snapshot as bytes: a signature, the format, the physics revision, the tables, their hash, and any geometry. */
public final class SnapshotFormat {
    private static final byte[] SIGNATURE = {'M', 'S', 'S', 'N'};
    private static final int FORMAT = 1;

    private SnapshotFormat() {}

    /** Writes all but the geometry. */
    public static byte[] write(State state) {
        return write(state, geometry -> false);
    }

    public static byte[] write(State state, Predicate<Geometry> included) {
        ByteWriter out = new ByteWriter();
        write(state, out, () -> true);
        for (Geometry geometry : state.geometries.all()) {
            if (included.test(geometry)) {
                GeometryBytes.write(geometry, out);
            }
        }
        return out.toArray();
    }

    public static ByteWriter writeHead(int revision, ByteWriter out) {
        return out.raw(SIGNATURE, 0, SIGNATURE.length).unsigned(FORMAT).unsigned(revision);
    }

    /** Whether {@link #write(State)} would give these bytes. It compares a row at a time, and stops at the first that differs. */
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
        writeHead(state.globals.get(Globals.ROW, Globals.REVISION), out);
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
     * @param known gives the geometry of an id, if the reader has it
     * @throws MissingShapeException if some geometry is neither there nor in the bytes
     * @throws MalformedException if the bytes are damaged
     * @throws TooNewException if this build cannot read them
     */
    public static void read(byte[] bytes, Function<String, @Nullable Geometry> known, State state) {
        ByteReader in = new ByteReader().over(bytes, SIGNATURE.length, bytes.length);
        version(in, "format", FORMAT);
        int revision = version(in, "physics revision", Revisions.NEWEST);
        StateLoader loader = new StateLoader(state, in, ContractLimits.MAX_STRING, ContractLimits.MAX_ARRAY);
        loader.read();
        long hash = in.unsigned();
        if (in.remaining() > 0 && state.geometries.size() == 0) {
            throw new MalformedException(in.remaining() + " bytes follow its end");
        }
        if (hash != state.hash()) {
            throw new MalformedException("it does not have the hash that it states");
        }
        if (revision != state.globals.get(Globals.ROW, Globals.REVISION)) {
            throw new MalformedException("it states two physics revisions");
        }
        readGeometry(in, known, state);
        loader.check();
    }

    /** The rows of a loaded table count up in order of id, and the bytes have some of them in that order. */
    private static void readGeometry(ByteReader in, Function<String, @Nullable Geometry> known, State state) {
        Geometries table = state.geometries;
        Geometry next = null;
        for (int row = 0; row < table.end(); row++) {
            String id = table.getText(row, Geometries.ID);
            if (id == null) {
                throw new MalformedException("a shape has no id");
            }
            if (next == null && in.remaining() > 0) {
                // The table holds the memory once it has the geometry. This only tries whether there is room.
                next = GeometryBytes.read(in, cost -> {
                    state.work.hold(cost.memory());
                    state.work.hold(-cost.memory());
                });
            }
            Geometry geometry = next != null && next.id.equals(id) ? next : known.apply(id);
            if (geometry == null) {
                throw next == null || next.id.compareTo(id) > 0
                        ? new MissingShapeException(id)
                        : new MalformedException("it has a shape that it does not list");
            }
            next = geometry.equals(next) ? null : next;
            table.attach(row, geometry);
        }
        if (next != null || in.remaining() > 0) {
            throw new MalformedException("it has a shape that it does not list");
        }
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
