package dev.millistep.internal.state;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.bytes.ByteReader;
import dev.millistep.internal.bytes.MalformedException;
import dev.millistep.internal.math.Roots;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.state.Schema.Column;
import dev.millistep.internal.state.Schema.Kind;
import java.util.Arrays;
import java.util.List;

/**
 * Fills a new state from what {@link StateBytes} wrote, or from bytes that only claim to be that. Its time follows the
 * number of bytes, and its memory is held to the state's limit.
 */
public final class StateLoader {
    /** Twice the world's reach, which leaves room for a centre of mass whose origin is at the edge. */
    private static final long MAX_POSITION = 2 * Scales.MAX_POSITION;

    /** Far more than rounding leaves a quaternion or a normal off its length, and too little to overflow anything. */
    private static final long UNIT_TOLERANCE = Scales.ONE >> 14;

    private final State state;
    private final ByteReader in;
    private final int maxText;
    private final int maxArray;
    private final List<Table> tables;

    /** For each table, its rows in canonical order. */
    private final int[][] ordered;

    /** The keys of the bodies and of the colliders, in the same order. */
    private long[] bodyKeys = new long[0];

    private long[] colliderKeys = new long[0];

    public StateLoader(State state, ByteReader in, int maxText, int maxArray) {
        this.state = state;
        this.in = in;
        this.maxText = maxText;
        this.maxArray = maxArray;
        tables = state.tables();
        ordered = new int[tables.size()][0];
    }

    /** Reads the tables, after which they can be hashed. */
    public void read() {
        state.globals.clear();
        int last = StateBytes.END;
        for (int tag = nextTag(); tag != StateBytes.END; tag = nextTag()) {
            if (tag <= last) {
                throw new MalformedException("its tables are out of order");
            }
            ordered[tag - 1] = readTable(tables.get(tag - 1));
            last = tag;
        }
        state.globals.require(state.globals.size() == 1, "there must be one");
    }

    /** Builds the indexes, and lets each table check and link its rows. */
    public void check() {
        PhysicsCheck physics = new PhysicsCheck(state);
        for (int i = 0; i < tables.size(); i++) {
            for (int row : ordered[i]) {
                tables.get(i).index(row);
            }
        }
        for (int i = 0; i < tables.size(); i++) {
            tables.get(i).loaded(state, ordered[i]);
            physics.check(tables.get(i), ordered[i]);
        }
    }

    private int nextTag() {
        return in.upTo(tables.size(), "a table's tag");
    }

    private int[] readTable(Table table) {
        int count = in.count(Integer.MAX_VALUE, "a number of rows");
        table.require(count > 0, "an empty table is listed");
        table.reserveRows(count);
        Canonical canonical = new Canonical(state, table);
        Table draft = new Table(table.schema());
        draft.addRow();
        int[] rows = new int[count];
        for (int i = 0; i < count; i++) {
            readRow(canonical.columns(), draft);
            rows[i] = table.addRow(isStill(table, draft));
            table.copyRow(rows[i], draft, 0);
            table.require(
                    i == 0 || canonical.compare(rows[i - 1], canonical, rows[i]) < 0,
                    "rows are repeated or out of order");
        }
        if (table.equals(state.bodies)) {
            bodyKeys = Arrays.stream(rows).mapToLong(state.bodies::id).toArray();
        } else if (table.equals(state.colliders)) {
            colliderKeys = Arrays.stream(rows)
                    .mapToLong(row -> Canonical.colliderKey(state, row))
                    .toArray();
        }
        return rows;
    }

    private boolean isStill(Table table, Table draft) {
        if (table.equals(state.bodies)) {
            return draft.get(0, Bodies.TYPE) == Bodies.STATIC;
        }
        if (table.equals(state.colliders)) {
            table.require(draft.get(0, Colliders.BODY) != NONE, "it has no body");
            draft.requireRange(0, Colliders.INDEX, 1, 0, (1 << Canonical.INDEX_BITS) - 1);
            return state.bodies.type(draft.get(0, Colliders.BODY)) == Bodies.STATIC;
        }
        return false;
    }

    private void readRow(List<Column> columns, Table draft) {
        Arrays.fill(draft.cells, 0, draft.stride, NONE);
        long present = in.unsigned();
        draft.require(present >>> columns.size() == 0, "a row has a column that does not exist");
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            boolean given = (present & (1L << i)) != 0;
            if (column.kind() == Kind.TEXT) {
                draft.setText(0, column.offset(), given ? in.string(maxText) : null);
            } else if (column.kind() == Kind.ARRAY) {
                draft.setArray(0, column.offset(), given ? in.ints(maxArray) : null);
            } else {
                readNumbers(column, given, draft);
            }
        }
    }

    private void readNumbers(Column column, boolean given, Table draft) {
        long bits = 0;
        for (int i = 0; i < column.count(); i++) {
            long value = given ? in.signed() : 0;
            bits |= value;
            if (column.wide()) {
                require(
                        column.kind() != Kind.POSITION || (value >= -MAX_POSITION && value <= MAX_POSITION),
                        draft,
                        column);
                draft.setLong(0, column.offset() + 2 * i, value);
            } else {
                require(column.holdsRow() || value == (int) value, draft, column);
                draft.set(0, column.offset() + i, column.holdsRow() ? rowOf(value, draft, column) : (int) value);
            }
        }
        require(given == (bits != 0), draft, column);
        if (given && (column.kind() == Kind.ROTATION || column.kind() == Kind.DIRECTION)) {
            requireUnits(column, draft);
        }
    }

    /** Each quaternion or direction in a column is of unit length, or zero. */
    private static void requireUnits(Column column, Table draft) {
        int parts = column.kind() == Kind.ROTATION ? 4 : 3;
        for (int at = column.offset(); at + parts <= column.offset() + column.count(); at += parts) {
            long length = Roots.length(draft.get(0, at), draft.get(0, at + 1), draft.get(0, at + 2));
            length = Roots.length(length, parts == 4 ? draft.get(0, at + 3) : 0, 0);
            require(length == 0 || Math.abs(length - Scales.ONE) <= UNIT_TOLERANCE, draft, column);
        }
    }

    private int rowOf(long key, Table draft, Column column) {
        if (key == 0) {
            return NONE;
        }
        boolean body = column.kind() == Kind.BODY;
        int place = Arrays.binarySearch(body ? bodyKeys : colliderKeys, key);
        require(place >= 0, draft, column);
        return ordered[tables.indexOf(body ? state.bodies : state.colliders)][place];
    }

    private static void require(boolean holds, Table table, Column column) {
        if (!holds) {
            table.require(false, column.name() + " has an impossible value");
        }
    }
}
