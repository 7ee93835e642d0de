package dev.millistep.internal.portable;

import java.util.Collections;
import java.util.List;
import java.util.stream.Collector;
import java.util.stream.Collectors;

/** Android has {@code Stream.toList} only from API 34. */
public final class Lists {
    private Lists() {}

    /** Collects what {@code Stream.toList} returns. */
    public static <T> Collector<T, ?, List<T>> unmodifiable() {
        return Collectors.collectingAndThen(Collectors.<T>toList(), Collections::unmodifiableList);
    }
}
