package dev.millistep.internal.resources;

import java.util.Arrays;
import java.util.function.Supplier;

/**
 * Working objects that are used again in every step. They are made in batches, so that those used one after another
 * lie next to each other in memory.
 */
public final class Pool<T> {
    private final Supplier<T> maker;
    private final Work work;
    private final int bytesEach;
    private Object[] items = new Object[0];
    private int size;

    public Pool(Supplier<T> maker, Work work, int bytesEach) {
        this.maker = maker;
        this.work = work;
        this.bytesEach = bytesEach;
    }

    /** The next object, as it was last left. */
    public T take() {
        if (size == items.length) {
            int more = 1 + size / 4;
            work.hold((long) more * bytesEach);
            items = Arrays.copyOf(items, size + more);
            for (int i = size; i < items.length; i++) {
                items[i] = maker.get();
            }
        }
        return get(size++);
    }

    @SuppressWarnings("unchecked") // Only the maker fills the array.
    public T get(int index) {
        return (T) items[index];
    }

    public int size() {
        return size;
    }

    /** How many objects there are. Those past the size are as they were last left. */
    public int capacity() {
        return items.length;
    }

    /** Gives back all but the first few. */
    public void truncate(int kept) {
        size = kept;
    }

    public void clear() {
        size = 0;
    }
}
