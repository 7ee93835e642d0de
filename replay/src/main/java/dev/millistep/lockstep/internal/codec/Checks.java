package dev.millistep.lockstep.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.regex.Pattern;

/** Checks of arguments. Each returns its value, or throws {@link IllegalArgumentException}. */
public final class Checks {
    /** The most characters in a name. */
    public static final int MAX_NAME = 64;

    /** The highest tick, 414 days into a match. It leaves room to add to a tick without overflow. */
    public static final int MAX_TICK = 1 << 30;

    /**
     * Names cross the network and end up in logs, so they hold nothing that a terminal acts on. TeaVM knows the three
     * kinds of number only by their own names.
     */
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{M}\\p{Nd}\\p{Nl}\\p{No} ._+-]+");

    private Checks() {}

    public static int range(String what, int value, int min, int max) {
        if (value < min || value > max) {
            throw new IllegalArgumentException(what + " is " + value + ", and must be " + min + " to " + max);
        }
        return value;
    }

    /** Checks a time, and names its unit to whoever gave seconds. */
    public static int millis(String what, int value, int min, int max) {
        return range(what + " in milliseconds", value, min, max);
    }

    /** Checks a share, and names its unit to whoever gave thousandths. */
    public static int percent(String what, int value) {
        return range(what + " in percent", value, 0, 100);
    }

    /** Checks text that must survive a trip through UTF-8. */
    public static String text(String what, String text, int maxLength) {
        range("the length of " + what, text.length(), 1, maxLength);
        if (!UTF_8.newEncoder().canEncode(text)) {
            throw new IllegalArgumentException(what + " has half of a surrogate pair");
        }
        return text;
    }

    /** Returns a stranger's text without the characters that a terminal or a log acts on. */
    public static String printable(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]", "?");
    }

    public static String name(String what, String name) {
        if (!NAME.matcher(text(what, name, MAX_NAME)).matches()) {
            throw new IllegalArgumentException(what + " may have only letters, digits, spaces and . _ + -");
        }
        return name;
    }
}
