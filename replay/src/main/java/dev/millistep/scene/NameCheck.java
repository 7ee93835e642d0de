package dev.millistep.scene;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds a mistyped name when the file is read, and not only when the run reaches its tick. */
final class NameCheck {
    private final String what;
    private final Set<String> declared = new LinkedHashSet<>();
    private final List<SceneNode> used = new ArrayList<>();

    NameCheck(String what) {
        this.what = what;
    }

    void declare(@Nullable String name) {
        if (name != null) declared.add(name);
    }

    /** Notes a reference, and returns it. */
    SceneNode use(SceneNode reference) {
        if (!reference.json().isTextual()) throw reference.expected("the name of a " + what);
        used.add(reference);
        return reference;
    }

    void check() {
        for (SceneNode reference : used) {
            String name = reference.asText();
            if (declared.contains(name) || NameTable.NUMBER.matcher(name).matches()) continue;
            String hint =
                    Spelling.suggestion(name, declared).map(each -> "; " + each).orElse("");
            throw reference.error("no " + what + " is named " + reference.shown() + hint);
        }
    }
}
