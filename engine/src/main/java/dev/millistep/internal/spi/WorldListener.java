package dev.millistep.internal.spi;

import java.util.function.Supplier;

/**
 * Hears everything that changes a world, once it has succeeded. A listener may read, hash and snapshot the world, and
 * must not change it. What it throws reaches the caller, after the change.
 */
public interface WorldListener {
    /**
     * Receives one call, for {@code WorldControl.apply}. The encoding says where it ends, so calls can be stored end to
     * end. The array is reused: copy what you keep.
     */
    void called(byte[] bytes, int offset, int length);

    /**
     * Hears of a hull, mesh or heightfield that the world did not have, before the call that names it by its id. The world is
     * in the middle of that call, so the listener must not read it.
     */
    default void usesShape(String id, Supplier<byte[]> bytes) {}

    /** Hears that a body's type or shapes are changing. The listener must not read the world yet. */
    default void changesBody() {}

    /** Hears that a step has ended. */
    void stepped();

    /** Hears that a snapshot was taken, the listener's own included. */
    default void snapshotted() {}

    /** Hears that a snapshot was restored. */
    void restored();
}
