package dev.millistep.lockstep.internal.rules;

import java.util.List;

/** One event as the rules gave it. */
public record Emitted(String kind, List<Integer> values) {
    @Override
    public String toString() {
        return kind + values;
    }
}
