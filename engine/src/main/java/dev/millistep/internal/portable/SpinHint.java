package dev.millistep.internal.portable;

/** Tells the processor that a thread is spinning. Android takes that hint only from API 33. */
public final class SpinHint {
    private static final boolean PRESENT = isPresent();

    private SpinHint() {}

    public static void give() {
        if (PRESENT) onSpinWait();
    }

    private static boolean isPresent() {
        try {
            onSpinWait();
            return true;
        } catch (NoSuchMethodError olderAndroid) {
            return false;
        }
    }

    @WherePresent
    private static void onSpinWait() {
        Thread.onSpinWait();
    }
}
