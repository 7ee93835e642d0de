package dev.millistep.internal.state;

import org.jspecify.annotations.Nullable;

/** All the tables of a state at one moment. It shares the pages that have not changed with other images of that state. */
public final class Image {
    TableImage[] tables = new TableImage[0];

    /** Where {@link Geometries} is among those. */
    int geometryTable;

    /** Stands for the state that filled it, without keeping that state in memory. */
    @Nullable
    Object origin;

    public boolean isEmpty() {
        return origin == null;
    }
}
