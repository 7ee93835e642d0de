package dev.millistep.internal.contract;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Writes a definition as {@code {key: value, ...}}, leaving out what was not given. */
public final class Description {
    private final StringJoiner entries = new StringJoiner(", ", "{", "}");
    private @Nullable String firstKey;

    /** Returns a value as a message shows it, with users' text quoted and made safe. */
    public static String of(Object value) {
        if (value instanceof String text) {
            return Names.quoted(text);
        }
        if (value instanceof int[] ints) {
            return Names.printable(Arrays.toString(ints));
        }
        if (value instanceof List<?> list) {
            StringJoiner items = new StringJoiner(", ", "[", "]");
            list.forEach(item -> items.add(of(item)));
            return items.toString();
        }
        return value.toString();
    }

    public Description add(String key, @Nullable Object value) {
        if (value != null) {
            firstKey = firstKey == null ? key : firstKey;
            entries.add(Names.printable(key) + ": " + of(value));
        }
        return this;
    }

    public Description add(String key, OptionalInt value) {
        return value.isPresent() ? add(key, value.getAsInt()) : this;
    }

    public Description addUnless(String key, Object value, Object byDefault) {
        return value.equals(byDefault) ? this : add(key, value);
    }

    @Nullable
    public String firstKey() {
        return firstKey;
    }

    @Override
    public String toString() {
        return entries.toString();
    }
}
