package dev.millistep.internal.contract;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Users' names, strings and vectors, as they appear in lists and messages. */
public final class Names {
    /** Enough to recognise a string, and short enough for one line of an error. */
    private static final int SHOWN_CHARACTERS = 80;

    private Names() {}

    public static List<String> listOf(String first, String... more) {
        List<String> all = new ArrayList<>();
        all.add(first);
        Collections.addAll(all, more);
        return all;
    }

    public static String lowerCase(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    public static String vector(int x, int y, int z) {
        return "[" + x + ", " + y + ", " + z + "]";
    }

    public static String quoted(String text) {
        return '"' + printable(text) + '"';
    }

    /** Returns text that is safe for a terminal or a log: controls are escaped, and a long text is cut. */
    public static String printable(String text) {
        StringBuilder shown = new StringBuilder();
        int end = Math.min(text.length(), SHOWN_CHARACTERS);
        for (int i = 0; i < end; i++) {
            char c = text.charAt(i);
            if (Character.isISOControl(c) || changesLayout(c)) {
                shown.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
            } else {
                shown.append(c);
            }
        }
        return end < text.length() ? shown + "..." : shown.toString();
    }

    /** Line separators, and the marks that reverse the direction of text. */
    private static boolean changesLayout(char c) {
        return (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    }
}
