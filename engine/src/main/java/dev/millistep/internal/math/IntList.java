package dev.millistep.internal.math;

import java.util.Arrays;

/** A growable list of ints, which allocates only to grow. */
public final class IntList {
    private static final int SHORT_LIST = 32;
    private static final int FEW_UNSORTED = 12;

    private int[] values = new int[16];
    private int size;

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public int get(int index) {
        assert index < size;
        return values[index];
    }

    public void set(int index, int value) {
        assert index < size;
        values[index] = value;
    }

    public void add(int value) {
        reserve(1)[size++] = value;
    }

    /** Moves all of another list's values to the end of this one. */
    public void takeAll(IntList other) {
        System.arraycopy(other.values, 0, reserve(other.size), size, other.size);
        size += other.size;
        other.size = 0;
    }

    public int removeLast() {
        return values[--size];
    }

    public void clear() {
        size = 0;
    }

    /** Makes room for more values and returns the array, for a loop that fills it and then calls {@link #setSize}. */
    public int[] reserve(int more) {
        if (size + more > values.length) {
            values = Arrays.copyOf(values, Math.max(size + more, 2 * values.length));
        }
        return values;
    }

    public void setSize(int newSize) {
        assert newSize >= 0 && newSize <= values.length;
        size = newSize;
    }

    public boolean hasSameValues(IntList other) {
        boolean same = size == other.size;
        for (int i = 0; same && i < size; i++) {
            same = values[i] == other.values[i];
        }
        return same;
    }

    public int[] toArray() {
        return Arrays.copyOf(values, size);
    }

    /** Sorts upwards. */
    public void sort() {
        sort(Integer::compare);
    }

    /** Sorts in place, which the JDK's sorts do not promise. Equal values end in no particular order. */
    public void sort(Order order) {
        if (size <= SHORT_LIST) {
            insertionSort(order);
            return;
        }
        for (int top = size / 2 - 1; top >= 0; top--) {
            sink(values[top], top, size, order);
        }
        for (int end = size - 1; end > 0; end--) {
            int last = values[end];
            values[end] = values[0];
            sink(last, 0, end, order);
        }
    }

    /** The same, and quicker if only the last few values are out of order. */
    public void sortNearlySorted(Order order) {
        int sorted = 1;
        while (sorted < size && order.compare(values[sorted - 1], values[sorted]) <= 0) {
            sorted++;
        }
        if (size - sorted <= FEW_UNSORTED) {
            insertionSort(order);
        } else {
            sort(order);
        }
    }

    private void insertionSort(Order order) {
        for (int next = 1; next < size; next++) {
            int value = values[next];
            int at = next;
            for (; at > 0 && order.compare(values[at - 1], value) > 0; at--) {
                values[at] = values[at - 1];
            }
            values[at] = value;
        }
    }

    private void sink(int value, int top, int end, Order order) {
        int at = top;
        for (int child = 2 * at + 1; child < end; child = 2 * at + 1) {
            if (child + 1 < end && order.compare(values[child + 1], values[child]) > 0) {
                child++;
            }
            if (order.compare(values[child], value) <= 0) {
                break;
            }
            values[at] = values[child];
            at = child;
        }
        values[at] = value;
    }

    /** A comparator that boxes nothing. */
    @FunctionalInterface
    public interface Order {
        int compare(int a, int b);
    }
}
