package dev.millistep.teavm.java.util.concurrent.atomic;

/** Stands in for {@code AtomicIntegerArray} on one thread. */
public final class TAtomicIntegerArray {
    private final int[] values;

    public TAtomicIntegerArray(int length) {
        values = new int[length];
    }

    public void set(int index, int value) {
        values[index] = value;
    }

    public boolean compareAndSet(int index, int expected, int value) {
        if (values[index] != expected) return false;
        values[index] = value;
        return true;
    }
}
