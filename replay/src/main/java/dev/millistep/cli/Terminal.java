package dev.millistep.cli;

import java.util.Locale;

/** Keeps text from files and their names from acting on a terminal. */
public final class Terminal {
    private Terminal() {}

    /** Spells out line breaks, escape codes and changes of writing direction, and leaves every script readable. */
    public static String safe(Object text) {
        StringBuilder shown = new StringBuilder();
        String.valueOf(text).codePoints().forEach(c -> {
            if (actsOnTerminal(c)) {
                shown.append(String.format(Locale.ROOT, "\\u%04x", c));
            } else {
                shown.appendCodePoint(c);
            }
        });
        return shown.toString();
    }

    private static boolean actsOnTerminal(int c) {
        return switch (Character.getType(c)) {
            case Character.CONTROL, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR, Character.SURROGATE ->
                true;
            // The zero-width joiners are part of Persian and Indic spelling, and of emoji.
            case Character.FORMAT -> c != 0x200c && c != 0x200d;
            default -> false;
        };
    }
}
