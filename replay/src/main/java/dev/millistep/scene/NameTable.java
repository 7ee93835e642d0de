package dev.millistep.scene;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The bodies or the joints that a run has made, by name and by {@code #N}. Destroyed ones stay, so that using one gets
 * the engine's own error.
 */
final class NameTable<T> {
    static final Pattern NUMBER = Pattern.compile("#\\d{1,9}");

    private final List<T> inOrder = new ArrayList<>();
    private final Map<String, T> byName = new HashMap<>();

    void add(@Nullable String name, T made) {
        inOrder.add(made);
        if (name != null) byName.put(name, made);
    }

    T get(SceneNode reference) {
        String name = reference.asText();
        T found = byName.get(name);
        if (found == null && NUMBER.matcher(name).matches()) {
            int number = Integer.parseInt(name.substring(1));
            if (number < inOrder.size()) found = inOrder.get(number);
        }
        if (found == null) throw reference.error(reference.shown() + " has not been made yet");
        return found;
    }
}
