package dev.millistep.internal.revision1.step;

import dev.millistep.internal.math.IntList;
import dev.millistep.internal.state.Revision1Pairs;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/**
 * The pairs that may take part in a step, in the order in which they were made. It is a cache that carries over from
 * step to step, since walking every body's list to find them again waits on memory at each pair.
 */
final class PairOrder {
    private final Revision1Pairs pairs;
    private final IntList.Order bySerial;

    /** Rows to look at in the next step. They may be dead by then, or repeats. */
    private final IntList offered = new IntList();

    private int[] rows = new int[0];
    private long[] serials = new long[0];
    private int size;

    /** For a counting sort. */
    private final IntList keys = new IntList();

    private final IntList sorted = new IntList();
    private int[] starts = new int[0];

    PairOrder(Revision1Pairs pairs) {
        this.pairs = pairs;
        bySerial = (a, b) -> Long.compare(serial(a), serial(b));
    }

    void forget() {
        size = 0;
        offered.clear();
    }

    void offer(int pair) {
        offered.add(pair);
    }

    /**
     * Lists the live pairs by their first body, and then by serial, so that a loop over them meets bodies in order too.
     * A pair whose first body is {@code bodyCount} takes no part, and is forgotten. The list lasts until the next call.
     */
    IntList sort(IntUnaryOperator firstBodyOf, int bodyCount) {
        dropEnded();
        mergeOffered();
        if (starts.length < bodyCount + 2) {
            starts = new int[bodyCount * 3 / 2 + 2];
        }
        Arrays.fill(starts, 0, bodyCount + 2, 0);
        keys.clear();
        for (int i = 0; i < size; i++) {
            int key = firstBodyOf.applyAsInt(rows[i]);
            if (key < bodyCount) {
                rows[keys.size()] = rows[i];
                serials[keys.size()] = serials[i];
                keys.add(key);
                starts[key + 1]++;
            }
        }
        size = keys.size();
        for (int body = 0; body < bodyCount; body++) {
            starts[body + 1] += starts[body];
        }
        sorted.clear();
        sorted.reserve(size);
        sorted.setSize(size);
        for (int i = 0; i < size; i++) {
            sorted.set(starts[keys.get(i)]++, rows[i]);
        }
        return sorted;
    }

    /** A row whose serial has changed now holds another pair. */
    private void dropEnded() {
        int kept = 0;
        for (int i = 0; i < size; i++) {
            if (pairs.isLive(rows[i]) && serial(rows[i]) == serials[i]) {
                rows[kept] = rows[i];
                serials[kept++] = serials[i];
            }
        }
        size = kept;
    }

    /** From the back, so that it needs no second array and costs nothing for pairs that are newer than all others. */
    private void mergeOffered() {
        sortOffered();
        int end = size + offered.size();
        if (rows.length < end) {
            rows = Arrays.copyOf(rows, end * 5 / 4);
            serials = Arrays.copyOf(serials, rows.length);
        }
        int to = end;
        for (int i = offered.size() - 1; i >= 0; i--) {
            long serial = serial(offered.get(i));
            for (; size > 0 && serials[size - 1] >= serial; size--) {
                rows[--to] = rows[size - 1];
                serials[to] = serials[size - 1];
            }
            if (to == end || serials[to] != serial) {
                rows[--to] = offered.get(i);
                serials[to] = serial;
            }
        }
        System.arraycopy(rows, to, rows, size, end - to);
        System.arraycopy(serials, to, serials, size, end - to);
        size += end - to;
        offered.clear();
    }

    private void sortOffered() {
        int live = 0;
        boolean inOrder = true;
        for (int i = 0; i < offered.size(); i++) {
            int pair = offered.get(i);
            if (pairs.isLive(pair)) {
                inOrder &= live == 0 || serial(offered.get(live - 1)) <= serial(pair);
                offered.set(live++, pair);
            }
        }
        offered.setSize(live);
        if (!inOrder) {
            offered.sort(bySerial);
        }
    }

    private long serial(int pair) {
        return pairs.getLong(pair, Revision1Pairs.SERIAL);
    }
}
