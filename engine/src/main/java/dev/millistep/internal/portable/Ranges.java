package dev.millistep.internal.portable;

/** Compares short parts of arrays, which Android's {@code Arrays} does only from API 33. */
public final class Ranges {
    private Ranges() {}

    public static boolean equal(byte[] a, int fromA, byte[] b, int fromB, int length) {
        for (int i = 0; i < length; i++) {
            if (a[fromA + i] != b[fromB + i]) return false;
        }
        return true;
    }

    public static boolean equal(int[] a, int fromA, int[] b, int fromB, int length) {
        for (int i = 0; i < length; i++) {
            if (a[fromA + i] != b[fromB + i]) return false;
        }
        return true;
    }

    /** Returns the length of the start that two arrays share. */
    public static int sharedStart(int[] a, int[] b) {
        int length = 0;
        while (length < a.length && length < b.length && a[length] == b[length]) length++;
        return length;
    }
}
