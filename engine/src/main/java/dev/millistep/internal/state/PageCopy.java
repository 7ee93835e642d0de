package dev.millistep.internal.state;

import org.jspecify.annotations.Nullable;

/** A copy of one page of a table. It does not change while any snapshot holds it. */
final class PageCopy {
    final int[] cells;
    final @Nullable Object[] objects;
    int occupancy;
    long hash;

    /** How many images and stores hold it. Only the store that made it counts, on its world's thread. */
    int holders;

    PageCopy(Table table) {
        cells = new int[Rows.PER_PAGE * table.stride];
        objects = new Object[Rows.PER_PAGE * table.objectStride];
    }
}
