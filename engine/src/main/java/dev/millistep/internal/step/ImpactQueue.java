package dev.millistep.internal.step;

import java.util.Arrays;

/** The pairs to which something is due to happen in this substep, as a binary heap: earliest first, and then by their places. */
final class ImpactQueue {
    private long[] heap = new long[16];
    private int size;

    boolean isEmpty() {
        return size == 0;
    }

    void clear() {
        size = 0;
    }

    void add(int time, int pair) {
        if (size == heap.length) {
            heap = Arrays.copyOf(heap, 2 * size);
        }
        long entry = ((long) time << Integer.SIZE) | pair;
        int at = size++;
        for (; at > 0 && heap[(at - 1) / 2] > entry; at = (at - 1) / 2) {
            heap[at] = heap[(at - 1) / 2];
        }
        heap[at] = entry;
    }

    int firstTime() {
        return (int) (heap[0] >> Integer.SIZE);
    }

    /** Removes the first entry, and returns its pair. */
    int removeFirst() {
        int pair = (int) heap[0];
        long last = heap[--size];
        int at = 0;
        for (int child = 1; child < size; child = 2 * at + 1) {
            child += child + 1 < size && heap[child + 1] < heap[child] ? 1 : 0;
            if (heap[child] >= last) {
                break;
            }
            heap[at] = heap[child];
            at = child;
        }
        heap[at] = last;
        return pair;
    }
}
