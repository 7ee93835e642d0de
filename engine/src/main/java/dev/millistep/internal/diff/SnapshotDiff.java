package dev.millistep.internal.diff;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.call.CallReader;
import dev.millistep.internal.state.Canonical;
import dev.millistep.internal.state.Schema.Column;
import dev.millistep.internal.state.State;
import dev.millistep.internal.state.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Walks two worlds' tables side by side, and lists the values that differ. */
public final class SnapshotDiff {
    /** One of the two worlds: its tables, and what puts its queued commands in words. */
    public record Side(State state, CallReader calls) {}

    private static final int MAX_DIFFERENCES = 100;

    private final Side leftWorld;
    private final Side rightWorld;
    private final List<Mismatch> found = new ArrayList<>();

    public SnapshotDiff(Side leftWorld, Side rightWorld) {
        this.leftWorld = leftWorld;
        this.rightWorld = rightWorld;
    }

    /** The world's own row comes last: its counts follow from everything else, and so say the least about the cause. */
    public List<Mismatch> find() {
        int tables = leftWorld.state().tables().size();
        for (int i = 1; i <= tables; i++) {
            compareTables(new TableWording(leftWorld, i % tables), new TableWording(rightWorld, i % tables));
        }
        return List.copyOf(found.subList(0, Math.min(found.size(), MAX_DIFFERENCES)));
    }

    private void compareTables(TableWording left, TableWording right) {
        int[] leftRows = left.canonical.rows();
        int[] rightRows = right.canonical.rows();
        int l = 0;
        int r = 0;
        while ((l < leftRows.length || r < rightRows.length) && found.size() < MAX_DIFFERENCES) {
            int order;
            if (l == leftRows.length || r == rightRows.length) {
                order = l == leftRows.length ? 1 : -1;
            } else {
                order = left.canonical.compare(leftRows[l], right.canonical, rightRows[r]);
            }
            compareRows(left, order <= 0 ? leftRows[l++] : NONE, right, order >= 0 ? rightRows[r++] : NONE);
        }
    }

    private void compareRows(TableWording left, int l, TableWording right, int r) {
        if (l == NONE) {
            found.add(right.mismatch(r, right.rowName(r), TableWording.ABSENT, right.whole(r)));
            return;
        }
        if (r == NONE) {
            found.add(left.mismatch(l, left.rowName(l), left.whole(l), TableWording.ABSENT));
            return;
        }
        for (Column column : left.canonical.columns()) {
            if (differ(column, left.canonical, l, right.canonical, r)) {
                if (left.isToldWhole() && !left.whole(l).equals(right.whole(r))) {
                    found.add(left.mismatch(l, left.rowName(l), left.whole(l), right.whole(r)));
                    return;
                }
                new ColumnWording(column, left, l, right, r).describe(found);
            }
        }
    }

    private static boolean differ(Column column, Canonical left, int l, Canonical right, int r) {
        if (column.holdsObject()) {
            Table table = left.table();
            return !Objects.deepEquals(
                    table.getObject(l, column.offset()), right.table().getObject(r, column.offset()));
        }
        for (int i = 0; i < column.count(); i++) {
            if (left.value(l, column, i) != right.value(r, column, i)) {
                return true;
            }
        }
        return false;
    }
}
