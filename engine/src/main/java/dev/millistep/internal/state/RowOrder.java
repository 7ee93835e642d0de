package dev.millistep.internal.state;

import static dev.millistep.internal.state.Table.NONE;

import java.util.Arrays;

/** A new order for the live rows of a table that holds only numbers. They take each other's places, and free rows stay free. */
public final class RowOrder {
    private Table table = new Table(new Schema("none"));

    /** By a row, the one that it moves to, or NONE if it is free or has no place yet. */
    private int[] targets = new int[0];

    private int nextTarget;

    public void begin(Table newTable) {
        table = newTable;
        if (targets.length < table.end()) {
            targets = new int[table.end() * 3 / 2];
        }
        Arrays.fill(targets, 0, table.end(), NONE);
        nextTarget = 0;
    }

    /** Gives a row the next place. NONE, a free row and one that has a place already are passed over. */
    public void putNext(int row) {
        if (row != NONE && table.isLive(row) && targets[row] == NONE) {
            while (!table.isLive(nextTarget)) {
                nextTarget++;
            }
            targets[row] = nextTarget++;
        }
    }

    /** Gives the other rows the remaining places, in their present order. */
    public void finish() {
        for (int row = 0; row < table.end(); row++) {
            putNext(row);
        }
    }

    /** Changes a column of any table's row that names a row of this one, or NONE. */
    void renumber(Table holder, int row, int column) {
        holder.set(row, column, targetOf(holder.get(row, column)));
    }

    int targetOf(int row) {
        return row == NONE ? NONE : targets[row];
    }

    /** Call once all that names these rows has been renumbered. */
    public void moveRows() {
        for (int row = 0; row < table.end(); row++) {
            for (int target = targets[row]; target != NONE && target != row; target = targets[row]) {
                for (int column = 0; column < table.stride; column++) {
                    int value = table.get(row, column);
                    table.set(row, column, table.get(target, column));
                    table.set(target, column, value);
                }
                targets[row] = targets[target];
                targets[target] = target;
            }
        }
    }
}
