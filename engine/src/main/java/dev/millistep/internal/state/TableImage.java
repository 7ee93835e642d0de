package dev.millistep.internal.state;

import org.jspecify.annotations.Nullable;

/** One table in a snapshot. */
final class TableImage {
    /** Null for a page with no live row. */
    @Nullable
    PageCopy[] pages = new PageCopy[0];

    int end;
    long objectBytes;

    @Nullable
    PageCopy page(int index) {
        return index < pages.length ? pages[index] : null;
    }
}
