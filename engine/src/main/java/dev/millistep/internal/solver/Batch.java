package dev.millistep.internal.solver;

import static dev.millistep.internal.solver.ContactConstraint.FRICTION;
import static dev.millistep.internal.solver.ContactConstraint.GAPS;
import static dev.millistep.internal.solver.ContactConstraint.TWIST;
import static dev.millistep.internal.solver.ContactRows.GRIP;
import static dev.millistep.internal.solver.ContactRows.ON_POINT;
import static dev.millistep.internal.solver.ContactRows.ROW_BITS;
import static dev.millistep.internal.solver.ContactRows.SHARE_A;
import static dev.millistep.internal.solver.ContactRows.TWIST_LEVER;
import static dev.millistep.internal.solver.ContactRows.point;
import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.body.Velocities;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.resources.Work;
import dev.millistep.internal.state.Manifolds;
import java.util.Arrays;

/**
 * Contacts of one colour, with a column of ints for each of their numbers. They stand in order of how many points they have,
 * most first, and those whose points turn no body come last. So each loop covers a run of lanes from the first.
 */
final class Batch {
    static final int WIDTH = 512;

    /** After {@link ContactRows}' columns come those of {@link ContactConstraint#values}, and then these three. */
    static final int VALUES = ContactRows.SIZE;

    static final int SOFTNESS = VALUES + GAPS + Manifolds.MAX_POINTS;
    static final int PUSH_OUT_LIMIT = SOFTNESS + 1;

    /** Not 0 once a contact has pushed. */
    static final int PUSHED = PUSH_OUT_LIMIT + 1;

    private static final int[] UNUSED = new int[0];
    private static final int COLUMN_BYTES = Integer.BYTES * WIDTH + 16;
    static final int BYTES = 5 * COLUMN_BYTES;

    final int[][] columns = new int[PUSHED + 1][];

    /** Where each contact's bodies are in {@link Velocities}. */
    final int[] atA = new int[WIDTH];

    final int[] atB = new int[WIDTH];

    /** How many contacts have more than 0, 1, 2 and 3 points, and how many have points that turn a body. */
    final int[] counts = new int[Manifolds.MAX_POINTS];

    int turning;
    boolean againstMovers;
    boolean grips;

    /** The manifold whose contact's rows each lane holds, and their version then. Most lanes of a calm world need no new ones. */
    private final int[] manifolds = new int[WIDTH];

    private final int[] versions = new int[WIDTH];
    private int pointsWithColumns;

    Batch() {
        Arrays.fill(columns, UNUSED);
    }

    /** Makes it the batch for a stretch of a share's contacts, which {@link #load} must then fill. */
    void begin(Colouring colouring, int share, int from, int size, boolean movers, Work work) {
        int points = 0;
        for (int i = 0; i < Manifolds.MAX_POINTS; i++) {
            int kinds = i == 0 ? Colouring.KINDS : Manifolds.MAX_POINTS - i;
            counts[i] = (int) Fixed.clamp(colouring.sizeOf(share, kinds) - from, 0, size);
            points += counts[i] > 0 ? 1 : 0;
        }
        turning = (int) Fixed.clamp(colouring.sizeOf(share, Manifolds.MAX_POINTS) - from, 0, size);
        againstMovers = movers;
        grips = false;
        if (points > pointsWithColumns) {
            makeColumns(points, work);
        }
        Arrays.fill(columns[PUSHED], 0);
    }

    int size() {
        return counts[0];
    }

    private void makeColumns(int points, Work work) {
        for (int column = 0; column < columns.length; column++) {
            if (columns[column] == UNUSED && (points > 1 || isNeededForOnePoint(column))) {
                work.hold(COLUMN_BYTES);
                columns[column] = new int[WIDTH];
            }
        }
        pointsWithColumns = points > 1 ? Manifolds.MAX_POINTS : 1;
    }

    private static boolean isNeededForOnePoint(int column) {
        int value = column - VALUES;
        return column < ContactRows.SIZE_FOR_ONE_POINT
                || column >= SOFTNESS
                || value == 0
                || value == FRICTION
                || value == FRICTION + 1
                || value == GAPS;
    }

    /** Fills a lane with a contact, and with its gaps and impulses. Threads may fill different lanes at once. */
    void load(ContactConstraint c, long[] values, int lane) {
        c.slot = lane;
        if (manifolds[lane] != c.manifold || versions[lane] != c.version) {
            loadRows(c, lane);
        }
        if (c.grips && !grips) {
            grips = true;
        }
        atA[lane] = c.atA;
        atB[lane] = c.atB;
        for (int i = 0; i < c.pointCount; i++) {
            columns[VALUES + i][lane] = (int) values[i];
            columns[VALUES + GAPS + i][lane] = (int) values[GAPS + i];
        }
        columns[VALUES + FRICTION][lane] = (int) values[FRICTION];
        columns[VALUES + FRICTION + 1][lane] = (int) values[FRICTION + 1];
        if (c.pointCount > 1) {
            columns[VALUES + TWIST][lane] = (int) values[TWIST];
        }
        columns[SOFTNESS][lane] = c.softness;
        columns[PUSH_OUT_LIMIT][lane] = c.pushOutLimit;
    }

    /** The grip and the share are used in 64 bits, and keep all their digits. */
    private void loadRows(ContactConstraint c, int lane) {
        int[] rows = c.rows;
        narrow(rows, 0, point(c.pointCount - 1) + ON_POINT + c.pointCount - 1, lane);
        if (c.pointCount > 1) {
            narrow(rows, TWIST_LEVER, ContactRows.SIZE, lane);
        }
        columns[GRIP][lane] = rows[GRIP];
        columns[SHARE_A][lane] = rows[SHARE_A];
        manifolds[lane] = c.manifold;
        versions[lane] = c.version;
    }

    private void narrow(int[] rows, int from, int to, int lane) {
        int down = ROW_BITS - Lanes.BITS;
        for (int k = from; k < to; k++) {
            columns[k][lane] = (rows[k] + (1 << (down - 1))) >> down;
        }
    }

    /** Takes a contact out of its lane, and writes its gaps and impulses to an array that is laid out like its own. */
    void unload(ContactConstraint c, long[] values) {
        int lane = c.slot;
        int pushed = columns[PUSHED][lane];
        for (int i = 0; i < c.pointCount; i++) {
            int impulse = columns[VALUES + i][lane];
            pushed |= impulse;
            values[i] = impulse;
            values[GAPS + i] = columns[VALUES + GAPS + i][lane];
        }
        for (int i = c.pointCount; i < Manifolds.MAX_POINTS; i++) {
            values[i] = 0;
        }
        values[FRICTION] = columns[VALUES + FRICTION][lane];
        values[FRICTION + 1] = columns[VALUES + FRICTION + 1][lane];
        values[TWIST] = c.pointCount > 1 ? columns[VALUES + TWIST][lane] : 0;
        c.pushed = pushed != 0;
        c.batch = NONE;
    }

    /** Gives one contact its numbers back in the middle of a step. */
    void eject(ContactConstraint c) {
        unload(c, c.values);
        blank(c.slot, c.pointCount);
    }

    /** Leaves a lane of so many points measuring nothing and pushing nothing. */
    void blank(int lane, int points) {
        for (int i = 0; i < points; i++) {
            columns[VALUES + i][lane] = 0;
            columns[VALUES + GAPS + i][lane] = 1;
        }
        for (int k = FRICTION; k < (points > 1 ? TWIST + 1 : TWIST); k++) {
            columns[VALUES + k][lane] = 0;
        }
        atA[lane] = 0;
        atB[lane] = 0;
    }
}
